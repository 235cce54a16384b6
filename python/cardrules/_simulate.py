"""Whole games played inside the engine."""

from dataclasses import dataclass
from typing import Any

from cardrules import _native
from cardrules._native import CardLottery, RacingDemon


@dataclass(frozen=True, slots=True)
class SimulationResult:
    """The figures of a simulation."""

    games: int
    """The games played."""
    moves: int
    """The moves made in all of them."""
    mean_scores: tuple[float, ...]
    """Each seat's mean final score."""


def simulate(
    game: type[RacingDemon] | type[CardLottery],
    /,
    games: int = 1000,
    *,
    players: int = 4,
    seed: int | None = None,
    threads: int | None = None,
    **options: Any,
) -> SimulationResult:
    """Plays whole games: a random seat among those to move, then a uniformly random legal move.

    The GIL is released, and by default all cores are used. One seed gives one result, whatever the
    number of threads. Other keywords are the game's options.
    """
    tally = _native.simulate(game, players, options, games, seed, threads, None)
    return SimulationResult(
        games=tally["games"],
        moves=tally["moves"],
        mean_scores=tuple(total / tally["games"] for total in tally["scores"]),
    )
