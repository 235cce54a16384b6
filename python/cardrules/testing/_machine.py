"""The state machine that plays a frontend beside the engine."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar, cast, final

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from cardrules import CardRulesError, Game, Move, MoveKind
from cardrules.testing import _games
from cardrules.testing._hints import contest
from cardrules.testing._moves import illegal_moves, legal_moves, stale_moves

_GameT = TypeVar("_GameT", bound=Game)


class Mismatch(CardRulesError, AssertionError):
    """A frontend disagrees with the engine."""

    record: str
    """The engine's game at that moment, for `cardrules.from_record`."""

    def __init__(self, message: str, record: str = "") -> None:
        super().__init__(message)
        self.record = record


def _from_game(strategy: Callable[[Game], st.SearchStrategy[Any]]) -> st.SearchStrategy[Any]:
    return st.runner().flatmap(lambda machine: strategy(machine.game))


class FrontendMachine(RuleBasedStateMachine, Generic[_GameT]):
    """Sends a frontend legal, illegal, repeated and stale moves, and compares it with the engine.

    Subclass it with `start`, `send` and `shown`. A run draws one of `games`, starts the frontend
    at its deal, sends its moves, and goes on from there. Every viewer is compared after each move.
    """

    games: st.SearchStrategy[_GameT] = cast(Any, _games.games(players=range(1, 7)))
    """The games to play through: narrow it to those that the frontend supports."""
    uses_seen: bool = True
    """False for a frontend that ignores `seen`. The engine then judges moves without it too."""
    uses_codes: bool = True
    """False for a frontend that refuses in its own words. Any string then stands for any code."""
    game: _GameT
    """The engine's own game, which the frontend must match. Read it, but do not change it."""

    @abstractmethod
    def start(self, game: _GameT) -> None:
        """Starts the frontend on a game with no moves made. It is a copy, and may be kept."""
        raise NotImplementedError(f"{type(self).__name__} must define start(game)")

    @abstractmethod
    def send(self, seat: int, move: Move, seen: int) -> str | None:
        """Hands the frontend a move from a sender who had seen `seen` moves.

        Returns None if it was accepted, and otherwise the refusal's code.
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

    def host(self, move: Move) -> None:
        """Makes the host's `stop` or `shift`. Unless this is overridden, neither is played."""
        raise NotImplementedError(f"{type(self).__name__} does not define host(move)")

    def close(self) -> None:
        """Releases what `start` took. It is called after every run in which `start` was."""

    @final
    def teardown(self) -> None:
        if hasattr(self, "game"):
            # On one line, since pytest puts a prefix on each.
            note(f"# The game so far:\ncardrules.from_record({self.game.to_record()!r})")
            self.close()

    @initialize(game=st.runner().flatmap(lambda machine: machine.games))
    def play_through(self, game: _GameT) -> None:
        self.game = cast(_GameT, game._rewound(0))
        self._sent: list[tuple[int, Move, int]] = []
        self.start(cast(_GameT, self.game.copy()))
        self._compare("at the start")
        for seat, move in game.history:
            if seat is not None:
                self._exchange(seat, move, self.game.move_count)
            elif self._has_host():
                self._act_as_host(move)
            else:
                break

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

    def _act_as_host(self, move: Move) -> None:
        getattr(self.game, move.kind)()
        self.host(move)
        self._compare(f"after the host's '{move}'")

    def _exchange(self, seat: int, move: Move, seen: int) -> None:
        self._sent.append((seat, move, seen))
        late = f" with seen={seen}" if seen < self.game.move_count else ""
        sent = f"seat {seat} sent '{move}'{late}"
        refusal = self.game.why_illegal(seat, move, seen=seen if self.uses_seen else None)
        if refusal is None:
            self.game.play(seat, move)
        answer = self.send(seat, move, seen)
        if not isinstance(answer, str | None):
            raise TypeError(
                f"send must return None if accepted, or a refusal's code, not {answer!r}"
            )
        code = refusal.code if refusal else None
        if (answer is None) != (code is None) or (self.uses_codes and answer != code):
            self._fail(f"{sent}: the frontend {_verdict(answer)}, but the engine {_verdict(code)}")
        self._compare(f"after {sent}{', which was refused' if refusal else ''}")

    def _compare(self, when: str) -> None:
        for seat in self.viewers():
            shown, expected = self.shown(seat), self.expected(seat)
            if shown != expected:
                viewer = "a spectator" if seat is None else f"seat {seat}"
                self._fail(f"{when}, {viewer} is shown {_difference(shown, expected)}")

    def _fail(self, message: str) -> None:
        raise Mismatch(message, self.game.to_record())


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


class _Nothing:
    def __repr__(self) -> str:
        return "nothing"


def _difference(shown: object, expected: object, path: str = "") -> str:
    """The first place at which two unequal values differ."""
    parts: Iterable[tuple[object, object, object]] = ()
    if isinstance(shown, Mapping) and isinstance(expected, Mapping):
        nothing = _Nothing()
        keys = {**expected, **shown}
        parts = ((key, shown.get(key, nothing), expected.get(key, nothing)) for key in keys)
    elif isinstance(shown, list | tuple) and isinstance(expected, list | tuple):
        # With a card too many or too few, both whole lists tell more than the first difference.
        indices = range(len(shown)) if len(shown) == len(expected) else ()
        parts = ((index, shown[index], expected[index]) for index in indices)
    for key, ours, theirs in parts:
        if ours != theirs:
            return _difference(ours, theirs, f"{path}[{key!r}]")
    return f"{shown!r}{f' at {path}' if path else ''} instead of {expected!r}"
