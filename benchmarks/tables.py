"""1,000 four-seat tables in one process, each with four people and a stream for spectators.

Times are the process's CPU time, which other work on the machine disturbs less than the clock's.
"""

import argparse
import json
import statistics
import time
from collections import defaultdict
from itertools import product, zip_longest
from random import Random

from cardrules import CardLottery, Game, RacingDemon, Table, bots
from timing import machine

Script = list[tuple[int, str]]
ROWS: list[tuple[type[Game], float]] = [(RacingDemon, 0), (RacingDemon, 0.15), (CardLottery, 0)]
encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def script(game: Game, random: Random) -> Script:
    """The requests of a whole game between greedy bots, as clients would send them."""
    bot, requests = bots.greedy(seed=random.getrandbits(64)), Script()
    while not game.is_over:
        seat, seen = random.choice(game.to_move), game.move_count
        move = bot.choose(game, seat)
        request = {
            "type": "move",
            "id": seen + 1,
            "game_number": 1,
            "move": str(move),
            "seen": seen,
        }
        requests.append((seat, encode(request)))
        game.play(seat, move)
    return requests


def moves_a_second(games: list[Game], scripts: list[Script], window: float, as_text: bool) -> float:
    """Plays every table's game, a move at each in turn, as a server would meet them."""
    tables = [
        Table(game, 0, window=window, move_time=1e4, idle_time=1e4, as_text=as_text)
        for game in games
    ]
    started = time.process_time()
    for turn, requests in enumerate(zip_longest(*scripts)):
        now = turn / 2
        for table, request in zip(tables, requests, strict=True):
            if request is None:
                continue
            seat, text = request
            mail = table.receive(seat, text, now, round_trip=0.05)
            while (wake_at := table.wake_at) is not None and wake_at <= now + window:
                mail += table.tick(wake_at)
    seconds = time.process_time() - started
    assert [table.game.move_count for table in tables] == [len(each) for each in scripts]
    return sum(map(len, scripts)) / seconds


def spread(rates: list[float]) -> str:
    low, middle, high = (round(pick(rates), -2) for pick in (min, statistics.median, max))
    return f"{middle:,.0f} ({low:,.0f} to {high:,.0f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    played: dict[type[Game], tuple[list[Game], list[list[tuple[int, str]]]]] = {}
    kind: type[Game]
    for kind in (RacingDemon, CardLottery):
        games: list[Game] = [kind(4, seed=seed) for seed in range(arguments.tables)]
        played[kind] = games, [script(game.copy(), Random(n)) for n, game in enumerate(games)]
    # The rows take turns, so that a machine's drift falls on all of them alike.
    rates: dict[tuple[type[Game], float, bool], list[float]] = defaultdict(list)
    for _, (kind, window), as_text in product(range(arguments.rounds), ROWS, (False, True)):
        rates[kind, window, as_text].append(moves_a_second(*played[kind], window, as_text))

    print(f"{machine()}; {arguments.tables} tables; median (range) of {arguments.rounds}\n")
    print("| Game | Window | Moves a second, as dicts | As text |")
    print("| --- | --- | --- | --- |")
    for kind, window in ROWS:
        plain, encoded = (spread(rates[kind, window, as_text]) for as_text in (False, True))
        print(f"| `{kind.__name__}` | {window} s | {plain} | {encoded} |")


if __name__ == "__main__":
    main()
