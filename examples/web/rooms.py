"""A room joins a `cardrules.Table` to its guests: seats, names, delays and the timer.

Besides the table's own messages, the page sends `hello`, `name`, `start` and `pong`, and gets
`room` and `ping`. An `events` message gains `lines` for the log, in which "@0" stands for the name
of seat 0.
"""

import asyncio
import contextlib
import json
import secrets
import statistics
import time
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from cardrules import Game, Match, Table, describe

Message = dict[str, Any]

WINDOW = 0.15
PING_SECONDS = 2
# Long enough for a reload, so that no bot plays for someone who never left.
GRACE_SECONDS = 5
MOST_UNSENT = 500
UNTOLD_EVENTS = {"awaiting", "legal_moves_changed", "scored", "turned_up", "set_aside", "gathered"}


@dataclass(eq=False)
class Guest:
    """One open socket. A person may have several, and a spectator has no seat."""

    seat: int | None = None
    has_greeted: bool = False
    outbox: asyncio.Queue[Message] = field(default_factory=asyncio.Queue)
    ping: tuple[str, float] = ("", 0)
    round_trips: deque[float] = field(default_factory=lambda: deque([0.0], maxlen=5))

    def send(self, message: Message) -> None:
        if self.outbox.qsize() < MOST_UNSENT:
            self.outbox.put_nowait(message)

    def send_ping(self) -> None:
        if time.monotonic() - self.ping[1] > PING_SECONDS:
            self.ping = (secrets.token_hex(4), time.monotonic())
            self.send({"type": "ping", "nonce": self.ping[0]})

    async def write(self, socket: WebSocket) -> None:
        """Ends if the guest falls far behind. Its page then connects again, and catches up."""
        with contextlib.suppress(WebSocketDisconnect):
            while self.outbox.qsize() < MOST_UNSENT:
                await socket.send_text(json.dumps(await self.outbox.get()))
                self.send_ping()


@dataclass
class Person:
    name: str
    token: str = field(default_factory=secrets.token_urlsafe)


class Room:
    def __init__(self, match: Match[Game], bot_delay: float, **settings: Any) -> None:
        self.match = match
        self.settings = {"window": WINDOW, "bot_delay": bot_delay, "with_views": True, **settings}
        self.table: Table[Game] | None = None
        self.people: list[Person] = []
        self.guests: list[Guest] = []
        self.timer: asyncio.TimerHandle | None = None
        self.last_visit = time.monotonic()

    def hear(self, guest: Guest, text: str) -> None:
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            message = None
        match message:
            case {"type": "hello", "name": str(name), "token": str(token)} if not guest.has_greeted:
                self.greet(guest, name, token)
            case {"type": "name", "name": str(name)} if guest.seat is not None:
                self.people[guest.seat].name = tidy(name, guest.seat)
                self.announce()
            case {"type": "start"} if guest.seat is not None and self.table is None:
                self.start()
            case {"type": "pong", "nonce": nonce}:
                if nonce == guest.ping[0]:
                    guest.round_trips.append(time.monotonic() - guest.ping[1])
            case _ if self.table and guest.has_greeted:
                round_trip = statistics.median_high(guest.round_trips)
                mail = self.table.receive(guest.seat, text, time.monotonic(), round_trip=round_trip)
                self.deliver(mail, self.guests if guest.seat is not None else [guest])

    def greet(self, guest: Guest, name: str, token: str) -> None:
        """A known token gets its seat back, a newcomer the next free one, and the rest watch."""
        guest.has_greeted = True
        for seat, person in enumerate(self.people):
            if token.isascii() and secrets.compare_digest(token, person.token):
                guest.seat = seat
        if guest.seat is None and len(self.people) < self.match.game.players:
            guest.seat = len(self.people)
            self.people.append(Person(tidy(name, guest.seat)))
        self.announce()
        if self.table and guest.seat is not None:
            self.deliver(self.table.join(guest.seat, time.monotonic()), self.guests)

    def part(self, guest: Guest) -> None:
        self.guests.remove(guest)
        self.last_visit = time.monotonic()
        if guest.seat is not None:
            asyncio.get_running_loop().call_later(GRACE_SECONDS, self.free_if_gone, guest.seat)

    def is_here(self, seat: int) -> bool:
        return any(guest.seat == seat for guest in self.guests)

    def free_if_gone(self, seat: int) -> None:
        if self.table and not self.is_here(seat):
            self.deliver(self.table.leave(seat, time.monotonic()), self.guests)

    def start(self) -> None:
        bots = {seat: "greedy" for seat in range(self.match.game.players) if not self.is_here(seat)}
        self.table = Table(self.match, time.monotonic(), bots=bots, **self.settings)
        self.announce()
        self.tick()

    def tick(self) -> None:
        if self.table:
            self.deliver(self.table.tick(time.monotonic()), self.guests)

    def deliver(self, mail: list[tuple[int | None, Message]], guests: list[Guest]) -> None:
        """Follows every call to the table: sends what it returned, and sets the timer anew."""
        assert self.table
        marks = [f"@{seat}" for seat in range(len(self.names()))]
        for seat, message in mail:
            receivers = [guest for guest in guests if guest.has_greeted and guest.seat == seat]
            if receivers and message["type"] == "events":
                lines = [describe(e, names=marks) for e in message["events"] if is_news(e)]
                message = {**message, "lines": lines}
            elif message["type"] == "refused":
                message = {**message, "message": describe(message, names=marks)}
            for guest in receivers:
                guest.send(message)
        self.cancel_timer()
        if (wake_at := self.table.wake_at) is not None:
            self.timer = asyncio.get_running_loop().call_later(
                wake_at - time.monotonic(), self.tick
            )

    def names(self) -> list[str]:
        empty_seats = range(len(self.people), self.match.game.players)
        return [person.name for person in self.people] + [f"Bot {n + 1}" for n in empty_seats]

    def announce(self) -> None:
        room = {"type": "room", "names": self.names(), "has_started": self.table is not None}
        for guest in self.guests:
            if guest.has_greeted:
                token = None if guest.seat is None else self.people[guest.seat].token
                guest.send({**room, "seat": guest.seat, "token": token})

    def cancel_timer(self) -> None:
        if self.timer:
            self.timer.cancel()


def is_news(event: Message) -> bool:
    """Whether the page's log should tell of it."""
    return event.get("move") not in ("turn", "reveal") and event["type"] not in UNTOLD_EVENTS


def tidy(name: str, seat: int) -> str:
    return "".join(filter(str.isprintable, name)).strip()[:16] or f"Player {seat + 1}"
