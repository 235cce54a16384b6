"""A careless bot misses cards, and otherwise plays as it would have."""

import json
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial

import pytest

from cardrules import CardLottery, LoadError, RacingDemon, SetupError, Table, bots, simulate

BOTH = pytest.mark.parametrize("make", [bots.greedy, partial(bots.search, playouts=4)])


def shares(bot, game, seat=0):
    counts = Counter(str(bot.choose(game, seat)) for _ in range(4000))
    return {move: count / 4000 for move, count in counts.items()}


@pytest.mark.parametrize(("oversight", "missed"), [(0.2, 0.2), (0.5, 0.5), (1, 0.9)])
def test_each_card_of_a_race_is_missed_at_the_rate_and_no_move_is_senseless(oversight, missed):
    columns = [["3h", "2s"], ["3d"], ["9c", "8h"], ["Kd", "Qs"]]
    seat = {"demon": ["Ac", "Kc", None], "columns": columns, "waste": ["7s"]}
    game = RacingDemon.from_position({"seats": [seat]}, seed=1)
    assert "column 2s 1" in map(str, game.legal_moves(0))
    expected = {"centre Ac": 1 - missed, "column 7s 2": missed * (1 - missed), "turn": missed**2}
    assert shares(bots.greedy(1, oversight=oversight), game) == pytest.approx(expected, abs=0.03)


def test_an_answer_falls_back_on_the_next_card_and_then_on_taking():
    def answers(*hand):
        seats = [{"hand": ["2c"], "played": ["9h"]}, {"hand": hand}]
        return shares(bots.greedy(1, oversight=0.3), CardLottery.from_position({"seats": seats}), 1)

    assert answers("Kh", "3h") == pytest.approx({"beat Kh": 0.7, "undercut 3h": 0.3}, abs=0.03)
    assert answers("3h", "4s") == pytest.approx({"undercut 3h": 0.7, "take": 0.3}, abs=0.03)
    assert answers("Kh", "4s") == {"beat Kh": 1}


@BOTH
def test_more_oversights_score_less_and_none_changes_nothing(make):
    def run(bot, **how):
        return simulate(RacingDemon, 150, bots=[bot, "greedy"], seed=1, **how)

    careful, careless, blind = (run(make(oversight=rate)) for rate in (0, 0.5, 1))
    assert careful == run(make())
    assert careful.mean_scores[0] > careless.mean_scores[0] > blind.mean_scores[0]
    with ThreadPoolExecutor(2) as pool:
        assert run(pickle.loads(pickle.dumps(make(oversight=0.5))), executor=pool) == careless


@BOTH
def test_a_table_and_its_save_keep_the_rate(make):
    def table(bot):
        return Table(RacingDemon(2, seed=1, demon_size=4), 0, bots={0: bot, 1: "greedy"}, seed=1)

    def history(table):
        while table.wake_at is not None:
            table.tick(table.wake_at)
        return table.game.history

    careless = table(make(oversight=0.6))
    restored = Table.from_json(careless.to_json())
    assert history(restored) == history(careless) != history(table(make()))
    assert table(make(oversight=0)).to_json() == table(make()).to_json()
    assert b"oversight" not in pickle.dumps(make(oversight=0))


@pytest.mark.parametrize("bad", [-0.1, 1.5, "0.5", None, True, [0.5]])
def test_a_save_with_a_bad_rate_is_refused(bad):
    save = json.loads(Table(RacingDemon(2), 0, bots={1: "greedy"}).to_json())
    save["state"]["seats"][1]["oversight"] = bad
    with pytest.raises(LoadError, match=r"seats\.1\.oversight must be a number from 0 to 1"):
        Table.from_json(json.dumps(save))


@BOTH
def test_a_bad_rate_is_named(make):
    for bad in (-0.1, 1.01, 20, float("nan"), float("inf"), 10**400):
        with pytest.raises(SetupError, match="oversight must be from 0 to 1, not"):
            make(oversight=bad)
    for bad in ("0.5", None, True, 1j):
        with pytest.raises(TypeError, match="oversight must be a number from 0 to 1"):
            make(oversight=bad)
    assert pickle.dumps(make(1, oversight=Fraction(1, 2))) == pickle.dumps(make(1, oversight=0.5))
