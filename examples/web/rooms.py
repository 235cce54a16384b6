"""A room joins a `cardrules.Table` to its guests: seats, names and the timer.

Besides the table's own messages, the page sends `hello`, `name`, `start`, `pause`, `resume`,
`rematch` and `pong`, and gets `room` and `ping`.
"""

import asyncio
import json
import re
import secrets
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from time import monotonic
from typing import Any

from choices import Choices
from guests import Guest

from cardrules import Game, Table

Mail = list[tuple[int | None, str]]

# Long enough for a reload, so that nobody loses a seat that they never left.
GRACE_SECONDS = 4
MAX_NAME_LENGTH = 16
TOKEN = re.compile(r"[\w-]{43}", re.ASCII)


@dataclass
class Person:
    name: str
    token: str


class Room:
    def __init__(self, choices: Choices, save: Callable[[str], None]) -> None:
        self.choices = choices
        self.save = save
        self.people: list[Person | None] = [None] * choices.players
        self.table: Table[Game, str] | None = None
        self.game_number = 1
        self.guests: list[Guest] = []
        self.timer: asyncio.TimerHandle | None = None
        self.absences: dict[int, asyncio.TimerHandle] = {}

    def to_json(self) -> str:
        people = [person and asdict(person) for person in self.people]
        table = self.table and self.table.to_json(brief=True)
        return json.dumps({"choices": asdict(self.choices), "people": people, "table": table})

    @classmethod
    def from_json(cls, text: str, save: Callable[[str], None]) -> "Room":
        """The clocks go on from where they were, and everyone has a moment to come back."""
        stored = json.loads(text)
        room = cls(Choices(**stored["choices"]), save)
        room.people = [person and Person(**person) for person in stored["people"]]
        if stored["table"]:
            room.table = Table.from_json(stored["table"], monotonic())
            room.game_number = room.table.game_number
        for seat, person in enumerate(room.people):
            if person:
                room.await_return(seat)
        return room

    def hear(self, guest: Guest, text: str) -> None:
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            message = None
        table, seat, now = self.table, guest.seat, monotonic()
        match message:
            case {"type": "hello", "name": str(name), "token": str(token)} if not guest.has_greeted:
                self.greet(guest, name, token)
            case {"type": "pong", "nonce": nonce}:
                guest.hear_pong(nonce)
            case {"type": "name", "name": str(name)}:
                self.rename(guest, name)
            case {"type": "start" | "pause" | "resume" | "rematch" as order} if seat is not None:
                self.obey(order)
            case _ if table and seat is not None:
                self.publish(table.receive(seat, text, now, round_trip=guest.round_trip))
            case _ if table and guest.has_greeted:
                for _, answer in table.receive(None, text, now):
                    guest.send(str(answer))

    def obey(self, order: str) -> None:
        """One at the wrong time does nothing, since two people may press a button at once."""
        table, now = self.table, monotonic()
        if table is None:
            if order == "start":
                self.start()
        elif order == "pause" and not table.is_suspended and not table.is_over:
            self.publish(table.suspend(now))
        elif order == "resume" and table.is_suspended:
            self.publish(table.resume(now))
        elif order == "rematch" and table.is_over:
            self.publish(table.rematch(self.choices.new_match(), now))

    def start(self) -> None:
        for seat in range(len(self.people)):
            if not self.is_here(seat):
                self.people[seat] = None
        self.seat_spectators()
        self.table = self.choices.new_table(monotonic())
        for seat, person in enumerate(self.people):
            if person:
                self.table.join(seat, monotonic())
        self.publish()

    def greet(self, guest: Guest, name: str, token: str) -> None:
        """A known token gets its seat back. After the start, anyone else waits for a deal."""
        guest.name = tidy(name)
        # A spectator keeps a token too, so that their windows never get a seat each.
        guest.token = token if TOKEN.fullmatch(token) else secrets.token_urlsafe(32)
        guest.seat = self.seat_of(guest.token)
        if self.table is None:
            self.seat_spectators()
        if self.table and guest.seat is not None:
            self.publish(self.table.join(guest.seat, monotonic()))
        else:
            self.publish()

    def seat_of(self, token: str) -> int | None:
        for seat, person in enumerate(self.people):
            if person and secrets.compare_digest(token, person.token):
                return seat
        return None

    def next_seats(self) -> dict[str, int]:
        """The free seat that each spectator's token is to get, in order of arrival."""
        tokens = [guest.token for guest in self.guests if guest.has_greeted and guest.seat is None]
        free_seats = [seat for seat, person in enumerate(self.people) if person is None]
        return dict(zip(dict.fromkeys(tokens), free_seats, strict=False))

    def seat_spectators(self) -> list[int]:
        """Only for the lobby and the moment of a deal. Returns the seats that were taken."""
        seats = self.next_seats()
        for guest in self.guests:
            if guest.token in seats:
                guest.seat = seats[guest.token]
                self.people[guest.seat] = Person(guest.name, guest.token)
        return list(seats.values())

    def seat_spectators_if_dealt(self) -> Mail:
        """Any earlier or later, they would take over a game that a bot has played."""
        mail: Mail = []
        if self.table and self.table.game_number != self.game_number:
            self.game_number = self.table.game_number
            for seat in self.seat_spectators():
                mail += self.table.join(seat, monotonic())
        return mail

    def rename(self, guest: Guest, name: str) -> None:
        guest.name = tidy(name)
        if guest.seat is not None and (person := self.people[guest.seat]):
            person.name = guest.name
            self.publish()

    def is_here(self, seat: int) -> bool:
        return any(guest.seat == seat for guest in self.guests)

    def part(self, guest: Guest) -> None:
        self.guests.remove(guest)
        if guest.seat is None:
            self.announce()  # Another spectator may now be next for a seat.
        else:
            self.await_return(guest.seat)

    def await_return(self, seat: int) -> None:
        if seat in self.absences:
            self.absences[seat].cancel()
        self.absences[seat] = asyncio.get_running_loop().call_later(GRACE_SECONDS, self.free, seat)

    def free(self, seat: int) -> None:
        """In the lobby anyone may have the seat. In a game a bot keeps it for its person."""
        if self.is_here(seat):
            return
        if self.table:
            self.publish(self.table.leave(seat, monotonic()))
        else:
            self.people[seat] = None
            self.seat_spectators()
            self.publish()

    def tick(self) -> None:
        if self.table:
            self.publish(self.table.tick(monotonic()))

    def publish(self, mail: Iterable[tuple[int | None, Any]] = ()) -> None:
        """Follows every change. It saves first, so that nobody hears of what a crash could undo."""
        mail = [*mail, *self.seat_spectators_if_dealt()]
        self.save(self.to_json())
        self.announce()
        for seat, text in mail:
            for guest in self.guests:
                if guest.has_greeted and guest.seat == seat:
                    guest.send(text)
        if self.timer:
            self.timer.cancel()
        if self.table and (wake_at := self.table.wake_at) is not None:
            self.timer = asyncio.get_running_loop().call_later(wake_at - monotonic(), self.tick)

    def announce(self) -> None:
        """Sends what no view tells, to those for whom it is news. A bot's name is null."""
        game = self.table.game if self.table else None
        room = {
            "type": "room",
            "choices": asdict(self.choices),
            "names": [person and person.name for person in self.people],
            "has_started": game is not None,
            "went_out": game.history[-1][0] if game and game.end == "out" else None,
            # It shows every card of this deal. The match's save would show the later deals too.
            "finished_game": game.to_json() if game and game.is_over else None,
        }
        next_seats = self.next_seats()
        for guest in self.guests:
            own = {"seat": guest.seat, "next_seat": next_seats.get(guest.token)}
            text = json.dumps({**room, **own, "token": guest.token})
            if guest.has_greeted and text != guest.last_announcement:
                guest.last_announcement = text
                guest.send(text)

    def close(self) -> None:
        for timer in [self.timer, *self.absences.values()]:
            if timer:
                timer.cancel()


def tidy(name: str) -> str:
    return "".join(filter(str.isprintable, name)).strip()[:MAX_NAME_LENGTH]
