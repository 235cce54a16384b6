"""The engine's own fuzzer."""

import time
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from math import inf

from cardrules import _native, _runs
from cardrules._enums import End, MoveKind, RefusalCode
from cardrules._games import Game

DEFAULT_SECONDS = 10.0
MAX_BATCH_GAMES = 2000


@dataclass(frozen=True, kw_only=True)
class FuzzReport:
    """What a run of the fuzzer reached."""

    seed: int
    """The seed, which repeats the run."""
    games: int
    """The games played."""
    moves: int
    """The moves made and checked."""
    move_kinds: Mapping[MoveKind, int]
    """How many there were of each kind."""
    refusals: Mapping[RefusalCode, int]
    """How often the other moves tried met each refusal."""
    endings: Mapping[End, int]
    """How many games ended in each way."""
    fault: str | None
    """What is wrong with the engine, if anything was found."""
    record: str | None
    """A shrunk game that shows the fault after its last move."""


def _play(game: type[Game] | None, run: _runs.Run) -> _native.Totals:
    """It is at the top of the module so that an executor can pickle it."""
    return _runs.finish(_native.fuzz(game, None, run), None)


def fuzz(
    game: type[Game] | None = None,
    /,
    *,
    seconds: float | None = None,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> FuzzReport:
    """Plays random games with random players and options, checking the engine after every move.

    It ends after `seconds` or `games`, whichever comes first (by default, 10 seconds), or at the
    first fault. `game` limits it to one class. The other arguments are those of `simulate`.
    """
    if seconds is None and games is None:
        seconds = DEFAULT_SECONDS
    count = _native.MAX_GAMES if games is None else _native.game_count(games)
    run = _runs.plan(count, seed, threads, progress)
    # With an executor, an empty run here checks `seconds`.
    job = _native.fuzz(game, seconds, run if executor is None else run._replace(games=0))
    done = _runs.finish(job, progress)
    if executor is not None:
        deadline = time.monotonic() + (seconds or inf)
        done = _runs.spread(
            partial(_play, game), run, executor, progress, MAX_BATCH_GAMES, deadline
        )
    totals = done.summary()
    fault = totals["fault"] or {}
    return FuzzReport(
        seed=run.seed,
        games=totals["games"],
        moves=totals["moves"],
        move_kinds={MoveKind(kind): count for kind, count in totals["move_kinds"]},
        refusals={RefusalCode(code): count for code, count in totals["refusals"]},
        endings={End(end): count for end, count in totals["endings"]},
        fault=fault.get("message"),
        record=fault.get("record"),
    )
