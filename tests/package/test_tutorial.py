"""The tutorial's frontend is played through its input, knowing only what it prints."""

import random
import re
import subprocess
import sys

import pytest

import cardrules
from cardrules import CardLottery, RacingDemon
from manual import ROOT, blocks

PROGRAM = blocks(ROOT / "docs/tutorial.md", "python")[-1].text
PROMPT = "Your move: "


def sit(folder, reply, program=PROGRAM):
    """Answers each prompt with `reply(screen)`, or ends the input at None. Gives every screen."""
    (folder / "play.py").write_text(program, "utf-8")
    command = [sys.executable, "-X", "utf8", "-W", "error", "play.py"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    screens = [""]
    with subprocess.Popen(command, cwd=folder, **pipes) as process:
        while letter := process.stdout.read(1):
            screens[-1] += letter
            if screens[-1].endswith(PROMPT):
                line = reply(screens[-1]) if len(screens) < 5000 else None
                screens.append("")
                if line is None:
                    process.stdin.close()
                else:
                    print(line, file=process.stdin, flush=True)
    assert process.returncode == 0
    return screens


def typing(*lines):
    lines = iter(lines)
    return lambda screen: next(lines, None)


@pytest.mark.parametrize(
    ("game", "language"),
    [(RacingDemon(2, seed=7, demon_size=5), "en"), (CardLottery(2, seed=7), "ru")],
    ids=["racing-demon", "card-lottery"],
)
def test_a_game_is_played_to_its_end(tmp_path, game, language):
    save, dice = tmp_path / "my-game.json", random.Random(1)
    save.write_text(game.to_json(), "utf-8")
    program = PROGRAM.replace('"en"', repr(language)) + "print(game.to_json())"
    screens = sit(tmp_path, lambda text: dice.choice(re.findall(r"  (\d+)\) ", text)), program)

    *_, last_words, finished = screens[-1].splitlines()
    game = cardrules.from_json(finished)
    assert game.is_over
    assert len(screens) - 1 == [seat for seat, _ in game.history].count(0) > 5
    assert last_words == game.events(0)[-1].describe(language, ["Ann", "Bot"])
    assert not save.exists()


def test_mistakes_are_explained_and_a_saved_game_goes_on(tmp_path):
    screens = sit(tmp_path, typing("turn", "frobnicate", "1", "turn"))
    assert screens[1] == f"The race starts when everyone is ready.\n{PROMPT}"
    assert screens[2].startswith("'frobnicate' is not a move")
    assert screens[3].startswith("Ann is ready.\nBot is ready.\n")
    assert screens[4].startswith("Ann turns up")
    assert "Saved to my-game.json" in screens[5]
    assert screens[4].endswith(sit(tmp_path, typing())[0])
