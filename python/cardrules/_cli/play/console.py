"""The terminal or the pipes: encodings, colour, line editing and Ctrl-C."""

import io
import os
import re
import shutil
import signal
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

BOLD, RED, PLAIN_COLOUR, RESET = "\x1b[1m", "\x1b[31m", "\x1b[39m", "\x1b[0m"
RED_CARD = re.compile(r"\b(?:[2-9ATJQK][dh]\b|(?:10|[2-9ТВДК])(?:[♦♥]|[бч]\b))")
# The Cyrillic code pages lack some of these signs. The suits' letters read back as notation.
STAND_INS = {"♣": "т", "♦": "б", "♥": "ч", "♠": "п", "«": '"', "»": '"', "—": "-"}


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def printable(text: str) -> str:
    """What was typed, or a file's name, must not drive the terminal."""
    return "".join(sign if sign.isprintable() else "?" for sign in text)


def _wants_colour() -> bool:
    # The old Windows console would print the escapes.
    has_escapes = os.environ.get("TERM") != "dumb" and (
        os.name != "nt" or "WT_SESSION" in os.environ
    )
    return sys.stdout.isatty() and has_escapes and not os.environ.get("NO_COLOR")


class Console:
    def __init__(self) -> None:
        self._has_colour = _wants_colour()
        self._stand_ins = {
            ord(sign): text for sign, text in STAND_INS.items() if not can_print(sign)
        }
        self._is_asking = self._is_interrupted = False
        self.is_terminated = False
        """Whether SIGTERM has come, after which nobody will answer."""
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        self._is_typed = sys.stdin is not None and sys.stdin.isatty()
        if self._is_typed:
            with suppress(ImportError):
                import readline  # noqa: F401 (importing it gives `input` line editing)

    @property
    def width(self) -> int:
        return max(shutil.get_terminal_size().columns - 1, 20)

    @property
    def height(self) -> int:
        return shutil.get_terminal_size().lines

    def show(self, line: str = "", *, bold: bool = False) -> None:
        """Prints a line as it is laid out."""
        line = printable(line).translate(self._stand_ins)
        if self._has_colour:
            line = RED_CARD.sub(rf"{RED}\g<0>{PLAIN_COLOUR}", line)
            line = f"{BOLD}{line}{RESET}" if bold else line
        # After SIGTERM the terminal may be gone, and failing to print must not prevent the save.
        with suppress(OSError) if self.is_terminated else nullcontext():
            print(line)

    def say(self, text: str, *, bold: bool = False) -> None:
        """Prints prose, wrapped between words so that a file's name stays whole."""
        for line in textwrap.wrap(
            text, self.width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
        ):
            self.show(line, bold=bold)

    def ask(self) -> str:
        """The next line. Raises `KeyboardInterrupt` or `EOFError` in place of an answer."""
        try:
            self._is_asking = True
            self.check_interrupt()
            if sys.stdin is None:
                raise EOFError
            line = input("> ")
        except (KeyboardInterrupt, EOFError):
            self._is_asking = False
            self.show()
            raise
        finally:
            self._is_asking = False
        if not self._is_typed:
            self.show(line.strip())
        return line.strip().removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}")

    def check_interrupt(self) -> None:
        if self._is_interrupted or self.is_terminated:
            self._is_interrupted = False
            raise KeyboardInterrupt

    @contextmanager
    def holding_interrupts(self) -> Iterator[None]:
        """A signal waits for `ask` or `check_interrupt`, so that it never cuts a save short."""

        def hold(number: int, _: object) -> None:
            self._is_interrupted = True
            self.is_terminated |= number == signal.SIGTERM
            if self._is_asking:
                self._is_asking = False
                self.check_interrupt()

        # Not SIGHUP: some readlines spin on a closed terminal, and would never let a handler run.
        held = (signal.SIGINT, signal.SIGTERM)
        previous = {number: signal.signal(number, hold) for number in held}
        try:
            yield
        finally:
            for number, handler in previous.items():
                signal.signal(number, handler)
