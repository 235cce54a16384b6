"""Real pipes, terminals and signals."""

import os
import select
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from terminal.sittings import RACE, files, load, posix_only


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
    assert "> 1\nPlayer plays As" in output.replace("\r", "")
    assert load("racing-demon.json").metadata["terminal"]["language"] == "ru"


def test_a_cyrillic_code_page_gets_letters_for_suits():
    output = piped(f"{RACE} --language ru", "ерунда\nТп в центр\n".encode("cp866"), "cp866")
    assert "Игрок кладёт Тп в центр" in output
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


def terminate(child, number):
    """CPython misses a signal that comes just as it starts to wait for a line, so this repeats."""
    for _ in range(12):
        child.send_signal(number)
        with suppress(subprocess.TimeoutExpired):
            child.wait(5)


def await_prompt(screen):
    shown = b""
    while b"> " not in shown:
        chunk = select.select([screen], [], [], 60)[0] and screen.read(4096)
        assert chunk, shown
        shown += chunk


@posix_only
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "closed window"])
def test_the_game_is_saved_when_nobody_can_answer(ending):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "cardrules", *RACE.split()]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=subprocess.PIPE) as child:
        os.close(theirs)
        with open(ours, "r+b", buffering=0) as screen:
            await_prompt(screen)
            screen.write(b"1\n")
            await_prompt(screen)
            if ending != "closed window":
                terminate(child, getattr(signal, ending))
        assert child.communicate(timeout=60)[1] == b""
    assert child.returncode == (143 if ending == "SIGTERM" else 129)
    assert load("racing-demon.json").move_count == 8


@posix_only
def test_a_signal_is_told_on_a_live_screen_and_an_ignored_one_stays_so(run):
    def hang_up():
        signal.raise_signal(signal.SIGHUP)
        return "1"

    usual = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        run(RACE, [hang_up, "quit", "no"])
        assert files() == []
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        assert "cardrules resume racing-demon.json" in run(RACE, [hang_up], status=129)[-1]
    finally:
        signal.signal(signal.SIGHUP, usual)


@posix_only
def test_the_game_is_saved_though_the_screens_reader_has_gone():
    command = [sys.executable, "-u", "-m", "cardrules", *RACE.split()]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as child:
        await_prompt(child.stdout)
        child.stdout.close()
        terminate(child, signal.SIGTERM)
    assert (child.returncode, files()) == (143, ["racing-demon.json"])
