"""Memory and import time, each measured in a new process. Memory is read as Linux reports it."""

import statistics
import subprocess
import sys
from pathlib import Path

LIVE_GAMES = 100_000
MAKERS = {
    "hearts": "import pyspiel; make = partial(hearts_mid_game, pyspiel.load_game('hearts'))",
    "Racing Demon": "make = partial(mid_game, RacingDemon)",
    "Card Lottery": "make = partial(mid_game, CardLottery)",
}
MEMORY_SCRIPT = """
import os
from functools import partial
from mid_games import *
{maker}
def resident():
    return int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
make()
before = resident()
games = [make() for _ in range({count})]
print((resident() - before) / len(games) / 1000)
"""
IMPORT_SCRIPT = (
    "from time import perf_counter as now; t = now(); import {}; print((now() - t) * 1e3)"
)


def _figure(script: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parent))


def memory() -> dict[str, float]:
    """The kilobytes that each of many live games takes, every one played to its middle."""
    scripts = {name: MEMORY_SCRIPT.format(maker=m, count=LIVE_GAMES) for name, m in MAKERS.items()}
    return {name: _figure(script) for name, script in scripts.items()}


def import_times(rounds: int) -> dict[str, float]:
    """Median milliseconds."""
    modules = ["pyspiel", "cardrules"]
    times = [{name: _figure(IMPORT_SCRIPT.format(name)) for name in modules} for _ in range(rounds)]
    return {name: statistics.median(round_[name] for round_ in times) for name in modules}
