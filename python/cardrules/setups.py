# Generated from the Rust types by tools/generate.py.
"""The dicts that `from_position` takes."""

from collections.abc import Sequence
from typing import Required, TypedDict

from cardrules._enums import End, Phase
from cardrules._native import Card

__all__ = [
    "CardLotterySeatSetup",
    "CardLotterySetup",
    "CentrePileSetup",
    "PrizeSetup",
    "RacingDemonSeatSetup",
    "RacingDemonSetup",
]


class RacingDemonSeatSetup(TypedDict, total=False):
    """One seat's cards in a position of Racing Demon. A None in a pile stands for any card."""

    demon: Sequence[Card | str | None] | None
    """The whole demon, top card first. By default it has `demon_size` cards, or all that are
    left."""
    columns: Sequence[Sequence[Card | str]]
    """The first columns, each with its top card last. The others get one card each."""
    waste: Sequence[Card | str | None]
    """The whole waste, top card last."""
    stock: Sequence[Card | str | None]
    """The top of the stock, top card first. All cards with no other place go under these."""
    shown: Sequence[Card | str]
    """Cards of the stock or the waste that have shown before, which samples leave in place."""
    is_ready: bool | None
    """Whether the seat has played `ready`. By default it has."""


class CentrePileSetup(TypedDict, total=False):
    """A centre pile in a position of Racing Demon."""

    top: Required[Card | str]
    """The top card."""
    owners: Sequence[int] | None
    """Each card's owner, from the ace up. By default, the first seat that has the card to spare."""


class RacingDemonSetup(TypedDict, total=False):
    """A position of Racing Demon set by hand. What it leaves out is filled in at random."""

    seats: Sequence[RacingDemonSeatSetup]
    """The first seats' cards."""
    centre: Sequence[CentrePileSetup]
    """The centre piles."""
    end: End | str | None
    """How the game ended, for a finished one."""
    out: int | None
    """The seat that went out, where that is the end."""


class CardLotterySeatSetup(TypedDict, total=False):
    """One seat in a position of the lottery. A None among cards stands for any card."""

    hand: Sequence[Card | str | None] | None
    """The whole hand. By default, one deal's cards in a phase that has hands."""
    set_aside: Sequence[Card | str | None]
    """The cards that it has set aside."""
    shown: Sequence[Card | str]
    """The cards of its hand that everyone saw it pick up."""
    played: Sequence[Card | str]
    """Its lead or answer on the table."""
    won: Sequence[Card | str]
    """The cards of the prizes that it has won."""
    score: int | None
    """Its net chips; by default it has paid the ante. The pot holds the balance."""


class PrizeSetup(TypedDict, total=False):
    """A prize in a position of the lottery."""

    card: Card | str | None
    """Its card; by default, any."""
    is_face_up: bool
    """Whether everyone sees the card."""
    chips: int
    """The chips on it."""


class CardLotterySetup(TypedDict, total=False):
    """A position of the lottery set by hand. What it leaves out is filled in at random."""

    seats: Sequence[CardLotterySeatSetup]
    """The first seats' cards and chips."""
    phase: Phase | str | None
    """By default `lead`; with a card on the table, `answer` or `follow`; with prizes, `reveal`."""
    leader: int | None
    """The seat that leads, or that would if the lottery ended now. By default the first with a card
    on the table, or else the dealer's left."""
    mover: int | None
    """The seat to move; needed only after a `pass` in the trick on the table."""
    prizes: Sequence[PrizeSetup | None] | None
    """The four slots, with None for an empty one. By default the lottery has prizes of 1 to 4
    chips."""
    next_slot: int
    """The slot to be staked or called next."""
    deals: int | None
    """The deals made; by default, as many as the cards out of the deck would fill."""
    lookers: Sequence[int]
    """The seats that may look at the face-down prizes."""
    round_winners: Sequence[int]
    """The seats that have won a prize in this round."""
    bankers_deck: Sequence[Card | str | None]
    """The top of the banker's deck, top card first. Its cards with no other place go under
    these."""
    dealers_deck: Sequence[Card | str | None]
    """The top of the dealer's deck, likewise."""
    discards: Sequence[Card | str]
    """The dealer's cards that have left the game; the winning cards need not be repeated here."""
    unbeaten: int
    """The answers in a row that were not `beat`."""
    is_first_lead: bool | None
    """Whether the next lead is the game's first, which in tricks is forced. By default, only during
    the lottery."""
    end: End | str | None
    """How the game ended, for a finished one."""
