"""Runs the tests in forks of one process, with a mutant switched on and a limit on CPU time."""

import mmap
import os
import resource
import signal
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hypothesis import Phase, settings

from .build import COPY, FOLDER

PYTHON_TESTS = ["tests/rules", "tests/tables", "tests/frontends"]
PYTHON_TESTS += ["tests/files/test_limits.py", "tests/runs/test_samples.py"]
# A test that needs more CPU time than this with no mutant is not used.
SLOWEST_SECONDS = 3
MOST_MEMORY = 8 << 30
# A test that waits for ever uses no CPU time. It is stopped after this long, and catches nothing.
MOST_WALL_SECONDS = 600


@dataclass
class Test:
    """`run` raises an exception if the test fails."""

    name: str
    run: Callable[[], None]
    # These two are measured with no mutant.
    seconds: float = 0
    functions: set[int] = field(default_factory=set)


@dataclass(frozen=True)
class Ending:
    """How some tests ended: "passed", "failed", "timeout" or "stuck", and which was the last."""

    how: str
    last: int
    seconds: float


class Suite:
    """The tests, and the board that they share with `switch.rs`."""

    def __init__(self, functions: int) -> None:
        path = FOLDER / "board"
        # The last number is the test that is running.
        path.write_bytes(bytes(4 * (functions + 2)))
        with path.open("r+b") as file:
            self.board = memoryview(mmap.mmap(file.fileno(), 0)).cast("I")
        os.environ |= {"MUTANTS_BOARD": str(path), "PYTHONPATH": str(COPY / "python")}
        # NumPy's threads would not survive a fork, and a backtrace takes long to print.
        os.environ |= {"OPENBLAS_NUM_THREADS": "1", "RUST_BACKTRACE": "0"}
        self.tests: list[Test] = []

    def add_rust_tests(self, program: Path) -> None:
        def listed(*flags: str) -> list[str]:
            text = subprocess.check_output([program, "--list", "--format=terse", *flags], text=True)
            return [line.removesuffix(": test") for line in text.splitlines()]

        def test(name: str) -> Test:
            def run() -> None:
                # A timer lasts through exec, but not through fork.
                limit = signal.setitimer(signal.ITIMER_PROF, 0)[0]
                done = subprocess.run(
                    [program, "--exact", name],
                    cwd=COPY / "rust/core",
                    preexec_fn=lambda: signal.setitimer(signal.ITIMER_PROF, limit),
                )
                if done.returncode == -signal.SIGPROF:
                    signal.raise_signal(signal.SIGPROF)
                done.check_returncode()

            return Test(name, run)

        self.tests += map(test, sorted({*listed()} - {*listed("--ignored")}))

    def with_python_tests(self, action: Callable[[], None]) -> None:
        """Adds the Python tests, which can be run only until `action` returns."""
        tests = self.tests

        def test(item: pytest.Item) -> Test:
            def run() -> None:
                item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
                assert not item.session.testsfailed

            return Test(item.nodeid, run)

        class Plugin:
            def pytest_configure(self) -> None:
                # Shrinking a failure would only take time.
                phases = [Phase.explicit, Phase.generate]
                settings.register_profile("mutants", settings.default, phases=phases)
                settings.load_profile("mutants")

            def pytest_runtestloop(self, session: pytest.Session) -> bool:
                if session.testsfailed:
                    raise session.Failed("the tests could not be collected")
                tests.extend(map(test, session.items))
                action()
                return True

        os.chdir(COPY)
        sys.path.insert(0, str(COPY / "python"))
        flags = ["--quiet", "--capture=no", "--tb=no", "--assert=plain", "--no-summary"]
        if pytest.main([*flags, f"--basetemp={FOLDER / 'tmp'}", *PYTHON_TESTS], [Plugin()]):
            sys.exit("pytest failed")

    def measure(self, test: Test) -> None:
        """Finds how long a test takes, and which functions it reaches. It must pass."""
        numbers = range(1, len(self.board) - 1)
        for number in numbers:
            self.board[number] = 0
        ending = self.run([test], 0)
        if ending.how == "timeout":
            return
        if ending.how != "passed":
            sys.exit(f"{test.name} does not pass with no mutant: {ending.how}")
        test.seconds = ending.seconds
        test.functions = {number for number in numbers if self.board[number]}

    def run(self, tests: list[Test], mutant: int) -> Ending:
        """Runs tests in one new process, until one does not pass."""
        self.board[0] = mutant
        sys.stdout.flush()
        if (child := os.fork()) == 0:
            self._run_in_child(tests)
        _, status, usage = os.wait4(child, 0)
        self.board[0] = 0
        endings = {0: "passed", -signal.SIGPROF: "timeout"}
        endings |= {-signal.SIGALRM: "stuck", -signal.SIGKILL: "stuck"}
        how = endings.get(os.waitstatus_to_exitcode(status), "failed")
        return Ending(how, self.board[-1], usage.ru_utime + usage.ru_stime)

    def _run_in_child(self, tests: list[Test]) -> None:
        code = 1
        try:
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            for index, test in enumerate(tests):
                self.board[-1] = index
                signal.alarm(MOST_WALL_SECONDS)
                limit = 0.5 + 5 * test.seconds if self.board[0] else SLOWEST_SECONDS
                signal.setitimer(signal.ITIMER_PROF, limit)
                test.run()
            code = 0
        finally:
            os._exit(code)
