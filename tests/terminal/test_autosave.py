"""The game is saved as it goes."""

import shutil
import signal
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import pytest

from cardrules._cli.play import seating
from cardrules._cli.shell import command_line
from terminal_helpers import (
    LOTTERY,
    RACE,
    files,
    flat,
    forbid_new_files,
    load,
    posix_only,
    race,
    stored,
)

AUTOSAVE = "racing-demon-autosave.json"


class Closed(BaseException):
    """Ends a sitting with no chance to tidy up."""


def close(*_):
    raise Closed


@pytest.fixture
def cut_off(run):
    def cut_off(command, lines):
        with pytest.raises(Closed):
            run(command, [*lines, close])

    return cut_off


@posix_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGKILL"])
def test_a_killed_game_goes_on_from_its_last_prompt(run, name):
    command = [sys.executable, "-u", "-m", "cardrules", *RACE.split()]
    # Under nohup, the child would ignore SIGHUP too.
    heed = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with subprocess.Popen(command, bufsize=0, stdin=-1, stdout=-1, preexec_fn=heed) as child:
        child.stdin.write(b"1\n")
        shown = b""
        while shown.count(b"\n> ") < 2:
            chunk = child.stdout.read(4096)
            assert chunk, shown
            shown += chunk
        child.send_signal(getattr(signal, name))
        child.wait(60)
    assert files() == [AUTOSAVE]
    run(f"resume {AUTOSAVE}", ["1", "save resumed.json"])
    run(RACE, ["1", "1", "save whole.json"])
    assert Path("resumed.json").read_text() == Path("whole.json").read_text()
    assert files() == ["resumed.json", "whole.json"]


def test_a_move_is_kept_before_the_bots_answer_it(run, monkeypatch):
    def play():
        monkeypatch.setitem(seating.BOTS, "greedy", close)
        return "1"

    with pytest.raises(Closed):
        run(RACE, [play])
    assert load(AUTOSAVE).move_count == 5


def test_a_resumed_autosave_goes_on_in_place_unless_saving_is_declined(run, cut_off):
    cut_off(RACE, ["1"])
    cut_off(f"resume {AUTOSAVE} --language ru", ["1", "1", "undo"])
    assert (files(), load(AUTOSAVE).move_count) == ([AUTOSAVE], 12)
    before = Path(AUTOSAVE).read_bytes()
    run(f"resume {AUTOSAVE}", ["1", "quit", "no"])
    assert Path(AUTOSAVE).read_bytes() == before


def test_another_sittings_autosave_is_named_and_left_alone(run, cut_off):
    cut_off(RACE, ["1"])
    first = flat(run(RACE, ["quit", "no"])[0])
    assert f"To go on with that one: cardrules resume {AUTOSAVE}" in first
    assert "saved to racing-demon-autosave-2.json" in first
    assert "unfinished" not in run(LOTTERY, ["quit", "no"])[0]
    assert (files(), load(AUTOSAVE).move_count) == ([AUTOSAVE], 8)


@pytest.mark.parametrize(
    ("command", "name"), [(RACE, AUTOSAVE), ("resume g.json", "g-autosave.json")]
)
def test_an_autosave_in_the_temporary_folder_is_named_too(run, cut_off, monkeypatch, command, name):
    run(RACE, ["save g.json"])
    temporary = Path(tempfile.gettempdir())
    with monkeypatch.context() as patch:
        forbid_new_files(patch, but_in=[temporary])
        cut_off(command, ["1"])
    first = run(command, ["quit", "no"])[0]
    assert f"  {command_line(['cardrules', 'resume', str(temporary / name)])}\n" in first
    assert load(temporary / name).move_count == 8


@posix_only
def test_another_persons_autosave_in_the_temporary_folder_is_not_named(run, cut_off, monkeypatch):
    cut_off(RACE, ["1"])
    shutil.copy(AUTOSAVE, tempfile.gettempdir())
    assert run(RACE, ["quit", "no"])[0].count("cardrules resume") == 2
    monkeypatch.setattr("os.geteuid", lambda: Path(AUTOSAVE).stat().st_uid + 1)
    first = run(RACE, ["quit", "no"])[0]
    assert (first.count("cardrules resume"), f"resume {AUTOSAVE}" in first) == (1, True)


def test_a_persons_save_stays_as_it_was_with_the_autosave_beside_it(run, cut_off):
    Path("games").mkdir()
    run(RACE, ["save games/g.json"])
    cut_off("resume games/g.json", ["1"])
    assert (load("games/g.json").move_count, load("games/g-autosave.json").move_count) == (4, 8)
    assert "g-autosave.json\n" in run("resume games/g.json", ["quit"])[0]


def test_a_file_that_the_person_has_named_or_changed_is_never_removed(run, cut_off):
    run(RACE, [f"save {AUTOSAVE}", "yes", "1", "quit", "no"])
    run(f"resume {AUTOSAVE}", ["1", "save other.json"])
    assert load(AUTOSAVE).move_count == 4
    Path(AUTOSAVE).unlink()

    def change():
        Path(AUTOSAVE).write_text("notes")
        return "1"

    run(RACE, [change, "quit", "no"])
    assert Path(AUTOSAVE).read_text() == "notes"
    assert files() == ["other.json", AUTOSAVE]


def test_a_finished_game_leaves_no_file(run):
    run(f"{stored(race({'demon': ['Ah']}, columns=1))} --step", ["centre Ah"])
    assert files() == ["set.json"]


def test_with_nowhere_to_write_it_says_so_once_and_plays_on(run, monkeypatch):
    forbid_new_files(monkeypatch)
    assert "".join(run(RACE, ["1", "1", "quit", "no"])).count("cannot be saved as it goes") == 1
