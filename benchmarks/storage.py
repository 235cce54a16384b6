"""What it costs to load and save long games, and to ask for the latest events."""

import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from timeit import repeat

import cardrules
from cardrules import Game, RacingDemon
from timing import machine, median_rates

LENGTHS = (100_000, 1_000_000)
ROUNDS = 5
# Turning through every stock and back, so that short and long races show the same positions.
CYCLE = 52
READERS = {"save": cardrules.from_json, "record": cardrules.from_record}
WRITERS: dict[str, Callable[[Game], str]] = {
    "save": lambda game: game.to_json(),
    "record": lambda game: game.to_record(),
}


def long_race(moves: int) -> RacingDemon:
    """Four seats that only ever turn, since a race played in earnest ends long before."""
    game = RacingDemon(4, seed=7)
    for number in range(moves):
        game.play(number % 4, "ready" if number < 4 else "turn")
    return game


def peak_megabytes() -> float:
    # On Linux `ru_maxrss` starts from the parent's peak, which would hide a smaller one.
    status = Path("/proc/self/status")
    if status.exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def cost(work: Callable[[], object]) -> str:
    """The median processor time, and how far one call raises the process's peak memory."""
    before = peak_megabytes()
    work()
    extra = peak_megabytes() - before
    seconds = statistics.median(repeat(work, timer=time.process_time, number=1, repeat=ROUNDS))
    return f"{seconds * 1000:.0f} ms, {extra:.0f} MB"


def cost_of_loading(form: str, file: Path) -> str:
    return cost(partial(READERS[form], file.read_bytes()))


def cost_of_writing(form: str, moves: int) -> str:
    return cost(partial(WRITERS[form], long_race(moves)))


def files() -> None:
    print("| Form | Moves | Size | Write | Load |\n| --- | --- | --- | --- | --- |")
    # A peak never falls, so each measurement gets a process of its own.
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with pool, tempfile.TemporaryDirectory() as folder:
        for form, write in WRITERS.items():
            for moves in LENGTHS:
                file = Path(folder, form)
                size = file.write_text(write(long_race(moves))) / 1e6
                writing = pool.submit(cost_of_writing, form, moves).result()
                loading = pool.submit(cost_of_loading, form, file).result()
                print(f"| {form} | {moves:,} | {size:.1f} MB | {writing} | {loading} |")


def keep_up(game: RacingDemon) -> float:
    """The seconds that asking takes, for a caller that asks after each of the next moves."""
    game, asking = game.copy(), 0.0
    game.events(0, game.move_count - 1)
    for _ in range(CYCLE):
        game.play(game.move_count % 4, "turn")
        started = time.perf_counter()
        game.events(0, game.move_count - 1)
        asking += time.perf_counter() - started
    return asking / CYCLE


def hundred_calls(work: Callable[[], object]) -> int:
    for _ in range(100):
        work()
    return 100


def ask_a_copy(game: RacingDemon) -> object:
    return game.copy().events(0, game.move_count - 1)


def calls() -> None:
    print("| Call | Time |\n| --- | --- |")
    races = {moves: long_race(moves) for moves in (10, 10_000)}
    rounds = [{moves: keep_up(game) for moves, game in races.items()} for _ in range(300)]
    for moves in races:
        seconds = statistics.median(round_[moves] for round_ in rounds)
        print(f"| the latest move's events, at move {moves:,} | {seconds * 1e6:.0f} us |")

    works = {
        f"the same, first asked of a fresh copy at move {moves:,}": partial(ask_a_copy, game)
        for moves, game in races.items()
    }
    batches = {name: partial(hundred_calls, work) for name, work in works.items()}
    for name, rate in median_rates(batches, ROUNDS, 0.1).items():
        print(f"| {name} | {1e6 / rate:.0f} us |")


if __name__ == "__main__":
    print(machine(), end="\n\n")
    files()
    print()
    calls()
