"""Dask makes one task of equal calls, yet no run is harmed by the end of an equal one."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

import pytest
from dask.base import tokenize
from distributed import Client, LocalCluster

from cardrules import RacingDemon, fuzz, simulate

pytestmark = pytest.mark.filterwarnings("ignore")
each_run = pytest.mark.parametrize(
    "run",
    [partial(simulate, RacingDemon, 128, seed=1), partial(fuzz, games=64, seed=1)],
    ids=["simulate", "fuzz"],
)


@pytest.fixture(scope="module")
def executor():
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **local) as cluster,
        Client(cluster) as client,
    ):
        yield client.get_executor()


def abort(done):
    if done:
        raise InterruptedError


@each_run
def test_a_run_can_be_repeated_just_after_it_is_aborted(run, executor):
    with pytest.raises(InterruptedError):
        run(executor=executor, progress=abort)
    assert run(executor=executor) == run()


@each_run
def test_aborting_one_of_two_equal_runs_leaves_the_other(run, executor):
    is_running, is_aborted = Event(), Event()

    def wait(done):
        if done:
            is_running.set()
            assert is_aborted.wait(60)

    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(run, executor=executor, progress=wait)
        assert is_running.wait(60)
        with pytest.raises(InterruptedError):
            run(executor=executor, progress=abort)
        is_aborted.set()
        assert other.result(60) == run()


@each_run
def test_equal_runs_share_no_task(run):
    """The two tests above depend on timing to show the fault. This one does not."""
    keys = []

    class Recording(ThreadPoolExecutor):
        def submit(self, *call):
            keys.append(tokenize(*call))
            return super().submit(*call)

    with Recording(1) as pool:
        assert run(executor=pool) == run(executor=pool)
    assert len(set(keys)) == len(keys) == 128
