"""What the two games share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from .cards import Move

Json = dict[str, Any]


class Refused(Exception):
    """The rules do not allow this. The argument is the refusal's code."""


class Game(ABC):
    """A method named `check...` returns a refusal's code, or None for a legal move.

    The seat None is the host. `phase` stays as it was when the game ends.
    """

    name: ClassVar[str]
    defaults: ClassVar[Json]
    verbs: ClassVar[tuple[str, ...]]
    host_verbs: ClassVar[tuple[str, ...]]
    phase: str

    def __init__(self, players: int, decks: list[list[str]], **options: Any) -> None:
        self.players = players
        self.options = self.defaults | options
        self.end: str | None = None
        self.move_count = 0
        self.set_up(decks)

    @abstractmethod
    def set_up(self, decks: list[list[str]]) -> None: ...

    @abstractmethod
    def candidates(self, seat: int) -> Iterable[Move]:
        """The seat's legal moves, among others."""

    @abstractmethod
    def check_seat(self, seat: int, move: Move) -> str | None: ...

    @abstractmethod
    def apply(self, seat: int, move: Move) -> None: ...

    @abstractmethod
    def apply_host(self, move: Move) -> None: ...

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...]: ...

    def inherit(self, previous: Any) -> None:
        """For faults that carry something over from the game before. The rules keep nothing."""
        return

    def check_host(self, move: Move) -> str | None:
        return None

    def check(self, seat: int | None, move: Move) -> str | None:
        if self.end:
            return "game_over"
        if seat is not None and move.verb in ("stop", "shift"):
            return "host_only"
        if move.verb in self.host_verbs:
            return self.check_host(move)
        if move.verb not in self.verbs:
            return "wrong_game"
        return "not_your_turn" if seat is None else self.check_seat(seat, move)

    def attempt(self, seat: int | None, move: Move) -> str | None:
        """Makes the move, or returns the code of its refusal."""
        if code := self.check(seat, move):
            return code
        self.move_count += 1
        if seat is None:
            self.apply_host(move)
        else:
            self.apply(seat, move)
        return None

    def play(self, seat: int | None, move: str) -> None:
        if code := self.attempt(seat, Move.parse(move)):
            raise Refused(code)

    def stop(self) -> None:
        self.play(None, "stop")

    def legal_moves(self, seat: int) -> list[Move]:
        if self.end:
            return []
        return [move for move in self.candidates(seat) if not self.check_seat(seat, move)]

    def can_move(self, seat: int) -> bool:
        return not self.end and any(not self.check_seat(seat, m) for m in self.candidates(seat))

    @property
    def to_move(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.players) if self.can_move(seat))

    def finish(self, end: str) -> None:
        self.end = end

    @property
    def is_over(self) -> bool:
        return self.end is not None

    def standings(self) -> list[int]:
        """For each seat, the number that decides whether it wins."""
        return list(self.scores)

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.end:
            return ()
        standings = self.standings()
        best = max(standings)
        return tuple(seat for seat, standing in enumerate(standings) if standing == best)

    def public_view(self) -> Json:
        """The fields of a view that are the same for everyone."""
        return {
            "game": self.name,
            "players": self.players,
            "move_count": self.move_count,
            "phase": "over" if self.end else self.phase,
            "to_move": list(self.to_move),
            "is_over": self.is_over,
        }

    def private_view(self, seat: int | None) -> Json:
        """The fields that depend on who looks. Here None is a spectator."""
        return {"seat": seat}
