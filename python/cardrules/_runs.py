"""Long runs of numbered games: in this process, or in batches on an executor."""

import secrets
import sys
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import reduce
from itertools import islice
from math import inf
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any, NamedTuple, cast

from cardrules._native import Job, Move, Totals, show

Progress = Callable[[int], object] | None
Ask = Callable[[Any, int], Move]

# Enough to keep a cluster busy, and few enough that memory does not grow with the run.
MAX_BATCHES_WAITING = 512


class Run(NamedTuple):
    """The games numbered from `first`. Each follows from the seed and its own number alone."""

    first: int
    games: int
    seed: int
    threads: int | None


def plan(games: int, seed: int | None, threads: int | None, progress: Progress) -> Run:
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {show(progress)}")
    return Run(0, games, secrets.randbits(64) if seed is None else seed, threads)


def finish(job: Job, progress: Progress, ask: Ask | None = None) -> Totals:
    """Drives a job on this thread, and cancels it at any exception."""
    answer = None
    try:
        while True:
            status = job.resume(answer)
            answer = ask(*status) if ask and isinstance(status, tuple) else None
            if progress and answer is None:
                progress(job.games_done)
            if isinstance(status, Totals):
                return status
    finally:
        job.cancel()


def finish_together(jobs: Sequence[Job], progress: Progress, ask: Ask) -> Totals:
    """Drives each job on a thread. A pool's threads would keep the process from ending."""
    outcomes: SimpleQueue[Totals | BaseException] = SimpleQueue()

    def drive(job: Job) -> None:
        try:
            outcomes.put(finish(job, None, ask))
        except BaseException as error:
            outcomes.put(error)

    done: list[Any] = []
    try:
        for job in jobs:
            Thread(target=drive, args=[job], daemon=True).start()
        while len(done) < len(jobs):
            with suppress(Empty):
                done.append(outcomes.get(timeout=0.05))
            if done and isinstance(done[-1], BaseException):
                raise done[-1]
            if progress:
                progress(sum(job.games_done for job in jobs))
    finally:
        for job in jobs:
            job.cancel()
    return reduce(Totals.merge, done[1:], cast(Totals, done[0]))


def _check_executor(executor: object) -> None:
    if not callable(getattr(executor, "submit", None)) or isinstance(executor, type):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {show(executor)}")
    # The module is new in Python 3.14, and is loaded wherever there is such a pool.
    pools = sys.modules.get("concurrent.futures.interpreter")
    if isinstance(executor, getattr(pools, "InterpreterPoolExecutor", ())):
        raise TypeError(
            "executor must not be an InterpreterPoolExecutor, since cardrules does not support "
            "subinterpreters: use a ThreadPoolExecutor or a ProcessPoolExecutor"
        )


def _play_batch(play: Callable[[Run], Totals], batch: Run, _run_id: str) -> Totals:
    """Dask makes one task of equal calls. The id keeps one run from cancelling another's tasks."""
    return play(batch)


def spread(
    play: Callable[[Run], Totals],
    run: Run,
    executor: Executor,
    progress: Progress,
    max_batch_games: int,
    deadline: float = inf,
) -> Totals:
    """Plays a run in batches on an executor, and adds up their totals in order."""
    _check_executor(executor)
    # An empty run here refuses bad arguments before any worker sees them.
    totals = play(run._replace(games=0))
    size = max(1, min(max_batch_games, run.games // 64))
    batches = (
        Run(first, min(size, run.games - first), run.seed, run.threads or 1)
        for first in range(0, run.games, size)
    )
    run_id = secrets.token_hex(16)
    futures = (executor.submit(_play_batch, play, batch, run_id) for batch in batches)
    waiting: deque[Future[Totals]] = deque()
    try:
        waiting.extend(islice(futures, MAX_BATCHES_WAITING))
        while waiting:
            totals = totals.merge(waiting[0].result())
            waiting.popleft()
            waiting.extend(islice(futures, 1))
            if progress:
                progress(totals.games)
            if totals.has_fault or monotonic() > deadline:
                break
    finally:
        for future in reversed(waiting):
            future.cancel()
    return totals
