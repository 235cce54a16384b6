"""Checks that each move which a player makes acts once, and that each acknowledged one stays."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardrules import Move, NotationError, RefusalCode
from cardrules.testing._network.fault import Fault, quote, who
from cardrules.testing._network.history import History

_RULES_CODES = tuple(RefusalCode)
_Ticket = tuple[int | None, str, str]


class _SeatMove(NamedTuple):
    game_number: int
    seat: int | None
    move: Move


@dataclass
class Request:
    """A numbered request, however often it is sent."""

    first: dict[str, Any]
    played: _SeatMove | None
    unspent: Counter[Move]
    """The moves that its client's player has made, less those acknowledged."""
    answer: str | None = None
    """"ack", or a refusal code of the rules. Other refusals are not final, so are not kept."""
    unanswered: int = 0
    """The times that it has reached the server since the last answer."""
    afters: set[str] = field(default_factory=set)
    """The `after` of each copy that has reached the server, as text."""

    @property
    def may_have_acted(self) -> bool:
        return self.answer == "ack" or self.unanswered > 0


def _ticket(seat: int | None, message: dict[str, Any]) -> _Ticket:
    return seat, str(message.get("client")), str(message.get("id"))


def _seat_move(seat: int | None, request: dict[str, Any]) -> _SeatMove | None:
    match request:
        case {"type": "move", "game_number": int(number), "move": str(move)}:
            try:
                return _SeatMove(number, seat, Move(move))
            except NotationError:
                pass
    return None


class Ledger:
    """Reconciles the moves in the server's game with the requests and their answers."""

    def __init__(self, history: History, seats: Iterable[int | None]) -> None:
        self._history = history
        self._seats = set(seats)
        # Clients with no name may give one id to different requests.
        self._requests: defaultdict[_Ticket, dict[str, Request]] = defaultdict(dict)
        self._allowed = Counter[_SeatMove]()
        self._acknowledged = Counter[_SeatMove]()
        self._made = Counter[_SeatMove]()
        self._made_by_people = Counter[_SeatMove]()
        self._unasked = Counter[int | None]()
        """How many moves the server may still make for each seat without a request."""
        self._people: set[int | None] = {None}
        self._revision = 0
        self._wrong_answer: str | None = None
        self.always_people: set[int | None] = {None}
        """The viewers whom no bot has stood in for since `watch_people`."""

    @property
    def acknowledged(self) -> int:
        return self._acknowledged.total()

    def watch_people(self) -> None:
        self.always_people = set(self._people)

    def find(self, seat: int | None, message: Any, unspent: Counter[Move]) -> Request | None:
        """The entry for a request that a client has sent, if it is a numbered one."""
        if not isinstance(message, dict) or message.get("id") is None:
            return None
        content = str([message.get(key) for key in ("type", "game_number", "move", "withdraw")])
        request = Request(message, _seat_move(seat, message), unspent)
        return self._requests[_ticket(seat, message)].setdefault(content, request)

    def note_arrival(self, request: Request, message: dict[str, Any]) -> None:
        request.afters.add(str(message.get("after")))
        self._update(request, request.answer, request.unanswered + 1)

    def note_call(
        self,
        arrived: Request | None,
        mail: Iterable[tuple[int | None, Any]],
        moves: Iterable[tuple[int | None, Move]],
    ) -> None:
        """Takes what one call to the server sent, and the moves that it made."""
        people = self._people & self._seats
        for seat, message in mail:
            match message:
                case {"type": "ack" | "refused"}:
                    self._note_answer(seat, message, arrived)
                case {"type": "status", "seats": list(seats), "revision": int(revision)}:
                    self._note_seats(seats)
                    # A seat may have run out of time, and been taken back, in this one call.
                    if arrived and arrived.played and revision > self._revision + 1:
                        self._expect_bot(arrived.played.seat)
                    self._revision = revision
                    people &= self._people
        for seat, move in moves:
            played = _SeatMove(self._history.present.number, seat, move)
            self._made[played] += 1
            if seat is not None and seat in people:
                self._made_by_people[played] += 1
                self._check_asked(played, arrived)

    def check_at_rest(self) -> None:
        for played in self._acknowledged - self._made:
            deal = self._history.deals.get(played.game_number)
            # The last moves of a game are never seen if the same call dealt the next.
            if not deal or deal.game.is_over or deal is self._history.present:
                raise Fault(
                    f"an acknowledged move is lost: {who(played.seat)} got an ack for "
                    f"{self._acknowledged[played]} of '{played.move}' "
                    f"in game {played.game_number}, which has {self._made[played]}"
                )

    def check_answers(self) -> None:
        """Checked last, since the same bug often makes a move act twice, a clearer fault."""
        if self._wrong_answer:
            raise Fault(self._wrong_answer)

    def would_be_judged_otherwise(self, request: Request) -> bool:
        """Whether it was refused, and a server that had forgotten so would now answer otherwise."""
        deal, played, seen = self._history.present, request.played, request.first.get("seen")
        if request.answer in (None, "ack") or not played or played.game_number != deal.number:
            return False
        if played.seat is None or type(seen) is not int or not 0 <= seen <= deal.game.move_count:
            return False
        refusal = deal.game.why_illegal(played.seat, played.move, seen=seen)
        return refusal is None or refusal.code != request.answer

    def _note_seats(self, seats: list[Any]) -> None:
        self._people = {None}
        for number, seat in enumerate(seats):
            if isinstance(seat, dict) and seat.get("played_by") == "person":
                self._people.add(number)
            else:
                # A bot's move may still be in the window when the person comes back.
                self._expect_bot(number)
        self.always_people &= self._people

    def _expect_bot(self, seat: int | None) -> None:
        self._unasked[seat] = max(self._unasked[seat], 1)

    def _check_asked(self, played: _SeatMove, arrived: Request | None) -> None:
        if self._made_by_people[played] <= self._allowed[played]:
            return
        if self._unasked[played.seat]:
            self._unasked[played.seat] -= 1
            self._made_by_people[played] -= 1
            return
        cause = f" on receiving {quote(arrived.first)}" if arrived else ""
        made = f"the server made {who(played.seat)}'s '{played.move}'{cause}"
        if self._allowed[played]:
            raise Fault(f"a request acted twice: {made}, once more than it was asked to")
        raise Fault(f"{made}, though no request for it was accepted")

    def _note_answer(self, seat: int | None, message: Any, arrived: Request | None) -> None:
        requests = self._requests.get(_ticket(seat, message), {}).values()
        answer = "ack" if message["type"] == "ack" else message.get("code")
        if not requests:
            # The server has sent a request of its own.
            if answer == "ack":
                self._unasked[seat] += 1
        elif answer != "ack" and answer not in _RULES_CODES:
            # A table may keep an early request that names its seat, and carry it out later.
            is_kept = answer == "too_early" and arrived and "seat_id" in arrived.first
            is_answered = any(arrived is known for known in requests) and not is_kept
            if arrived and arrived.unanswered and is_answered:
                self._update(arrived, arrived.answer, arrived.unanswered - 1)
        elif request := next((known for known in requests if known.unanswered), None):
            if request.answer not in (None, answer) and not self._wrong_answer:
                self._wrong_answer = (
                    f"a request was judged twice: {who(seat)} was answered {request.answer!r} for "
                    f"{quote(request.first)}, and later {quote(message)}"
                )
            if answer == "ack" and request.answer != "ack" and request.played:
                self._note_acknowledged(request, request.played)
                self._check_order(seat, request)
            self._update(request, "ack" if request.answer == "ack" else answer, 0)

    def _check_order(self, seat: int | None, request: Request) -> None:
        def is_still_to_come(after: str) -> bool:
            earlier = self._requests.get((seat, str(request.first.get("client")), after), {})
            return bool(earlier) and not any(known.afters for known in earlier.values())

        if all(map(is_still_to_come, request.afters)) and not self._wrong_answer:
            self._wrong_answer = (
                f"{who(seat)}'s moves were made out of order: the server carried out "
                f"{quote(request.first)} before the request named in its `after` had come"
            )

    def _note_acknowledged(self, request: Request, played: _SeatMove) -> None:
        self._acknowledged[played] += 1
        # Skip a move that the player never chose, since a client may make moves by itself.
        if played.move in request.unspent:
            request.unspent[played.move] -= 1
            if request.unspent[played.move] < 0:
                raise Fault(
                    f"a move acted twice: the client of {who(played.seat)} sent '{played.move}' "
                    f"again under a new id, and the server took {quote(request.first)} "
                    "for another move"
                )

    def _update(self, request: Request, answer: str | None, unanswered: int) -> None:
        before = request.may_have_acted
        request.answer, request.unanswered = answer, unanswered
        if request.played:
            self._allowed[request.played] += int(request.may_have_acted) - int(before)
            self._check_asked(request.played, request)
