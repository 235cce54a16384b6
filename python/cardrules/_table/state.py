"""All that a table remembers besides its game. A save holds exactly these fields."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from cardrules._reading import Natural, Positive
from cardrules._table.clock import Clock, Limit, Span, Time
from cardrules._table.messages import Player, RefusedMessage

BotName: TypeAlias = Literal["random", "greedy", "search"]

REMEMBERED = 64
"""The requests of each seat whose answers are kept for repeats."""
MOST_WAITING = 16
"""The requests of each seat that may wait in the window."""


@dataclass(frozen=True, slots=True)
class Settings:
    window: Span
    bot_delay: Span
    move_time: Limit | None
    idle_time: Limit | None
    max_shifts: Natural
    pause: Limit
    with_views: bool


@dataclass(slots=True)
class Action:
    """A move, or with none a seat's word that it is stuck."""

    id: Positive | None
    """None for a bot's."""
    move: str | None
    seen: Natural | None
    due: Time = 0


@dataclass(slots=True)
class Receipts:
    """A seat's latest requests, so that a repeat is answered again and not carried out again."""

    asked: dict[Positive, str] = field(default_factory=dict)
    """The gist of each."""
    refused: dict[Positive, RefusedMessage] = field(default_factory=dict)
    forgotten: Natural = 0
    """No request up to this number is taken any more, since it might be a repeat."""

    def add(self, id: int, gist: str) -> None:
        if len(self.asked) >= REMEMBERED:
            lowest = min(self.asked)
            del self.asked[lowest]
            self.refused.pop(lowest, None)
            self.forgotten = max(self.forgotten, lowest)
        self.asked[id] = gist

    def next_id(self) -> int:
        return max([self.forgotten, *self.asked]) + 1


@dataclass(slots=True)
class Seat:
    played_by: Player
    bot: BotName
    is_stuck: bool = False
    awaited_since: Time = 0
    bot_due: Time = 0
    waiting: list[Action] = field(default_factory=list)
    receipts: Receipts = field(default_factory=Receipts)


@dataclass(slots=True)
class State:
    settings: Settings
    clock: Clock
    seats: list[Seat]
    draws: Natural = 0
    """The numbers drawn from the table's seed."""
    revision: Natural = 0
    quiet_since: Time = 0
    """When the game last advanced, was shifted by the table, or ended."""
    shifts_called: Natural = 0
    """The table's shifts since anything advanced."""
    shifted_at: Natural = 0
    """The `move_count` after the last shift."""
