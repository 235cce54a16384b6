"""The state machine's search and shrinking, and frontends that are not plain."""

import asyncio
from itertools import count

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import rule, run_state_machine_as_test
from test_testing_machine import Blind, Mirror, mismatch, run

import cardrules
from cardrules import CardLottery, RacingDemon, Table
from cardrules.testing import FrontendMachine, Mismatch, games
from planted import FAULTS
from planted_machine import machine


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """So that no result depends on the machine's speed."""
    monkeypatch.setattr("cardrules.testing._shrinking.MAX_SECONDS", 600)


def test_nearly_every_run_has_a_deal_of_its_own():
    deals = []

    class Dealt(Blind):
        games = games(RacingDemon, players=2, **RacingDemon().options)

        def start(self, game):
            super().start(game)
            deals.append(game.decks)

    run(Dealt, examples=120, steps=5)
    assert len(set(deals)) >= 100


@pytest.mark.parametrize(
    ("fault", "most_moves"),
    [("king_on_ace", 2), ("last_refill_not_out", 17), ("blocked_without_penalty", 4)],
)
def test_a_rare_fault_is_found_with_no_until_and_its_deal_is_rearranged(fault, most_moves):
    faulty = machine(FAULTS[fault].game, fault)
    with pytest.raises(Mismatch) as failure:
        run_state_machine_as_test(
            faulty, settings=settings(max_examples=100, phases=[Phase.generate])
        )
    game = cardrules.from_record(failure.value.record)
    assert game.move_count <= most_moves
    assert f"from_record({failure.value.record!r})" in "".join(failure.value.__notes__)


@pytest.mark.parametrize("game", ["racing-demon", "card-lottery"])
def test_an_implementation_written_from_the_rules_alone_passes(game):
    run(machine(game, None), examples=5, steps=30)


def test_a_frontend_that_is_tied_to_its_deal_keeps_it():
    dealt = RacingDemon(2, seed=1)

    class Tied(Mirror):
        games = st.just(dealt)

        def start(self, game):
            self.copy = dealt.copy()

        def shown(self, seat):
            return super().shown(seat) | ({"end": "out"} if self.copy.move_count > 3 else {})

    game = cardrules.from_record(mismatch(Tied).record)
    assert (game.decks, game.move_count) == (dealt.decks, 4)


class OnTable(FrontendMachine):
    """Sends a message again under the id that it had."""

    games = games(players=2, until="contested_pile") | games(CardLottery, players=2, rounds=1)

    def start(self, game):
        self.table, self.ids, self.counter = (
            Table(game, 0, move_time=None, idle_time=None),
            {},
            count(1),
        )

    def send(self, seat, move, seen):
        number = self.ids.setdefault((seat, move, seen), next(self.counter))
        request = {"type": "move", "id": number, "game_number": 1, "move": str(move), "seen": seen}
        [answer] = [m for _, m in self.table.receive(seat, request, 0) if m.get("id") == number]
        return answer.get("code")

    def shown(self, seat):
        return self.table.receive(seat, {"type": "sync"}, 0)[0][1]["view"]


def test_a_frontend_on_a_table_may_answer_a_repeat_as_before():
    class ScoresOnly(OnTable):
        def shown(self, seat):
            return super().shown(seat)["scores"]

        def expected(self, seat):
            return list(self.game.scores)

    run(OnTable, examples=15, steps=30)
    run(ScoresOnly, examples=15, steps=30)


def test_a_repeat_that_is_answered_as_before_must_change_nothing():
    class Twice(OnTable):
        games = games(CardLottery, players=2, until="reveal")

        def send(self, seat, move, seen):
            if (seat, move, seen) in self.ids and move.kind == "reveal":
                super().send(seat, move, self.table.game.move_count)
            return super().send(seat, move, seen)

    assert "'reveal' with seen=" in str(mismatch(Twice))


def test_a_rule_of_ones_own_can_compare():
    class Reloading(Mirror):
        @rule()
        def reload(self):
            self.copy.undo()
            self.compare("after a reload")

    assert str(mismatch(Reloading)).startswith("after a reload, seat 0 is shown")


class Asynchronous(Mirror):
    loops = None

    async def start(self, game):
        self.loop = asyncio.get_running_loop()
        self.loops.append(self.loop)
        super().start(game)

    async def send(self, seat, move, seen):
        await asyncio.sleep(0)
        return super().send(seat, move, seen)

    async def shown(self, seat):
        return super().shown(seat)

    async def close(self):
        self.loops.remove(asyncio.get_running_loop())
        self.loops.append("closed")


def test_async_methods_run_on_one_loop():
    class Counted(Asynchronous):
        loops = []  # noqa: RUF012

    run(Counted, examples=3, steps=3)
    assert set(Counted.loops) == {"closed"}


def test_async_methods_under_a_running_loop_are_refused_by_name():
    async def test():
        run(Asynchronous, examples=1)

    with pytest.raises(TypeError, match=r"(start|close) is async"):
        asyncio.run(test())
