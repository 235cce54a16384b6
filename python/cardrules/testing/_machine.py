"""The state machine that plays a frontend beside the engine."""

import sys
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import Any, Generic, TypeAlias, TypeVar, cast, final

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.errors import UnsatisfiedAssumption
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from cardrules import Game, Move, MoveKind, _native
from cardrules.testing import _games
from cardrules.testing._awaiting import Awaiter
from cardrules.testing._configs import Scope
from cardrules.testing._hypothesis import (
    abandon_run_if_time_is_up,
    is_last_replay,
    note_failure,
    turn_off_mutation,
)
from cardrules.testing._mismatch import Mismatch, difference
from cardrules.testing._moves import contest, illegal_moves, legal_moves, stale_moves
from cardrules.testing._shrinking import Failure, SentMoves, shrink

_GameT = TypeVar("_GameT", bound=Game)
_Message: TypeAlias = tuple[int, Move, int]


def _from_game(strategy: Callable[[Game], st.SearchStrategy[Any]]) -> st.SearchStrategy[Any]:
    return st.runner().flatmap(lambda machine: strategy(machine.game))


class FrontendMachine(RuleBasedStateMachine, _games.GameDrawer, Generic[_GameT]):
    """A Hypothesis state machine that tests a frontend against the engine.

    Subclass it and define `start`, `send` and `shown`; any method that you define may be `async`.
    Each run draws one of `games`, starts the frontend at that game's deal and sends it the game's
    moves. It then sends more: legal, illegal, repeated and late ones. After each move it compares
    what every viewer is shown with the engine's view, and raises `Mismatch` if they differ.
    """

    games: st.SearchStrategy[_GameT] = cast(Any, _games.games(players=range(1, 7)))
    """The games to play through: narrow it to those that the frontend supports."""
    uses_seen: bool = True
    """False for a frontend that ignores `seen`. The engine then judges moves without it too."""
    uses_codes: bool = True
    """False for a frontend with its own refusal messages. Any string then counts as a refusal."""
    game: _GameT
    """The engine's own game, which the frontend must match. Read it, but do not change it."""

    def __init__(self) -> None:
        abandon_run_if_time_is_up()
        super().__init__()
        self._awaiter = Awaiter()
        self._is_started = False
        self._scope: Scope | None = None
        turn_off_mutation()

    @abstractmethod
    def start(self, game: _GameT) -> Awaitable[None] | None:
        """Starts the frontend on a game with no moves made. It is a copy, and may be kept."""
        raise NotImplementedError(f"{type(self).__name__} must define start(game)")

    @abstractmethod
    def send(self, seat: int, move: Move, seen: int) -> Awaitable[str | None] | str | None:
        """Sends the frontend a move. `seen` is the `move_count` that its sender had seen.

        Return None if the move was accepted, and otherwise the refusal's code.
        """
        raise NotImplementedError(f"{type(self).__name__} must define send(seat, move, seen)")

    @abstractmethod
    def shown(self, seat: int | None) -> object:
        """What the frontend shows a seat, or a spectator for None, in the form of `expected`."""
        raise NotImplementedError(f"{type(self).__name__} must define shown(seat)")

    def expected(self, seat: int | None) -> object:
        """What `shown` must equal: by default, the whole view as a dict."""
        return self.game.view(seat).to_dict()

    def viewers(self) -> Iterable[int | None]:
        """Whose screens to compare: by default, every seat's and a spectator's."""
        return [*range(self.game.players), None]

    def host(self, move: Move) -> Awaitable[None] | None:
        """Makes the host's `stop` or `shift`. Unless this is overridden, neither is played."""
        raise NotImplementedError(f"{type(self).__name__} does not define host(move)")

    def close(self) -> Awaitable[None] | None:
        """Releases what `start` took. It is called once for each call of `start`."""
        return None

    def compare(self, when: str = "after a rule of your own") -> None:
        """For your own rules: raises `Mismatch` unless every viewer is shown what it should be."""
        self._compare(when)

    @final
    def teardown(self) -> None:
        if not hasattr(self, "game"):
            return
        game: Game = self.game
        error = sys.exception()
        try:
            if isinstance(error, Exception) and not isinstance(error, UnsatisfiedAssumption):
                note_failure()
                if is_last_replay():
                    game = self._shrink(error, self._scope) if self._scope else game
                    # Hypothesis adds its own notes after this one.
                    error.add_note(
                        f"# The shortest game found that shows it:\n{_call_for(game)}\n"
                        "# Hypothesis's own run follows, and its game may be longer."
                    )
        finally:
            note(f"# The game in short:\n{_call_for(game)}")
            try:
                self._close()
            finally:
                self._awaiter.close()

    @initialize(game=st.runner().flatmap(lambda machine: machine.games))
    def play_through(self, game: _GameT) -> None:
        # A game from any other strategy may be the only one that the frontend can play.
        self._scope = self._drawn[1] if self._drawn and self._drawn[0] == game else None
        self._start(game.at(0))
        for seat, move in _native.with_probes(game, game.move_count):
            if seat is None and not self._has_host():
                break
            self._take_step(seat, move)

    @precondition(lambda self: not self.game.is_over)
    @rule(sent=_from_game(legal_moves))
    def send_legal(self, sent: tuple[int, Move]) -> None:
        self._exchange(*sent, self.game.move_count)

    @precondition(lambda self: any(_drops(self.game)))
    @rule(sent=_from_game(lambda game: st.sampled_from([*_drops(game)])))
    def send_to_pile(self, sent: tuple[int, Move]) -> None:
        self._exchange(*sent, self.game.move_count)

    @rule(sent=_from_game(illegal_moves))
    def send_illegal(self, sent: tuple[int, Move]) -> None:
        self._exchange(*sent, self.game.move_count)

    @precondition(lambda self: self._sent)
    @rule(back=st.integers(1, 4))
    def send_again(self, back: int) -> None:
        self._exchange(*self._sent[-back:][0])

    @precondition(lambda self: self.game.move_count)
    @rule(sent=_from_game(stale_moves))
    def send_stale(self, sent: tuple[int, Move, int]) -> None:
        self._exchange(*sent)

    @precondition(lambda self: contest(self.game) is not None)
    @rule(racers=_from_game(lambda game: st.just(contest(game))))
    def race_for_pile(self, racers: tuple[int, int, Move]) -> None:
        first, second, move = racers
        seen = self.game.move_count
        self._exchange(first, move, seen)
        self._exchange(second, move, seen)

    def _has_host(self) -> bool:
        return type(self).host is not FrontendMachine.host

    def _call(self, hook: str, *arguments: object) -> Any:
        return self._awaiter.result(hook, getattr(self, hook)(*arguments))

    def _start(self, game: Game) -> None:
        self.game = cast(_GameT, game.copy())
        self._run = SentMoves(game, [])
        self._sent: list[_Message] = []
        self._answers: dict[_Message, str | None] = {}
        self._is_started = True
        self._call("start", game.copy())
        self._compare("at the start")

    def _close(self) -> None:
        if self._is_started:
            self._is_started = False
            self._call("close")

    def _take_step(self, seat: int | None, move: Move, lateness: int = 0) -> None:
        if seat is not None:
            self._exchange(seat, move, max(self.game.move_count - lateness, 0))
            return
        self._run.add(None, move)
        getattr(self.game, move.kind)()
        self._call("host", move)
        self._compare(f"after the host's '{move}'")

    def _exchange(self, seat: int, move: Move, seen: int) -> None:
        message, game = (seat, move, seen), self.game
        late = f" with seen={seen}" if seen < game.move_count else ""
        sent = f"seat {seat} sent '{move}'{late}"
        refusal = game.why_illegal(seat, move, seen=seen if self.uses_seen else None)
        code, is_legal_now = refusal.code if refusal else None, game.is_legal(seat, move)
        # A frontend may recognise a repeat, as a `Table` does, and answer it as before without
        # making the move again.
        unchanged = self._screens("expected") if message in self._answers else {}
        lateness = game.move_count - seen
        if refusal is None:
            if unchanged and type(self).expected is not FrontendMachine.expected:
                # Only a whole view is sure to tell whether the frontend has acted again.
                return
            game.play(seat, move)
        self._sent.append(message)
        self._run.add(seat, move, lateness)
        answer = self._call("send", *message)
        if not isinstance(answer, str | None):
            given = _native.show(answer)
            raise TypeError(f"send must return None if accepted, or a refusal's code, not {given}")
        first_answer = self._answers.setdefault(message, answer)
        if unchanged and answer == first_answer and self._screens("shown") == unchanged:
            if refusal is None:
                game.undo()
            if is_legal_now:
                self._run.take_back()
            return
        if (answer is None) != (code is None) or (self.uses_codes and answer != code):
            self._fail(f"{sent}: the frontend {_verdict(answer)}, but the engine {_verdict(code)}")
        self._compare(f"after {sent}{', which was refused' if refusal else ''}")
        if refusal and is_legal_now:
            self._run.take_back()

    def _screens(self, hook: str) -> dict[int | None, object]:
        return {seat: self._call(hook, seat) for seat in self._call("viewers")}

    def _compare(self, when: str) -> None:
        for seat in self._call("viewers"):
            shown, expected = self._call("shown", seat), self._call("expected", seat)
            if shown != expected:
                viewer = "a spectator" if seat is None else f"seat {seat}"
                self._fail(f"{when}, {viewer} is shown {difference(shown, expected)}")

    def _play_again(self, run: SentMoves) -> Failure | None:
        try:
            self._close()
            self._start(run.start)
            for number, (seat, move) in enumerate(run.steps, 1):
                self._take_step(seat, move, run.lateness if number == len(run.steps) else 0)
        except Exception as error:
            return Failure(error, self._run, self.game)
        return None

    def _shrink(self, error: Exception, scope: Scope) -> Game:
        """Shrinks further than Hypothesis, which cannot cut earlier moves or change the deal."""
        found = shrink(Failure(error, self._run, self.game), scope, self._play_again)
        if isinstance(error, Mismatch) and isinstance(found.error, Mismatch):
            error.args, error.record = found.error.args, found.error.record
        return found.game

    def _fail(self, message: str) -> None:
        raise Mismatch(message, self.game.to_record())


def _call_for(game: Game) -> str:
    """On one line, since pytest puts a prefix on each."""
    return f"cardrules.from_record({game.to_record()!r})"


def _drops(game: Game) -> Iterator[tuple[int, Move]]:
    """The moves that name their centre pile, which are accepted but not listed as legal."""
    return (
        (seat, target.move)
        for seat in game.to_move
        if any(move.kind is MoveKind.CENTRE for move in game.legal_moves(seat))
        for legal in game.view(seat).legal_moves
        for target in legal.targets
        if target.move != legal.move
    )


def _verdict(answer: str | None) -> str:
    return "accepted it" if answer is None else f"refused it as '{answer}'"
