"""How strong the bots are: one against three of another kind, in each seat in turn."""

import argparse
import statistics
import time
from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import Any

from cardrules import CardLottery, RacingDemon, bots, simulate
from timing import machine

Kind = type[RacingDemon] | type[CardLottery]
Estimate = tuple[float, float]
"""A mean, and half the width of its 95% interval."""

TABLES: dict[str, tuple[Kind, dict[str, Any]]] = {
    "Racing Demon": (RacingDemon, {}),
    "beating": (CardLottery, {}),
    "tricks": (CardLottery, {"variant": "tricks"}),
}


def pooled(means: Sequence[float], intervals: Sequence[tuple[float, float]]) -> Estimate:
    """Over independent runs of one size."""
    margins = [(high - low) / 2 for low, high in intervals]
    return statistics.mean(means), sqrt(sum(margin**2 for margin in margins)) / len(margins)


def contest(table: str, challenger: str, field: str, games: int) -> None:
    kind, options = TABLES[table]
    seatings = [[challenger if seat == own else field for seat in range(4)] for own in range(4)]
    runs = [
        simulate(kind, games // 4, bots=seating, seed=own, **options)
        for own, seating in enumerate(seatings)
    ]

    def score(places_left: int) -> Estimate:
        seated = [(run, (own + places_left) % 4) for own, run in enumerate(runs)]
        return pooled(
            [run.mean_scores[seat] for run, seat in seated],
            [run.mean_score_intervals[seat] for run, seat in seated],
        )

    wins = pooled(
        [run.win_rates[own] for own, run in enumerate(runs)],
        [run.win_rate_intervals[own] for own, run in enumerate(runs)],
    )
    print(
        "{}, {} against {}, {:,} games: wins {:.1%} ± {:.1%}, scores {:.2f} ± {:.2f}; "
        "the best of the other three {:.2f} ± {:.2f}".format(
            table, challenger, field, games, *wins, *score(0), *max(map(score, (1, 2, 3)))
        ),
        flush=True,
    )


def left_holding(challenger: bots.Bot, games: int) -> Estimate:
    field, times = bots.random(0), 0
    for number in range(games):
        game, own = CardLottery(4, seed=number), number % 4
        while seats := game.to_move:
            game.play(seats[0], (challenger if seats[0] == own else field).choose(game, seats[0]))
        times += bool(game.view().seats[own].hand_size)
    share = times / games
    return share, 1.96 * sqrt(share * (1 - share) / games)


def search_times(kind: Kind, players: int, options: dict[str, Any]) -> list[float]:
    """The milliseconds of each of the first choices that search has to make."""
    bot, chance, times = bots.search(0), Random(0), list[float]()
    while len(times) < 200:
        game = kind(players, seed=chance.getrandbits(32), **options)
        while (seats := game.to_move) and len(times) < 200:
            seat, started = chance.choice(seats), time.perf_counter()
            move = bot.choose(game, seat)
            if len(game.legal_moves(seat)) > 1:
                times.append((time.perf_counter() - started) * 1e3)
            game.play(seat, move)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200_000, help="for greedy against random")
    parser.add_argument("--search-games", type=int, default=2000)
    arguments = parser.parse_args()
    print(machine())
    for table in TABLES:
        contest(table, "greedy", "random", arguments.games)
    for bot in (bots.greedy(0), bots.random(1)):
        share, margin = left_holding(bot, arguments.games // 20)
        print(f"beating, {bot} against random: left holding cards {share:.1%} ± {margin:.1%}")
    for table, (kind, options) in TABLES.items():
        for players in (4, 255 if kind is RacingDemon else 52):
            times = search_times(kind, players, options)
            mean, most = statistics.mean(times), max(times)
            print(f"{table}, {players} players: search takes {mean:.1f} ms, at most {most:.1f} ms")
    for table in TABLES:
        # In tricks the luck of the draw dwarfs skill, so it takes more games to tell.
        contest(table, "search", "greedy", arguments.search_games * (8 if table == "tricks" else 1))


if __name__ == "__main__":
    main()
