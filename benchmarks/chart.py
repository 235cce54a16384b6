"""Draws the manual's chart from the figures that `speed.py --json` wrote."""

import json
import sys
from pathlib import Path

from matplotlib import rcParams
from matplotlib.figure import Figure

CONTESTS = {
    "Python loop": "Python loop\n(hearts)",
    "simulate, one thread": "simulate\n(hearts)",
    "simulate, greedy": "simulate, greedy\n(hearts, at random)",
    "copy in mid-game": "copy\n(hearts)",
    "env.aec": "env.aec\n(hearts, observed)",
    "env.vector": "env.vector\n(Pgx's leduc_holdem)",
    "env.vector, compact": "env.vector, compact\n(Pgx's kuhn_poker)",
}
COLOURS = {"Racing Demon": "#2a6fbb", "Card Lottery": "#d9822b"}


def main(source: str, target: str) -> None:
    results = json.loads(Path(source).read_text())
    rcParams["svg.fonttype"], rcParams["svg.hashsalt"] = "none", "cardrules"
    figure = Figure(figsize=(7, 4.8), layout="constrained")
    axes = figure.subplots()
    for offset, (game, colour) in zip((-0.19, 0.19), COLOURS.items(), strict=True):
        ratios = [results[name][game] / next(iter(results[name].values())) for name in CONTESTS]
        rows = [row + offset for row in range(len(CONTESTS))]
        bars = axes.barh(rows, ratios, 0.36, color=colour, label=game)
        axes.bar_label(bars, fmt="%.1f×", padding=3, bbox={"color": "white", "pad": 0})
    axes.axvline(1, color="#333", linestyle=":")
    axes.set_yticks(range(len(CONTESTS)), list(CONTESTS.values()))
    axes.set_xlabel("Times as fast as the peer, in the same run (the dotted line)")
    axes.invert_yaxis()
    axes.margins(x=0.1)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(target, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main(*sys.argv[1:])
