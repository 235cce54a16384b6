"""`cardrules demo`, `simulate` and `fuzz`."""

import subprocess
import sys

import pytest

from cardrules import CardLottery, simulate
from cardrules._cli import main
from cardrules._cli.shell import command_line
from processes import words_of


def test_the_demo_tells_one_game_of_each_kind():
    command = [sys.executable, "-m", "cardrules", "demo", "--seed", "1"]
    text = subprocess.check_output(command, encoding="ascii")
    assert text.index("Racing Demon, move 0") < text.index("Card Lottery, move 0")
    assert "   1. 1st player is ready." in text
    assert text.count("The game is over") == 4
    assert "4th player, score" in text


def test_a_reader_that_leaves_early_gets_no_complaint():
    command = [sys.executable, "-m", "cardrules", "check", "nerts", "--export", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.read(1)
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 1)


AWKWARD_WORDS = {
    "games\\g-2.json": "games\\g-2.json",
    "": '""',
    "my game": '"my game"',
    "a&b|c<d>e^(f);g,'h'": "\"a&b|c<d>e^(f);g,'h'\"",
    "my games\\": '"my games\\\\"',
    "%PATH%": '^%"PATH"^%',
    "$(a) 5%": '^$"(a) 5"^%',
    'a\\"&b': '"a\\\\""&b"',
}


def test_a_printed_command_reaches_its_program_word_for_word():
    assert words_of(command_line([*AWKWARD_WORDS])) == [*AWKWARD_WORDS]


def test_a_printed_command_is_quoted_for_cmd_on_windows(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    assert {word: command_line([word]) for word in AWKWARD_WORDS} == AWKWARD_WORDS


def test_simulate_prints_the_functions_figures(capsys):
    flags = "--games 200 --seed 3 --bots greedy,random -o variant=tricks -o rounds=None -o ante=7"
    assert main(["simulate", "card-lottery", *flags.split()]) == 0
    result = simulate(CardLottery, 200, seed=3, bots=["greedy", "random"], variant="tricks", ante=7)
    text = capsys.readouterr().out
    assert f"200 games, {result.moves:,} moves" in text
    assert f"{result.mean_scores[1]:.2f}" in text.splitlines()[-1]


def test_a_terminal_gets_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["simulate", "racing-demon", "--games", "50"]) == 0
    assert "0%|" in capsys.readouterr().err
    monkeypatch.setitem(sys.modules, "tqdm", None)
    assert main(["simulate", "racing-demon", "--games", "50"]) == 0
    assert "50 games (the 'cli' extra draws a bar)" in capsys.readouterr().err


def test_fuzz_prints_what_it_reached(capsys):
    assert main(["fuzz", "--games", "40", "--seed", "1"]) == 0
    text = capsys.readouterr().out
    for part in ["in 40 games", "seed 1", "turn=", "lost_race=", "last_holder=", "No fault found"]:
        assert part in text


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--players 0", "players must be from 1 to 255, not 0"),
        ("-o penalty=lots", "penalty must be a whole number from 0 to 100, not 'lots'"),
        ("-o penalty", "an option is NAME=VALUE"),
        ("-o colums=3", "did you mean 'columns'"),
        ("--bots smart", "unknown bot 'smart'"),
        ("--games 0", "games must be from 1"),
    ],
)
def test_a_bad_flag_gets_one_line(capsys, flags, message):
    assert main(["simulate", "racing-demon", *flags.split()]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
