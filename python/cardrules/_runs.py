"""Long runs of numbered games, on this machine's threads or in batches on an executor."""

import secrets
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from cardrules._arguments import whole

Totals = dict[str, Any]

MOST_GAMES = 2**48
# Enough to keep a cluster busy, and few enough that memory does not grow with the run.
MOST_BATCHES_WAITING = 512


@dataclass(frozen=True)
class Run:
    """The games numbered from `first`. Each follows from the seed and its own number alone."""

    first: int
    games: int
    seed: int
    threads: int | None
    progress: Callable[[int], object] | None


def plan(
    games: int, seed: int | None, threads: int | None, progress: Callable[[int], object] | None
) -> Run:
    games = whole("games", games, 1, MOST_GAMES)
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {progress!r:.90}")
    seed = secrets.randbits(64) if seed is None else seed
    return Run(0, games, seed, threads, progress)


def _add(name: str, ours: Any, theirs: Any) -> Any:
    if name in ("shortest", "longest"):
        return min(ours, theirs) if name == "shortest" else max(ours, theirs)
    if name == "fault":
        return ours or theirs
    if isinstance(ours, list | tuple):
        return [_add(name, a, b) for a, b in zip(ours, theirs, strict=True)]
    # A string is the name beside a count.
    return ours if isinstance(ours, str) else ours + theirs


def spread(
    play: Callable[[Run], Totals],
    run: Run,
    executor: Executor,
    largest_batch: int,
    is_done: Callable[[Totals], bool] = lambda totals: False,
) -> Totals:
    """Plays a run in batches on an executor, and adds up their totals in order."""
    if not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {executor!r:.90}")
    # An empty run here refuses bad arguments before any worker sees them.
    totals = play(replace(run, games=0, progress=None))
    size = max(1, min(largest_batch, run.games // 64))
    futures = (
        executor.submit(
            play, Run(first, min(size, run.games - first), run.seed, run.threads or 1, None)
        )
        for first in range(0, run.games, size)
    )
    waiting: deque[Future[Totals]] = deque()
    try:
        for future in islice(futures, MOST_BATCHES_WAITING):
            waiting.append(future)
        while waiting:
            batch = waiting[0].result()
            waiting.popleft()
            waiting.extend(islice(futures, 1))
            totals = {name: _add(name, totals[name], batch[name]) for name in totals}
            if run.progress:
                run.progress(totals["games"])
            if is_done(totals):
                break
    finally:
        for future in reversed(waiting):
            future.cancel()
    return totals
