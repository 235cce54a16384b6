"""Commands, tables and typed lines that the terminal's tests share."""

import errno
import os
import re
import signal
from itertools import cycle, islice
from pathlib import Path

import pytest

import cardrules
from cardrules import CardLottery, RacingDemon

RACE = "play racing-demon --seed 1"
LOTTERY = "play card-lottery --seed 1"
CARD = re.compile(r"\b[2-9ATJQK][cdhs]\b")
CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, modes or a pty")


def flat(text):
    return " ".join(text.split())


def load(name):
    return cardrules.from_json(Path(name).read_bytes())


def files():
    return sorted(os.listdir())


def stored(game, name="set.json"):
    Path(name).write_text(game.to_json())
    return f"resume {name}"


def first_moves(count):
    """Enter does for a pause and a stake, and 1 for a menu."""
    return list(islice(cycle(["1", ""]), count))


def interrupt():
    signal.raise_signal(signal.SIGINT)


def forbid_new_files(monkeypatch, but_in=()):
    """Folders refuse new files, though `os.access` calls them writable, as it does on Windows.

    Gives a list of the attempts that are refused.
    """
    refused = []
    usual_open = os.open

    def open_if_allowed(path, flags, *mode):
        if flags & os.O_CREAT and Path(path).parent not in but_in:
            refused.append(path)
            raise PermissionError(errno.EACCES, "Permission denied")
        return usual_open(path, flags, *mode)

    monkeypatch.setattr("os.open", open_if_allowed)
    return refused


def race(*seats, **options):
    return RacingDemon.from_position({"seats": list(seats)}, len(seats), seed=1, **options)


def leads(*hands, **options):
    position = {"seats": [{"hand": hand.split()} for hand in hands], "leader": 0}
    return CardLottery.from_position(position, len(hands), seed=1, **options)
