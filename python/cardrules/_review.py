"""Hints for a running game, and the review of a finished one."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from cardrules import _native
from cardrules._games import Game
from cardrules._native import Move

_Names = Sequence[str | None] | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Hint:
    """What a legal move is worth."""

    move: Move
    gain: float
    """How much it adds to the seat's final lead over the others' mean, against greedy's move."""
    margin: float
    """The luck of the samples in `gain`, at 95% confidence."""

    def to_dict(self) -> dict[str, Any]:
        """The same data, ready for JSON."""
        return {**asdict(self), "move": str(self.move)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Miss:
    """A move that a seat could have made, and did not."""

    kind: Literal["turned_past", "place_taken", "better_move"]
    seat: int
    move_count: int
    """`move` is legal in `game.at(move_count)`."""
    move: Move
    played: Move
    """The move that was made next, by the seat `played_by`."""
    played_by: int
    seconds: float | None
    """In a race with times, how long the card had fitted."""
    gain: float | None
    """In the lottery, the gain over the move made, which is above `margin`."""
    margin: float | None

    def to_dict(self) -> dict[str, Any]:
        """The same data, ready for JSON."""
        return {**asdict(self), "move": str(self.move), "played": str(self.played)}

    def describe(self, language: str = "en", names: _Names = None) -> str:
        """A sentence in English ("en") or Russian ("ru"), with the players' names by seat."""
        return _native.describe_as("miss", self.to_dict(), language, names)


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatReview:
    """How one seat did."""

    seat: int
    place: int
    """From 1. Seats that tie share a place, as do those of a team."""
    score: int
    parts: Mapping[str, int] = field(hash=False)
    """What the score is the sum of."""
    went_out: int | None
    """The move count at which it went out, if it did."""
    missed: tuple[Miss, ...]

    def to_dict(self) -> dict[str, Any]:
        """The same data, ready for JSON."""
        missed = [miss.to_dict() for miss in self.missed]
        return {**asdict(self), "parts": dict(self.parts), "missed": missed}

    def describe(self, language: str = "en", names: _Names = None) -> str:
        """A sentence in English ("en") or Russian ("ru"), with the players' names by seat."""
        return _native.describe_as("seat_review", self.to_dict(), language, names)


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    """How each seat did in a finished game."""

    seats: tuple[SeatReview, ...]

    def to_dict(self) -> dict[str, Any]:
        """The same data, ready for JSON."""
        return {"seats": [seat.to_dict() for seat in self.seats]}


def analyse(
    game: Game, seat: int, playouts: int | None = None, seed: int | None = None
) -> tuple[Hint, ...]:
    """Each of a seat's legal moves with its gain over greedy's, best first.

    It uses only what the seat knows. The moves share `playouts`, by default 1,200, but each gets at
    least 30.
    """
    hints = _native.analyse(game, seat, playouts, seed)
    return tuple(Hint(**{**hint, "move": Move(hint["move"])}) for hint in hints)


def review(game: Game, seed: int | None = None) -> Review:
    """Each seat's place, score in parts and misses. A running game is refused."""

    def miss(found: dict[str, Any]) -> Miss:
        return Miss(**{**found, "move": Move(found["move"]), "played": Move(found["played"])})

    def seat(found: dict[str, Any]) -> SeatReview:
        return SeatReview(**{**found, "missed": tuple(map(miss, found["missed"]))})

    return Review(seats=tuple(map(seat, _native.review(game, seed)["seats"])))
