"""The table as its host sees it: messages and the time go in, and messages come out."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, Generic, TypeAlias, TypeVar, cast, final

from cardrules import Game, Match, _native, _seeds
from cardrules._arguments import whole
from cardrules._errors import SetupError
from cardrules._table import bulletins, requests, saves
from cardrules._table.clock import Clock, host_time, microseconds
from cardrules._table.messages import JoinRequest, MoveRequest, StuckRequest, TableMessage
from cardrules._table.referee import Referee
from cardrules._table.requests import refused
from cardrules._table.state import MOST_WAITING, Action, BotName, Seat, Settings, State

_Game = TypeVar("_Game", bound=Game, covariant=True)
_Mail: TypeAlias = list[tuple[int | None, dict[str, Any]]]
_Order: TypeAlias = MoveRequest | StuckRequest | JoinRequest


@final
class Table(Generic[_Game]):
    """A referee for one game or match, with no sockets, threads or clock of its own.

    Each call takes the time, in seconds on any clock, and returns `(seat, message)` pairs to send,
    with the seat `None` for the spectators. Receivers may share a message, so do not change
    one. After each call, set a timer to call `tick` at `wake_at`.

    The table plays on a copy of `game`. `bots` names the bot of each seat that starts without a
    person, and `seed` decides ties and the bots' choices. The other keywords are:

    - `window`: how long a move in the race may be held back, so that delay decides no race.
    - `bot_delay`: a bot's mean time for a move.
    - `move_time`: how long a person may take before a bot plays for them; None for ever.
    - `idle_time`: how long a race may gain no ground before the table shifts; None for ever.
    - `max_shifts`: how many times in a row it shifts before it stops the game.
    - `pause`: the time between the games of a match.
    - `with_views`: whether events come with the view after them, for clients that only draw.
    """

    __slots__ = ("_referee", "_told_game", "_told_moves", "_told_revision")

    def __init__(
        self,
        game: _Game | Match[_Game],
        /,
        now: float,
        *,
        bots: Mapping[int, str] | None = None,
        seed: int | None = None,
        window: float = 0.0,
        bot_delay: float = 1.5,
        move_time: float | None = 60.0,
        idle_time: float | None = 45.0,
        max_shifts: int = 3,
        pause: float = 10.0,
        with_views: bool = False,
    ) -> None:
        if not isinstance(game, Game | Match):
            given = f"the class {game.__name__}" if isinstance(game, type) else type(game).__name__
            raise TypeError(f"a table hosts a RacingDemon, a CardLottery or a Match, not {given}")
        if not isinstance(with_views, bool):
            raise TypeError(f"with_views must be a bool, not {type(with_views).__name__}")
        settings = Settings(
            window=microseconds("window", window),
            bot_delay=microseconds("bot_delay", bot_delay),
            move_time=None if move_time is None else _limit("move_time", move_time),
            idle_time=None if idle_time is None else _limit("idle_time", idle_time),
            max_shifts=whole("max_shifts", max_shifts, 0),
            pause=max(microseconds("pause", pause), 1),
            with_views=with_views,
        )
        players = (game.game if isinstance(game, Match) else game).players
        state = State(settings, Clock(host_time(now)), _seats(players, bots))
        referee = Referee(game.copy(), state, _seeds.given_or_fresh(seed))
        referee.open_game()
        self._referee = referee
        self._mark_told()
        referee.plan()

    @property
    def game(self) -> _Game:
        """A copy of the game in play, or of the one just finished. It holds every secret."""
        return cast(_Game, self._referee.game.copy())

    @property
    def match(self) -> Match[_Game] | None:
        """A copy of the match, if the table hosts one. It holds every secret."""
        return cast("Match[_Game] | None", self._referee.match and self._referee.match.copy())

    @property
    def is_over(self) -> bool:
        """Whether the last game has ended."""
        return self._referee.game.is_over and self._referee.next_deal() is None

    @property
    def wake_at(self) -> float | None:
        """When to call `tick`, on the host's clock; None while nothing will happen by itself."""
        agenda = self._referee.agenda
        return self._referee.clock.for_host(agenda[0][0]) if agenda else None

    def receive(
        self, seat: int | None, message: object, now: float, *, round_trip: float = 0.0
    ) -> _Mail:
        """Takes a client's message, as JSON text or parsed. No message raises an error.

        `round_trip` is the time there and back that the host has measured for the seat. What is
        returned for a spectator's message (`seat=None`) concerns that spectator alone.
        """
        referee = self._referee
        seat = None if seat is None else self._seat(seat)
        time, lag = host_time(now), microseconds("round_trip", round_trip)
        request = requests.read(message)
        if request["type"] == "refused":
            return _to(seat, request)
        if request["type"] == "sync":
            status = bulletins.status(referee, referee.clock.at(time))
            return _to(seat, bulletins.missed(referee, seat, request), status)
        if seat is None:
            return _to(seat, refused(request["id"], "spectator", "A spectator can only watch."))
        gist = f"{request.get('game_number', '')} {request.get('move', request['type'])}"
        if (answer := self._turn_away(seat, request, gist)) is not None:
            return answer
        self._run_before(time)
        referee.seats[seat].receipts.add(request["id"], gist)
        self._carry_out(seat, request, lag)
        return self._conclude()

    def tick(self, now: float) -> _Mail:
        """Does whatever is due. An early or a needless call does no harm."""
        self._referee.clock.follow(host_time(now))
        self._referee.run_until(self._referee.clock.now)
        return self._mail()

    def join(self, seat: int, now: float) -> _Mail:
        """Gives a seat to a person, or back to one. Their client should then send `sync`."""
        seat = self._seat(seat)
        self._run_before(host_time(now))
        self._referee.seat_person(seat)
        return self._conclude()

    def leave(self, seat: int, now: float) -> _Mail:
        """Gives a seat to a bot. Until it is taken back, it gets answers but no news."""
        seat = self._seat(seat)
        self._run_before(host_time(now))
        self._referee.seat_bot(seat)
        return self._conclude()

    def stop(self, now: float) -> _Mail:
        """Ends the game in play, if there is one, as `stopped`. A match goes on to its next."""
        self._run_before(host_time(now))
        if not self._referee.game.is_over:
            self._referee.stop()
        return self._conclude()

    def to_json(self) -> str:
        """The whole table as a save. It holds every secret."""
        return saves.write(self._referee)

    @classmethod
    def from_json(cls, text: str | bytes, now: float | None = None) -> "Table[Game]":
        """The table in a save. Given `now`, it goes on as if no time had passed since."""
        table: Table[Game] = object.__new__(cls)
        table._referee = saves.read(text)
        if now is not None:
            table._referee.clock.host = host_time(now)
        table._mark_told()
        table._referee.plan()
        return table

    def __reduce__(self) -> tuple[Any, ...]:
        return Table.from_json, (self.to_json(),)

    def __repr__(self) -> str:
        return f"<Table game_number={self._referee.game_number} game={self._referee.game!r}>"

    def _seat(self, seat: object) -> int:
        players = len(self._referee.seats)
        is_plain = type(seat) is int and 0 <= seat < players
        return cast(int, seat) if is_plain else whole("seat", seat, 0, players - 1)

    def _run_before(self, time: int) -> None:
        """What is due at this very moment waits for `tick`, since a tying move may yet come."""
        self._referee.clock.follow(time)
        self._referee.run_until(self._referee.clock.now - 1)

    def _turn_away(self, seat: int, request: _Order, gist: str) -> _Mail | None:
        """The answer to a repeat, or to any other request that must leave no trace."""
        referee, id = self._referee, request["id"]
        receipts, waiting = referee.seats[seat].receipts, referee.seats[seat].waiting
        if id in receipts.asked:
            if receipts.asked[id] != gist:
                return _to(seat, refused(id, "id_reused", "Another request had that id."))
            if any(action.id == id for action in waiting):
                return []
            if id in receipts.refused:
                return _to(seat, deepcopy(receipts.refused[id]))
            return _to(seat, {"type": "ack", "id": id})
        if id <= receipts.forgotten:
            return _to(seat, refused(id, "too_old", "That id is too old to tell from a repeat."))
        if len(waiting) >= MOST_WAITING:
            return _to(seat, refused(id, "too_fast", "Too many moves are waiting: send it again."))
        if request["type"] != "join":
            named = request["game_number"], request.get("seen") or 0
            if named > (referee.game_number, referee.game.move_count):
                return _to(seat, refused(id, "ahead", "The table has not got that far: sync."))
        return None

    def _carry_out(self, seat: int, request: _Order, round_trip: int) -> None:
        referee, id = self._referee, request["id"]
        if request["type"] != "join" and request["game_number"] != referee.game_number:
            referee.refuse(seat, refused(id, "other_game", "That was meant for an earlier game."))
            return
        referee.seat_person(seat)
        if request["type"] == "join":
            referee.acknowledge(seat, id)
        else:
            move = request["move"] if request["type"] == "move" else None
            referee.submit(seat, Action(id, move, request.get("seen")), round_trip)

    def _conclude(self) -> _Mail:
        self._referee.plan()
        return self._mail()

    def _mail(self) -> _Mail:
        """The news, then the answers, so that a client sees a move before it hears the verdict."""
        referee = self._referee
        mail: list[tuple[int | None, TableMessage]] = []
        if referee.game_number != self._told_game:
            mail += [(seat, bulletins.snapshot(referee, seat)) for seat in referee.audience]
        elif referee.game.move_count != self._told_moves:
            mail += bulletins.news(referee, self._told_moves)
        if referee.state.revision != self._told_revision:
            status = bulletins.status(referee, referee.clock.now)
            mail += [(seat, status) for seat in referee.audience]
        mail += referee.answers
        self._mark_told()
        return cast(_Mail, mail)

    def _mark_told(self) -> None:
        referee = self._referee
        referee.answers = []
        self._told_game, self._told_moves = referee.game_number, referee.game.move_count
        self._told_revision = referee.state.revision


def _to(seat: int | None, *messages: TableMessage) -> _Mail:
    return [(seat, cast(dict[str, Any], message)) for message in messages]


def _limit(name: str, seconds: float) -> int:
    if not (limit := microseconds(name, seconds)):
        raise SetupError(f"{name} must be above 0, or None for no limit")
    return limit


def _seats(players: int, bots: Mapping[int, str] | None) -> list[Seat]:
    if not isinstance(bots, Mapping | None):
        raise TypeError(f"bots must be a dict of bots' names by seat, not {type(bots).__name__}")
    seats = [Seat("person", "greedy") for _ in range(players)]
    for number, name in (bots or {}).items():
        if not isinstance(name, str):
            raise TypeError(f"a table takes a bot by its name, not a {type(name).__name__}")
        _native.check_bot(name, None, 0)
        seats[whole("a seat in bots", number, 0, players - 1)] = Seat("bot", cast(BotName, name))
    return seats
