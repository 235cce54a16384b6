# Generated from the Rust types by tools/generate.py.
"""The dicts that a `Table` and a `Client` exchange. A test of `type` narrows them."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

__all__ = [
    "AckMessage",
    "AwaitingDict",
    "BeatenDict",
    "CardLotteryOptionsDict",
    "CardLotterySeatDict",
    "CardLotteryViewDict",
    "ChipsPaidDict",
    "DealtDict",
    "EndedDict",
    "EventDict",
    "EventsMessage",
    "GatheredDict",
    "HandShownDict",
    "JoinRequest",
    "LegalMoveDict",
    "LegalMovesChangedDict",
    "MoveRequest",
    "NotationFaultDict",
    "OwnedCardDict",
    "PickedUpDict",
    "PlaceDict",
    "PlayedDict",
    "PrizeCalledDict",
    "PrizeDict",
    "PrizeLaidDict",
    "PrizeWonDict",
    "RacingDemonOptionsDict",
    "RacingDemonSeatDict",
    "RacingDemonViewDict",
    "RefilledDict",
    "RefusalDict",
    "RefusedMessage",
    "RefusedUpdate",
    "ScoredDict",
    "SeatStatus",
    "SetAsideDict",
    "ShiftedDict",
    "SnapshotMessage",
    "StatusMessage",
    "StuckRequest",
    "SyncRequest",
    "TableMessage",
    "TableRequest",
    "TargetDict",
    "TransferDict",
    "TrickWonDict",
    "TurnedUpDict",
    "ViewDict",
]


class MoveRequest(TypedDict):
    """A seat makes a move."""

    type: Literal["move"]
    id: int
    """The request's id. Each client counts its ids upwards, for as long as the table lasts."""
    game_number: int
    """The number of the game that it is meant for, from 1."""
    move: str
    """The move."""
    seen: NotRequired[int | None]
    """The game's `move_count` as the sender saw it."""
    client: NotRequired[str | None]
    """A name that the sender chooses, so that several clients on one seat can count their ids
    separately."""
    after: NotRequired[int | None]
    """The id of an earlier request from this sender that the table must receive first."""
    keep: NotRequired[bool]
    """Whether the table should keep a request that comes before its `after`, and carry it out once
    that has come."""
    seat_id: NotRequired[str | None]
    """The `seat_id` of the sender's last snapshot. Any other seat or table refuses the request."""


class StuckRequest(TypedDict):
    """A seat says that it can find no useful move in the race."""

    type: Literal["stuck"]
    id: int
    """The request's id. Each client counts its ids upwards, for as long as the table lasts."""
    game_number: int
    """The number of the game that it is meant for, from 1."""
    seen: NotRequired[int | None]
    """The game's `move_count` as the sender saw it."""
    client: NotRequired[str | None]
    """A name that the sender chooses, so that several clients on one seat can count their ids
    separately."""
    after: NotRequired[int | None]
    """The id of an earlier request from this sender that the table must receive first."""
    keep: NotRequired[bool]
    """Whether the table should keep a request that comes before its `after`, and carry it out once
    that has come."""
    seat_id: NotRequired[str | None]
    """The `seat_id` of the sender's last snapshot. Any other seat or table refuses the request."""
    withdraw: NotRequired[bool]
    """Whether the seat takes back its claim to be stuck."""


class JoinRequest(TypedDict):
    """A person takes the seat back from its bot."""

    type: Literal["join"]
    id: int
    """The request's id. Each client counts its ids upwards, for as long as the table lasts."""
    client: NotRequired[str | None]
    """A name that the sender chooses, so that several clients on one seat can count their ids
    separately."""
    after: NotRequired[int | None]
    """The id of an earlier request from this sender that the table must receive first."""
    keep: NotRequired[bool]
    """Whether the table should keep a request that comes before its `after`, and carry it out once
    that has come."""
    seat_id: NotRequired[str | None]
    """The `seat_id` of the sender's last snapshot. Any other seat or table refuses the request."""


class SyncRequest(TypedDict):
    """A client asks for the events that it has missed. Unless it gives both `game_number` and
    `seen`, it gets a snapshot."""

    type: Literal["sync"]
    game_number: NotRequired[int | None]
    """The game that the client is showing."""
    seen: NotRequired[int | None]
    """The game's `move_count` as the sender saw it."""
    echo: NotRequired[str | None]
    """A string for both answers to repeat, so that the client can tell them from older messages."""
    with_view: NotRequired[bool]
    """Whether the missed events should come with the resulting view."""
    seat_id: NotRequired[str | None]
    """The `seat_id` of the sender's last snapshot. Any other seat or table answers with a
    snapshot."""


TableRequest: TypeAlias = MoveRequest | StuckRequest | JoinRequest | SyncRequest
"""What a client sends to a table."""


class AckMessage(TypedDict):
    """A request was carried out."""

    type: Literal["ack"]
    id: int
    """The request's id."""
    client: NotRequired[str | None]
    """The request's `client`, if it had one. The answer is for that client alone."""


_RefusalCode: TypeAlias = Literal[
    "game_over",
    "wrong_game",
    "host_only",
    "nothing_to_undo",
    "card_not_available",
    "race_not_started",
    "already_ready",
    "card_covered",
    "no_pile_accepts",
    "no_such_pile",
    "pile_mismatch",
    "ace_starts_pile",
    "no_such_column",
    "column_mismatch",
    "same_column",
    "column_moves_off",
    "whole_columns_only",
    "whole_column_to_space",
    "nothing_to_turn",
    "out_is_automatic",
    "demon_not_empty",
    "lost_race",
    "stale",
    "not_your_turn",
    "wrong_phase",
    "wrong_variant",
    "stake_out_of_range",
    "stake_repeated",
    "pot_too_small",
    "pairs_off",
    "not_a_pair",
    "neighbour_has_one_card",
    "wrong_card_count",
    "wrong_suit",
    "not_higher",
    "not_lower",
    "undercut_off",
    "must_beat",
    "forced_lead",
    "must_follow",
    "must_pass",
    "must_discard",
]


class RefusalDict(TypedDict):
    """A move that was refused, and why."""

    code: _RefusalCode
    """What is wrong."""
    winner: int | None
    """For `lost_race`, the seat whose card got there first."""
    waiting_for: int | None
    """For `not_your_turn`, the seat to move."""
    against: str | None
    """The card that the move had to fit on or answer, or the card that had to be led."""
    limit: int | None
    """The limit that the move broke: the highest stake, or the number of cards, columns or
    piles."""
    seat: int | None
    """The seat that tried the move; None for the host."""
    move: str | None
    """The move; None for an undo."""
    message: NotRequired[str]
    """The reason, as a sentence."""


_NotationCode: TypeAlias = Literal[
    "unknown_verb",
    "unknown_word",
    "wrong_parts",
    "bad_card",
    "bad_rank",
    "bad_suit",
    "bad_number",
    "ambiguous_card",
    "ambiguous_move",
    "too_long",
    "unreadable",
]
_MoveKind: TypeAlias = Literal[
    "ready",
    "centre",
    "column",
    "turn",
    "out",
    "stake",
    "deal",
    "reveal",
    "lead",
    "beat",
    "undercut",
    "take",
    "follow",
    "pass",
    "discard",
    "stop",
    "shift",
]


class NotationFaultDict(TypedDict):
    """A text that is not a card or a move, and why."""

    code: _NotationCode
    """What is wrong."""
    text: str
    """The start of the text, with control characters escaped."""
    verb: _MoveKind | None
    """The verb, if one was understood."""
    word: str | None
    """For `unknown_word`, that word."""
    suggestion: str | None
    """For `unknown_verb`, a known verb with a similar spelling."""
    verbs: NotRequired[list[_MoveKind]]
    """For `unknown_verb`, the verbs of the game, if the text was read for one."""
    cards: list[str]
    """For `ambiguous_card`, the cards that it could be."""
    moves: list[str]
    """The moves that an ambiguous text could mean."""


class RefusedMessage(TypedDict):
    """A request was refused."""

    type: Literal["refused"]
    id: int | None
    """The request's id, if it had one that could be read."""
    code: (
        Literal[
            "malformed",
            "too_large",
            "spectator",
            "ahead",
            "other_game",
            "too_old",
            "id_reused",
            "too_fast",
            "too_early",
            "suspended",
            "other_seat",
        ]
        | _RefusalCode
    )
    """What is wrong: one of the table's own codes, or a refusal code of the rules."""
    message: str
    """The reason, as a sentence."""
    refusal: RefusalDict | None
    """The details, if the rules refused a move."""
    client: NotRequired[str | None]
    """The request's `client`, if it had one. The answer is for that client alone."""
    notation: NotRequired[NotationFaultDict | None]
    """The details, if the request is `malformed` because its move cannot be read."""


class RacingDemonOptionsDict(TypedDict):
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
    handicaps: list[int] | None
    """For each seat, a number added to `demon_size`. It may be negative."""
    teams: list[int] | None
    """For each seat, its team's number. The teams with the highest sum of scores win."""
    hidden_start: bool
    """Whether the demons' top cards stay face down until the race starts."""


_Phase: TypeAlias = Literal[
    "ready", "race", "stake", "deal", "reveal", "lead", "answer", "follow", "over"
]


class OwnedCardDict(TypedDict):
    """A card, with the seat whose deck it comes from. No two on a table are equal."""

    card: str
    """The rank and suit."""
    owner: int
    """The seat whose deck it is from. In Racing Demon, the card scores for that seat. In the
    lottery, it is the banker or the dealer."""


_Area: TypeAlias = Literal[
    "demon",
    "column",
    "stock",
    "waste",
    "centre",
    "bankers_deck",
    "dealers_deck",
    "prize",
    "hand",
    "set_aside",
    "table",
    "discards",
    "pot",
    "purse",
]


class PlaceDict(TypedDict):
    """Where cards or chips lie."""

    area: _Area
    """The kind of place."""
    seat: int | None
    """The seat that it belongs to, if any."""
    index: int | None
    """The number of a column, a centre pile or a prize slot."""


class TargetDict(TypedDict):
    """A place that accepts a move's cards or chips."""

    place: PlaceDict
    """The place."""
    move: str
    """The move to play when the player drops the cards on this place."""


class LegalMoveDict(TypedDict):
    """A legal move, with the cards and places that a frontend needs for drag and drop."""

    move: str
    """The move."""
    kind: _MoveKind
    """Its verb."""
    number: int | None
    """The column number or the number of chips in the move, if it has one."""
    cards: list[OwnedCardDict]
    """The cards that it moves: those that it names, then any that lie on top of them."""
    source: PlaceDict | None
    """Where those cards lie, or the pile that the move acts on; None for a move that involves no
    place, such as `ready`."""
    targets: list[TargetDict]
    """Every place where they can be dropped."""


_End: TypeAlias = Literal["out", "blocked", "all_played", "last_holder", "first_out", "stopped"]


class RacingDemonSeatDict(TypedDict):
    """What shows of one seat's cards in Racing Demon."""

    is_ready: bool
    """Whether the seat has played `ready`."""
    demon_top: OwnedCardDict | None
    """The demon's top card, if it shows."""
    demon_size: int
    """The number of cards in the demon, its top card included."""
    columns: list[list[OwnedCardDict]]
    """Each column, top card last."""
    stock_size: int
    """The number of cards in the stock."""
    waste: list[OwnedCardDict]
    """The cards that show on the waste, top card last."""
    waste_size: int
    """The number of cards in the waste, those that show included."""


class RacingDemonViewDict(TypedDict):
    """All that one seat, or a spectator, sees of a game of Racing Demon."""

    game: Literal["racing-demon"]
    """The game."""
    seat: int | None
    """Whose view this is; None for a spectator's."""
    players: int
    """The number of seats."""
    options: RacingDemonOptionsDict
    """The house rules."""
    move_count: int
    """The number of moves made so far: the value to pass as `seen` or `since`."""
    phase: _Phase
    """What the game is waiting for."""
    to_move: list[int]
    """The seats that have a legal move."""
    legal_moves: list[LegalMoveDict]
    """This seat's legal moves."""
    scores: list[int]
    """Every seat's score as it stands."""
    is_over: bool
    """Whether the game has ended."""
    end: _End | None
    """How the game ended, if it has."""
    winners: list[int]
    """The seats with the highest score, once the game is over."""
    seats: list[RacingDemonSeatDict]
    """Each seat's cards."""
    centre: list[list[OwnedCardDict]]
    """Each centre pile, from its ace up."""


class CardLotteryOptionsDict(TypedDict):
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


class CardLotterySeatDict(TypedDict):
    """What everyone knows of one seat in the lottery."""

    hand_size: int
    """The number of cards in its hand."""
    set_aside_size: int
    """The number of cards that it has set aside."""
    shown: list[str]
    """The cards in its hand that all have seen: those picked up and, at the end, every one."""
    played: list[str]
    """Its lead or answer on the table."""
    won: list[str]
    """The cards of the prizes that it has won."""


class PrizeDict(TypedDict):
    """A prize in its slot."""

    card: str | None
    """Its card; None while it is face down, unless the viewer may look."""
    is_face_up: bool
    """Whether everyone sees the card."""
    chips: int
    """The chips on it."""


class CardLotteryViewDict(TypedDict):
    """All that one seat, or a spectator, sees of a game of the Card Lottery."""

    game: Literal["card-lottery"]
    """The game."""
    seat: int | None
    """Whose view this is; None for a spectator's."""
    players: int
    """The number of seats."""
    options: CardLotteryOptionsDict
    """The house rules."""
    move_count: int
    """The number of moves made so far: the value to pass as `seen` or `since`."""
    phase: _Phase
    """What the game is waiting for."""
    to_move: list[int]
    """The seats that have a legal move."""
    legal_moves: list[LegalMoveDict]
    """This seat's legal moves."""
    scores: list[int]
    """Every seat's score as it stands."""
    is_over: bool
    """Whether the game has ended."""
    end: _End | None
    """How the game ended, if it has."""
    winners: list[int]
    """The seats with the highest score, once the game is over."""
    seats: list[CardLotterySeatDict]
    """What everyone knows of each seat."""
    hand: list[str]
    """The viewer's hand."""
    set_aside: list[str]
    """The cards that the viewer has set aside."""
    pot: int
    """The chips in the pot."""
    prizes: list[PrizeDict | None]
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
    discards: list[str]
    """The dealer's cards that have left the game."""
    unbeaten: int
    """How many answers in a row were not `beat`. At `stall_limit` the game ends as `blocked`."""


ViewDict: TypeAlias = RacingDemonViewDict | CardLotteryViewDict
"""A view of any game."""


class SnapshotMessage(TypedDict):
    """All that the receiver sees now. It replaces whatever the client had."""

    type: Literal["snapshot"]
    game_number: int
    """The number of the game, from 1. A rematch continues the count."""
    view: ViewDict
    """The receiver's view."""
    next_id: int
    """An id higher than that of every request that the seat has made."""
    seat_id: str
    """Names this table and the receiver's seat. A request that repeats it can act for no other."""
    echo: NotRequired[str | None]
    """The `echo` of the `sync` request that this answers, if it had one."""


class TransferDict(TypedDict):
    """Cards that moved from one place to another. If `source` and `target` are the same, the cards
    turned face up where they lie."""

    source: PlaceDict
    """Where they were."""
    target: PlaceDict
    """Where they are now."""
    count: int
    """How many."""
    cards: list[OwnedCardDict]
    """The cards, in the order that they land; empty when the viewer does not see them."""


class PlayedDict(TypedDict):
    """A move was made. This comes first among the events of every move."""

    type: Literal["played"]
    seat: int | None
    """The seat that made it; None for the host."""
    move: str
    """The move."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class AwaitingDict(TypedDict):
    """The phase, or the set of seats that can move, has changed."""

    type: Literal["awaiting"]
    phase: _Phase
    """What the game is waiting for now."""
    to_move: list[int]
    """The seats that have a legal move."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class LegalMovesChangedDict(TypedDict):
    """The viewer's legal moves, or their sources or targets, have changed."""

    type: Literal["legal_moves_changed"]
    legal_moves: list[LegalMoveDict]
    """All of them, as the view now lists them."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class EndedDict(TypedDict):
    """The game is over, and nobody has a move. This is the last event."""

    type: Literal["ended"]
    end: _End
    """How it ended."""
    scores: list[int]
    """The final scores."""
    winners: list[int]
    """The seats with the highest score."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class RefilledDict(TypedDict):
    """An emptied column was filled from the demon."""

    type: Literal["refilled"]
    seat: int
    """The seat."""
    column: int
    """The column."""
    card: OwnedCardDict
    """The card."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class TurnedUpDict(TypedDict):
    """A card came into view: a demon's new top card, or a waste card that now shows under the
    others."""

    type: Literal["turned_up"]
    seat: int
    """The seat."""
    card: OwnedCardDict
    """The card."""
    place: PlaceDict
    """The demon or the waste."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class ScoredDict(TypedDict):
    """A seat's score changed."""

    type: Literal["scored"]
    seat: int
    """The seat."""
    points: int
    """The change."""
    score: int
    """Its score now."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class ShiftedDict(TypedDict):
    """The stocks were shifted to break a stall: every waste went back on its stock, and each
    stock's top card went to the bottom."""

    type: Literal["shifted"]
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


_Payment: TypeAlias = Literal["stake", "prize", "renewal", "unwon", "fine"]


class ChipsPaidDict(TypedDict):
    """Chips moved."""

    type: Literal["chips_paid"]
    reason: _Payment
    """Why they moved."""
    chips: int
    """How many; never 0."""
    source: PlaceDict
    """Where they came from: the pot, a prize or a seat's purse."""
    target: PlaceDict
    """Where they went: the pot, a prize or a seat's purse."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class DealtDict(TypedDict):
    """A seat was dealt cards."""

    type: Literal["dealt"]
    seat: int
    """The seat."""
    count: int
    """How many."""
    cards: list[str]
    """The cards; empty for any other viewer."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class PrizeCalledDict(TypedDict):
    """The banker called a prize, turning it face up if it was not."""

    type: Literal["prize_called"]
    slot: int
    """Its slot."""
    card: str
    """Its card."""
    chips: int
    """The chips on it."""
    set_aside_by: int | None
    """The viewer's seat, if the viewer set this card aside in an earlier round and so cannot win
    with it; otherwise None."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class PrizeWonDict(TypedDict):
    """A seat held the card called. Both cards leave the game, and the chips are paid next."""

    type: Literal["prize_won"]
    seat: int
    """The seat."""
    slot: int
    """The slot."""
    card: str
    """The card."""
    chips: int
    """The chips won."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class PrizeLaidDict(TypedDict):
    """A slot whose prize was won got a new card, face down."""

    type: Literal["prize_laid"]
    slot: int
    """The slot."""
    card: str | None
    """The card; None unless the viewer may look."""
    lookers: list[int]
    """The seats that may look at the card."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class SetAsideDict(TypedDict):
    """A seat set its hand aside."""

    type: Literal["set_aside"]
    seat: int
    """The seat."""
    count: int
    """How many cards."""
    cards: list[str]
    """The cards; empty for any other viewer."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class GatheredDict(TypedDict):
    """The lottery is over, and a seat took the cards that it had set aside back in hand."""

    type: Literal["gathered"]
    seat: int
    """The seat."""
    count: int
    """How many cards."""
    cards: list[str]
    """The cards; empty for any other viewer."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class BeatenDict(TypedDict):
    """A lead was beaten, and the cards on the table left the game."""

    type: Literal["beaten"]
    seat: int
    """The seat that beat it."""
    cards: list[str]
    """The cards."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class PickedUpDict(TypedDict):
    """A seat picked up the cards on the table, after a `take` or an `undercut`."""

    type: Literal["picked_up"]
    seat: int
    """The seat."""
    cards: list[str]
    """The cards."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class TrickWonDict(TypedDict):
    """A trick was taken, and its cards left the game."""

    type: Literal["trick_won"]
    seat: int
    """The seat that took it."""
    cards: list[str]
    """The cards."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


class HandShownDict(TypedDict):
    """The game is ending, and a hand was shown to all."""

    type: Literal["hand_shown"]
    seat: int
    """The seat."""
    cards: list[str]
    """The cards."""
    move_number: int
    """The number of the move that caused it, from 1. This is the game's `move_count` just after
    that move."""
    transfers: list[TransferDict]
    """The cards that moved or turned up."""


EventDict: TypeAlias = (
    PlayedDict
    | AwaitingDict
    | LegalMovesChangedDict
    | EndedDict
    | RefilledDict
    | TurnedUpDict
    | ScoredDict
    | ShiftedDict
    | ChipsPaidDict
    | DealtDict
    | PrizeCalledDict
    | PrizeWonDict
    | PrizeLaidDict
    | SetAsideDict
    | GatheredDict
    | BeatenDict
    | PickedUpDict
    | TrickWonDict
    | HandShownDict
)
"""An event of any game."""


class EventsMessage(TypedDict):
    """The events that the receiver saw in one or more moves."""

    type: Literal["events"]
    game_number: int
    """The number of the game, from 1. A rematch continues the count."""
    since: int
    """The `move_count` before these moves. If it is higher than the client's, the client has missed
    a message and should send `sync`."""
    move_count: int
    """The `move_count` after these moves."""
    events: list[EventDict]
    """The events."""
    view: ViewDict | None
    """The view after these moves, if the table was made with `with_views` or the `sync` request had
    `with_view`."""
    echo: NotRequired[str | None]
    """The `echo` of the `sync` request that this answers, if it had one."""


class SeatStatus(TypedDict):
    """Who plays a seat."""

    played_by: Literal["person", "away", "bot"]
    """`away` is a person who ran out of time, for whom a bot plays until they are back."""
    is_stuck: bool
    """Whether the seat has said that it is stuck."""
    time_left: float | None
    """While a person's clock runs, the seconds until a bot plays for them."""


class StatusMessage(TypedDict):
    """The state of the table apart from the game: seats, clocks and totals. It replaces any status
    with a lower revision."""

    type: Literal["status"]
    revision: int
    """A number that rises with every change of status."""
    game_number: int
    """The number of the game, from 1. A rematch continues the count."""
    games: int | None
    """The most games that will be played."""
    target_score: int | None
    """The total that ends the match."""
    seats: list[SeatStatus]
    """Each seat."""
    shifts_left: int
    """How many more shifts the table will call before it plays for a seat that can make
    progress."""
    totals: list[int]
    """Each seat's total over the finished games."""
    next_game_in: float | None
    """Between games, the seconds until the next deal."""
    is_over: bool
    """Whether the last game has ended."""
    winners: list[int]
    """The seats with the highest total, once the last game has ended; empty if no game counted."""
    first_game_number: int
    """The `game_number` of the match's first game, which is above 1 after a rematch."""
    is_suspended: bool
    """Whether the table is suspended. Then no move is taken, and every clock stands still."""
    move_time: float | None
    """The seconds that a person has for each move; None for no limit."""
    idle_time: float | None
    """The seconds that a race may go without progress before the table shifts; None for no
    limit."""
    idle_time_left: float | None
    """In a race with an `idle_time`, the seconds left until the table steps in."""
    team_totals: list[int] | None
    """Each team's total over the finished games, by team number; None if there are no teams."""
    echo: NotRequired[str | None]
    """The `echo` of the `sync` request that this answers, if it had one."""


TableMessage: TypeAlias = (
    AckMessage | RefusedMessage | SnapshotMessage | EventsMessage | StatusMessage
)
"""What a table sends to a client, as JSON."""


class RefusedUpdate(RefusedMessage):
    """A refusal, as `Client.take_updates` gives it."""

    taken_back: list[str]
    """The refused move, and any later ones that were taken back with it."""
