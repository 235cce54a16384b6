"""Saving, resuming and Ctrl-C."""

import errno
import os
import signal
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardrules import RacingDemon, bots
from cardrules._cli.play import seating
from terminal_helpers import (
    LOTTERY,
    RACE,
    files,
    first_moves,
    flat,
    forbid_new_files,
    interrupt,
    load,
    posix_only,
    stored,
)


@pytest.mark.parametrize("command", [RACE, LOTTERY])
def test_a_resumed_game_goes_on_as_if_unbroken(run, command):
    command += " --seat 2 --bots random,greedy,random --language ru"
    whole = run(command, [*first_moves(16), "save whole.json"])
    run(command, [*first_moves(8), "save half.json"])
    rest = run("resume half.json", [*first_moves(8), "save"])
    assert rest[1:9] == whole[9:17]
    assert Path("half.json").read_text() == Path("whole.json").read_text()


def test_any_save_or_record_resumes_and_keeps_its_metadata(run):
    game = RacingDemon(3, seed=1)
    game.metadata = {"club": "Tuesday"}
    Path("record.txt").write_text(game.to_record())
    run("resume record.txt --seat 2 --language ru", ["save"])
    assert Path("record.txt").read_text() == game.to_record()
    metadata = load("racing-demon.json").metadata
    assert (metadata["club"], metadata["terminal"]["seat"]) == ("Tuesday", 2)
    assert "You, score" in run("resume racing-demon.json --language en")[0]


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ({"seat": 4}, "seat must be from 0 to 3, not 4"),
        ({"seat": True}, "not True"),
        ({"bots": "greedy"}, "a list of names"),
        ({"bots": [["greedy"]]}, "a list of names"),
        ({"bots": ["gredy"]}, "did you mean 'greedy'"),
        ({"bots": ["greedy"] * 2}, "each of the 3, not 2"),
        ({"language": ["ru"]}, "language must be en or ru"),
        ({"bot_seed": -1}, "bot_seed"),
        (None, "must be an object"),
    ],
)
def test_damaged_metadata_is_refused(run, damage, reason):
    run(RACE, ["save g.json"])
    game = load("g.json")
    game.metadata = {"terminal": damage and {**game.metadata["terminal"], **damage}}
    (error,) = run(stored(game), status=1)
    assert "metadata under 'terminal' is damaged" in error
    assert reason in error


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (f"{RACE} --bots clever", "unknown bot 'clever'; the bots are 'random', 'greedy' and"),
        (f"{RACE} --players 4 --bots random,random", "each of the 3, not 2"),
        (f"{RACE} --seat -1", "seat must be from 0 to 3"),
        (f"{RACE} -o colums=3", "colums"),
        ("resume missing.json", "missing.json"),
    ],
)
def test_a_bad_command_line_is_named(run, command, reason):
    assert reason in run(command, status=1)[0]
    assert files() == []


def test_leaving_offers_the_save(run):
    assert "Not saved." in run(RACE, ["quit", "what?", "no"])[3]
    assert files() == []
    assert "cardrules resume racing-demon.json" in run(RACE, ["quit", ""])[2]
    quoted = '"my game"' if os.name == "nt" else "'my game'"
    assert f"cardrules resume {quoted}" in run(RACE, ["выход", 'save "my game"'])[2]
    assert "Save the game as" not in "".join(run("resume racing-demon.json", ["quit"]))
    assert files() == ["my game", "racing-demon.json"]


def test_another_file_is_replaced_only_on_a_yes(run):
    notes = Path("racing-demon.json")
    notes.write_text("notes")
    run(RACE, [f"save {notes}", "", f"save {notes}", "no", "save", f"save {notes}"])
    assert notes.read_text() == "notes"
    assert files() == ["racing-demon-2.json", "racing-demon.json"]
    run(RACE, [f"save {notes}", "yes"])
    assert load(notes).move_count == 4


def test_the_games_own_file_is_no_longer_so_once_it_has_changed(run):
    def change():
        Path("g.json").write_text("notes")
        return "save g.json"

    screens = run(RACE, ["save g.json", "1", "save ./g.json", change, "no", "quit", "no"])
    assert "The game is saved" in screens[3]
    assert "Replace it?" in flat(screens[4])
    assert Path("g.json").read_text() == "notes"


def test_without_an_answer_the_game_goes_to_a_new_file(run):
    run(RACE, ["save", "1"])
    assert load("racing-demon.json").move_count == 4
    assert load("racing-demon-2.json").move_count == 8


@pytest.mark.parametrize("name", ["nowhere/g.json", ".", "folder/", "a\0b", "~a\0b", "x" * 300])
def test_a_bad_name_is_told_and_the_offer_stands(run, name):
    screens = run(RACE, ["quit", f"save {name}", "yes"])
    assert "Could not save" in screens[2]
    assert files() == ["racing-demon.json"]


def test_a_failed_write_leaves_the_old_save_and_the_game(run, monkeypatch):
    run(RACE, ["save g.json"])
    before, sync, faults = Path("g.json").read_text(), os.fsync, [errno.ENOSPC]

    def fail_once(descriptor):
        if faults:
            raise OSError(faults.pop(), "No space left on device")
        sync(descriptor)

    monkeypatch.setattr("os.fsync", fail_once)
    assert "the disk is full" in run("resume g.json", ["1", "save", "save other.json"])[2]
    assert Path("g.json").read_text() == before
    assert load("other.json").move_count == 8
    assert files() == ["g.json", "other.json"]


def test_a_rescue_tries_the_temporary_folder_and_fails_aloud(run, monkeypatch, tmp_path_factory):
    spare = tmp_path_factory.mktemp("spare").resolve()
    allowed = [spare]
    monkeypatch.setattr("tempfile.tempdir", str(spare))
    forbid_new_files(monkeypatch, but_in=allowed)
    assert str(spare) in run(RACE)[-1]
    assert load(spare / "racing-demon.json").move_count == 4
    allowed.clear()
    assert run(RACE, status=1)[-1].count("Could not save") == 2


def test_a_forbidden_folder_is_tried_once_even_on_windows(run, monkeypatch, tmp_path):
    """There `tempfile` takes the refusal for a clash of names, and tries two billion more."""
    Path("forbidden").mkdir()
    refused = forbid_new_files(monkeypatch, but_in=[tmp_path.resolve()])
    monkeypatch.setattr("tempfile._os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr("tempfile.TMP_MAX", 50)
    screens = run(RACE, ["quit", "save forbidden/g.json", "yes"])
    assert "not allowed" in flat(screens[2])
    assert (len(refused), files()) == (1, ["forbidden", "racing-demon.json"])


@posix_only
def test_a_new_save_is_private(run):
    run(RACE, ["save g.json"])
    assert Path("g.json").stat().st_mode & 0o777 == 0o600


@posix_only
def test_a_save_follows_a_link_and_keeps_the_mode(run):
    run(RACE, ["save g.json"])
    Path("g.json").chmod(0o640)
    Path("link").symlink_to("g.json")
    run("resume link", ["1", "save"])
    assert Path("link").is_symlink()
    assert (load("g.json").move_count, Path("g.json").stat().st_mode & 0o777) == (8, 0o640)


# Ctrl-C


def test_ctrl_c_at_the_prompt_and_at_the_offer(run):
    handler = signal.getsignal(signal.SIGINT)
    assert "Save the game as" in run(RACE, [interrupt, "no"], status=130)[1]
    assert files() == []
    run(RACE, ["1", interrupt, interrupt], status=130)
    assert load("racing-demon.json").move_count == 8
    assert signal.getsignal(signal.SIGINT) is handler


def test_ctrl_c_during_a_bots_move(run, monkeypatch):
    def interrupted(seed):
        interrupt()
        return bots.greedy(seed)

    with monkeypatch.context() as patch:
        patch.setitem(seating.BOTS, "greedy", interrupted)
        assert "Save the game as" in run(RACE, ["yes"], status=130)[0]
    assert load("racing-demon.json").move_count == 2
    assert run("resume racing-demon.json", ["quit", "no"])[0] == run(RACE, ["quit", "no"])[0]


def test_ctrl_c_during_a_write_lets_it_finish(run, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: interrupt())
    run(RACE, ["save g.json"], status=130)
    assert files() == ["g.json"]
    assert load("g.json").move_count == 4
