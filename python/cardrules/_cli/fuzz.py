"""Check the engine on random games at random tables."""

import argparse
import textwrap
import time

from cardrules import fuzz
from cardrules._cli import flags
from cardrules._cli.findings import write_new_file
from cardrules._cli.progress import progress_bar


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=flags.GAMES, help="default: both")
    parser.add_argument("--seconds", type=float, help="default: 10, unless --games is given")
    parser.add_argument("--games", type=int)
    flags.add_threads(parser)
    flags.add_seed(parser)


def run(arguments: argparse.Namespace) -> int:
    started = time.perf_counter()
    with progress_bar(arguments.games) as progress:
        report = fuzz(
            flags.GAMES.get(arguments.game),
            seconds=arguments.seconds,
            games=arguments.games,
            seed=arguments.seed,
            threads=arguments.threads,
            progress=progress,
        )
    seconds = time.perf_counter() - started
    print(
        f"{report.moves:,} moves checked in {report.games:,} games, {seconds:.1f} s "
        f"({report.moves / seconds / 1e6:.2f} M a second), seed {report.seed}"
    )
    for title, counts in [
        ("Moves", report.move_kinds.items()),
        ("Refusals", report.refusals.items()),
        ("Endings", report.endings.items()),
    ]:
        cells = " ".join(f"{name}={times:,}" for name, times in counts)
        print(f"\n{title}\n{textwrap.indent(textwrap.fill(cells, 77), '  ')}")
    if report.record is None:
        print("\nNo fault found.")
        return 0
    print(f"\nFAULT: {report.fault}\n\n{report.record}")
    print(f"The record is in {write_new_file(report.record)}.")
    return 1
