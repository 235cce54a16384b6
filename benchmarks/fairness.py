"""Two equally quick players, one near and one far, race for a pile at a real table.

A third seat starts the pile. The news travels to each player, who reacts, and the move comes back.
Every trip varies, and the host knows only the mean of a few earlier round trips.
"""

import argparse
from math import sqrt
from random import Random
from statistics import fmean

from cardrules import RacingDemon, Table

NEAR, FAR, STARTER = 0, 1, 2
JITTER = 0.2
PINGS = 5
CONTEST = RacingDemon.from_position(
    {"seats": [{"demon": [card, None]} for card in ("2h", "2h", "Ah")]}, seed=1
)


def round_trip(mean: float, random: Random) -> float:
    return sum(mean / 2 * random.uniform(1 - JITTER, 1 + JITTER) for _ in ("out", "back"))


def reaction(random: Random) -> float:
    """A median of 400 ms, with two in three between 330 and 490."""
    return 0.4 * random.lognormvariate(0, 0.2)


def far_player_wins(trips: tuple[float, float], window: float, random: Random) -> bool:
    table = Table(CONTEST, 0, window=window, seed=random.getrandbits(64))
    request = {"type": "move", "id": 1, "game_number": 1}
    table.receive(STARTER, {**request, "move": "centre Ah"}, 0)
    table.tick(window)
    arrivals = [(window + round_trip(trips[s], random) + reaction(random), s) for s in (NEAR, FAR)]
    for arrival, seat in sorted(arrivals):
        measured = fmean(round_trip(trips[seat], random) for _ in range(PINGS))
        table.receive(
            seat, {**request, "move": "centre 2h", "seen": 1}, arrival, round_trip=measured
        )
    table.tick(max(arrivals)[0] + 1)
    [_, (winner, _)] = table.game.history
    return winner == FAR


def far_share(trips: tuple[float, float], window: float, contests: int) -> float:
    random = Random(1)
    return fmean(far_player_wins(trips, window, random) for _ in range(contests))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--contests", type=int, default=20_000)
    contests = parser.parse_args().contests
    print("| Round trips | Window | The far player wins (95% interval) |\n| --- | --- | --- |")
    for near, far, window in [
        (20, 120, 0),
        (20, 120, 150),
        (40, 240, 0),
        (40, 240, 150),
        (40, 240, 300),
    ]:
        share = far_share((near / 1000, far / 1000), window / 1000, contests)
        margin = 1.96 * sqrt(share * (1 - share) / contests)
        print(f"| {near} and {far} ms | {window} ms | {share:.1%} ± {margin:.1%} |")


if __name__ == "__main__":
    main()
