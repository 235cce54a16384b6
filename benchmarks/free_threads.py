"""How threads that each play their own games scale. Run it on a free-threaded CPython.

Processes share nothing, so their figure is the most that this machine allows.
"""

import argparse
import multiprocessing
import os
import statistics
import sys
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from random import Random

from cardrules import CardLottery, Game, RacingDemon, Table
from timing import machine, rate


def moves(game: Game, look: Callable[[int], object] | None = None) -> int:
    choose = Random(1).choice
    while seats := game.to_move:
        seat = choose(seats)
        game.play(seat, choose(game.legal_moves(seat)))
        if look:
            look(seat)
    return game.move_count


def race_moves() -> int:
    return moves(RacingDemon(4, seed=1))


def lottery_moves() -> int:
    return moves(CardLottery(4, seed=1))


def views() -> int:
    game = RacingDemon(4, seed=1)
    return moves(game, game.view)


def events_as_dicts() -> int:
    game = RacingDemon(4, seed=1)
    return moves(game, lambda seat: [e.to_dict() for e in game.events(seat, game.move_count - 1)])


def table_messages() -> int:
    table = Table(RacingDemon(4, seed=1), 0, seed=1, bots={1: "greedy", 2: "greedy", 3: "greedy"})
    messages = 0
    while (now := table.wake_at) is not None:
        messages += len(table.tick(now))
    return messages


def total_rate(pool: Executor, workers: int, work: Callable[[], int], seconds: float) -> float:
    return sum(pool.map(rate, [work] * workers, [seconds] * workers))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.5)
    arguments = parser.parse_args()
    count = arguments.threads
    has_gil = getattr(sys, "_is_gil_enabled", lambda: True)()
    print(f"{machine()}, GIL {'on' if has_gil else 'off'}\n")
    print(f"| Work | One thread, a second | {count} threads | {count} processes |")
    print("| --- | --- | --- | --- |")
    spawn = multiprocessing.get_context("spawn")
    with ThreadPoolExecutor(count) as threads, ProcessPoolExecutor(count, spawn) as processes:
        teams = [(threads, 1), (threads, count), (processes, count)]
        for work in (race_moves, lottery_moves, views, events_as_dicts, table_messages):
            # The first round warms up.
            _, *rounds = (
                [total_rate(*team, work, arguments.seconds) for team in teams]
                for _ in range(1 + arguments.rounds)
            )
            alone = statistics.median(rates[0] for rates in rounds)
            ratios = [statistics.median(rates[at] / rates[0] for rates in rounds) for at in (1, 2)]
            name = work.__name__.replace("_", " ").capitalize()
            print(f"| {name} | {alone:,.0f} | {ratios[0]:.2f}× | {ratios[1]:.2f}× |")


if __name__ == "__main__":
    main()
