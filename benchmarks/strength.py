"""How strong the bots are: one against three of another kind, in each seat in turn."""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import Any

from cardrules import CardLottery, End, RacingDemon, SimulationResult, Table, bots, simulate
from timing import machine

Kind = type[RacingDemon] | type[CardLottery]
Estimate = tuple[float, float]
"""A mean, and half the width of its 95% interval."""

TABLES: dict[str, tuple[Kind, dict[str, Any]]] = {
    "Racing Demon": (RacingDemon, {}),
    "beating": (CardLottery, {}),
    "tricks": (CardLottery, {"variant": "tricks"}),
}
SEARCH_GAMES = {"Racing Demon": 1, "beating": 0.5, "tricks": 2}
"""For each one of `--search-games`. Beating is slow to search, and tricks quick."""
OVERSIGHTS = (0, 0.1, 0.25, 0.5, 0.75)
PACES = (0.5, 0.8, 1, 1.25, 2)
DELAY = 1.5
"""A table's usual `bot_delay`, which is a pace of 1."""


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
        f"(endings: {endings(runs)})",
        flush=True,
    )


def share(times: float, games: int) -> str:
    rate = times / games
    return f"{rate:.1%} ± {1.96 * sqrt(rate * (1 - rate) / games):.1%}"


def endings(runs: Sequence[SimulationResult]) -> str:
    counts = sum((Counter(run.endings) for run in runs), Counter[End]())
    return ", ".join(f"{end} {count / counts.total():.1%}" for end, count in counts.most_common())


def left_holding(table: str, challenger: bots.Bot, field: bots.Bot, games: int) -> str:
    """How often the challenger ends a lottery with cards in hand, and how often another seat."""
    own_times = other_times = 0
    for number in range(games):
        game, own = CardLottery(4, seed=number, **TABLES[table][1]), number % 4
        while seats := game.to_move:
            game.play(seats[0], (challenger if seats[0] == own else field).choose(game, seats[0]))
        holds = [bool(seat.hand_size) for seat in game.view().seats]
        own_times += holds[own]
        other_times += sum(holds) - holds[own]
    return f"left holding cards {share(own_times, games)}, each other {other_times / 3 / games:.1%}"


def paced_wins(bot: bots.Bot, pace: float, games: int) -> str:
    """A race at a table, against three of greedy. A shared win is split."""
    wins = 0.0
    for number in range(games):
        own = number % 4
        table = Table(
            RacingDemon(4, seed=number),
            0,
            bots={seat: bot if seat == own else "greedy" for seat in range(4)},
            bot_delay={seat: DELAY / pace if seat == own else DELAY for seat in range(4)},
            seed=number,
            as_text=True,
        )
        while (now := table.wake_at) is not None:
            table.tick(now)
        winners = table.game.winners
        wins += (own in winners) / len(winners)
    return share(wins, games)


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


def against_others(arguments: argparse.Namespace) -> None:
    for table in TABLES:
        contest(table, "greedy", "random", arguments.games)
    for table, factor in SEARCH_GAMES.items():
        contest(table, "search", "greedy", int(arguments.search_games * factor))
    for table in ("beating", "tricks"):
        for bot, field, games in [
            (bots.greedy(0), bots.random(0), arguments.games // 20),
            (bots.search(0), bots.greedy(0), arguments.search_games // 4),
        ]:
            holding = left_holding(table, bot, field, games)
            print(f"{table}, {bot} against {field}, {games:,} games: {holding}", flush=True)


def among_equals(arguments: argparse.Namespace) -> None:
    for table, (kind, options) in TABLES.items():
        for players in range(2, 7):
            run = simulate(
                kind, arguments.games // 10, bots=["greedy"] * players, seed=0, **options
            )
            print(
                f"{table}, {players} of greedy, {run.games:,} games: {endings([run])}", flush=True
            )


def levels(arguments: argparse.Namespace) -> None:
    games = arguments.level_games
    for rate in OVERSIGHTS:
        for pace in PACES:
            wins = paced_wins(bots.greedy(0, oversight=rate), pace, games)
            print(f"race, oversight {rate}, pace {pace}, {games:,} games: wins {wins}", flush=True)
        holding = left_holding("beating", bots.greedy(0, oversight=rate), bots.greedy(0), games)
        print(f"beating, oversight {rate}, {games:,} games: {holding}", flush=True)


def thinking_times(_: argparse.Namespace) -> None:
    for table, (kind, options) in TABLES.items():
        for players in (4, 255 if kind is RacingDemon else 52):
            times = search_times(kind, players, options)
            mean, most = statistics.mean(times), max(times)
            print(f"{table}, {players} players: search takes {mean:.1f} ms, at most {most:.1f} ms")


PARTS = {
    "contests": against_others,
    "endings": among_equals,
    "levels": levels,
    "times": thinking_times,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--games", type=int, default=200_000, help="for greedy against random")
    parser.add_argument("--search-games", type=int, default=2000)
    parser.add_argument("--level-games", type=int, default=1000)
    arguments = parser.parse_args()
    print(machine())
    for name in [arguments.only] if arguments.only else PARTS:
        PARTS[name](arguments)


if __name__ == "__main__":
    main()
