"""The exceptions. The native module raises these, and sets their attributes itself."""

from collections.abc import Mapping, Sequence
from typing import Any

from cardrules import _native
from cardrules._enums import NotationCode, RefusalCode
from cardrules._native import Card, Move, register


@register
class CardRulesError(Exception):
    """The base of every error that this package defines."""


@register
class NotationError(CardRulesError, ValueError):
    """The text, or the parts given, do not make a card or a move."""

    # The default, for an error that a caller created or that an earlier release pickled.
    _facts: Mapping[str, Any] = {"code": "unreadable", "text": "", "cards": (), "moves": ()}

    @property
    def code(self) -> NotationCode:
        """What is wrong."""
        return NotationCode(self._facts["code"])

    @property
    def cards(self) -> tuple[Card, ...]:
        """For `ambiguous_card`, the cards that it could be."""
        return tuple(map(Card, self._facts["cards"]))

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that an ambiguous text could mean."""
        return tuple(map(Move, self._facts["moves"]))

    def describe(self, language: str = "en", names: Sequence[str | None] | None = None) -> str:
        """The reason in English ("en") or Russian ("ru").

        `names` is accepted only so that this can be called like `IllegalMove.describe`.
        """
        return _native.describe_as("notation", self._facts, language, names)


@register
class SetupError(CardRulesError, ValueError):
    """A seat, option, seed, deck, position or other argument has a value that is not allowed."""

    faults: tuple[str, ...]
    """Each thing that is wrong; an impossible position may have many."""

    def __init__(self, message: str, faults: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.faults = tuple(faults) or (message,)


@register
class LoadError(CardRulesError, ValueError):
    """A save or a record cannot be read."""

    line: int | None
    """The line at fault, from 1, where there is one."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


@register
class InvariantError(CardRulesError, AssertionError):
    """The engine's own state is wrong. This is always a bug in the engine."""


@register
class IllegalMove(CardRulesError, ValueError):
    """The rules forbid the move, and nothing has changed. It reveals no hidden card."""

    code: RefusalCode
    """What is wrong."""
    seat: int | None
    """The seat that tried the move; None for the host."""
    winner: int | None
    """For `lost_race`, the seat whose card got there first."""
    waiting_for: int | None
    """For `not_your_turn`, the seat to move."""
    limit: int | None
    """The limit that it broke: the highest stake, or the number of cards, columns or piles."""

    def __init__(self, message: str, facts: Mapping[str, Any]) -> None:
        super().__init__(message)
        self._facts = facts
        self.code = RefusalCode(facts["code"])
        self.seat = facts.get("seat")
        self.winner = facts.get("winner")
        self.waiting_for = facts.get("waiting_for")
        self.limit = facts.get("limit")

    @property
    def move(self) -> Move | None:
        """The move; None for an undo."""
        return Move(text) if (text := self._facts.get("move")) else None

    @property
    def against(self) -> Card | None:
        """The card that the move had to fit on or answer, or the card that had to be led."""
        return Card(text) if (text := self._facts.get("against")) else None

    def describe(self, language: str = "en", names: Sequence[str | None] | None = None) -> str:
        """The reason in English ("en") or Russian ("ru"), with the players' names by seat."""
        return _native.describe_as("refusal", self._facts, language, names)

    def to_dict(self) -> dict[str, Any]:
        """The refusal, ready for JSON."""
        return {**self._facts, "message": str(self)}

    def __reduce__(self) -> tuple[Any, ...]:
        public = {name: value for name, value in vars(self).items() if name != "_facts"}
        return type(self), (str(self), self._facts), public
