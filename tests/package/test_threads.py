"""Threads that share one object never see a borrow error or a half-made move.

On a free-threaded Python they really run at once.
"""

import gc
import random
import sys
import sysconfig
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain, count

import pytest

import cardrules
from cardrules import CardLottery, CardRulesError, IllegalMove, Match, Move, RacingDemon, Table, env
from processes import run
from wiring import Wired


@pytest.fixture(autouse=True)
def _switch_threads_often():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


def together(work, threads=4, watch=lambda: None):
    """Gives `work(number)` of each thread. Meanwhile one more watches, and collects garbage.

    Without the GIL a collection stops every thread, so it would hang on a lock that is misused.
    """
    start = threading.Barrier(threads + 1)

    def worker(number):
        start.wait()
        return work(number)

    with ThreadPoolExecutor(threads) as pool:
        workers = [pool.submit(worker, number) for number in range(threads)]
        start.wait()
        for looks in count():
            watch()
            if looks % 64 == 0:
                gc.collect(0)
            if all(worker.done() for worker in workers):
                return [worker.result() for worker in workers]


def play_out(game, chance):
    """How many moves were this caller's."""
    accepted = 0
    while seats := game.to_move:
        seat = chance.choice(seats)
        with suppress(IllegalMove):
            game.play(seat, chance.choice(game.legal_moves(seat) or ["ready"]))
            accepted += 1
    return accepted


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_the_gil_stays_off(monkeypatch):
    monkeypatch.delenv("PYTHON_GIL", raising=False)
    modules = "cardrules, cardrules._cli, cardrules.env, cardrules.testing"
    assert run(f"import sys, {modules}; print(sys._is_gil_enabled())") == "False"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_every_accepted_move_is_made_once(kind, seed):
    game = kind(4, seed=seed)

    def watch():
        game.check_invariants()
        game.events(0, max(game.view(0).move_count - 2, 0))
        cardrules.from_json(game.to_json()).check_invariants()

    accepted = together(lambda number: play_out(game, random.Random(number)), watch=watch)
    assert sum(accepted) == game.move_count
    assert cardrules.from_record(game.to_record()).scores == game.scores


def test_threads_that_first_use_the_library_at_once_get_what_one_would():
    """They race to fill the caches of cards, moves, words and places."""
    code = """
        import gc, threading
        from concurrent.futures import ThreadPoolExecutor
        from random import Random
        from cardrules import CardLottery, RacingDemon

        def tell(kind):
            game, chance, told = kind(9, seed=1), Random(1), []
            while (seats := game.to_move) and game.move_count < 150:
                seat = chance.choice(seats)
                game.play(seat, chance.choice(game.legal_moves(seat)))
                view, events = game.view(seat), game.events(seat, game.move_count - 1)
                told += [view, view.to_dict(), events, events[0].describe("ru")]
            return told

        kinds = [RacingDemon, CardLottery] * 3
        start = threading.Barrier(len(kinds))
        with ThreadPoolExecutor(len(kinds), initializer=start.wait) as pool:
            at_once = list(pool.map(tell, kinds))
        gc.collect()
        print(at_once == [tell(RacingDemon), tell(CardLottery)] * 3)
    """
    assert run(code) == "True"


def test_an_argument_may_use_the_game_while_it_is_being_read():
    game = RacingDemon(2, seed=1)

    class Seat:
        def __index__(self):
            return game.to_move[-1]

    game.play(Seat(), "ready")
    assert game.to_move == (0,)


def test_each_game_of_a_shared_match_is_dealt_once():
    match = Match(CardLottery, 12, seed=1, variant="tricks", rounds=1)
    first = match.game

    def play(number):
        chance, accepted, dealt = random.Random(number), 0, []
        while not match.is_over:
            accepted += play_out(match.game, chance)
            # Another thread may have dealt it already.
            with suppress(CardRulesError):
                dealt.append(match.next_game())
        return accepted, dealt

    results = together(play, watch=lambda: Match.from_json(match.to_json()))
    games = [first, *(game for _, dealt in results for game in dealt)]
    assert (len(games), match.game_number) == (12, 12)
    assert sum(accepted for accepted, _ in results) == sum(game.move_count for game in games)
    assert sorted(match.results) == sorted(game.scores for game in games)


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_threads_may_share_a_table(bot):
    table = Table(RacingDemon(4, seed=1, turn_size=1), 0, bots={3: bot}, bot_delay=0)

    def play(seat):
        acks = 0
        for id in range(1, 300):
            request = {"type": "move", "id": id, "game_number": 1}
            request["move"] = "ready" if id == 1 else "turn"
            acks += (seat, {"type": "ack", "id": id}) in table.receive(seat, request, id // 60)
        return acks

    acks = together(play, 3, watch=lambda: Table.from_json(table.to_json()))
    assert acks == [sum(mover == seat for mover, _ in table.game.history) for seat in range(3)]


def test_a_shared_client_sends_each_move_and_tells_each_event_once():
    game = RacingDemon(1, seed=1)
    game.play(0, "ready")
    wired = Wired(game, [0], max_shifts=1000)
    [client], wire, updates = wired.clients, threading.Lock(), []

    def carry():
        # A wire keeps its order. The other threads use the client meanwhile.
        with wire:
            wired.wait(1)
            wired.settle()

    def play(number):
        for _ in range(15):
            # What `play` gives is lost here, so the client has to send it again.
            client.play("turn", wired.now)
            assert client.view.move_count <= client.predicted.move_count
            updates.extend(client.take_updates())
            carry()

    together(play, watch=lambda: updates.extend(client.take_updates()))
    while client.wake_at is not None:
        carry()
    wired.assert_in_step()
    made = wired.table.game
    assert [str(move) for _, move in made.history] == ["ready", *["turn"] * 60]
    assert Counter([*updates, *client.take_updates()]) == Counter(made.events(0, since=1))


@pytest.mark.parametrize("threads", [1, 2])
def test_each_step_of_a_shared_vector_environment_is_taken_whole(threads):
    batch, twin = (env.vector(RacingDemon, 64, players=1, threads=threads) for _ in range(2))
    turns = [batch.moves.index(Move("turn"))] * 64

    def turn(batch):
        seen, *_, info = batch.step(turns)
        return seen["observation"].tobytes(), seen["action_mask"].tobytes(), info["seat"].tobytes()

    for each in (batch, twin):
        each.reset(seed=1)
        each.step([each.moves.index(Move("ready"))] * 64)
    # Random actions are written to the array that a step reads.
    steps = together(lambda _: [turn(batch) for _ in range(25)], watch=batch.random_actions)
    assert Counter(chain(*steps)) == Counter(turn(twin) for _ in range(100))
