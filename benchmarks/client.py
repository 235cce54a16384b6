"""A `Client` hears all that its seat is sent in whole four-seat games, and makes that seat's moves.

Times are the process's CPU time, which other work on the machine disturbs less than the clock's.
"""

import argparse
import json
import time
from collections import defaultdict
from itertools import product
from random import Random

from cardrules import CardLottery, Client, Game, RacingDemon, Table
from tables import script, spread
from timing import machine

WAYS = ("As text", "As dicts", "As text, reading `predicted` and the updates")


def messages_a_second(games: list[Game], way: str) -> float:
    """Only the client's calls are timed."""
    seconds, count = 0.0, 0
    for number, game in enumerate(games):
        table, client = Table(game, 0, as_text=way != "As dicts"), Client()
        mail = table.receive(0, client.connect(0)[0], 0)
        for seat, request in [*script(game.copy(), Random(number)), (None, "")]:
            if seat not in (0, None):
                mail += table.receive(seat, request, 0)
                continue
            heard = [message for to, message in mail if to == 0]
            move = json.loads(request)["move"] if request else None
            started = time.process_time()
            for message in heard:
                client.receive(message, 0)
                if way == WAYS[2]:
                    _ = client.predicted, client.take_updates()
            requests = client.play(move, 0) if move else []
            seconds, count = seconds + time.process_time() - started, count + len(heard)
            mail = [pair for each in requests for pair in table.receive(0, each, 0)]
        assert table.is_over
        assert client.view == table.game.view(0)
    return count / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    kinds: list[type[Game]] = [RacingDemon, CardLottery]
    rates: dict[tuple[type[Game], str], list[float]] = defaultdict(list)
    for _, kind, way in product(range(arguments.rounds), kinds, WAYS):
        games: list[Game] = [kind(4, seed=seed) for seed in range(arguments.games)]
        rates[kind, way].append(messages_a_second(games, way))

    print(f"{machine()}; {arguments.games} games; median (range) of {arguments.rounds}\n")
    print(f"| Game | {' | '.join(WAYS)} |\n| --- | --- | --- | --- |")
    for kind in kinds:
        print(f"| `{kind.__name__}` | {' | '.join(spread(rates[kind, way]) for way in WAYS)} |")


if __name__ == "__main__":
    main()
