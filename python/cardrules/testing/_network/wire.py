"""The simulated clock, and connections that delay, lose, repeat and reorder."""

import heapq
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from random import Random

from cardrules import SetupError
from cardrules._native import show
from cardrules.testing._network.fault import Fault, parse, quote

_MAX_DELAY = 10
# The most seconds by which a reordered or repeated message is late, beyond the delay.
_REORDERED_BY, _REPEATED_BY = 1.0, 3.0
_MAX_IN_A_SECOND = 2000


@dataclass(frozen=True)
class Faults:
    delay: float
    loss: float
    repeats: float
    reordering: float
    drops: float
    client_restarts: float
    server_restarts: float | None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is None and name == "server_restarts":
                continue
            if isinstance(value, bool) or not isinstance(value, int | float):
                raise TypeError(f"{name} must be a number, not {show(value)}")
            if name == "delay":
                if not 0 <= value <= _MAX_DELAY:
                    raise SetupError(f"delay must be 0 to {_MAX_DELAY} seconds, not {show(value)}")
            elif not 0 <= value <= 1:
                raise SetupError(f"{name} must be a chance from 0 to 1, not {show(value)}")
        if self.loss == 1:
            raise SetupError("loss must be below 1, or no message would ever arrive")


class Clock:
    """Does things in the order of their simulated times."""

    def __init__(self) -> None:
        self.now = 0.0
        self._agenda: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()

    def at(self, time: float, action: Callable[[], None]) -> None:
        heapq.heappush(self._agenda, (max(time, self.now), next(self._order), action))

    def run(self, seconds: float, until: Callable[[], bool] = lambda: False) -> None:
        end = self.now + seconds
        while not until():
            if not self._agenda or self._agenda[0][0] > end:
                self.now = end
                return
            self.now, _, action = heapq.heappop(self._agenda)
            action()


class Network:
    """What all the wires of a table share. While it is calm, they are instant and faultless."""

    def __init__(self, faults: Faults, random: Random, counts: Counter[str]) -> None:
        self.faults = faults
        self.random = random
        self.counts = counts
        self.clock = Clock()
        self.is_calm = False
        self.in_flight = 0

    def happens(self, chance: float) -> bool:
        return not self.is_calm and self.random.random() < chance


class Wire:
    """One direction of one client's connection."""

    def __init__(self, network: Network, deliver: Callable[[str], None]) -> None:
        self._network = network
        self._deliver = deliver
        self.is_open = False
        self._sent = self._newest_arrived = self._last_cut = 0
        self._last_due = 0.0
        self._sent_by_second = Counter[int]()

    def cut(self) -> None:
        self.is_open = False
        self._last_cut = self._sent

    def send(self, text: str) -> None:
        network, faults, random = self._network, self._network.faults, self._network.random
        if not self.is_open:
            return
        network.counts["messages"] += 1
        self._sent_by_second[second := int(network.clock.now)] += 1
        if self._sent_by_second[second] > _MAX_IN_A_SECOND:
            raise Fault(
                f"the server and a client answer each other without end: over {_MAX_IN_A_SECOND} "
                f"messages went one way in a second, the last being {quote(parse(text))}"
            )
        if network.happens(faults.loss):
            network.counts["lost"] += 1
            return
        self._sent += 1
        delay = 0 if network.is_calm else random.uniform(0, faults.delay)
        due = max(self._last_due, network.clock.now + delay)
        if network.happens(faults.reordering):
            due += random.uniform(0, faults.delay + _REORDERED_BY)
        else:
            self._last_due = due
        self._carry(due, text, self._sent)

    def _carry(self, due: float, text: str, number: int | None) -> None:
        self._network.in_flight += 1
        self._network.clock.at(due, lambda: self._arrive(text, number))

    def _arrive(self, text: str, number: int | None) -> None:
        """Delivers a message. A repeat has no number and survives a cut, like a queued retry."""
        network = self._network
        network.in_flight -= 1
        if number is None:
            if not self.is_open:
                return
            network.counts["repeated"] += 1
        elif number <= self._last_cut:
            network.counts["lost"] += 1
            return
        else:
            network.counts["reordered"] += number < self._newest_arrived
            self._newest_arrived = max(self._newest_arrived, number)
            if network.happens(network.faults.repeats):
                late = _REPEATED_BY * network.random.random() ** 3
                self._carry(network.clock.now + late, text, None)
        self._deliver(text)
