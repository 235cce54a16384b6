import sys

from cardrules._cli import main

if __name__ == "__main__":
    sys.exit(main())
