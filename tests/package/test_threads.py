"""Threads that share one game never see a borrow error or a half-made move."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardrules
from cardrules import CardLottery, IllegalMove, RacingDemon, Table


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


def test_threads_may_share_a_table():
    table = Table(RacingDemon(4, seed=1, turn_size=1), 0, bots={3: "search"}, bot_delay=0)

    def play(seat):
        acks = 0
        for id in range(1, 300):
            request = {"type": "move", "id": id, "game_number": 1}
            request["move"] = "ready" if id == 1 else "turn"
            acks += (seat, {"type": "ack", "id": id}) in table.receive(seat, request, id // 60)
            Table.from_json(table.to_json())
        return acks

    with ThreadPoolExecutor(3) as pool:
        acks = list(pool.map(play, range(3)))
    assert acks == [sum(mover == seat for mover, _ in table.game.history) for seat in range(3)]
