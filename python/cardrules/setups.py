# Generated from the Rust types by tools/generate.py.
"""The dicts that start a game: its options as keywords, and a position set by hand."""

from collections.abc import Sequence
from typing import Literal, Required, TypedDict

from cardrules._enums import End, Phase
from cardrules._native import Card
from cardrules._shapes import for_pydantic as _for_pydantic

__all__ = [
    "CardLotteryKeywords",
    "CardLotterySeatSetup",
    "CardLotterySetup",
    "CentrePileSetup",
    "PrizeSetup",
    "RacingDemonKeywords",
    "RacingDemonSeatSetup",
    "RacingDemonSetup",
]


@_for_pydantic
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


@_for_pydantic
class CentrePileSetup(TypedDict, total=False):
    """A centre pile in a position of Racing Demon."""

    top: Required[Card | str]
    """The top card."""
    owners: Sequence[int] | None
    """Each card's owner, from the ace up. By default, the first seat that has the card to spare."""


@_for_pydantic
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


@_for_pydantic
class CardLotterySeatSetup(TypedDict, total=False):
    """One seat in a position of the lottery. A None among cards stands for any card."""

    hand: Sequence[Card | str | None] | None
    """The whole hand. By default, one deal's cards in a phase that has hands."""
    set_aside: Sequence[Card | str | None]
    """The cards that it has set aside."""
    shown: Sequence[Card | str]
    """The cards of its hand that everyone saw it pick up."""
    lacks: Sequence[Card | str]
    """Cards that play has shown it not to hold, which samples and nulls keep out of its hand."""
    played: Sequence[Card | str]
    """Its lead or answer on the table."""
    won: Sequence[Card | str]
    """The cards of the prizes that it has won."""
    score: int | None
    """Its net chips; by default it has paid the ante. The pot holds the balance."""


@_for_pydantic
class PrizeSetup(TypedDict, total=False):
    """A prize in a position of the lottery."""

    card: Card | str | None
    """Its card; by default, any."""
    is_face_up: bool
    """Whether everyone sees the card."""
    chips: int
    """The chips on it."""


@_for_pydantic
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


@_for_pydantic
class RacingDemonKeywords(TypedDict, total=False):
    """The house rules of Racing Demon."""

    demon_size: int
    """The cards dealt to each demon."""
    columns: int
    """The columns of each seat."""
    turn_size: int
    """The cards turned at a time."""
    penalty: int
    """The points lost for each card left in the demon."""
    out_bonus: int
    """The points for the seat that goes out."""
    king_bonus: int
    """The extra points for each own king in the centre."""
    column_moves: Literal["runs", "whole", "none"]
    """What may move between columns."""
    refill: Literal["demon", "any"]
    """How a space is filled."""
    call_out: Literal["auto", "manual"]
    """How a seat goes out."""
    on_stall: Literal["shift", "end"]
    """What a stall does."""
    handicaps: Sequence[int] | None
    """For each seat, the cards added to its `demon_size`."""
    teams: Sequence[int] | None
    """For each seat, its team's number. The teams with the highest sum of scores win."""
    hidden_start: bool
    """Whether the demons' top cards stay face down until the race starts."""


@_for_pydantic
class CardLotteryKeywords(TypedDict, total=False):
    """The house rules of the Card Lottery. An option of the other variant has no effect."""

    variant: Literal["beating", "tricks"]
    """How the cards are played off after the lottery."""
    dealer: int
    """The seat that deals."""
    banker: int
    """The seat that stakes and reveals."""
    ante: int
    """The chips that each seat pays at the start."""
    pot: int
    """The chips carried in from an earlier game."""
    max_stake: int
    """The highest stake."""
    rounds: int | None
    """The most deals; None for as many as the deck allows."""
    tickets: Literal["fresh", "all"]
    """Whether only the latest deal can win, or every card dealt."""
    renewal: int
    """The chips paid for each card in hand after a prize is won."""
    renewal_by: Literal["all", "winners"]
    """Who pays the renewal."""
    pairs: bool
    """Whether pairs may be led (beating)."""
    undercut: Literal["always", "when_unable", "never"]
    """When a lower card may answer a lead (beating)."""
    stall_limit: int
    """The answers in a row without a beat that block the game (beating)."""
    strongest_suit: Literal["longest", "dearest"]
    """Which suit the first lead must come from (tricks)."""
    void: Literal["pass", "discard"]
    """What a seat without the suit led does (tricks)."""
    play_until: Literal["last_holder", "first_out"]
    """When the play ends (tricks)."""
    fine: Literal["flat", "suit"] | None
    """What a card left in hand costs; None for flat in beating and by suit in tricks."""


class _AnyKeywords(RacingDemonKeywords, CardLotteryKeywords):
    """For functions that take the class of any game."""
