"""The JavaScript package beside Python: a loop of moves, and a view.

Run `make npm` first. The languages take turns, and each figure is a median, in processor time.
"""

import argparse
import json
import random
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from cardrules import CardLottery, RacingDemon
from frontend import GAMES, on_each
from mid_games import mid_game
from move_loop import python_loop
from timing import Work, machine, rate

HERE = Path(__file__).resolve().parent
MODULE = HERE.parent / "target" / "npm" / "package" / "cardrules.js"
SECONDS = 0.2


def medians(work: Work, in_node: Callable[[], float], rounds: int) -> tuple[float, float, float]:
    """Python's rate, Node's, and the ratio of the two within a round, after a few to warm up."""
    rates = [(rate(work, SECONDS, time.process_time), in_node()) for _ in range(3 + rounds)][3:]
    ours, theirs = zip(*rates, strict=True)
    ratio = statistics.median(node / python for python, node in rates)
    return statistics.median(ours), statistics.median(theirs), ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    rounds = parser.parse_args().rounds
    random.seed(0)
    version = subprocess.check_output(["node", "--version"], text=True).strip()
    print(f"{machine()}, Node {version}; median of {rounds}\n")
    print("| Work | Python | JavaScript |\n| --- | --- | --- |")
    command = ["node", str(HERE / "javascript.mjs"), MODULE.as_uri()]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:

        def in_node(**job: object) -> Callable[[], float]:
            def ask() -> float:
                assert node.stdout
                print(json.dumps({**job, "seconds": SECONDS}), file=node.stdin, flush=True)
                return float(node.stdout.readline())

            return ask

        for kind in (RacingDemon, CardLottery):
            name, games = kind.__name__, [mid_game(kind) for _ in range(GAMES)]
            python, ours, ratio = medians(python_loop(kind), in_node(kind=name), rounds)
            rates = f"{python / 1e6:.2f} M/s | {ours / 1e6:.2f} M/s, **{ratio:.2f}×**"
            print(f"| `{name}`: list, pick and play | {rates} |")
            views, saves = on_each(lambda game: game.view(0), games), [g.to_json() for g in games]
            python, ours, _ = medians(views, in_node(saves=saves), rounds)
            print(f"| `{name}`: `view(0)` | {1e6 / python:.1f} µs | **{1e6 / ours:.1f} µs** |")


if __name__ == "__main__":
    main()
