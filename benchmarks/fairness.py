"""Two equally quick players, one near and one far, race for a pile at a real table.

A third seat starts the pile. The news travels to each player, who reacts, and the move comes back.
Every trip varies, and the host knows only the mean of a few earlier round trips. In the second
table the card is in the stock, so each player must turn, see it, and react again.
"""

import argparse
import heapq
from math import sqrt
from random import Random
from statistics import fmean
from typing import Literal

from cardrules import RacingDemon, Table

NEAR, FAR, STARTER = 0, 1, 2
JITTER = 0.2
PINGS = 5
# The pile appears at this time, which is after the longest window.
START = 0.3
CONTEST = RacingDemon.from_position(
    {"seats": [{"demon": [card, None]} for card in ("2h", "2h", "Ah")]}, seed=1
)
STOCK = ("Kc", "Kd", "2h")
IN_THE_STOCK = RacingDemon.from_position(
    {"seats": [{"stock": STOCK}, {"stock": STOCK}, {"demon": ["Ah", None]}]}, seed=1
)
Hold = Literal["all", "centre"]


def round_trip(mean: float, random: Random) -> float:
    return sum(mean / 2 * random.uniform(1 - JITTER, 1 + JITTER) for _ in ("out", "back"))


def measure(mean: float, random: Random) -> float:
    return fmean(round_trip(mean, random) for _ in range(PINGS))


def reaction(random: Random) -> float:
    """A median of 400 ms, with two in three between 330 and 490."""
    return 0.4 * random.lognormvariate(0, 0.2)


def far_player_wins(
    trips: tuple[float, float], window: float | None, hold: Hold, must_turn: bool, random: Random
) -> bool:
    game = IN_THE_STOCK if must_turn else CONTEST
    table = Table(game, 0, window=window, hold=hold, seed=random.getrandbits(64))
    for seat in (NEAR, FAR):
        table.receive(seat, {"type": "sync"}, 0, round_trip=measure(trips[seat], random))
    request = {"type": "move", "id": 1, "game_number": 1}
    table.receive(STARTER, {**request, "move": "centre Ah"}, 0)
    table.tick(START)
    moves = ["turn", "centre 2h"] if must_turn else ["centre 2h"]
    arrivals = [
        (START + round_trip(trips[s], random) + reaction(random), s, 0) for s in (NEAR, FAR)
    ]
    heapq.heapify(arrivals)
    while True:
        if (wake_at := table.wake_at) and (not arrivals or wake_at <= arrivals[0][0]):
            now, mail = wake_at, table.tick(wake_at)
        else:
            now, seat, step = heapq.heappop(arrivals)
            measured = measure(trips[seat], random)
            sent = {**request, "id": step + 1, "move": moves[step], "seen": 1}
            mail = table.receive(seat, sent, now, round_trip=measured)
        for to, message in mail:
            if to is not None and message["type"] == "ack":
                if message["id"] == len(moves):
                    return to == FAR
                arrival = now + round_trip(trips[to], random) + reaction(random)
                heapq.heappush(arrivals, (arrival, to, 1))


def far_share(
    trips: tuple[float, float],
    window: float | None,
    contests: int,
    hold: Hold = "all",
    must_turn: bool = False,
) -> float:
    random = Random(1)
    return fmean(far_player_wins(trips, window, hold, must_turn, random) for _ in range(contests))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--contests", type=int, default=20_000)
    contests = parser.parse_args().contests

    def row(near: int, far: int, window: int | None, *cases: tuple[Hold, bool]) -> None:
        cells = [f"{near} and {far} ms", "the default" if window is None else f"{window} ms"]
        seconds = None if window is None else window / 1000
        for case in cases:
            share = far_share((near / 1000, far / 1000), seconds, contests, *case)
            cells.append(f"{share:.1%} ± {1.96 * sqrt(share * (1 - share) / contests):.1%}")
        print(f"| {' | '.join(cells)} |")

    print("| Round trips | Window | The far player wins (95% interval) |\n| --- | --- | --- |")
    for case in [(20, 120, 0), (20, 120, None), (40, 240, 0), (40, 240, 150), (40, 240, None)]:
        row(*case, ("all", False))
    print('\n| Round trips | Window | `hold="all"` | `hold="centre"` |\n| --- | --- | --- | --- |')
    for case in [(20, 120, None), (40, 240, None)]:
        row(*case, ("all", True), ("centre", True))


if __name__ == "__main__":
    main()
