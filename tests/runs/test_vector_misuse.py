"""The vector environment under bad input, shared arrays, threads, forks and signals."""

import copy
import gc
import pickle
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from test_vector import run

import processes
from cardrules import CardLottery, CardRulesError, IllegalMove, RacingDemon, SetupError, env

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, signals and /proc")


class Homemade:
    def choose(self, game, seat):
        raise AssertionError("it was asked")


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"num_envs": 0}, SetupError, "num_envs must be from 1 to 1048576, not 0"),
        ({"num_envs": 10**5, "players": 255}, SetupError, "from 1 to 16448, not 100000"),
        ({"num_envs": 2.0}, TypeError, "num_envs must be an int, not float"),
        ({"players": 0}, SetupError, "players must be from 1 to 255, not 0"),
        ({"threads": 0}, SetupError, "threads must be from 1 to 1024, not 0"),
        ({"copy": "no"}, TypeError, "copy must be a bool, not str"),
        ({"compact": 1}, TypeError, "compact must be a bool, not int"),
        ({"max_steps": 0}, SetupError, "max_steps must be from 1"),
        ({"autoreset_mode": "same"}, SetupError, "'SameStep' or 'Disabled', not 'same'"),
        ({"autoreset_mode": 1}, TypeError, "autoreset_mode must be an AutoresetMode"),
        ({"seed": 1}, SetupError, r"use reset\(seed=...\)"),
        ({"penalti": 1}, SetupError, "did you mean 'penalty'"),
        ({"opponents": "gredy"}, SetupError, "did you mean 'greedy'"),
        ({"opponents": ["greedy"] * 4}, SetupError, "each of the 3 other seats, not 4"),
        ({"opponents": Homemade()}, TypeError, "be a built-in one, not Homemade"),
        ({"opponents": {1: "greedy"}}, TypeError, "opponents must be a bot, or a list"),
    ],
)
def test_bad_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        env.vector(RacingDemon, **{"num_envs": 4, **arguments})


STAKE = 2371


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([STAKE, STAKE, 1], IllegalMove, "^game 2 of the batch: .*Deal"),
        ([STAKE, 0, 1], SetupError, "^game 1 of the batch: action 0, to wait, is masked"),
        ([STAKE, STAKE, 3371], SetupError, "^game 2 of the batch: .* from 0 to 3370, not 3371"),
        ([STAKE, -1, STAKE], SetupError, "^game 1 of the batch: .* from 0 to 3370, not -1"),
        ([STAKE, 2**32 + STAKE, STAKE], SetupError, "^game 1 of the batch: .* from 0 to 3370"),
        ([STAKE, 2**70, STAKE], SetupError, "^game 1 of the batch: .* from 0 to 3370"),
        (np.array([STAKE, 2**63, 1], np.uint64), SetupError, "^game 1 of the batch: .* 3370"),
        ([STAKE, STAKE, 1.0], TypeError, "^game 2 of the batch: .* an int, not float"),
        ([STAKE, None, STAKE], TypeError, "^game 1 of the batch: .* an int, not NoneType"),
        ([STAKE, [1], STAKE], TypeError, "^game 1 of the batch: .* an int, not list"),
        ([STAKE, STAKE, "deal"], TypeError, "^game 2 of the batch: .* an int, not str"),
        (np.full(3, STAKE, np.float32), TypeError, "^game 0 of the batch: .* not float32"),
        (np.ones(3, bool), TypeError, "^game 0 of the batch: .* an int, not bool"),
        ([STAKE] * 2, SetupError, r"each of the batch's 3 games, not shape \(2,\)"),
        ([[STAKE]] * 3, SetupError, r"3 games, not shape \(3, 1\)"),
        (STAKE, SetupError, r"3 games, not shape \(\)"),
        (None, TypeError, "actions must be an array or a list, not NoneType"),
    ],
)
def test_bad_actions_name_the_game_and_change_nothing(actions, error, message, threads):
    envs, twin = env.vector(CardLottery, 3, threads=threads, copy=False), env.vector(CardLottery, 3)
    first, expected = envs.reset(seed=1), twin.reset(seed=1)
    with pytest.raises(error, match=message) as raised:
        envs.step(actions)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)
    np.testing.assert_equal(first, expected)
    for _ in range(20):
        np.testing.assert_equal(envs.step(envs.random_actions()), twin.step(twin.random_actions()))


@pytest.mark.parametrize("game", [RacingDemon, CardLottery])
def test_every_masked_action_is_refused(game):
    envs = env.vector(game, 1)
    for steps in (0, 60):
        seen, *_ = run(envs, steps)[-1]
        for action in np.flatnonzero(seen["action_mask"][0] == 0):
            with pytest.raises((IllegalMove, SetupError), match=r"^game 0 of the batch: "):
                envs.step([action])


@pytest.mark.parametrize(
    "actions",
    [(1, 0), *(np.array([1, 0], kind) for kind in ("u1", ">i4", "u8", "O")), np.arange(2)[::-1]],
)
def test_actions_may_be_any_kind_of_integers(actions):
    envs = env.vector(RacingDemon, 2, 1)
    envs.reset(seed=1)
    assert list(envs.step(actions)[0]["observation"][:, 1]) == [1, 0]


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"seed": -1}, SetupError, "seed must be from 0"),
        ({"seed": [1, 2**256]}, SetupError, "seed must be from 0"),
        ({"seed": [1]}, SetupError, "each of the batch's 2 games, not 1"),
        ({"seed": [1, "2"]}, TypeError, "seed must be an int, not '2'"),
        ({"seed": 1.0}, TypeError, "seed must be an int, a list or None, not float"),
        ({"options": {"penalty": 2}}, SetupError, "only option of reset is 'reset_mask', not 'pen"),
        ({"options": {"reset_mask": [0, 1]}}, TypeError, "reset_mask must hold bools"),
        ({"options": {"reset_mask": [True]}}, SetupError, r"2 games, not shape \(1,\)"),
    ],
)
def test_a_bad_reset_changes_nothing(arguments, error, message):
    envs, twin = env.vector(RacingDemon, 2), env.vector(RacingDemon, 2)
    np.testing.assert_equal(run(envs, 9), run(twin, 9))
    with pytest.raises(error, match=message):
        envs.reset(**arguments)
    np.testing.assert_equal(envs.step(envs.random_actions()), twin.step(twin.random_actions()))


def test_it_must_be_reset_and_not_closed():
    envs = env.vector(RacingDemon, 2, threads=2)
    for call in (envs.random_actions, lambda: envs.step([0, 0])):
        with pytest.raises(CardRulesError, match="call reset first"):
            call()
    envs.close()
    for call in (envs.reset, envs.random_actions, lambda: envs.step([0, 0])):
        with pytest.raises(CardRulesError, match="the environment is closed"):
            call()


@pytest.mark.parametrize("game", [RacingDemon, CardLottery])
@pytest.mark.parametrize("compact", [False, True])
def test_shared_arrays_may_be_spoiled_and_may_outlive_the_environment(game, compact):
    """With 64 games, a mask starts at every place in a cache line that one can."""
    envs = env.vector(game, 64, copy=False, compact=compact, max_steps=7)
    first, *expected = run(env.vector(game, 64, compact=compact, max_steps=7), 20)
    seen, *others, info = envs.reset(seed=1)
    np.testing.assert_equal((seen, info), first)
    for results in expected:
        for array in [*seen.values(), *others, *info.values()]:
            array.fill(77)
            array.resize((1, array.size))
            array.flags.writeable = False
        with pytest.raises(ValueError, match="does not own its data"):
            seen["observation"].base.resize(1, refcheck=False)
        seen, *others, info = envs.step(envs.random_actions())
        np.testing.assert_equal((seen, *others, info), results)
    envs.close()
    del envs
    gc.collect()
    run(env.vector(game, 64, compact=compact), 3, seed=2)
    np.testing.assert_equal(seen, expected[-1][0])


def test_only_observations_and_masks_are_shared_and_only_on_request():
    copied, shared = (
        run(env.vector(RacingDemon, 4, max_steps=2, copy=c), 4) for c in (True, False)
    )
    np.testing.assert_equal([each[1:] for each in shared], [each[1:] for each in copied])
    for name in ("observation", "action_mask"):
        assert np.shares_memory(shared[0][0][name], shared[-1][0][name])
        assert not np.shares_memory(copied[0][0][name], copied[-1][0][name])


def test_steps_without_copies_take_no_memory_for_observations():
    envs = env.vector(RacingDemon, 256, copy=False)
    envs.reset(seed=1)
    tracemalloc.start()
    for _ in range(50):
        envs.step(envs.random_actions())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100 * envs.num_envs


def test_it_can_be_pickled_until_it_is_reset():
    envs = env.vector(RacingDemon, 4, opponents="greedy", threads=2, penalty=2)
    twins = [pickle.loads(pickle.dumps(envs)), copy.deepcopy(envs), copy.copy(envs)]
    assert len({twin.reset()[0]["observation"].tobytes() for twin in twins}) == 3
    for twin in twins:
        np.testing.assert_equal(run(twin, 9), run(envs, 9))
    with pytest.raises(TypeError, match="only before it is reset"):
        copy.deepcopy(envs)


def test_python_threads_may_share_one_environment():
    envs, twin = (env.vector(RacingDemon, 16, threads=2, max_steps=9) for _ in range(2))
    np.testing.assert_equal(envs.reset(seed=1), twin.reset(seed=1))

    def wait(envs):
        seen, *_, info = envs.step([0] * 16)
        with pytest.raises(SetupError, match="not shape"):
            envs.step([0])
        return seen["observation"].tobytes(), info["seat"].tobytes()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(wait, [envs] * 200)) == sorted(map(wait, [twin] * 200))


PRELUDE = """
    import os, signal, sys, threading, time
    from cardrules import RacingDemon, bots, env

    def count_threads():
        return len(os.listdir("/proc/self/task"))
"""


@linux_only
def test_a_forked_child_goes_on_with_threads_of_its_own():
    program = """
        import warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        envs, unused = (env.vector(RacingDemon, 64, threads=3) for _ in range(2))
        envs.reset(seed=1)
        if child := os.fork():
            os.waitpid(child, 0)
        unused.close()
        before = count_threads()
        total = sum(envs.step(envs.random_actions())[0]["observation"].sum() for _ in range(50))
        print(total, count_threads() - before > 0, flush=True)
        envs.close()
    """
    total, in_child, same_total, in_parent = processes.run(PRELUDE, program).split()
    assert (total, in_child, in_parent) == (same_total, "True", "False")


@linux_only
@pytest.mark.parametrize(
    ("seed", "kinds"), [(None, "3 3 3 3"), ([None, 7], "3 1 3 3"), (7, "1 1 1 1")]
)
def test_forked_workers_play_different_games_until_there_is_a_seed(seed, kinds):
    program = f"""
        import multiprocessing, warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        envs = env.vector(RacingDemon, 2, compact=True, max_steps=1)
        envs.reset(seed={seed})
        envs.np_random.random()

        def work(_):
            first, second = envs.reset()[0]["observation"]
            envs.step([0, 0])
            following, _ = envs.step([0, 0])[0]["observation"]
            return first.tobytes(), second.tobytes(), following.tobytes(), envs.np_random.random()

        with multiprocessing.get_context("fork").Pool(3, maxtasksperchild=1) as pool:
            print(*(len(set(results)) for results in zip(*pool.map(work, range(3), 1))))
    """
    assert processes.run(PRELUDE, program) == kinds


CAP_MEMORY = """
    import resource
    from cardrules import CardLottery, SetupError

    _, hard_limit = resource.getrlimit(resource.RLIMIT_AS)

    def allow(more_bytes):
        with open("/proc/self/statm") as sizes:
            used = int(sizes.read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + more_bytes, hard_limit))
"""


def can_cap_memory():
    """QEMU accepts a cap and then ignores it."""
    program = """
        allow(1 << 30)
        print(resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY)
    """
    return sys.platform == "linux" and processes.run(CAP_MEMORY, program) == "True"


with_memory_caps = pytest.mark.skipif(not can_cap_memory(), reason="needs Linux's cap on memory")


@with_memory_caps
def test_the_largest_batch_is_refused_under_a_memory_cap():
    program = """
        allow(3 << 30)
        try:
            env.vector(RacingDemon, 2**22, players=1, compact=True)
        except SetupError as error:
            print(error)
    """
    assert processes.run(PRELUDE, CAP_MEMORY, program).startswith("not enough memory")


@with_memory_caps
@pytest.mark.parametrize(
    "arguments",
    [
        "RacingDemon, 30_000, 1, penalty=2",
        "RacingDemon, 400, 255",
        "CardLottery, 4_000, 52, variant='tricks'",
    ],
)
def test_a_batch_is_made_or_refused_under_every_memory_cap(arguments):
    program = f"""
        for megabytes in range(2, 200, 2):
            allow(megabytes << 20)
            try:
                envs = env.vector({arguments}, compact=True)
            except (SetupError, MemoryError):
                continue
            print(megabytes)
            break
    """
    assert 20 < int(processes.run(PRELUDE, CAP_MEMORY, program)) < 60


@with_memory_caps
def test_threads_that_do_not_fit_in_memory_are_refused():
    program = """
        for kilobytes in range(6_000, 70_000, 500):
            allow(kilobytes << 10)
            try:
                env.vector(RacingDemon, 256, 1, compact=True, threads=256)
            except SetupError as error:
                print(error)
    """
    errors = processes.run(PRELUDE, CAP_MEMORY, program).splitlines()
    assert [error.partition(":")[0] for error in errors] == ["not enough memory"] * 128


@with_memory_caps
def test_a_reset_is_done_or_refused_under_every_memory_cap():
    program = """
        envs = env.vector(RacingDemon, 100_000, 1, compact=True, copy=False)
        errors = set()
        for kilobytes in range(250, 20_000, 250):
            allow(kilobytes << 10)
            try:
                envs.reset()
                break
            except (SetupError, MemoryError) as error:
                errors.add(type(error))
        print(SetupError in errors, len(envs.random_actions()))
    """
    assert processes.run(PRELUDE, CAP_MEMORY, program) == "True 100000"


@linux_only
def test_threads_sleep_when_idle_and_end_with_the_environment():
    program = """
        before = count_threads()
        closed, dropped = (env.vector(RacingDemon, 8, threads=3) for _ in range(2))
        closed.reset(), dropped.reset()
        print(count_threads() - before)
        time.sleep(0.3)
        started = time.process_time()
        time.sleep(0.3)
        print(time.process_time() - started < 0.05)
        closed.close()
        del dropped
        while count_threads() > before:
            time.sleep(0.01)
    """
    assert processes.run(PRELUDE, program).split() == ["4", "True"]


@linux_only
def test_the_gil_is_released_and_ctrl_c_ends_an_endless_search():
    program = """
        signal.signal(signal.SIGINT, signal.default_int_handler)
        envs = env.vector(RacingDemon, 8, opponents=bots.search(playouts=10**9), threads=2)
        try:
            threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
            envs.reset(seed=1)
            while True:
                envs.step(envs.random_actions())
        except KeyboardInterrupt:
            print(len(envs.random_actions()))
    """
    assert processes.run(PRELUDE, program) == "8"


@pytest.mark.parametrize("settings", ["threads=2", "opponents=bots.search(playouts=2)"])
def test_a_daemon_thread_may_be_in_a_step_when_the_program_ends(settings):
    program = f"""
        def work():
            envs = env.vector(RacingDemon, 64, {settings})
            envs.reset()
            while True:
                envs.step(envs.random_actions())

        for _ in range(3):
            threading.Thread(target=work, daemon=True).start()
        time.sleep(0.3)
    """
    processes.run(PRELUDE, processes.SLOW_TO_END, program)
