from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar, Unpack, final, type_check_only

from cardrules._enums import End, MoveKind, Phase, Suit
from cardrules._errors import IllegalMove
from cardrules._runs import Run
from cardrules.events import Event
from cardrules.setups import (
    CardLotteryKeywords,
    CardLotterySetup,
    RacingDemonKeywords,
    RacingDemonSetup,
)
from cardrules.views import CardLotteryOptions, CardLotteryView, RacingDemonOptions, RacingDemonView

__all__ = [
    "MAX_FILE_BYTES",
    "VERSION",
    "WHOLE_WIN",
    "Card",
    "CardLottery",
    "Encoder",
    "Move",
    "RacingDemon",
    "arbitrary_game",
    "bot_move",
    "check_bot",
    "describe",
    "from_either",
    "from_json",
    "from_record",
    "fuzz",
    "game_classes",
    "option_specs",
    "phrase",
    "schema",
    "simulate",
]

VERSION: str
MAX_FILE_BYTES: int
WHOLE_WIN: int

_View = TypeVar("_View")
_Options = TypeVar("_Options")

@final
class Card:
    """One of the 52 cards: `Card("Th")`, or from its parts, `Card(10, "h")`."""

    __match_args__ = ("rank", "suit")
    def __new__(cls, rank: Card | str | int, suit: Suit | str | None = None) -> Self: ...
    @property
    def rank(self) -> int:
        """From 1 (ace) to 13 (king)."""
    @property
    def suit(self) -> Suit: ...
    @property
    def is_red(self) -> bool: ...
    def describe(self, language: str = "en") -> str:
        """The card as a reader of English ("en") or Russian ("ru") writes it."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __lt__(self, other: Card, /) -> bool: ...
    def __le__(self, other: Card, /) -> bool: ...
    def __gt__(self, other: Card, /) -> bool: ...
    def __ge__(self, other: Card, /) -> bool: ...

@final
class Move:
    """A move: `Move("column 8s 2")`, or from its parts, `Move("column", ["8s"], 2)`."""

    __match_args__ = ("kind", "cards", "number")
    def __new__(
        cls,
        kind: Move | MoveKind | str,
        cards: Sequence[Card | str] | None = None,
        number: int | None = None,
    ) -> Self: ...
    @property
    def kind(self) -> MoveKind: ...
    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that the move names, in suit order."""
    @property
    def number(self) -> int | None:
        """The centre pile, the column or the chips that the move names."""
    def describe(self, language: str = "en") -> str:
        """A label for the move, in English ("en") or Russian ("ru")."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@type_check_only
class _Game(Generic[_View, _Options]):
    __hash__: ClassVar[None]  # type: ignore[assignment]
    _NAME: ClassVar[str]
    _IS_RACE: ClassVar[bool]
    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The game in a save, which must be of this game."""
    @classmethod
    def from_record(cls, text: str | bytes) -> Self:
        """The game in a record, which must be of this game."""
    @property
    def players(self) -> int: ...
    @property
    def options(self) -> _Options:
        """Every option, as attributes and as a mapping that `**` can pass to another game."""
    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that have a legal move, ascending."""
    @property
    def phase(self) -> Phase:
        """What the game is waiting for."""
    @property
    def is_over(self) -> bool: ...
    @property
    def end(self) -> End | None: ...
    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score as it stands."""
    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest score; empty until the game is over."""
    @property
    def move_count(self) -> int: ...
    @property
    def history(self) -> tuple[tuple[int | None, Move], ...]:
        """Every move made, as `(seat, move)`. The host's have the seat `None`."""
    @property
    def last_move_revealed(self) -> bool:
        """Whether the last move showed anyone a card that was hidden from them just before."""
    @property
    def metadata(self) -> Mapping[str, Any]:
        """The host's own JSON data, kept in saves and records. Assign a dict to change it."""
    @metadata.setter
    def metadata(self, value: Mapping[str, Any]) -> None: ...
    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        """A seat's legal moves, in a fixed order."""
    def play(self, seat: int, move: Move | str, *, seen: int | None = None) -> None:
        """Makes a move, or raises `IllegalMove`. `seen` is `move_count` as the sender saw it."""
    def is_legal(self, seat: int, move: Move | str, *, seen: int | None = None) -> bool: ...
    def why_illegal(
        self, seat: int, move: Move | str, *, seen: int | None = None
    ) -> IllegalMove | None:
        """The `IllegalMove` that `play` would raise."""
    def play_together(
        self, moves: Mapping[int, Move | str], *, seed: int | None = None
    ) -> dict[int, IllegalMove | None]:
        """Settles simultaneous moves in a fair order, and gives each seat's refusal, if any."""
    def stop(self) -> None:
        """Ends the game as `stopped`, scored as it stands."""
    def undo(self) -> tuple[int | None, Move]:
        """Takes back the last move, and returns it."""
    def view(self, seat: int | None = None) -> _View:
        """All that a seat sees now, or a spectator for `None`."""
    def events(self, seat: int | None = None, since: int = 0) -> tuple[Event, ...]:
        """What a seat, or a spectator for `None`, saw happen after the first `since` moves."""
    def sample(self, seat: int, *, seed: int | None = None) -> Self:
        """A game that looks the same to a seat, with the cards that it has not seen dealt anew."""
    def to_json(self) -> str:
        """The game as a save. It holds every secret."""
    def to_record(self) -> str:
        """The game as a record. It holds every secret."""
    def check_invariants(self) -> None:
        """Raises `InvariantError` unless every card is in one place and all else adds up."""
    def copy(self) -> Self: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, _memo: object, /) -> Self: ...
    def __eq__(self, other: object, /) -> bool: ...
    def _rewound(self, move_count: int) -> Self: ...
    def _repeat(self, seat: int | None, move: Move) -> None: ...
    def _next_options(self) -> dict[str, Any]: ...
    def _plain_view(self, seat: int | None) -> dict[str, Any]: ...
    def _plain_events(self, seat: int | None, since: int) -> list[dict[str, Any]]: ...
    def _plain_news(
        self, viewers: Sequence[int | None], since: int
    ) -> list[list[dict[str, Any]]]: ...
    def _repr_svg_(self) -> str: ...

@final
class RacingDemon(_Game[RacingDemonView, RacingDemonOptions]):
    """A game of Racing Demon (Nerts), dealt from `seed`, from `decks`, or else at random."""

    def __new__(
        cls,
        players: int = 4,
        *,
        seed: int | None = None,
        decks: Sequence[Sequence[Card | str]] | None = None,
        **options: Unpack[RacingDemonKeywords],
    ) -> Self: ...
    @staticmethod
    def nerts(
        players: int = 4,
        *,
        seed: int | None = None,
        decks: Sequence[Sequence[Card | str]] | None = None,
        **options: Unpack[RacingDemonKeywords],
    ) -> RacingDemon:
        """The American game: `penalty=2, refill="any", call_out="manual"`, unless overridden."""
    @staticmethod
    def from_position(
        position: RacingDemonSetup,
        players: int | None = None,
        *,
        seed: int | None = None,
        **options: Unpack[RacingDemonKeywords],
    ) -> RacingDemon:
        """A game from a position set by hand, with the rest filled in from `seed`."""
    def shift(self) -> None:
        """The host's shift, as players make by agreement."""

@final
class CardLottery(_Game[CardLotteryView, CardLotteryOptions]):
    """A game of the Card Lottery, dealt from `seed`, from `decks`, or else at random."""

    def __new__(
        cls,
        players: int = 4,
        *,
        seed: int | None = None,
        decks: Sequence[Sequence[Card | str]] | None = None,
        **options: Unpack[CardLotteryKeywords],
    ) -> Self: ...
    @staticmethod
    def from_position(
        position: CardLotterySetup,
        players: int | None = None,
        *,
        seed: int | None = None,
        **options: Unpack[CardLotteryKeywords],
    ) -> CardLottery:
        """A game from a position set by hand, with the rest filled in from `seed`."""

@final
class Encoder:
    def __new__(cls, game: type[RacingDemon] | type[CardLottery]) -> Self: ...
    def moves(self) -> list[Move | None]: ...
    def observe(
        self, game: RacingDemon | CardLottery, seat: int, may_wait: bool
    ) -> tuple[bytearray, bytearray]: ...

def from_json(text: str | bytes) -> RacingDemon | CardLottery:
    """The game in a save, whichever it is."""

def from_record(text: str | bytes) -> RacingDemon | CardLottery:
    """The game in a record, whichever it is."""

def arbitrary_game(data: bytes | bytearray | memoryview) -> RacingDemon | CardLottery:
    """A valid game for any bytes, for coverage-guided fuzzers."""

def from_either(text: str | bytes) -> RacingDemon | CardLottery: ...
def game_classes() -> dict[str, type[RacingDemon] | type[CardLottery]]: ...
def option_specs(
    game: type[RacingDemon] | type[CardLottery],
) -> tuple[int, int, list[dict[str, Any]]]: ...
def schema() -> dict[str, Any]: ...
def describe(
    subject: Mapping[str, Any], language: str, names: Sequence[str | None] | None
) -> str: ...
def phrase(
    key: str, fields: Mapping[str, Any], language: str, names: Sequence[str | None] | None
) -> str: ...
def simulate(
    game: type[RacingDemon] | type[CardLottery],
    players: int,
    options: dict[str, Any],
    bots: Sequence[tuple[str, int | None] | Callable[[Any, int], Move]] | None,
    run: Run,
) -> dict[str, Any]: ...
def fuzz(
    games: Sequence[type[RacingDemon] | type[CardLottery]], seconds: float | None, run: Run
) -> dict[str, Any]: ...
def check_bot(name: str, playouts: int | None, seed: int | None) -> str: ...
def bot_move(
    game: RacingDemon | CardLottery,
    seat: int,
    name: str,
    playouts: int | None,
    seed: int,
    choices_made: int,
) -> Move: ...
