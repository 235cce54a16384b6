"""`cardrules replay`."""

import os
import subprocess
import sys

import pytest

from cardrules._cli import main
from playing import rewound, varied_games


@pytest.fixture
def game():
    return varied_games()[3]


@pytest.fixture
def replay(tmp_path, capsys):
    def run(data, *flags):
        file = tmp_path / "game"
        file.write_bytes(data.encode() if isinstance(data, str) else data)
        return main(["replay", str(file), *flags]), *capsys.readouterr()

    return run


def test_it_tells_every_move_and_shows_the_table(replay, game):
    status, out, err = replay(game.to_record())
    assert (status, err) == (0, "")
    assert out.startswith("   1. 2nd player stakes ")
    assert f"\n{game.move_count:4}. " in out
    assert out.endswith(f"\n\n{game.view()}\n")
    assert out.count(" is dealt ") == out.count(" is dealt 3 cards.") > 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_save_and_a_record_tell_the_same(replay, game, encoding):
    expected = replay(game.to_record())
    assert replay(game.to_json().encode(encoding)) == expected
    assert replay(("# {a comment}\n" + game.to_record()).encode(encoding)) == expected


@pytest.mark.parametrize("move", [0, 5, 20])
def test_it_shows_any_seats_view_at_any_move(replay, game, move):
    earlier = next(point for point in rewound(game) if point.move_count == move)
    _, out, _ = replay(game.to_record(), "--seat=2", f"--move={move}", "--language=ru")
    assert out.endswith(earlier.view(2).to_text("ru") + "\n")
    assert f"{move + 1:4}. " not in out


@pytest.mark.parametrize(
    ("extra", "flag", "message"),
    [
        ("0: deal", "--move=1", "is refused (game_over)"),
        ("", "--seat=4", "seat must be from 0 to 3, not 4"),
        ("", "--move=-1", "--move must be from 0 to"),
        ("", "--move=9999", "--move must be from 0 to"),
    ],
)
def test_a_fault_is_one_line_and_nothing_is_told(replay, game, extra, flag, message):
    status, out, err = replay(game.to_record() + extra, flag)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err


def test_a_missing_file_is_named(tmp_path, capsys):
    assert main(["replay", str(tmp_path / "lost.txt")]) == 1
    assert "lost.txt" in capsys.readouterr().err


def test_it_reads_standard_input_and_survives_an_ascii_console(game):
    def run(record):
        command = [sys.executable, "-m", "cardrules", "replay", "-", "--language=ru"]
        environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
        return subprocess.run(command, input=record.encode(), capture_output=True, env=environment)

    assert run(game.to_record()).returncode == 0
    bad = run("\n0: ход")
    assert bad.returncode == 1
    assert bad.stderr.startswith(b"cardrules: line 2: ")
