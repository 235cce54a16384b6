import json
import pickle
from pathlib import Path

import pytest

from cardrules import CardLottery, LoadError, Match, RacingDemon, Table
from damage import RESPELLINGS, damaged, through_javascript
from hosting import Host, contest, validator

FIXTURES = Path(__file__).parents[1] / "fixtures" / "v1-table"
TURN = {"type": "move", "id": 2, "game_number": 1, "move": "turn"}
MISTAKE = {"type": "move", "id": 3, "game_number": 1, "move": "out"}


def busy():
    """A table with an answered move, a refused one, a stuck seat, and a move in the window."""
    match = Match(RacingDemon, 2, players=3, seed=2**255, demon_size=4)
    host = Host(match, bots={2: "greedy"}, window=0.1, seed=2**255 + 1, move_time=5)
    host.play(0, "ready")
    host.play(1, "ready")
    host.wait(2.3)
    host.play(0, "turn")
    host.play(0, "out")
    host.send(1, "stuck")
    host.wait(0.2)
    host.play(0, "turn")
    return host.table


def rest_of(table, calls=10**5):
    mail = []
    while table.wake_at is not None and calls:
        mail.append(table.tick(table.wake_at))
        calls -= 1
    return mail


@pytest.mark.parametrize(
    "restore",
    [
        lambda table: Table.from_json(table.to_json()),
        lambda table: Table.from_json(through_javascript(table.to_json()).encode()),
        lambda table: pickle.loads(pickle.dumps(table)),
    ],
    ids=["json", "javascript", "pickle"],
)
def test_a_restored_table_does_all_that_the_original_would(restore):
    table = busy()
    twin = restore(table)
    assert twin.to_json() == table.to_json()
    for repeat in (TURN, MISTAKE, {**TURN, "id": 4}):
        assert twin.receive(0, repeat, 3) == table.receive(0, repeat, 3)
    assert rest_of(twin) == rest_of(table)
    assert restore(twin).is_over


@pytest.mark.parametrize("respell", RESPELLINGS.values(), ids=RESPELLINGS)
def test_a_save_may_be_respelt_as_a_games_may(respell):
    save = busy().to_json()
    assert Table.from_json(respell(save)).to_json() == save


def test_given_the_time_a_table_goes_on_as_if_none_had_passed():
    table = Table(contest(), 1000, idle_time=10)
    table.tick(1004)
    assert Table.from_json(table.to_json()).wake_at == 1010
    assert Table.from_json(table.to_json(), now=5).wake_at == 11
    assert Table.from_json(table.to_json(), now=5000).wake_at == 5006


def test_a_damaged_save_is_a_load_error_or_a_table_that_works():
    refusals = 0
    for text in damaged(busy().to_json()):
        try:
            table = Table.from_json(text)
        except LoadError:
            refusals += 1
            continue
        json.dumps([table.receive(0, MISTAKE, 3), rest_of(table, 5)], allow_nan=False)
        Table.from_json(table.to_json())
    assert refusals > 1000


@pytest.mark.parametrize(
    ("name", "value"),
    [("move_time", 0), ("idle_time", 0), ("pause", 0), ("window", 2**53 - 1), ("bot_delay", -1)],
)
def test_a_save_holds_only_settings_that_a_table_takes(name, value):
    save = json.loads(busy().to_json())
    save["state"]["settings"][name] = value
    with pytest.raises(LoadError, match=f"settings.{name} must be"):
        Table.from_json(json.dumps(save))


def test_the_fault_in_a_save_is_named():
    save = json.loads(busy().to_json())
    save["state"]["seats"][1]["played_by"] = "ghost"
    with pytest.raises(LoadError, match=r"state\.seats\.1\.played_by must be 'person' or"):
        Table.from_json(json.dumps(save))
    with pytest.raises(LoadError, match="newer than this release"):
        Table.from_json(json.dumps({**save, "version": 3}))
    with pytest.raises(LoadError, match="format 'cardrules-table'"):
        Table.from_json(CardLottery().to_json())
    with pytest.raises(TypeError, match="str or bytes, not dict"):
        Table.from_json(save)


@pytest.mark.parametrize("name", ["race.json", "race.pickle"])
def test_a_version_1_race_goes_on(name):
    table = (Table.from_json if "json" in name else pickle.loads)((FIXTURES / name).read_bytes())
    moves = table.game.move_count
    assert table.receive(0, TURN, 2.5) == [(0, {"type": "ack", "id": 2})]
    [(_, refusal)] = table.receive(0, MISTAKE, 2.5)
    assert refusal["code"] == "out_is_automatic"
    validator("TableMessage").validate(refusal)
    _, (_, status) = table.receive(0, {"type": "sync"}, 2.5)
    assert [seat["is_stuck"] for seat in status["seats"]] == [False, True, False]
    assert table.game.move_count == moves
    assert (0, {"type": "ack", "id": 4}) in table.tick(2.6)
    rest_of(table)
    assert len(table.match.results) == 2


def test_a_version_1_lottery_goes_on():
    table = Table.from_json((FIXTURES / "lottery.json").read_bytes())
    assert (table.match, str(table.game.history[0][1]), table.wake_at) == (None, "stake 5", 60)
    rest_of(table)
    assert table.is_over
