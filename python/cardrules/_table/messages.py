"""The protocol. Requests are checked against these types, and the JSON Schema is made from them."""

from typing import Annotated, Any, Literal, NamedTuple, NotRequired, TypeAlias, TypedDict

from cardrules._enums import RefusalCode
from cardrules._reading import Natural, Positive


class Defined(NamedTuple):
    """Annotates a value whose shape the core's part of the schema gives under this name."""

    name: str


Id: TypeAlias = Annotated[
    Positive, "The request's number. Each seat counts its own upwards, through the whole match."
]
GameNumber: TypeAlias = Annotated[Positive, "The game of the match, from 1."]
Seen: TypeAlias = Annotated[Natural | None, "The game's `move_count` as the sender saw it."]
PlainView: TypeAlias = Annotated[dict[str, Any], Defined("View")]
PlainEvent: TypeAlias = Annotated[dict[str, Any], Defined("Event")]
Player: TypeAlias = Literal["person", "away", "bot"]
TableCode: TypeAlias = Literal[
    "malformed", "too_large", "spectator", "ahead", "other_game", "too_old", "id_reused", "too_fast"
]


class MoveRequest(TypedDict):
    """A seat makes a move."""

    type: Literal["move"]
    id: Id
    game_number: GameNumber
    move: Annotated[str, Defined("Move"), "The move."]
    seen: NotRequired[Seen]


class StuckRequest(TypedDict):
    """A seat says that it finds no way on in the race."""

    type: Literal["stuck"]
    id: Id
    game_number: GameNumber
    seen: NotRequired[Seen]


class JoinRequest(TypedDict):
    """A person takes the seat back from its bot."""

    type: Literal["join"]
    id: Id


class SyncRequest(TypedDict):
    """A client asks for what it has missed or, without both numbers, for a snapshot."""

    type: Literal["sync"]
    game_number: NotRequired[Annotated[Positive | None, "The game that the client is showing."]]
    seen: NotRequired[Seen]


TableRequest: TypeAlias = MoveRequest | StuckRequest | JoinRequest | SyncRequest


class AckMessage(TypedDict):
    """A request was carried out."""

    type: Literal["ack"]
    id: Annotated[Positive, "The request's number."]


class RefusedMessage(TypedDict):
    """A request was refused."""

    type: Literal["refused"]
    id: Annotated[Positive | None, "The request's number, if it had one that could be read."]
    code: Annotated[TableCode | RefusalCode, "What is wrong: the table's code, or the rules'."]
    message: Annotated[str, "The reason, as a sentence."]
    refusal: Annotated[
        Annotated[dict[str, Any], Defined("Refusal")] | None,
        "The facts, where the rules refused a move.",
    ]


class SnapshotMessage(TypedDict):
    """All that the receiver sees now. It replaces whatever the client had."""

    type: Literal["snapshot"]
    game_number: GameNumber
    view: Annotated[PlainView, "The receiver's view."]
    next_id: Annotated[int, "A number above that of every request that the seat has made."]


class EventsMessage(TypedDict):
    """What the receiver saw of some moves."""

    type: Literal["events"]
    game_number: GameNumber
    since: Annotated[Natural, "The `move_count` before them. One above the client's is a gap."]
    move_count: Annotated[Natural, "The `move_count` after them."]
    events: Annotated[list[PlainEvent], "The events."]
    view: Annotated[PlainView | None, "The view after them, at a table made `with_views`."]


class SeatStatus(TypedDict):
    """Who plays a seat."""

    played_by: Annotated[
        Player, "`away` is a person who ran out of time, for whom a bot plays until they are back."
    ]
    is_stuck: Annotated[bool, "Whether the seat has said that it is stuck."]


class StatusMessage(TypedDict):
    """All about the table that is not part of a game. It replaces any of a lower revision."""

    type: Literal["status"]
    revision: Annotated[Natural, "It rises with every change."]
    game_number: GameNumber
    games: Annotated[Positive | None, "The most games that will be played."]
    target_score: Annotated[Positive | None, "The total that ends the match."]
    seats: Annotated[list[SeatStatus], "Each seat."]
    shifts_left: Annotated[Natural, "The shifts that the table will call before it stops the game."]
    totals: Annotated[list[int], "Each seat's total over the finished games."]
    next_game_in: Annotated[float | None, "Between games, the seconds until the next deal."]
    winners: Annotated[list[Natural], "The seats with the highest total, once all is over."]


TableMessage: TypeAlias = (
    AckMessage | RefusedMessage | SnapshotMessage | EventsMessage | StatusMessage
)
