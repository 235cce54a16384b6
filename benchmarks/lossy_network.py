"""How long a client's moves wait for an answer on a network that loses and reorders messages."""

import argparse
import heapq
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from random import Random
from statistics import mean, median, quantiles
from typing import Any

from cardrules import Client, RacingDemon, Table

MOVES_PER_SECOND = 3
DELAYS = (0.03, 0.13)


@dataclass
class Moves:
    """Each is known by its seat and its request's id."""

    made_at: dict[tuple[int, int], float] = field(default_factory=dict)
    waits: dict[tuple[int, int], float] = field(default_factory=dict)
    sends: Counter[tuple[int, int]] = field(default_factory=Counter)


class Simulation:
    """One game of four people, who pick legal moves at random times, in simulated time."""

    def __init__(self, seed: int, loss: float, window: float) -> None:
        self.random = Random(seed)
        self.loss = loss
        self.now = 0.0
        self.moves = Moves()
        self.table = Table(RacingDemon(4, seed=seed), 0, seed=seed, window=window)
        self.clients = [Client() for _ in range(4)]
        self.queue: list[tuple[float, int, Callable[[], None]]] = []
        self.order = count()

    def at(self, time: float, action: Callable[[], None]) -> None:
        heapq.heappush(self.queue, (time, next(self.order), action))

    def transmit(self, arrive: Callable[[], None]) -> None:
        if self.random.random() >= self.loss:
            self.at(self.now + self.random.uniform(*DELAYS), arrive)

    def send(self, seat: int, requests: Iterable[Any]) -> None:
        for request in requests:
            if request["type"] == "move":
                self.moves.made_at.setdefault((seat, request["id"]), self.now)
                self.moves.sends[seat, request["id"]] += 1
            self.transmit(partial(self.reach_table, seat, request))

    def post(self, mail: Iterable[tuple[int | None, Any]]) -> None:
        for seat, message in mail:
            if seat is not None:
                self.transmit(partial(self.reach_client, seat, message))

    def reach_table(self, seat: int, request: object) -> None:
        self.post(self.table.receive(seat, request, self.now))

    def reach_client(self, seat: int, message: Any) -> None:
        move = seat, message.get("id")
        if move in self.moves.made_at and message.get("code") not in ("too_early", "too_fast"):
            self.moves.waits.setdefault(move, self.now - self.moves.made_at[move])
        self.send(seat, self.clients[seat].receive(message, self.now))

    def play(self, seat: int) -> None:
        client = self.clients[seat]
        if (view := client.predicted) and view.legal_moves:
            self.send(seat, client.play(self.random.choice(view.legal_moves).move, self.now))
        if not self.table.is_over:
            self.at(self.now + self.random.expovariate(MOVES_PER_SECOND), partial(self.play, seat))

    def run(self) -> Moves:
        for seat, client in enumerate(self.clients):
            self.send(seat, client.connect(0))
            self.play(seat)
        while True:
            times = [self.table.wake_at, *(client.wake_at for client in self.clients)]
            times += [time for time, _, _ in self.queue[:1]]
            if not (due := [time for time in times if time is not None]):
                return self.moves
            self.now = max(self.now, min(due))
            if self.queue and self.queue[0][0] <= self.now:
                heapq.heappop(self.queue)[2]()
                continue
            self.post(self.table.tick(self.now))
            for seat, client in enumerate(self.clients):
                self.send(seat, client.tick(self.now))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    games = parser.parse_args().games
    print("| Lost | Window | Moves | Median wait | Slowest 1% wait over | Sends of a move |")
    print("| ---: | ---: | ---: | ---: | ---: | ---: |")
    for loss, window in [(0, 0), (0.05, 0), (0.05, 0.3)]:
        runs = [Simulation(seed, loss, window).run() for seed in range(games)]
        waits = [wait for run in runs for wait in run.waits.values()]
        sends = mean(sends for run in runs for sends in run.sends.values())
        print(
            f"| {loss:.0%} | {window} s | {len(waits):,} | {median(waits):.2f} s "
            f"| {quantiles(waits, n=100)[-1]:.2f} s | {sends:.2f} |"
        )


if __name__ == "__main__":
    main()
