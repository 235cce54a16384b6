"""Speaks the protocol of `cardrules check` on standard input and output."""

import argparse
import json
import sys

from .conventions import CONVENTIONS
from .faults import FAULTS
from .program import FIELDS, Program


def main() -> None:
    parser = argparse.ArgumentParser(prog="planted", description=__doc__)
    for flag, names in [("--fault", FAULTS), ("--convention", CONVENTIONS)]:
        parser.add_argument(flag, action="append", default=[], choices=names, metavar="NAME")
    parser.add_argument(
        "--tell", default=",".join(FIELDS), metavar="FIELD,...", help="default: %(default)s"
    )
    arguments = parser.parse_args()
    try:
        program = Program(
            *arguments.fault, conventions=arguments.convention, tell=arguments.tell.split(",")
        )
    except ValueError as error:
        parser.error(str(error))

    for line in sys.stdin:
        print(json.dumps(program(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
