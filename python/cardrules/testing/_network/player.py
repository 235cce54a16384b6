"""A client's side of a table: someone who plays through it, and checks what it shows."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, cast

from cardrules import Client, Move
from cardrules.testing._network.endpoints import Endpoint
from cardrules.testing._network.fault import Fault, parse, quote, who
from cardrules.testing._network.history import Deal, difference
from cardrules.testing._network.host import Host
from cardrules.testing._network.ledger import Request
from cardrules.testing._network.plan import Plan
from cardrules.testing._network.wire import Network, Wire
from cardrules.views import View

# A client cannot notice that the last message was lost, so a player reconnects after this many
# seconds of silence.
_PATIENCE = 2.0
_CHANCE_OF_STUCK = 0.03


class Player:
    def __init__(self, plan: Plan, seat: int | None, host: Host, network: Network) -> None:
        self._plan = plan
        self.seat = seat
        self._host = host
        self._network = network
        self.endpoint = Endpoint(
            f"the client of {who(seat)}", network.clock, plan.as_text, self._post
        )
        self._up = Wire(network, self._reach_server)
        self._down = Wire(network, self._receive)
        host.wires.append((seat, self._down))
        self._heard_at = 0.0
        self._last_heard = ""
        self._last_sent = ""
        self._may_be_refused: list[tuple[Request, str]] = []
        """Requests that have reached the server and are not acknowledged, each with its text."""
        self.restart()

    @property
    def is_connected(self) -> bool:
        return self._up.is_open

    def restart(self) -> None:
        self._unspent = Counter[Move]()
        self.endpoint.start(self._plan.client(), "view", ["connect", "receive", "play"], ["stuck"])

    def disconnect(self) -> None:
        self._up.cut()
        self._down.cut()

    def connect(self) -> None:
        if not self.is_connected:
            self._up.is_open = self._down.is_open = True
            if self.seat is not None and self._host.endpoint.has("join"):
                self._host.endpoint.call("join", self.seat)
        self._heard_at = self._network.clock.now
        self.endpoint.call("connect")

    def act(self) -> None:
        network, random = self._network, self._network.random
        is_silent = network.clock.now - self._heard_at > _PATIENCE
        if is_silent and self.is_connected and not network.is_calm:
            self.connect()
        if network.faults.repeats and self.is_connected and not network.is_calm:
            self._repeat_refused()
        if self.seat is None or not (moves := self._legal_moves()):
            return
        if random.random() < _CHANCE_OF_STUCK and self.endpoint.has("stuck"):
            self.endpoint.call("stuck")
            return
        # Cards go to the centre when they can, so that races are contested and come to an end.
        move = random.choice([move for move in moves if move.kind in ("centre", "out")] or moves)
        self._unspent[move] += 1
        self.endpoint.call("play", str(move), message=str(move))

    def lag(self) -> str | None:
        """How the client is out of step with the server, if it is."""
        deal = self._host.history.present
        for name in filter(self.endpoint.has, ("view", "predicted")):
            if (view := self._read(name)) is None:
                return f"has no {name}"
            if (count := _move_count(view)) != deal.game.move_count:
                return f"has its {name} at move {count} of {deal.game.move_count}"
            if wrong := self._difference(view, deal):
                return f"has in its {name} {wrong}"
        # Only our own client is checked, since a user's may keep a timer for a heartbeat.
        if isinstance(self.endpoint.program, Client) and self.endpoint.wake_at() is not None:
            return f"still has a request with no answer, having last sent {self._last_sent}"
        return None

    def lag_fault(self, when: str) -> Fault:
        return Fault(
            f"the views do not converge: {when}, {self.endpoint.name} {self.lag()}; "
            f"it last received {quote(parse(self._last_heard)) if self._last_heard else 'nothing'}"
        )

    def _post(self, requests: list[Any]) -> None:
        for text in map(self.endpoint.text_of, requests):
            self._host.ledger.find(self.seat, parse(text), self._unspent)
            self._last_sent = quote(parse(text))
            self._up.send(text)

    def _reach_server(self, text: str) -> None:
        request = self._host.ledger.find(self.seat, parse(text), self._unspent)
        if request and not request.afters:
            self._may_be_refused.append((request, text))
        self._host.receive(self.seat, text, request)

    def _repeat_refused(self) -> None:
        """Lets a late copy of a refused request arrive just when it would tell on the server."""
        waiting, self._may_be_refused = self._may_be_refused, []
        for request, text in waiting:
            if self._host.ledger.would_be_judged_otherwise(request):
                self._network.counts["repeated"] += 1
                self._host.receive(self.seat, text, request)
            elif request.answer != "ack":
                self._may_be_refused.append((request, text))

    def _receive(self, text: str) -> None:
        """A view may be behind, but it is always one that the engine has shown this seat."""
        self._heard_at = self._network.clock.now
        self._last_heard = text
        match self.endpoint.receive(text):
            case {"type": "status" | "ack"}:
                return
        if (view := self._read("view")) is None:
            return
        count, wrong = _move_count(view), []
        for deal in reversed(self._host.history.deals.values()):
            if 0 <= count <= deal.game.move_count:
                wrong.append(self._difference(view, deal))
                if not wrong[-1]:
                    return
        raise Fault(
            f"{self.endpoint.name} has a wrong view after {quote(parse(text))}: at move {count} "
            f"it has {wrong[0] if wrong else 'gone further than the server'}"
        )

    def _read(self, name: str) -> View | Mapping[str, Any] | None:
        view = self.endpoint.read(name)
        if isinstance(view, View | None):
            return view
        match view:
            case {"move_count": int(), "legal_moves": _}:
                return cast(Mapping[str, Any], view)
        raise TypeError(
            f"a client's {name} must be None, a view, or a dict with at least the view's "
            f"move_count and legal_moves, not {quote(view)}"
        )

    def _difference(self, view: View | Mapping[str, Any], deal: Deal) -> str | None:
        engine = deal.view(self.seat, _move_count(view))
        if isinstance(view, Mapping):
            return difference(view, engine.to_dict(), (), [])
        return None if view == engine else difference(view.to_dict(), engine.to_dict(), (), [])

    def _legal_moves(self) -> list[Move]:
        view = self._read("predicted" if self.endpoint.has("predicted") else "view")
        if isinstance(view, Mapping):
            return [Move(legal["move"]) for legal in view["legal_moves"]]
        return [legal.move for legal in view.legal_moves] if view else []


def _move_count(view: View | Mapping[str, Any]) -> int:
    return int(view["move_count"]) if isinstance(view, Mapping) else view.move_count
