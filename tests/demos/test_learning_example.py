"""The learner in examples/, run briefly."""

import re
import subprocess
import sys
from pathlib import Path

from cardrules import RacingDemon, simulate
from learn_race import LearnedBot

EXAMPLE = Path(__file__).parents[2] / "examples" / "learn_race.py"


def test_it_learns_to_win_more_often_than_a_random_player_and_plays_as_a_bot(tmp_path):
    command = [sys.executable, "-X", "utf8", "-W", "error", EXAMPLE, "--steps", "500"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    random_rate, learned_rate = map(float, re.findall(r"wins ([\d.]+)%", result.stdout))
    assert learned_rate > 4 * random_rate > 0
    assert "500/500" in result.stderr
    assert (tmp_path / "learning.png").read_bytes().startswith(b"\x89PNG")

    assert re.search(r"ended with the scores \((-?\d+, ){3}-?\d+\)", result.stdout)
    seated = [LearnedBot(tmp_path / "policy.npy", seed=1), "random"]
    learned, random = simulate(RacingDemon, 20, players=2, bots=seated, seed=1).mean_scores
    assert learned > random + 5
