"""Shrinking a state machine's failure by the engine's own search."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

from cardrules import Game, Move, _native
from cardrules.testing._configs import Scope

MAX_SECONDS = 10.0


@dataclass
class SentMoves:
    """A game at its start, and the moves that were sent, refused ones too."""

    start: Game
    steps: list[tuple[int | None, Move]]
    lateness: int = 0
    """How many moves the sender of the last one had not seen."""

    def add(self, seat: int | None, move: Move, lateness: int = 0) -> None:
        self.steps.append((seat, move))
        self.lateness = lateness

    def take_back(self) -> None:
        """Drops the last move: a late or repeated one that did nothing, but would on a replay."""
        self.steps.pop()
        self.lateness = 0


@dataclass(frozen=True)
class Failure:
    error: Exception
    run: SentMoves
    game: Game
    """The engine's game at that moment."""

    def is_like(self, other: "Failure") -> bool:
        """Whether both have one type of error, and both or neither came before the first move.

        A frontend that fails at the start of another deal may only be unable to play without a
        seed, which is a different failure.
        """
        at_start = not self.run.steps, not other.run.steps
        return type(self.error) is type(other.error) and at_start[0] == at_start[1]


def shrink(failure: Failure, scope: Scope, play: Callable[[SentMoves], Failure | None]) -> Failure:
    """The smallest similar failure that is found. `play` restarts the frontend for each try."""
    deadline, again = monotonic() + MAX_SECONDS, play(failure.run)
    # Give up if the failure does not repeat. It may depend on a user's own rule, or the frontend
    # may not support being started twice.
    if not (again and again.is_like(failure) and again.run == failure.run):
        return failure
    test_games = _native.shrinker(
        failure.run.start, failure.run.steps, scope.sizes, {**scope.smallest.options}
    )
    while test_games and monotonic() < deadline and (test_game := test_games.next_game()):
        found = play(SentMoves(*test_game, failure.run.lateness))
        is_smaller = found and found.game.move_count <= failure.game.move_count
        if found and is_smaller and found.is_like(failure):
            failure = found
            test_games.failed(len(found.run.steps))
    return failure
