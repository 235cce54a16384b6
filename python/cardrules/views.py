# Generated from the Rust types by tools/generate.py.
"""What one seat sees of a game: the frozen types that `game.view(seat)` is made of."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from cardrules._enums import Area, End, MoveKind, Phase
from cardrules._frozen import FrozenRecord as _FrozenRecord
from cardrules._frozen import OptionsBase as _OptionsBase
from cardrules._frozen import ViewBase as _ViewBase
from cardrules._frozen import registered as _registered
from cardrules._native import Card, Move

__all__ = [
    "CardLotteryOptions",
    "CardLotterySeat",
    "CardLotteryView",
    "LegalMove",
    "OwnedCard",
    "Place",
    "Prize",
    "RacingDemonOptions",
    "RacingDemonSeat",
    "RacingDemonView",
    "Target",
    "View",
]


@_registered("RacingDemonOptions")
@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class RacingDemonOptions(_OptionsBase):
    """The house rules of Racing Demon."""

    demon_size: int = 13
    """The number of cards dealt to each demon."""
    columns: int = 4
    """The number of columns that each seat has."""
    turn_size: int = 3
    """The number of cards turned at a time."""
    penalty: int = 1
    """The points lost for each card left in the demon."""
    out_bonus: int = 0
    """The extra points for the seat that goes out, by emptying its demon."""
    king_bonus: int = 0
    """The extra points for each of a seat's kings in the centre."""
    column_moves: Literal["runs", "whole", "none"] = "runs"
    """What may move between columns."""
    refill: Literal["demon", "any"] = "demon"
    """Whether an empty column is filled from the demon at once, or by the player."""
    call_out: Literal["auto", "manual"] = "auto"
    """Whether an empty demon ends the game at once, or only when its seat plays `out`."""
    on_stall: Literal["shift", "end"] = "shift"
    """What happens when no seat can make progress: the stocks are shifted, or the game ends."""
    handicaps: tuple[int, ...] | None = None
    """For each seat, a number added to `demon_size`. It may be negative."""
    teams: tuple[int, ...] | None = None
    """For each seat, its team's number. The teams with the highest sum of scores win."""
    hidden_start: bool = False
    """Whether the demons' top cards stay face down until the race starts."""


@_registered("OwnedCard")
@dataclass(frozen=True, slots=True)
class OwnedCard(_FrozenRecord):
    """A card, with the seat whose deck it comes from. No two on a table are equal."""

    card: Card
    """The rank and suit."""
    owner: int
    """The seat whose deck it is from. In Racing Demon, the card scores for that seat. In the
    lottery, it is the banker or the dealer."""


@_registered("Place")
@dataclass(frozen=True, slots=True)
class Place(_FrozenRecord):
    """Where cards or chips lie."""

    area: Area
    """The kind of place."""
    seat: int | None = None
    """The seat that it belongs to, if any."""
    index: int | None = None
    """The number of a column, a centre pile or a prize slot."""


@_registered("Target")
@dataclass(frozen=True, slots=True, kw_only=True)
class Target(_FrozenRecord):
    """A place that accepts a move's cards or chips."""

    place: Place
    """The place."""
    move: Move
    """The move to play when the player drops the cards on this place."""


@_registered("LegalMove")
@dataclass(frozen=True, slots=True, kw_only=True)
class LegalMove(_FrozenRecord):
    """A legal move, with the cards and places that a frontend needs for drag and drop."""

    move: Move
    """The move."""
    kind: MoveKind
    """Its verb."""
    number: int | None
    """The column number or the number of chips in the move, if it has one."""
    cards: tuple[OwnedCard, ...]
    """The cards that it moves: those that it names, then any that lie on top of them."""
    source: Place | None
    """Where those cards lie, or the pile that the move acts on; None for a move that involves no
    place, such as `ready`."""
    targets: tuple[Target, ...]
    """Every place where they can be dropped."""


@_registered("RacingDemonSeat")
@dataclass(frozen=True, slots=True, kw_only=True)
class RacingDemonSeat(_FrozenRecord):
    """What shows of one seat's cards in Racing Demon."""

    is_ready: bool
    """Whether the seat has played `ready`."""
    demon_top: OwnedCard | None
    """The demon's top card, if it shows."""
    demon_size: int
    """The number of cards in the demon, its top card included."""
    columns: tuple[tuple[OwnedCard, ...], ...]
    """Each column, top card last."""
    stock_size: int
    """The number of cards in the stock."""
    waste: tuple[OwnedCard, ...]
    """The cards that show on the waste, top card last."""
    waste_size: int
    """The number of cards in the waste, those that show included."""


@_registered("racing-demon")
@dataclass(frozen=True, slots=True, kw_only=True)
class RacingDemonView(_ViewBase):
    """All that one seat, or a spectator, sees of a game of Racing Demon."""

    game: Literal["racing-demon"]
    """The game."""
    seat: int | None
    """Whose view this is; None for a spectator's."""
    players: int
    """The number of seats."""
    options: RacingDemonOptions
    """The house rules."""
    move_count: int
    """The number of moves made so far: the value to pass as `seen` or `since`."""
    phase: Phase
    """What the game is waiting for."""
    to_move: tuple[int, ...]
    """The seats that have a legal move."""
    legal_moves: tuple[LegalMove, ...]
    """This seat's legal moves."""
    scores: tuple[int, ...]
    """Every seat's score as it stands."""
    is_over: bool
    """Whether the game has ended."""
    end: End | None
    """How the game ended, if it has."""
    winners: tuple[int, ...]
    """The seats with the highest score, once the game is over."""
    seats: tuple[RacingDemonSeat, ...]
    """Each seat's cards."""
    centre: tuple[tuple[OwnedCard, ...], ...]
    """Each centre pile, from its ace up."""


@_registered("CardLotteryOptions")
@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class CardLotteryOptions(_OptionsBase):
    """The house rules of the Card Lottery. An option of the other variant has no effect."""

    variant: Literal["beating", "tricks"] = "beating"
    """How the cards are played off after the lottery."""
    dealer: int = 0
    """The seat that deals."""
    banker: int = 1
    """The seat that puts chips on the prizes and calls them."""
    ante: int = 10
    """The chips that each seat pays at the start."""
    pot: int = 0
    """The chips carried in from an earlier game."""
    max_stake: int = 1000
    """The highest stake."""
    rounds: int | None = None
    """The most deals; None for as many as the deck allows."""
    tickets: Literal["fresh", "all"] = "fresh"
    """Which cards can win a prize: only those of the latest deal, or every card dealt."""
    renewal: int = 1
    """The chips that a seat pays for each card in its hand, to fund new prizes after one is won."""
    renewal_by: Literal["all", "winners"] = "all"
    """Who pays the renewal: every seat, or only those that won a prize in the round."""
    pairs: bool = True
    """Whether pairs may be led (beating)."""
    undercut: Literal["always", "when_unable", "never"] = "always"
    """When a lower card may answer a lead (beating)."""
    stall_limit: int = 50
    """How many answers in a row without a `beat` end the game as `blocked` (beating)."""
    strongest_suit: Literal["longest", "dearest"] = "longest"
    """Which suit the first lead must come from (tricks)."""
    void: Literal["pass", "discard"] = "pass"
    """What a seat without the suit led does (tricks)."""
    play_until: Literal["last_holder", "first_out"] = "last_holder"
    """When the play ends (tricks)."""
    fine: Literal["flat", "suit"] | None = None
    """What a card left in hand costs; None for one chip in the beating variant, and its suit's
    value in tricks."""


@_registered("CardLotterySeat")
@dataclass(frozen=True, slots=True, kw_only=True)
class CardLotterySeat(_FrozenRecord):
    """What everyone knows of one seat in the lottery."""

    hand_size: int
    """The number of cards in its hand."""
    set_aside_size: int
    """The number of cards that it has set aside."""
    shown: tuple[Card, ...]
    """The cards in its hand that all have seen: those picked up and, at the end, every one."""
    played: tuple[Card, ...]
    """Its lead or answer on the table."""
    won: tuple[Card, ...]
    """The cards of the prizes that it has won."""


@_registered("Prize")
@dataclass(frozen=True, slots=True, kw_only=True)
class Prize(_FrozenRecord):
    """A prize in its slot."""

    card: Card | None
    """Its card; None while it is face down, unless the viewer may look."""
    is_face_up: bool
    """Whether everyone sees the card."""
    chips: int
    """The chips on it."""


@_registered("card-lottery")
@dataclass(frozen=True, slots=True, kw_only=True)
class CardLotteryView(_ViewBase):
    """All that one seat, or a spectator, sees of a game of the Card Lottery."""

    game: Literal["card-lottery"]
    """The game."""
    seat: int | None
    """Whose view this is; None for a spectator's."""
    players: int
    """The number of seats."""
    options: CardLotteryOptions
    """The house rules."""
    move_count: int
    """The number of moves made so far: the value to pass as `seen` or `since`."""
    phase: Phase
    """What the game is waiting for."""
    to_move: tuple[int, ...]
    """The seats that have a legal move."""
    legal_moves: tuple[LegalMove, ...]
    """This seat's legal moves."""
    scores: tuple[int, ...]
    """Every seat's score as it stands."""
    is_over: bool
    """Whether the game has ended."""
    end: End | None
    """How the game ended, if it has."""
    winners: tuple[int, ...]
    """The seats with the highest score, once the game is over."""
    seats: tuple[CardLotterySeat, ...]
    """What everyone knows of each seat."""
    hand: tuple[Card, ...]
    """The viewer's hand."""
    set_aside: tuple[Card, ...]
    """The cards that the viewer has set aside."""
    pot: int
    """The chips in the pot."""
    prizes: tuple[Prize | None, ...]
    """The four slots; None for one whose prize has been won and not replaced."""
    may_look: bool
    """Whether there is a face-down prize that the viewer may look at."""
    next_slot: int | None
    """The slot to be staked or called next, in those phases."""
    deals: int
    """The number of deals made."""
    bankers_deck_size: int
    """The number of cards left in the banker's deck."""
    dealers_deck_size: int
    """The number of cards left in the dealer's deck."""
    leader: int | None
    """The seat whose lead lies on the table, if one does."""
    discards: tuple[Card, ...]
    """The dealer's cards that have left the game."""
    unbeaten: int
    """How many answers in a row were not `beat`. At `stall_limit` the game ends as `blocked`."""


View: TypeAlias = RacingDemonView | CardLotteryView
"""A view of any game."""
