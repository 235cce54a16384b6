# Generated from the Rust types by tools/generate.py.
"""What one seat saw happen: the frozen types that `game.events(seat)` returns."""

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from cardrules._enums import End, Payment, Phase
from cardrules._frozen import EventBase as _EventBase
from cardrules._frozen import FrozenRecord as _FrozenRecord
from cardrules._frozen import registered as _registered
from cardrules._native import Card, Move
from cardrules.views import LegalMove, OwnedCard, Place

__all__ = [
    "Awaiting",
    "Beaten",
    "ChipsPaid",
    "Dealt",
    "Ended",
    "Event",
    "Gathered",
    "HandShown",
    "LegalMovesChanged",
    "PickedUp",
    "Played",
    "PrizeCalled",
    "PrizeLaid",
    "PrizeWon",
    "Refilled",
    "Scored",
    "SetAside",
    "Shifted",
    "Transfer",
    "TrickWon",
    "TurnedUp",
]


@_registered("Transfer")
@dataclass(frozen=True, slots=True, kw_only=True)
class Transfer(_FrozenRecord):
    """Cards that moved from one place to another. If `source` and `target` are the same, the cards
    turned face up where they lie."""

    source: Place
    """Where they were."""
    target: Place
    """Where they are now."""
    count: int
    """How many."""
    cards: tuple[OwnedCard, ...]
    """The cards, in the order that they land; empty when the viewer does not see them."""


@_registered("played")
@dataclass(frozen=True, slots=True, kw_only=True)
class Played(_EventBase):
    """A move was made. This comes first among the events of every move."""

    type: ClassVar[str] = "played"
    seat: int | None
    """The seat that made it; None for the host."""
    move: Move
    """The move."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("awaiting")
@dataclass(frozen=True, slots=True, kw_only=True)
class Awaiting(_EventBase):
    """The phase, or the set of seats that can move, has changed."""

    type: ClassVar[str] = "awaiting"
    phase: Phase
    """What the game is waiting for now."""
    to_move: tuple[int, ...]
    """The seats that have a legal move."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("legal_moves_changed")
@dataclass(frozen=True, slots=True, kw_only=True)
class LegalMovesChanged(_EventBase):
    """The viewer's legal moves, or their sources or targets, have changed."""

    type: ClassVar[str] = "legal_moves_changed"
    legal_moves: tuple[LegalMove, ...]
    """All of them, as the view now lists them."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("ended")
@dataclass(frozen=True, slots=True, kw_only=True)
class Ended(_EventBase):
    """The game is over, and nobody has a move. This is the last event."""

    type: ClassVar[str] = "ended"
    end: End
    """How it ended."""
    scores: tuple[int, ...]
    """The final scores."""
    winners: tuple[int, ...]
    """The seats with the highest score."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("refilled")
@dataclass(frozen=True, slots=True, kw_only=True)
class Refilled(_EventBase):
    """An emptied column was filled from the demon."""

    type: ClassVar[str] = "refilled"
    seat: int
    """The seat."""
    column: int
    """The column."""
    card: OwnedCard
    """The card."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("turned_up")
@dataclass(frozen=True, slots=True, kw_only=True)
class TurnedUp(_EventBase):
    """A card came into view: a demon's new top card, or a waste card that now shows under the
    others."""

    type: ClassVar[str] = "turned_up"
    seat: int
    """The seat."""
    card: OwnedCard
    """The card."""
    place: Place
    """The demon or the waste."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("scored")
@dataclass(frozen=True, slots=True, kw_only=True)
class Scored(_EventBase):
    """A seat's score changed."""

    type: ClassVar[str] = "scored"
    seat: int
    """The seat."""
    points: int
    """The change."""
    score: int
    """Its score now."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("shifted")
@dataclass(frozen=True, slots=True, kw_only=True)
class Shifted(_EventBase):
    """The stocks were shifted to break a stall: every waste went back on its stock, and each
    stock's top card went to the bottom."""

    type: ClassVar[str] = "shifted"
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("chips_paid")
@dataclass(frozen=True, slots=True, kw_only=True)
class ChipsPaid(_EventBase):
    """Chips moved."""

    type: ClassVar[str] = "chips_paid"
    reason: Payment
    """Why they moved."""
    chips: int
    """How many; never 0."""
    source: Place
    """Where they came from: the pot, a prize or a seat's purse."""
    target: Place
    """Where they went: the pot, a prize or a seat's purse."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("dealt")
@dataclass(frozen=True, slots=True, kw_only=True)
class Dealt(_EventBase):
    """A seat was dealt cards."""

    type: ClassVar[str] = "dealt"
    seat: int
    """The seat."""
    count: int
    """How many."""
    cards: tuple[Card, ...]
    """The cards; empty for any other viewer."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("prize_called")
@dataclass(frozen=True, slots=True, kw_only=True)
class PrizeCalled(_EventBase):
    """The banker called a prize, turning it face up if it was not."""

    type: ClassVar[str] = "prize_called"
    slot: int
    """Its slot."""
    card: Card
    """Its card."""
    chips: int
    """The chips on it."""
    set_aside_by: int | None = None
    """The viewer's seat, if the viewer set this card aside in an earlier round and so cannot win
    with it; otherwise None."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("prize_won")
@dataclass(frozen=True, slots=True, kw_only=True)
class PrizeWon(_EventBase):
    """A seat held the card called. Both cards leave the game, and the chips are paid next."""

    type: ClassVar[str] = "prize_won"
    seat: int
    """The seat."""
    slot: int
    """The slot."""
    card: Card
    """The card."""
    chips: int
    """The chips won."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("prize_laid")
@dataclass(frozen=True, slots=True, kw_only=True)
class PrizeLaid(_EventBase):
    """A slot whose prize was won got a new card, face down."""

    type: ClassVar[str] = "prize_laid"
    slot: int
    """The slot."""
    card: Card | None
    """The card; None unless the viewer may look."""
    lookers: tuple[int, ...]
    """The seats that may look at the card."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("set_aside")
@dataclass(frozen=True, slots=True, kw_only=True)
class SetAside(_EventBase):
    """A seat set its hand aside."""

    type: ClassVar[str] = "set_aside"
    seat: int
    """The seat."""
    count: int
    """How many cards."""
    cards: tuple[Card, ...]
    """The cards; empty for any other viewer."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("gathered")
@dataclass(frozen=True, slots=True, kw_only=True)
class Gathered(_EventBase):
    """The lottery is over, and a seat took the cards that it had set aside back in hand."""

    type: ClassVar[str] = "gathered"
    seat: int
    """The seat."""
    count: int
    """How many cards."""
    cards: tuple[Card, ...]
    """The cards; empty for any other viewer."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("beaten")
@dataclass(frozen=True, slots=True, kw_only=True)
class Beaten(_EventBase):
    """A lead was beaten, and the cards on the table left the game."""

    type: ClassVar[str] = "beaten"
    seat: int
    """The seat that beat it."""
    cards: tuple[Card, ...]
    """The cards."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("picked_up")
@dataclass(frozen=True, slots=True, kw_only=True)
class PickedUp(_EventBase):
    """A seat picked up the cards on the table, after a `take` or an `undercut`."""

    type: ClassVar[str] = "picked_up"
    seat: int
    """The seat."""
    cards: tuple[Card, ...]
    """The cards."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("trick_won")
@dataclass(frozen=True, slots=True, kw_only=True)
class TrickWon(_EventBase):
    """A trick was taken, and its cards left the game."""

    type: ClassVar[str] = "trick_won"
    seat: int
    """The seat that took it."""
    cards: tuple[Card, ...]
    """The cards."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


@_registered("hand_shown")
@dataclass(frozen=True, slots=True, kw_only=True)
class HandShown(_EventBase):
    """The game is ending, and a hand was shown to all."""

    type: ClassVar[str] = "hand_shown"
    seat: int
    """The seat."""
    cards: tuple[Card, ...]
    """The cards."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: tuple[Transfer, ...]
    """The cards that moved or turned up."""


Event: TypeAlias = (
    Played
    | Awaiting
    | LegalMovesChanged
    | Ended
    | Refilled
    | TurnedUp
    | Scored
    | Shifted
    | ChipsPaid
    | Dealt
    | PrizeCalled
    | PrizeWon
    | PrizeLaid
    | SetAside
    | Gathered
    | Beaten
    | PickedUp
    | TrickWon
    | HandShown
)
"""An event of any game."""
