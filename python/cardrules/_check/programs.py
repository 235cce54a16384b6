"""The two kinds of program that can be checked: a command, and a function in this process."""

import json
import os
import subprocess
import time
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, Full, Queue, SimpleQueue
from threading import Event, Thread
from typing import IO, Any

from cardrules._check import processes
from cardrules._errors import SetupError
from cardrules._native import Card, Move
from cardrules._quoting import in_full

MAX_LINE_BYTES = 64 << 20
# How long a program has to end by itself, or to print a line too many.
GRACE = 0.25


class BreakdownError(Exception):
    """The program gave no answer. The message starts with "the program"."""

    def __init__(self, message: str, *, worth_shrinking: bool) -> None:
        super().__init__(message)
        self.worth_shrinking = worth_shrinking
        """Whether it could be brought about many times over, to shrink its game."""


class Function:
    """Takes each message as a dict, and returns its answer as one."""

    def __init__(self, function: Callable[[dict[str, Any]], object]) -> None:
        self._function = function
        self._error = ""

    def ask(self, line: str) -> str:
        self._error = ""
        try:
            answer = self._function(json.loads(line))
        except Exception as error:
            self._error = "".join(traceback.format_exception(error, limit=-4))
            why = f"the program raised {in_full(error, 200)}"
            raise BreakdownError(why, worth_shrinking=True) from None
        try:
            return json.dumps(answer, default=_as_json)
        except (TypeError, ValueError, RecursionError) as error:
            why = f"the program returned something that is not JSON ({error})"
            raise BreakdownError(why, worth_shrinking=True) from None

    def check_silence(self) -> None:
        """A function cannot answer twice."""

    def errors(self) -> str:
        return self._error

    def stop(self) -> None:
        """A function cannot be started afresh."""


def _as_json(value: object) -> object:
    if isinstance(value, Card | Move):
        return str(value)
    if isinstance(value, set | frozenset):
        return list(value)
    if hasattr(value, "to_dict"):
        return value.to_dict()
    raise TypeError(f"it has a {type(value).__name__}")


class Command:
    """Runs a command when it is first asked something, and again after each `stop`."""

    def __init__(self, words: Sequence[str | os.PathLike[str]], timeout: float) -> None:
        self._words = [os.fspath(word) for word in words]
        self._timeout = timeout
        self._process: _Process | None = None

    def ask(self, line: str) -> str:
        if self._process is None:
            try:
                self._process = _Process(self._words)
            except (OSError, ValueError) as error:
                why = getattr(error, "strerror", None) or error
                if " " in self._words[0]:
                    why = f"{why}. There is no shell, so give each word apart"
                raise SetupError(f"cannot run {self._words[0]!r}: {why}") from None
            # Only now, so that `stop` finds the process if Ctrl-C comes while its threads start.
            self._process.serve_pipes()
        return self._process.ask(line, self._timeout)

    def check_silence(self) -> None:
        """Raises if the program has printed more than its answers."""
        if self._process:
            self._process.check_silence(GRACE / 5)

    def errors(self) -> str:
        """The end of what it has written to its standard error."""
        return self._process.errors() if self._process else ""

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.stop()


class _Process:
    """Each pipe has a thread, so that nothing the program does or omits can block the caller."""

    def __init__(self, words: list[str]) -> None:
        self._child, self._kill = processes.start(words)
        self._messages: SimpleQueue[bytes] = SimpleQueue()
        self._lines: Queue[bytes] = Queue(maxsize=1)
        self._errors: deque[bytes] = deque(maxlen=20)
        self._is_stopped = Event()
        self._threads = [
            Thread(target=job, args=[stream], daemon=True)
            for job, stream in [
                (self._write, self._child.stdin),
                (self._read, self._child.stdout),
                (self._read_errors, self._child.stderr),
            ]
        ]

    def serve_pipes(self) -> None:
        for thread in self._threads:
            thread.start()

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while message := self._messages.get():
                stream.write(message)
                stream.flush()

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            while not self._is_stopped.is_set():
                line = stream.readline(MAX_LINE_BYTES)
                self._lines.put(line)
                if not line:
                    break

    def _read_errors(self, stream: IO[bytes]) -> None:
        with stream:
            self._errors.extend(iter(lambda: stream.readline(300), b""))

    def ask(self, message: str, timeout: float) -> str:
        self.check_silence(0)
        self._messages.put(f"{message}\n".encode())
        try:
            line = self._next_line(timeout)
        except Empty:
            if self._child.poll() is not None:
                raise self._ending() from None
            advice = "does it end each answer with a newline, and flush it?"
            why = f"the program gave no answer in {timeout:g} s ({advice})"
            raise BreakdownError(why, worth_shrinking=False) from None
        if not line:
            raise self._ending()
        if len(line) == MAX_LINE_BYTES:
            why = f"the program printed {MAX_LINE_BYTES >> 20} MiB with no end of line"
            raise BreakdownError(why, worth_shrinking=False)
        return line.decode(errors="replace")

    def _next_line(self, timeout: float) -> bytes:
        # On Windows, Ctrl-C is seen only between waits.
        deadline = time.monotonic() + timeout
        while (left := deadline - time.monotonic()) > GRACE:
            with suppress(Empty):
                return self._lines.get(timeout=GRACE)
        return self._lines.get(timeout=max(left, 0))

    def check_silence(self, wait: float) -> None:
        try:
            line = self._lines.get(timeout=wait)
        except Empty:
            return
        if not line:
            # The end of its output is for the next message to meet.
            with suppress(Full):
                self._lines.put_nowait(line)
            return
        text = line[:200].decode(errors="replace").strip()
        why = f"the program printed more than one line for a message: {text!r:.60}"
        raise BreakdownError(why, worth_shrinking=False)

    def _ending(self) -> BreakdownError:
        try:
            status = self._child.wait(4 * GRACE)
        except subprocess.TimeoutExpired:
            return BreakdownError("the program closed its standard output", worth_shrinking=False)
        self._threads[-1].join(GRACE)
        how = processes.describe_end(status)
        return BreakdownError(f"the program {how} without answering", worth_shrinking=True)

    def errors(self) -> str:
        return b"".join(self._errors.copy()).decode(errors="replace")

    def stop(self) -> None:
        self._is_stopped.set()
        self._messages.put(b"")
        try:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(GRACE)
        finally:
            self._kill()
            self._child.wait()
            with suppress(Empty):
                self._lines.get_nowait()
