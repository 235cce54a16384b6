"""cardrules beside OpenSpiel's hearts and Pgx's poker: four players and default options."""

import argparse
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

import environments
import footprint
import workloads
from cardrules import CardLottery, RacingDemon
from move_loop import Kind, python_loop
from timing import Work, machine, median_rates, one_core

Figures = dict[str, float]


def contests(rounds: int, seconds: float) -> dict[str, tuple[str, Callable[[], Figures]]]:
    """Each contest's unit and how to run it. The first contender is the baseline."""

    def in_turn(scale: float, works: dict[str, Work]) -> Callable[[], Figures]:
        return lambda: {
            name: rate / scale for name, rate in median_rates(works, rounds, seconds).items()
        }

    def beside(peer: str, baseline: Work, ours: Callable[[Kind], Work]) -> dict[str, Work]:
        return {
            peer: baseline,
            "Racing Demon": ours(RacingDemon),
            "Card Lottery": ours(CardLottery),
        }

    def pair(names: tuple[str, str], works: tuple[Work, Work]) -> Callable[[], Figures]:
        return in_turn(1e6, dict(zip(names, works, strict=True)))

    def threads(game: Kind) -> Callable[[], Figures]:
        one, two = (workloads.simulation(game, threads=count) for count in (1, 2))
        return pair(("one thread", "two threads"), (one, two))

    def table_sizes(work: Callable[..., Work]) -> Callable[[], Figures]:
        return pair(("4 players", "40 players"), (work(players=4), work(players=40)))

    def beside_pgx(peer: str, *, compact: bool) -> Figures:
        with one_core():
            ours = partial(environments.vector_steps, compact=compact)
            works = beside(peer, environments.pgx_steps(peer, is_one_loop=True), ours)
            works["Pgx, call by call"] = environments.pgx_steps(peer, is_one_loop=False)
            if not compact:
                works["only clearing"] = environments.clearing()
            return in_turn(1e6, works)()

    def vector_threads(game: Kind, *, compact: bool) -> Figures:
        one, two = (environments.vector_steps(game, compact=compact, threads=n) for n in (1, 2))
        return pair(("one thread", "two threads"), (one, two))()

    steps = "M steps/s"
    loops = beside("hearts", workloads.hearts_loop, python_loop)
    simulations = beside("hearts", workloads.hearts_native, workloads.simulation)
    playouts = beside("hearts", workloads.hearts_native, workloads.greedy_simulation)
    copies = beside("hearts", workloads.hearts_clones(), workloads.copies)
    turns = beside("hearts", environments.hearts_decisions(), environments.aec_decisions)
    turns["race, parallel"] = environments.parallel_decisions()
    return {
        "Python loop": (steps, in_turn(1e6, loops)),
        "simulate, one thread": (steps, in_turn(1e6, simulations)),
        "simulate, greedy": (steps, in_turn(1e6, playouts)),
        "copy in mid-game": ("M copies/s", in_turn(1e6, copies)),
        "env.aec": ("k decisions/s", in_turn(1e3, turns)),
        "env.vector": (steps, partial(beside_pgx, "leduc_holdem", compact=False)),
        "env.vector, compact": (steps, partial(beside_pgx, "kuhn_poker", compact=True)),
        **{
            f"env.vector{form}, threads, {name}": (
                steps,
                partial(vector_threads, game, compact=bool(form)),
            )
            for form in ("", ", compact")
            for name, game in [("Racing Demon", RacingDemon), ("Card Lottery", CardLottery)]
        },
        "threads, Racing Demon": (steps, threads(RacingDemon)),
        "threads, Card Lottery": (steps, threads(CardLottery)),
        "table size, Python loop": (
            steps,
            table_sizes(partial(python_loop, RacingDemon)),
        ),
        "table size, simulate": (steps, table_sizes(partial(workloads.simulation, RacingDemon))),
        "memory of a mid-game": ("kB", footprint.memory),
        "import": ("ms", partial(footprint.import_times, 3 * rounds)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="run the contests whose names hold these words")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.4, help="for each contender in a round")
    parser.add_argument("--json", type=Path, help="also write the figures here, for chart.py")
    arguments = parser.parse_args()
    print(f"{machine()}; medians of {arguments.rounds} rounds")
    results = {}
    for contest, (unit, run) in contests(arguments.rounds, arguments.seconds).items():
        if arguments.only and not any(word in contest for word in arguments.only):
            continue
        figures = results[contest] = run()
        baseline = next(iter(figures.values()))
        print(f"\n{contest}")
        for name, figure in figures.items():
            print(f"  {name:18}{figure:8.2f} {unit:14}{figure / baseline:6.2f} x", flush=True)
    if arguments.json:
        arguments.json.write_text(json.dumps(results))


if __name__ == "__main__":
    main()
