"""Real pipes, terminals and signals."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from terminal_helpers import RACE, files, load, posix_only


def piped(command, typed, encoding):
    result = subprocess.run(
        [sys.executable, "-m", "cardrules", *command.split()],
        input=typed,
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": encoding},
        timeout=60,
    )
    assert (result.returncode, result.stderr) == (0, b"")
    return result.stdout.decode(encoding)


def test_an_ascii_console_gets_english_and_survives_any_bytes():
    output = piped(f"{RACE} --language ru", b"\xff\xfe\n1\r\n", "ascii")
    assert "cannot show Russian" in output
    assert "> 1\nYou play As" in output.replace("\r", "")
    assert load("racing-demon.json").metadata["terminal"]["language"] == "ru"


def test_a_cyrillic_code_page_gets_letters_for_suits():
    output = piped(f"{RACE} --language ru", "ерунда\nТп в центр\n".encode("cp866"), "cp866")
    assert "Вы кладёте Тп в центр" in output
    assert "\\" not in output


@posix_only
@pytest.mark.parametrize(
    ("settings", "has_colour"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_colour_on_a_terminal(settings, has_colour):
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **settings}
    command = [sys.executable, "-m", "cardrules", *RACE.split()]
    output = b""
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=theirs, env=environment):
        os.close(theirs)
        # Linux reports the end of a terminal's output as an error.
        with open(ours, "rb", buffering=0) as screen, suppress(OSError):
            while chunk := screen.read(4096):
                output += chunk
    assert b"cardrules resume" in output
    assert (b"\x1b[31m2h" in output) == (b"\x1b" in output) == has_colour


@posix_only
def test_sigterm_saves_without_a_question(run):
    screens = run(RACE, ["1", lambda: signal.raise_signal(signal.SIGTERM)], status=143)
    assert "cardrules resume racing-demon.json" in screens[-1]
    assert load("racing-demon.json").move_count == 8


@posix_only
def test_sigterm_saves_though_the_screens_reader_has_gone():
    command = [sys.executable, "-u", "-m", "cardrules", *RACE.split()]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, bufsize=0, **pipes) as child:
        shown = b""
        while b"> " not in shown:
            chunk = child.stdout.read(4096)
            assert chunk, shown
            shown += chunk
        child.stdout.close()
        # CPython misses a signal that comes just as it starts to wait for a line.
        for _ in range(12):
            child.terminate()
            with suppress(subprocess.TimeoutExpired):
                child.wait(5)
    assert (child.returncode, files()) == (143, ["racing-demon.json"])
