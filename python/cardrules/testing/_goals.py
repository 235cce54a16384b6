"""The moments that `games(until=...)` can be asked for, and the ways to each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardrules import End, Phase
from cardrules.testing._hints import HINTS, Route
from cardrules.testing._tables import GAME_CLASSES


@dataclass(frozen=True)
class Goal:
    is_reached: Callable[[Any], object]
    routes: tuple[Route, ...]
    guesses: tuple[Route, ...] = ()
    """Routes to try if none of `routes` is allowed: games with no hints, which may fail."""


ANY_ROUTE = tuple(map(Route, GAME_CLASSES))
_BLIND_ROUTES = tuple(route for route in ANY_ROUTE if route.game not in HINTS)


def _routes(name: str) -> tuple[Route, ...]:
    return tuple(hints.routes[name] for hints in HINTS.values() if name in hints.routes)


def _in(phase: Phase) -> Goal:
    if phase is Phase.OVER:
        return Goal(lambda game: game.is_over, ANY_ROUTE)
    return Goal(lambda game: game.phase is phase, _routes(phase), _BLIND_ROUTES)


def _ended(end: End) -> Goal:
    if end is End.STOPPED:
        # Any running game will do, and `games` then stops it.
        return Goal(lambda game: not game.is_over, ANY_ROUTE)
    return Goal(lambda game: game.end is end, _routes(end), _BLIND_ROUTES)


GOALS: dict[str, Goal] = {
    **{phase.value: _in(phase) for phase in Phase},
    **{end.value: _ended(end) for end in End},
    **{
        name: Goal(test, _routes(name))
        for hints in HINTS.values()
        for name, test in hints.moments.items()
    },
}
