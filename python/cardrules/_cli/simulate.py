"""Play many whole games, and print their figures."""

import argparse
import time

from cardrules import simulate
from cardrules._cli import flags
from cardrules._cli.progress import progress_bar


def configure(parser: argparse.ArgumentParser) -> None:
    flags.add_table(parser)
    parser.add_argument("--games", type=int, default=1000, help="default: 1000")
    parser.add_argument(
        "--bots",
        type=flags.names,
        metavar="BOT,BOT,...",
        help="random, greedy or search for each seat; default: all random",
    )
    flags.add_threads(parser)
    flags.add_seed(parser)


def run(arguments: argparse.Namespace) -> int:
    bots = arguments.bots
    game, players, options = flags.table(arguments, implied_players=len(bots) if bots else None)
    started = time.perf_counter()
    with progress_bar(arguments.games) as progress:
        result = simulate(
            game,
            arguments.games,
            players=players,
            bots=bots,
            seed=arguments.seed,
            threads=arguments.threads,
            progress=progress,
            **options,
        )
    print(f"{result.games:,} games, {result.moves:,} moves, {time.perf_counter() - started:.2f} s")
    print(f"Moves a game: {result.mean_length:.1f}, from {result.shortest} to {result.longest}")
    print("Endings:", ", ".join(f"{end} {count:,}" for end, count in result.endings.items()))
    print(f"\nSeat  Bot     {'Wins (95% interval)':27}Mean score (95% interval)")
    for seat, bot in enumerate(bots or ["random"] * players):
        wins = "{:6.1%} ({:.1%} to {:.1%})".format(
            result.win_rates[seat], *result.win_rate_intervals[seat]
        )
        score = "{:7.2f} ({:.2f} to {:.2f})".format(
            result.mean_scores[seat], *result.mean_score_intervals[seat]
        )
        print(f"{seat:4}  {bot:8}{wins:27}{score}")
    return 0
