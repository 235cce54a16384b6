"""Threads that share one game never see a borrow error or a half-made move."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardrules
from cardrules import CardLottery, IllegalMove, RacingDemon


@pytest.fixture(autouse=True)
def _switch_threads_often():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_every_accepted_move_is_made_once(kind, seed):
    game = kind(4, seed=seed)

    def play(number):
        chance, accepted = random.Random(number), 0
        while seats := game.to_move:
            seat = chance.choice(seats)
            try:
                game.play(seat, chance.choice(game.legal_moves(seat) or ["ready"]))
                accepted += 1
            except IllegalMove:
                pass
        return accepted

    def watch():
        while not game.is_over:
            game.check_invariants()
            game.events(0, max(game.view(0).move_count - 2, 0))
            cardrules.from_json(game.to_json()).check_invariants()

    with ThreadPoolExecutor(6) as pool:
        watchers = [pool.submit(watch) for _ in range(2)]
        assert sum(pool.map(play, range(4))) == game.move_count
        for watcher in watchers:
            watcher.result()
    assert cardrules.from_record(game.to_record()).scores == game.scores


def test_an_argument_may_use_the_game_while_it_is_being_read():
    game = RacingDemon(2, seed=1)

    class Seat:
        def __index__(self):
            return game.to_move[-1]

    game.play(Seat(), "ready")
    assert game.to_move == (0,)
