"""The server's side of a table: it calls the server, and checks all that comes back."""

from collections.abc import Callable, Sequence
from typing import Any

from cardrules import Client, Game, Match
from cardrules._native import show
from cardrules.testing._network.doubts import Doubt
from cardrules.testing._network.endpoints import Endpoint, accepts
from cardrules.testing._network.fault import Fault, parse, quote, who
from cardrules.testing._network.history import History, Hosted, game_of
from cardrules.testing._network.ledger import Ledger, Request
from cardrules.testing._network.plan import Plan
from cardrules.testing._network.secrecy import Secrecy
from cardrules.testing._network.seeds import Seeds
from cardrules.testing._network.wire import Network, Wire

_USUAL_RESTARTS = 0.1


class Host:
    def __init__(
        self, plan: Plan, hosted: Hosted, network: Network, doubt: Callable[[str], Doubt]
    ) -> None:
        self._plan = plan
        self._clock = network.clock
        self.wires: list[tuple[int | None, Wire]] = []
        self.endpoint = Endpoint("the server", network.clock, plan.as_text, self._post)
        self._arrived: Request | None = None
        self._sent_types: set[str] = set()
        """The types of the messages sent since the last request arrived."""
        seed = network.random.getrandbits(128)
        settings = {"seed": seed} if accepts(plan.server, hosted, 0, seed=seed) else {}
        self._start(plan.server(hosted.copy(), self._clock.now, **settings))
        self.history = History(self._game(), hosted.game_number if isinstance(hosted, Match) else 1)
        self.restarts = self._restart_rate()
        # A bot with a fresh seed would make each run different.
        self.has_bots = bool(settings) and self.endpoint.has("join") and self.endpoint.has("leave")
        if not self.has_bots:
            plan.skip("giving seats to bots, which needs join, leave and a seed keyword")
        if not self.endpoint.has("tick"):
            plan.skip("the server's clocks, which need tick and wake_at")
        self.seats = plan.seats or self._usual_seats(game_of(hosted).players)
        self.ledger = Ledger(self.history, self.seats)
        self._secrecy = Secrecy(self.history, plan.doubts, doubt)
        self._seeds = Seeds(self.history, hosted, seed)
        self.moves = 0

    @property
    def is_over(self) -> bool:
        if not self.history.present.game.is_over:
            return False
        return (
            bool(self.endpoint.read("is_over"))
            if self.endpoint.has("is_over")
            else not self.endpoint.wake_at()
        )

    def receive(self, seat: int | None, text: str, request: Request | None) -> None:
        if request:
            self.ledger.note_arrival(request, parse(text))
        self._arrived = request
        self._sent_types.clear()
        message = self.endpoint.receive(text, seat)
        self._arrived = None
        # Our own client needs the status, to know that its sync has been answered.
        is_sync = isinstance(message, dict) and message.get("type") == "sync"
        is_answered = not self._sent_types.isdisjoint(["snapshot", "events"])
        if (
            is_sync
            and is_answered
            and self._plan.client is Client
            and "status" not in self._sent_types
        ):
            raise Fault(
                f"the server sent {who(seat)} no `status` message, which must end the answer to "
                f"{quote(message)}"
            )

    def restart(self) -> None:
        old = self.endpoint.program
        save = self.endpoint.attempt(old.to_json, "to_json")
        new = self.endpoint.attempt(lambda: type(old).from_json(save, self._clock.now), "from_json")
        if not isinstance(new, type(old)):
            name = type(old).__name__
            raise TypeError(f"{name}.from_json must return a {name}, not {show(new)}")
        self._start(new)
        self._post([], is_restart=True)

    def _start(self, server: object) -> None:
        self.endpoint.start(server, "game", ["receive"], ["join", "leave", "to_json", "from_json"])

    def _game(self) -> Game:
        game = self.endpoint.read("game")
        if not isinstance(game, Game):
            raise TypeError(f"the server's game must be the game in play, not {show(game)}")
        return game

    def _restart_rate(self) -> float:
        # On the class, since a wrapper that passes attributes on would restart as a bare table.
        kind, rate = type(self.endpoint.program), self._plan.faults.server_restarts
        if hasattr(kind, "from_json") and self.endpoint.has("to_json"):
            return _USUAL_RESTARTS if rate is None else rate
        if rate or (rate is None and (hasattr(kind, "to_json") or hasattr(kind, "from_json"))):
            raise TypeError(
                f"to restart {kind.__name__}, it needs to_json() and a class method "
                f"from_json(save, now): add what it lacks, or pass server_restarts=0"
            )
        if rate is None:
            self._plan.skip("restarts of the server, which need to_json and from_json")
        return 0

    def _usual_seats(self, players: int) -> Sequence[int | None]:
        people = players - 1 if self.has_bots and players > 2 else players
        return [0, *range(people), None]

    def _post(self, sent: list[Any], is_restart: bool = False) -> None:
        moves = self.history.follow(self._game(), is_restart)
        self.moves += len(moves)
        mail, is_over = [], self.is_over
        for seat, text in map(self._pair, sent):
            message = parse(text)
            mail.append((seat, message))
            if isinstance(message, dict):
                self._sent_types.add(str(message.get("type")))
            if self._seeds.are_in(text, is_over):
                raise Fault(f"{who(seat)} was sent a secret seed in {quote(message)}")
            self._secrecy.check(seat, message)
            for own, wire in self.wires:
                if own == seat:
                    wire.send(text)
        self.ledger.note_call(self._arrived, mail, moves)

    def _pair(self, item: object) -> tuple[int | None, str]:
        match item:
            case (None, message):
                return None, self.endpoint.text_of(message)
            case (int(seat), message) if 0 <= seat < self.history.present.game.players:
                return seat, self.endpoint.text_of(message)
        raise TypeError(
            f"the server must send (seat, message) pairs, each to a seat at the table or to None "
            f"for the spectators, not {quote(item)}"
        )
