"""Programs that must run in a process of their own."""

import json
import subprocess
import sys
import textwrap


def run(*pieces, timeout=120):
    """What the program prints. It must end well, and in silence on its standard error."""
    code = "\n".join(map(textwrap.dedent, pieces))
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=timeout)
    assert (done.returncode, done.stderr.decode()) == (0, ""), done.stderr.decode()
    return done.stdout.decode().strip()


def words_of(line):
    """The words that a program gets when this platform's shell is given the line."""
    echo = f'"{sys.executable}" -c "import json, sys; print(json.dumps(sys.argv[1:]))"'
    return json.loads(subprocess.check_output(f"{echo} {line}", shell=True))


PEAK = """
    def peak():
        with open("/proc/self/status") as status:
            return next(int(line.split()[1]) << 10 for line in status if line.startswith("VmHWM"))

    def growth(call):
        with open("/proc/self/clear_refs", "w") as refs:
            refs.write("5")
        before = peak()
        call()
        return peak() - before
"""
"""Defines `peak()`, a Linux process's peak memory in bytes, and `growth(call)`, a call's share."""

SLOW_TO_END = """
    import sys, time

    class SlowToEnd:
        # By then Windows cannot sleep, and Python 3.15 cannot wait for a lock.
        def __del__(self, clock=time.monotonic):
            end = clock() + 0.1
            while clock() < end:
                pass

    sys.modules["last"] = SlowToEnd()
"""
"""Keeps the process alive while daemon threads wake into an interpreter that is closing."""
