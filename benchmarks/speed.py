"""cardrules beside OpenSpiel's hearts: four players, default options, dealing included."""

import argparse
from functools import partial
from itertools import count
from random import random

import pyspiel

from cardrules import CardLottery, RacingDemon, simulate
from timing import Work, machine, median_rates

HEARTS = pyspiel.load_game("hearts")
GAMES_IN_A_BATCH = 200
seeds = count()


def hearts_loop() -> int:
    """Chance nodes are uniform, so they take the same quick path, and count as steps."""
    steps = 0
    for _ in range(GAMES_IN_A_BATCH):
        state = HEARTS.new_initial_state()
        while not state.is_terminal():
            moves = state.legal_actions()
            state.apply_action(moves[int(random() * len(moves))])
        steps += state.move_number()
    return steps


def race_loop() -> int:
    steps = 0
    for _ in range(GAMES_IN_A_BATCH):
        game = RacingDemon(4, seed=next(seeds))
        while seats := game.to_move:
            seat = seats[int(random() * len(seats))]
            moves = game.legal_moves(seat)
            game.play(seat, moves[int(random() * len(moves))])
        steps += game.move_count
    return steps


def lottery_loop() -> int:
    steps = 0
    for _ in range(GAMES_IN_A_BATCH):
        game = CardLottery(4, seed=next(seeds))
        while seats := game.to_move:
            seat = seats[0]
            moves = game.legal_moves(seat)
            game.play(seat, moves[int(random() * len(moves))])
        steps += game.move_count
    return steps


def hearts_native() -> int:
    bots = [pyspiel.make_uniform_random_bot(seat, next(seeds)) for seat in range(4)]
    steps = 0
    for _ in range(GAMES_IN_A_BATCH):
        state = HEARTS.new_initial_state()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        steps += state.move_number()
    return steps


def simulated(game: type[RacingDemon] | type[CardLottery], threads: int = 1) -> int:
    return simulate(game, 20_000, players=4, seed=next(seeds), threads=threads).moves


CONTESTS: dict[str, dict[str, Work]] = {
    "Python loop": {"hearts": hearts_loop, "Racing Demon": race_loop, "Card Lottery": lottery_loop},
    "simulate, one thread": {
        "hearts": hearts_native,
        "Racing Demon": partial(simulated, RacingDemon),
        "Card Lottery": partial(simulated, CardLottery),
    },
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each contender in a round")
    arguments = parser.parse_args()
    print(f"{machine()}; medians of {arguments.rounds} rounds")
    for contest, works in CONTESTS.items():
        rates = median_rates(works, arguments.rounds, arguments.seconds)
        baseline = next(iter(rates.values()))
        print(f"\n{contest}")
        for name, rate in rates.items():
            print(f"  {name:14}{rate / 1e6:7.2f} M steps/s{rate / baseline:7.2f} x")


if __name__ == "__main__":
    main()
