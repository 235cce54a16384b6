"""The engine's own fuzzer."""

import time
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from math import inf

from cardrules import _native, _runs
from cardrules._enums import End, MoveKind, RefusalCode
from cardrules._errors import SetupError
from cardrules._native import CardLottery, RacingDemon

DEFAULT_SECONDS = 10.0
LARGEST_BATCH = 2000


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


def _play(
    classes: list[type[RacingDemon] | type[CardLottery]], seconds: float | None, run: _runs.Run
) -> _runs.Totals:
    """A function that every pickler can find by name."""
    return _native.fuzz(classes, seconds, run)


def fuzz(
    game: type[RacingDemon] | type[CardLottery] | None = None,
    /,
    *,
    seconds: float | None = None,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> FuzzReport:
    """Plays random games at random tables, checking the engine after every move.

    It ends after `seconds` or `games`, whichever comes first (by default, 10 seconds), or at the
    first fault. `game` limits it to one class. The other arguments are those of `simulate`.
    """
    if seconds is None and games is None:
        seconds = DEFAULT_SECONDS
    if isinstance(seconds, bool) or not isinstance(seconds, int | float | None):
        raise TypeError(f"seconds must be a number, not {seconds!r:.90}")
    if seconds is not None and not 0 < seconds < 1e9:
        raise SetupError("seconds must be above 0 and below a billion")
    classes = list(_native.game_classes().values()) if game is None else [game]
    run = _runs.plan(_runs.MOST_GAMES if games is None else games, seed, threads, progress)
    if executor is None:
        totals = _play(classes, seconds, run)
    else:
        deadline = time.monotonic() + (seconds or inf)
        totals = _runs.spread(
            partial(_play, classes, None),
            run,
            executor,
            LARGEST_BATCH,
            is_done=lambda totals: bool(totals["fault"]) or time.monotonic() > deadline,
        )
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
