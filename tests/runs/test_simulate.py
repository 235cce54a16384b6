import multiprocessing
import random
import signal
import sqlite3
import statistics
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from math import inf

import pytest

from cardrules import (
    CardLottery,
    IllegalMove,
    NotationError,
    RacingDemon,
    SetupError,
    bots,
    fuzz,
    simulate,
)

both_games = pytest.mark.parametrize("game", [RacingDemon, CardLottery])


class Always:
    def __init__(self, move):
        self.move = move

    def choose(self, game, seat):
        return self.move


class LastMove:
    def choose(self, game, seat):
        return game.legal_moves(seat)[-1]


@both_games
def test_it_agrees_with_random_play_from_python(game):
    chance, lengths, scores = random.Random(1), [], []
    for seed in range(600):
        played = game(3, seed=seed)
        while not played.is_over:
            seat = chance.choice(played.to_move)
            played.play(seat, chance.choice(played.legal_moves(seat)))
        lengths.append(played.move_count)
        scores.append(played.scores[0])
    result = simulate(game, 10_000, players=3, seed=1)
    for mean, sample in [(result.mean_length, lengths), (result.mean_scores[0], scores)]:
        assert abs(mean - statistics.mean(sample)) < 4 * statistics.stdev(sample) / 600**0.5
    low, high = result.mean_score_intervals[0]
    assert high - low == pytest.approx(2 * 1.96 * statistics.stdev(scores) / 100, rel=0.15)


@both_games
def test_the_figures_fit_together(game):
    result = simulate(game, 500, players=5, seed=2)
    assert result.games == sum(result.endings.values()) == 500
    assert result.shortest < result.mean_length == result.moves / 500 < result.longest
    assert sum(result.win_rates) == pytest.approx(1)
    for rate, (low, high) in zip(result.win_rates, result.win_rate_intervals, strict=True):
        assert 0 < low < rate < high < rate + 0.05


def test_one_game_gives_wide_intervals():
    result = simulate(RacingDemon, 1, players=1, seed=1)
    assert result.mean_score_intervals == ((-inf, inf),)
    assert result.win_rate_intervals[0] == pytest.approx((0.2065, 1), abs=1e-4)


def runs(**how):
    seated = ["greedy", bots.search(playouts=4), "random"]
    return [
        simulate(RacingDemon, 333, seed=5, penalty=2, **how),
        simulate(CardLottery, 30, bots=seated, seed=5, **how),
        simulate(CardLottery, 5, bots=[LastMove(), "greedy"], seed=5, **how),
        fuzz(games=150, seed=5, **how),
    ]


def test_results_are_the_same_for_any_number_of_threads():
    assert runs(threads=1) == runs(threads=2) == runs(threads=7)
    assert simulate(RacingDemon, 9, seed=1) != simulate(RacingDemon, 9, seed=2)


def test_results_are_the_same_in_a_process_pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert runs(executor=pool) == runs()


@pytest.mark.filterwarnings("ignore")
def test_results_are_the_same_on_a_dask_cluster():
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        assert runs(executor=client.get_executor()) == runs()


@pytest.mark.skipif(sys.platform != "linux", reason="forking is safe only there")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_threads_work_in_a_forked_child():
    expected = simulate(RacingDemon, 50, seed=1, threads=2)
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        assert pool.submit(simulate, RacingDemon, 50, seed=1, threads=2).result(60) == expected


@pytest.mark.parametrize("executor", [None, ThreadPoolExecutor(2)])
def test_progress_is_reported_and_can_end_a_run(executor):
    counts = []
    simulate(CardLottery, 3000, seed=1, progress=counts.append, executor=executor)
    assert counts == sorted(counts)
    assert counts[-1] == 3000
    with pytest.raises(ZeroDivisionError):
        simulate(CardLottery, 10**12, progress=lambda done: 1 / 0, executor=executor)


def test_the_gil_is_released():
    """Another thread can run Python, and end the run, only if it is."""
    is_started, is_enough = threading.Event(), threading.Event()

    def progress(done):
        is_started.set()
        if is_enough.is_set():
            raise InterruptedError

    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(simulate, RacingDemon, 10**12, threads=1, progress=progress)
        is_started.wait()
        assert sum(range(10**6)) > 0
        is_enough.set()
        assert isinstance(run.exception(60), InterruptedError)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    "call",
    [
        "simulate(RacingDemon, 10**12, progress=say)",
        "simulate(RacingDemon, 9, bots=[bots.search(playouts=10**9)] * 4, progress=say)",
        "fuzz(seconds=9999, progress=say)",
    ],
)
def test_ctrl_c_ends_an_endless_run(call):
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from cardrules import *; from cardrules import bots\n"
        f"say = lambda done: print(flush=True); {call}"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in process.communicate(timeout=60)[1]
        finally:
            process.kill()


def test_a_python_bot_sees_only_samples():
    shown = []

    class Peeker:
        def choose(self, game, seat):
            shown.append(game.view(0))
            move = game.legal_moves(seat)[0]
            game.stop()
            return move

    result = simulate(CardLottery, 1, bots=["greedy", Peeker()], seed=1)
    assert "stopped" not in result.endings
    first_reveals = [view.hand for view in shown if view.phase == "reveal"][:4]
    assert len(set(first_reveals)) == 4
    assert {view.move_count for view in shown} == {0}


def test_a_python_bot_runs_on_the_callers_thread():
    class Booked:
        def choose(self, game, seat):
            [(place,)] = book.execute("select 0")
            return game.legal_moves(seat)[place]

    with closing(sqlite3.connect(":memory:")) as book:
        for threads in (None, 1):
            assert simulate(CardLottery, 3, bots=[Booked(), "search"], threads=threads).games == 3


def test_python_bots_on_several_threads_run_together_and_stop_at_an_error():
    barrier = threading.Barrier(3)

    class Sociable:
        def choose(self, game, seat):
            barrier.wait(60)
            return 1 / 0

    with pytest.raises(ZeroDivisionError):
        simulate(RacingDemon, 10**12, bots=[Sociable()], threads=3)


def test_a_python_bot_that_never_advances_has_its_game_stopped():
    class Idler:
        def choose(self, game, seat):
            return "turn" if game.is_legal(seat, "turn") else "ready"

    result = simulate(RacingDemon, 1, bots=[Idler()], seed=1, turn_size=1)
    assert (result.endings, result.moves) == ({"stopped": 1}, 10_001)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"games": 0}, SetupError, "games must be from 1 to .*, not 0"),
        ({"games": 1.5}, TypeError, "games must be an int, not float"),
        ({"threads": 0}, SetupError, "threads must be from 1 to 1024, not 0"),
        ({"seed": -1}, SetupError, "seed must be"),
        ({"penalti": 1}, SetupError, "did you mean 'penalty'"),
        ({"penalti": 1, "executor": ThreadPoolExecutor(1)}, SetupError, "did you mean"),
        ({"executor": 2}, TypeError, "executor must be"),
        ({"bots": ["gredy"]}, SetupError, r"unknown bot 'gredy' \(did you mean 'greedy'\?\)"),
        ({"bots": ["greedy"] * 3, "players": 4}, SetupError, "each of the 4 seats, not 3"),
        ({"bots": "greedy"}, TypeError, "bots must be a list"),
        ({"bots": [bots.greedy]}, TypeError, "choose method, not <function greedy"),
        ({"bots": [Always("turn")]}, IllegalMove, "bot Always in seat 0 chose 'turn': The race"),
        ({"bots": [Always("fly")]}, NotationError, "bot Always in seat 0 chose 'fly'"),
        ({"bots": [Always(None)]}, TypeError, "bot Always in seat 0 chose None"),
    ],
)
def test_bad_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        simulate(RacingDemon, **arguments)
