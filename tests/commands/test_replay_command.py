"""`cardrules replay`."""

import os
import subprocess
import sys

import pytest

from cardrules import Match, RacingDemon, Table, bots, review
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


def test_utf_16_that_passes_for_utf_8_is_named(replay, game):
    status, out, err = replay(f"Партия\n{game.to_record()}".encode("utf-16-le"))
    assert (status, out) == (1, "")
    assert "UTF-16 or UTF-32 with no byte-order mark: save the file as UTF-8" in err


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


def a_table():
    match = Match(RacingDemon, 2, players=2, seed=1, demon_size=13)
    careless = bots.greedy(oversight=0.5)
    table = Table(match, 0, bots={0: careless, 1: careless}, seed=1)
    while table.wake_at is not None:
        table.tick(table.wake_at)
    return table


def test_it_opens_any_game_of_a_match_or_a_table(replay):
    table = a_table()
    first, last = (replay(table.match.get_game(number).to_record()) for number in (1, 2))
    ending = "\nThat was game {} of 2 dealt in a match; --game shows another.\n"
    ending += "The match's totals, by seat: {}, {}.\n"
    for save in (table.to_json(), table.match.to_json()):
        totals = table.match.totals
        assert replay(save, "--game", "1") == (0, first[1] + ending.format(1, *totals), "")
        assert replay(f"Here:\n{save}") == (0, last[1] + ending.format(2, *totals), "")
        assert "Это партия 2 из 2" in replay(save, "--review", "--language", "ru")[1]
    assert replay(Table(table.game, 0).to_json()) == last
    assert "from 1 to 2, not 3" in replay(table.to_json(), "--game", "3")[2]
    assert "dropped by a brief save" in replay(table.to_json(brief=True), "--game", "1")[2]


def test_it_reviews_a_finished_game(replay):
    game = a_table().game
    status, out, _ = replay(game.to_record(), "--review", "--seat", "1")
    found = review(game).seats
    assert found[0].missed
    assert found[1].missed
    assert (status, len(out.splitlines())) == (0, 2 + len(found[1].missed))
    assert all(line.describe() in out for line in (*found, *found[1].missed))
    assert "not over" in replay(game.at(5).to_record(), "--review")[2]
    assert "leave out --move" in replay(game.to_record(), "--review", "--move", "5")[2]
