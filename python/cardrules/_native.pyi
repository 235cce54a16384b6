from collections.abc import Callable, Iterable, Mapping, Sequence
from types import GenericAlias
from typing import (
    Any,
    ClassVar,
    Generic,
    Literal,
    Self,
    TypeAlias,
    TypedDict,
    Unpack,
    final,
    overload,
    type_check_only,
)

from typing_extensions import TypeVar

from cardrules import messages, setups, views
from cardrules._enums import End, MoveKind, Phase, Suit
from cardrules._errors import IllegalMove
from cardrules._games import Game
from cardrules.bots import Bot, _Settings
from cardrules.events import Event

__all__ = [
    "BOT_NAMES",
    "MAX_FILE_BYTES",
    "MAX_GAMES",
    "VERSION",
    "Array",
    "Batch",
    "Card",
    "CardLottery",
    "CheckPlan",
    "Checker",
    "Client",
    "Encoder",
    "Job",
    "Match",
    "Move",
    "RacingDemon",
    "Sampler",
    "Table",
    "TestGames",
    "Totals",
    "analyse",
    "arbitrary_game",
    "bot_move",
    "check_bot",
    "check_opponents",
    "describe",
    "describe_as",
    "describe_seats",
    "describe_to_player",
    "from_any_file",
    "from_either",
    "from_json",
    "from_record",
    "fuzz",
    "game_classes",
    "game_count",
    "moment_names",
    "move_counts_at",
    "near_misses",
    "open_schema",
    "option_specs",
    "phrase",
    "play_on",
    "read_options",
    "register",
    "register_enum",
    "register_record",
    "review",
    "schema",
    "show",
    "shrinker",
    "simulate",
    "to_dict",
    "view_after",
    "view_sample",
    "with_probes",
]  # fmt: skip

VERSION: str
MAX_FILE_BYTES: int
MAX_GAMES: int
BOT_NAMES: list[str]

_Class = TypeVar("_Class", bound=type)
_Hosted = TypeVar("_Hosted", bound=Game, covariant=True, default=Game)
_Message = TypeVar(
    "_Message", bound=messages.TableMessage | str, covariant=True, default=messages.TableMessage
)
_Mail: TypeAlias = list[tuple[int | None, _Message]]
_Requests: TypeAlias = list[messages.TableRequest]
_Entries: TypeAlias = list[tuple[int | None, Move]]
_Names: TypeAlias = Sequence[str | None] | None
_Decks: TypeAlias = Sequence[Sequence[Card | str]] | None
_Run: TypeAlias = tuple[int, int, int, int | None]
_View = TypeVar("_View")
_Options = TypeVar("_Options")
_Setup = TypeVar("_Setup")

@type_check_only
class _PydanticField:
    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any: ...

@final
class Card(_PydanticField):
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
class Move(_PydanticField):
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
class _Game(_PydanticField, Generic[_View, _Options, _Setup]):
    __hash__: ClassVar[None]  # type: ignore[assignment]
    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Loads a save of this game, or raises `LoadError`."""
    @classmethod
    def from_record(cls, text: str | bytes) -> Self:
        """Loads a record of this game, or raises `LoadError`."""
    @staticmethod
    def sort_key(card: Card | str, /) -> int:
        """A key for `sorted`: by rank as this game counts it, and then by suit."""
    @property
    def players(self) -> int: ...
    @property
    def options(self) -> _Options:
        """Every option, as attributes and as a mapping that `**` can pass to another game."""
    @property
    def decks(self) -> tuple[tuple[Card, ...], ...] | None:
        """The secret decks dealt, as `decks=` takes them; None for a position set by hand."""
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
    def parse(self, seat: int, text: str) -> Move:
        """The move that a seat's text means in this position, which `play` may still refuse."""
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
        """Tries simultaneous moves in a random order, and gives each seat's refusal, if any."""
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
        """The game as a save. It includes every hidden card."""
    def to_record(self) -> str:
        """The game as a record. It includes every hidden card."""
    def to_position(self) -> _Setup:
        """The present position, as `from_position` takes it. It includes every hidden card."""
    def check_invariants(self) -> None:
        """Raises `InvariantError` unless every card is in one place and all else adds up."""
    def copy(self) -> Self: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, _memo: object, /) -> Self: ...
    def __eq__(self, other: object, /) -> bool: ...
    @property
    def times(self) -> tuple[float, ...] | None:
        """For each move, the seconds from the deal until it was made; None away from a table."""
    @property
    def by_bot(self) -> tuple[bool, ...] | None:
        """For each move, whether a table's bot made it; None away from a table."""
    def at(self, n: int) -> Self:
        """A copy of the game as it was after its first `n` moves."""
    @property
    def _repr_svg_(self) -> Callable[[], str]: ...

@final
class RacingDemon(_Game[views.RacingDemonView, views.RacingDemonOptions, setups.RacingDemonSetup]):
    """A game of Racing Demon (Nerts), dealt from `seed`, from `decks`, or else at random."""

    def __new__(
        cls,
        players: int = 4,
        *,
        seed: int | None = None,
        decks: _Decks = None,
        **options: Unpack[setups.RacingDemonKeywords],
    ) -> Self: ...
    @staticmethod
    def nerts(
        players: int = 4,
        *,
        seed: int | None = None,
        decks: _Decks = None,
        **options: Unpack[setups.RacingDemonKeywords],
    ) -> RacingDemon:
        """The American game: `penalty=2, refill="any", call_out="manual"`, unless overridden."""
    @staticmethod
    def from_position(
        position: setups.RacingDemonSetup,
        players: int | None = None,
        *,
        seed: int | None = None,
        **options: Unpack[setups.RacingDemonKeywords],
    ) -> RacingDemon:
        """A game from a position set by hand, with the rest filled in from `seed`."""
    def shift(self) -> None:
        """For stuck players: puts each waste back on its stock, and the top card under."""

@final
class CardLottery(_Game[views.CardLotteryView, views.CardLotteryOptions, setups.CardLotterySetup]):
    """A game of the Card Lottery, dealt from `seed`, from `decks`, or else at random."""

    def __new__(
        cls,
        players: int = 4,
        *,
        seed: int | None = None,
        decks: _Decks = None,
        **options: Unpack[setups.CardLotteryKeywords],
    ) -> Self: ...
    @staticmethod
    def from_position(
        position: setups.CardLotterySetup,
        players: int | None = None,
        *,
        seed: int | None = None,
        **options: Unpack[setups.CardLotteryKeywords],
    ) -> CardLottery:
        """A game from a position set by hand, with the rest filled in from `seed`."""

@final
class Match(_PydanticField, Generic[_Hosted]):
    """Games in a row: `games` of them or, in Racing Demon, until a total reaches `target_score`."""

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls, game: type[_Hosted], /, games: int | None = None, *, target_score: int | None = None,
        players: int = 4, seed: int | None = None, growing_demon: bool = False,
        **options: Unpack[setups._AnyKeywords],
    ) -> Self: ...  # fmt: skip
    @classmethod
    def from_json(cls, text: str | bytes) -> Match[Game]: ...
    @property
    def game(self) -> _Hosted:
        """The game in play, or the one just finished."""
    @property
    def game_number(self) -> int: ...
    @property
    def games(self) -> int | None: ...
    @property
    def target_score(self) -> int | None: ...
    @property
    def results(self) -> tuple[tuple[int, ...], ...]:
        """The scores of each finished game."""
    @property
    def totals(self) -> tuple[int, ...]: ...
    @property
    def team_totals(self) -> tuple[int, ...] | None: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def winners(self) -> tuple[int, ...]: ...
    @property
    def metadata(self) -> Mapping[str, Any]:
        """The host's own JSON data, kept in saves. Assign a dict to change it."""
    @metadata.setter
    def metadata(self, value: Mapping[str, Any]) -> None: ...
    def get_game(self, number: int) -> _Hosted:
        """A copy of the game with this number, from 1, as it ended or as it now stands."""
    def next_game(self, **changes: Unpack[setups._AnyKeywords]) -> _Hosted:
        """Deals the next game, once this one is over, and returns it."""
    def to_json(self, *, brief: bool = False) -> str:
        """The match as a save. It includes every hidden card, and the seed of the later deals."""
    def copy(self) -> Self: ...
    def __copy__(self) -> Self: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __class_getitem__(cls, key: Any) -> GenericAlias: ...

@type_check_only
class _TableSettings(TypedDict, total=False):
    bots: Mapping[int, str | Bot] | None
    seed: int | None
    window: float | None
    bot_delay: float | Mapping[int, float] | Sequence[float]
    move_time: float | None
    idle_time: float | None
    max_shifts: int
    pause: float
    with_views: bool
    hold: Literal["all", "centre"]
    suspend_when_empty: bool

@final
class Table(_PydanticField, Generic[_Hosted, _Message]):
    """A referee for one game or match. Each call returns `(seat, message)` pairs to send."""

    @overload
    def __new__(
        cls, game: _Hosted | Match[_Hosted], /, now: float, *, as_text: Literal[False] = False,
        **settings: Unpack[_TableSettings],
    ) -> Table[_Hosted, messages.TableMessage]: ...  # fmt: skip
    @overload
    def __new__(
        cls, game: _Hosted | Match[_Hosted], /, now: float, *, as_text: Literal[True],
        **settings: Unpack[_TableSettings],
    ) -> Table[_Hosted, str]: ...  # fmt: skip
    @overload
    def __new__(
        cls, game: _Hosted | Match[_Hosted], /, now: float, *, as_text: bool,
        **settings: Unpack[_TableSettings],
    ) -> Table[_Hosted, messages.TableMessage | str]: ...  # fmt: skip
    @overload
    @classmethod
    def from_json(
        cls, text: str | bytes, now: float | None = None, *, as_text: None = None
    ) -> Table[Game, Any]:
        """The table in a save. Without `as_text`, only the save knows the type of its messages."""
    @overload
    @classmethod
    def from_json(
        cls, text: str | bytes, now: float | None = None, *, as_text: Literal[False]
    ) -> Table[Game, messages.TableMessage]: ...
    @overload
    @classmethod
    def from_json(
        cls, text: str | bytes, now: float | None = None, *, as_text: Literal[True]
    ) -> Table[Game, str]: ...
    @overload
    @classmethod
    def from_json(
        cls, text: str | bytes, now: float | None = None, *, as_text: bool | None
    ) -> Table[Game, messages.TableMessage | str]: ...
    @property
    def game(self) -> _Hosted:
        """A copy of the game in play, or of the one just finished, with every hidden card."""
    @property
    def match(self) -> Match[_Hosted] | None: ...
    @property
    def game_number(self) -> int: ...
    def status_at(self, now: float) -> messages.StatusMessage:
        """The `status` message that a client would be sent at `now`. It changes nothing."""
    @property
    def is_over(self) -> bool: ...
    @property
    def is_suspended(self) -> bool: ...
    @property
    def metadata(self) -> Mapping[str, Any]:
        """The host's own JSON data, kept in saves. Assign a dict to change it."""
    @metadata.setter
    def metadata(self, value: Mapping[str, Any]) -> None: ...
    @property
    def wake_at(self) -> float | None:
        """When to call `tick`, on the host's clock; None while nothing will happen by itself."""
    def receive(
        self, seat: int | None, message: object, now: float, *, round_trip: float = 0.0
    ) -> _Mail[_Message]:
        """Handles a client's message, as JSON text or parsed. A bad one is answered `refused`."""
    def tick(self, now: float) -> _Mail[_Message]: ...
    def join(self, seat: int, now: float) -> _Mail[_Message]: ...
    def leave(self, seat: int, now: float, bot: str | Bot | None = None) -> _Mail[_Message]:
        """Gives a seat to a bot. `bot` is the seat's stand-in from now on, as in `bots`."""
    def stop(self, now: float) -> _Mail[_Message]: ...
    def suspend(self, now: float) -> _Mail[_Message]:
        """Stops every clock, and refuses moves, until `resume`."""
    def resume(self, now: float) -> _Mail[_Message]: ...
    def finish(self, now: float) -> _Mail[_Message]:
        """Ends the game and the match. A game whose play has not begun does not count."""
    def rematch(self, game: Game | Match[Game], /, now: float) -> _Mail[_Message]:
        """Once the table is over, plays another game or match, for any number of seats."""
    def to_json(self, *, brief: bool = False) -> str:
        """The whole table as a save. It includes every hidden card."""
    def __class_getitem__(cls, key: Any) -> GenericAlias: ...

@final
class Client:
    """One seat's end of a connection to a `Table`. Each call returns the requests to send."""

    def __new__(cls, *, resend_after: float = 1.0) -> Self: ...
    @property
    def view(self) -> views.View | None:
        """The view as the table has confirmed it; None before the first snapshot."""
    @property
    def predicted(self) -> views.View | None:
        """The view with this client's unanswered moves already made: the one to draw."""
    @property
    def unknown(self) -> tuple[views.Place, ...]:
        """The places in `predicted` where those moves uncovered a card that is not known yet."""
    @property
    def game_number(self) -> int | None: ...
    @property
    def status(self) -> messages.StatusMessage | None:
        """The newest `status` message."""
    def status_at(self, now: float) -> messages.StatusMessage | None:
        """The newest `status` message, with its clocks counted down to `now`."""
    @property
    def wake_at(self) -> float | None:
        """When to call `tick`; None while nothing is unanswered."""
    def take_updates(self) -> list[Event | views.View | messages.RefusedUpdate]:
        """Each event, `refused` message and view to draw afresh since the last call, in order."""
    def connect(self, now: float) -> _Requests:
        """Asks the table for everything that was missed. Call it when a connection opens."""
    def receive(self, message: object, now: float) -> _Requests:
        """Handles a table's message, as JSON text or parsed. A bad one is ignored."""
    def play(self, move: Move | str, now: float) -> _Requests:
        """Makes a move in `predicted` and sends it, or raises `IllegalMove` and sends nothing."""
    def stuck(self, now: float, *, withdraw: bool = False) -> _Requests: ...
    def join(self, now: float) -> _Requests:
        """Takes the seat back from its bot."""
    def tick(self, now: float) -> _Requests: ...

def from_json(text: str | bytes) -> Game:
    """Loads a save of either game, or raises `LoadError`."""

def from_record(text: str | bytes) -> Game:
    """Loads a record of either game, or raises `LoadError`."""

@overload
def arbitrary_game(
    data: bytes | bytearray | memoryview,
    game: None = None,
    *,
    players: int | range | None = None,
    **options: Unpack[setups._AnyKeywords],
) -> Game:
    """A valid game for any bytes, for coverage-guided fuzzers. Other arguments limit the game."""

@overload
def arbitrary_game(
    data: bytes | bytearray | memoryview, game: type[_Hosted], *,
    players: int | range | None = None, **options: Unpack[setups._AnyKeywords],
) -> _Hosted: ...  # fmt: skip
def describe_seats(
    before: Mapping[str, Any], after: Mapping[str, Any], /, language: str = "en",
    names: _Names = None,
) -> list[str]:  # fmt: skip
    """A sentence for each seat whose player has left, run out of time or come, between statuses."""

def describe(message: Mapping[str, Any], /, language: str = "en", names: _Names = None) -> str:
    """The sentence for an event, a refusal or a `refused` message, as a `Table` sends them."""

@final
class Encoder:
    def __new__(cls, game: type[Game]) -> Self: ...
    def moves(self) -> list[Move | None]: ...
    def action(self, move: Move | str) -> int: ...
    def observe(self, game: Game, seat: int) -> dict[str, Any]: ...
    def observe_compact(self, game: Game, seat: int) -> dict[str, Any]: ...
    def state(self, game: Game) -> Any: ...

@final
class Array:
    @property
    def name(self) -> str: ...
    @property
    def __array_interface__(self) -> dict[str, Any]: ...

@final
class Batch:
    def __new__(
        cls, game: type[Game], players: int, options: dict[str, Any], settings: tuple[Any, ...]
    ) -> Self: ...
    def arrays(self) -> list[Array]: ...
    def seed(self, seed: int) -> None: ...
    def reset(self, seeds: list[int | None], chosen: bytes) -> None: ...
    def step(self) -> None: ...
    def deal_ended(self) -> None: ...
    def check_none_ended(self) -> None: ...
    def pick(self) -> None: ...
    def close(self) -> None: ...

@final
class Totals:
    def __new__(cls, text: str) -> Self: ...
    @property
    def games(self) -> int: ...
    @property
    def has_fault(self) -> bool: ...
    def merge(self, other: Totals) -> Totals: ...
    def summary(self) -> dict[str, Any]: ...

@final
class Job:
    @property
    def games_done(self) -> int: ...
    def resume(self, answer: Move | None) -> Totals | tuple[Game, int] | None: ...
    def cancel(self) -> None: ...

@final
class Sampler:
    def __new__(cls, game: Game, games: int) -> Self: ...
    def game(self, seed: int) -> Game: ...
    def game_reaching(self, name: str, max_moves: int, seed: int) -> Game | None: ...

@final
class TestGames:
    def next_game(self) -> tuple[Game, _Entries] | None: ...
    def failed(self, sent: int) -> None: ...

@final
class CheckPlan:
    def __new__(
        cls, game: type[Game], players: int | range, options: dict[str, Any],
        breadth: dict[str, bool], seed: int, ignore: Sequence[str],
    ) -> Self: ...  # fmt: skip
    def next_vectors(self, with_views: bool) -> str | None: ...

@final
class Checker:
    def __new__(
        cls, plan: CheckPlan, games: int, replay: Game | None, keep_going: bool
    ) -> Self: ...
    @property
    def is_searching(self) -> bool: ...
    @property
    def moves(self) -> int: ...
    @property
    def findings(self) -> int: ...
    def next_instruction(self) -> str: ...
    def receive(self, line: str) -> None: ...
    def broke_down(self, why: str, worth_shrinking: bool) -> None: ...
    def move_on(self) -> None: ...
    def report(self) -> dict[str, Any]: ...

def shrinker(
    game: Game, entries: _Entries, players: Sequence[int], options: dict[str, Any]
) -> TestGames | None: ...
def moment_names(game: type[Game]) -> list[str]: ...
def move_counts_at(game: Game, name: str) -> list[int]: ...
def play_on(
    game: Game, moves: int, seed: int, *, host_moves: bool = False, pile_numbers: bool = False
) -> Game: ...
def near_misses(game: Game, seat: int, seed: int) -> list[Move]: ...
def with_probes(game: Game, seed: int) -> _Entries: ...
def register(kind: _Class, /) -> _Class: ...
def register_enum(kind: _Class, /) -> _Class: ...
def register_record(kind: _Class, name: str, fields: list[str], /) -> _Class: ...
def to_dict(record: object) -> dict[str, Any]: ...
def view_after(view: _View, events: Iterable[object]) -> _View: ...
def analyse(
    game: Game, seat: int, playouts: int | None, seed: int | None
) -> list[dict[str, Any]]: ...
def review(game: Game, seed: int | None) -> dict[str, Any]: ...
def view_sample(view: object, seed: int | None) -> RacingDemon | CardLottery: ...
def from_any_file(text: str | bytes) -> Game | Match[Game]: ...
def from_either(text: str | bytes) -> Game: ...
def read_options(text: str) -> dict[str, Any]: ...
def game_classes() -> dict[str, type[Game]]: ...
def option_specs(game: type[Game]) -> tuple[int, int, list[dict[str, Any]]]: ...
def schema() -> str: ...
def open_schema() -> str: ...
def show(value: object) -> str: ...
def describe_as(subject: str, data: Mapping[str, Any], language: str, names: _Names) -> str: ...
def describe_to_player(
    subject: str, data: Mapping[str, Any], language: str, names: _Names
) -> str | None: ...
def phrase(key: str, fields: dict[str, int | str], language: str, names: _Names) -> str: ...
def game_count(games: int) -> int: ...
def simulate(
    game: type[Game], players: int, options: dict[str, Any], bots: list[Any] | None, run: _Run
) -> list[Job]: ...
def fuzz(game: type[Game] | None, time: float | None, run: _Run) -> Job: ...
def check_bot(bot: _Settings, seed: int | None) -> tuple[int | None, float, str]: ...
def check_opponents(opponents: object, players: int) -> list[_Settings]: ...
def bot_move(game: Game, seat: int, bot: _Settings, seed: int, choices_made: int) -> Move: ...
