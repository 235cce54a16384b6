"""Play many whole games, and print their figures."""

import argparse
import time

from cardrules import simulate
from cardrules._cli import flags


def configure(parser: argparse.ArgumentParser) -> None:
    flags.add_table(parser)
    parser.add_argument("--games", type=int, default=10_000, help="default: 10000")
    parser.add_argument("--threads", type=int, help="default: one for each core")
    flags.add_seed(parser)


def run(arguments: argparse.Namespace) -> int:
    game, options = flags.table(arguments)
    started = time.perf_counter()
    result = simulate(
        game,
        arguments.games,
        players=arguments.players,
        seed=arguments.seed,
        threads=arguments.threads,
        **options,
    )
    seconds = time.perf_counter() - started
    print(f"{result.games:,} games, {result.moves:,} moves in {seconds:.2f} s")
    for seat, score in enumerate(result.mean_scores):
        print(f"Seat {seat}: mean score {score:.3f}")
    return 0
