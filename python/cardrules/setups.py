# Generated from the Rust types by tools/generate.py.
"""The dicts that start a game: its options as keywords, and a position set by hand."""

from collections.abc import Sequence
from typing import Literal, Required, TypedDict

from cardrules._enums import End, Phase
from cardrules._native import Card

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
    """Cards of the stock or the waste that everyone has seen before. `sample` leaves these in
    place."""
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
    """Each seat's cards, from seat 0. Seats that are left out are dealt at random."""
    centre: Sequence[CentrePileSetup]
    """The centre piles."""
    end: End | str | None
    """How the game ended, for a finished one."""
    out: int | None
    """The seat that went out, if `end` is `out`."""


class CardLotterySeatSetup(TypedDict, total=False):
    """One seat in a position of the lottery. A None among cards stands for any card."""

    hand: Sequence[Card | str | None] | None
    """The whole hand. By default, one deal's cards in a phase that has hands."""
    set_aside: Sequence[Card | str | None]
    """The cards that it has set aside."""
    shown: Sequence[Card | str]
    """The cards of its hand that everyone saw it pick up."""
    lacks: Sequence[Card | str]
    """Cards that its moves have shown it not to hold. Neither `sample` nor a None in `hand` gives
    it one of these."""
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
    """Each seat's cards and chips, from seat 0. Seats that are left out get the defaults."""
    phase: Phase | str | None
    """The phase. By default it is `answer` or `follow` if a card is on the table, `reveal` if
    prizes are given, and otherwise `lead`."""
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
    """The number of deals made; by default, as many as account for the cards that have left the
    dealer's deck."""
    lookers: Sequence[int]
    """The seats that may look at the face-down prizes."""
    round_winners: Sequence[int]
    """The seats that have won a prize in this round."""
    bankers_deck: Sequence[Card | str | None]
    """The top of the banker's deck, top card first. Its cards with no other place go under
    these."""
    dealers_deck: Sequence[Card | str | None]
    """The top of the dealer's deck, top card first. Its cards with no other place go under
    these."""
    discards: Sequence[Card | str]
    """The dealer's cards that have left the game; the winning cards need not be repeated here."""
    unbeaten: int
    """How many answers in a row were not `beat`."""
    is_first_lead: bool | None
    """Whether the next lead is the game's first, which in tricks is forced. By default, only during
    the lottery."""
    end: End | str | None
    """How the game ended, for a finished one."""


class RacingDemonKeywords(TypedDict, total=False):
    """The house rules of Racing Demon."""

    demon_size: int
    """The number of cards dealt to each demon."""
    columns: int
    """The number of columns that each seat has."""
    turn_size: int
    """The number of cards turned at a time."""
    penalty: int
    """The points lost for each card left in the demon."""
    out_bonus: int
    """The extra points for the seat that goes out, by emptying its demon."""
    king_bonus: int
    """The extra points for each of a seat's kings in the centre."""
    column_moves: Literal["runs", "whole", "none"]
    """What may move between columns."""
    refill: Literal["demon", "any"]
    """Whether an empty column is filled from the demon at once, or by the player."""
    call_out: Literal["auto", "manual"]
    """Whether an empty demon ends the game at once, or only when its seat plays `out`."""
    on_stall: Literal["shift", "end"]
    """What happens when no seat can make progress: the stocks are shifted, or the game ends."""
    handicaps: Sequence[int] | None
    """For each seat, a number added to `demon_size`. It may be negative."""
    teams: Sequence[int] | None
    """For each seat, its team's number. The teams with the highest sum of scores win."""
    hidden_start: bool
    """Whether the demons' top cards stay face down until the race starts."""


class CardLotteryKeywords(TypedDict, total=False):
    """The house rules of the Card Lottery. An option of the other variant has no effect."""

    variant: Literal["beating", "tricks"]
    """How the cards are played off after the lottery."""
    dealer: int
    """The seat that deals."""
    banker: int
    """The seat that puts chips on the prizes and calls them."""
    ante: int
    """The chips that each seat pays at the start."""
    pot: int
    """The chips carried in from an earlier game."""
    max_stake: int
    """The highest stake."""
    rounds: int | None
    """The most deals; None for as many as the deck allows."""
    tickets: Literal["fresh", "all"]
    """Which cards can win a prize: only those of the latest deal, or every card dealt."""
    renewal: int
    """The chips that a seat pays for each card in its hand, to fund new prizes after one is won."""
    renewal_by: Literal["all", "winners"]
    """Who pays the renewal: every seat, or only those that won a prize in the round."""
    pairs: bool
    """Whether pairs may be led (beating)."""
    undercut: Literal["always", "when_unable", "never"]
    """When a lower card may answer a lead (beating)."""
    stall_limit: int
    """How many answers in a row without a `beat` end the game as `blocked` (beating)."""
    strongest_suit: Literal["longest", "dearest"]
    """Which suit the first lead must come from (tricks)."""
    void: Literal["pass", "discard"]
    """What a seat without the suit led does (tricks)."""
    play_until: Literal["last_holder", "first_out"]
    """When the play ends (tricks)."""
    fine: Literal["flat", "suit"] | None
    """What a card left in hand costs; None for one chip in the beating variant, and its suit's
    value in tricks."""


class _AnyKeywords(RacingDemonKeywords, CardLotteryKeywords):
    """For functions that take the class of any game."""
