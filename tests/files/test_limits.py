"""What is written loads, and reading takes memory in proportion to the file."""

import json
import sys

import pytest

import cardrules
from cardrules import CardLottery, CardRulesError, LoadError, Match, RacingDemon, Table
from hosting import Host, contest
from processes import PEAK, run

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def saves():
    match = Match(RacingDemon, 3, players=1, seed=1)
    match.game.play(0, "ready")
    host = Host(match, window=0.1)
    host.play(0, "out")
    host.wait(1)
    host.play(0, "turn")
    return [(Match, match.to_json()), (Table, host.table.to_json())]


def with_a_key_repeated(value):
    """The text of the value, with each of its keys in turn given twice."""
    if isinstance(value, dict | list):
        keyed = isinstance(value, dict)
        items = [(f'"{k}":', v) for k, v in value.items()] if keyed else [("", v) for v in value]
        parts = [key + json.dumps(item) for key, item in items]
        for at, (key, item) in enumerate(items):
            changes = [key + text for text in with_a_key_repeated(item)]
            for change in changes + [f"{parts[at]},{parts[at]}"] * keyed:
                inside = ",".join([*parts[:at], change, *parts[at + 1 :]])
                yield f"{{{inside}}}" if keyed else f"[{inside}]"


@pytest.mark.parametrize(("kind", "save"), saves(), ids=["match", "table"])
def test_a_repeated_key_is_refused_anywhere(kind, save):
    texts = list(with_a_key_repeated(json.loads(save)))
    assert len(texts) > 20
    for text in texts:
        with pytest.raises(LoadError, match="is given twice"):
            kind.from_json(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le"])
def test_every_reader_takes_the_same_encodings(encoding):
    game = CardLottery(seed=1)
    for kind, save in [*saves(), (CardLottery, game.to_json()), (cardrules, game.to_json())]:
        assert kind.from_json(save.encode(encoding)).to_json() == save
    assert cardrules.from_record(game.to_record().encode(encoding)) == game
    join = '{"type": "join", "id": 1}'.encode(encoding)
    assert Table(game, 0).receive(0, join, 0) == [(0, {"type": "ack", "id": 1})]


def test_a_fault_deep_in_a_save_has_its_line():
    lines = json.dumps(json.loads(saves()[1][1]), indent=1).splitlines()
    [at] = [at for at, line in enumerate(lines) if "0: ready" in line]
    lines[at] = lines[at].replace("ready", "redy")
    with pytest.raises(LoadError, match=r"hosted\.dealt\.0\.moves\.0: .*'ready'") as raised:
        Table.from_json("\n".join(lines))
    assert raised.value.line == at + 1


@pytest.mark.parametrize("settings", [{}, {"window": 2**32, "bot_delay": 2**32, "move_time": 9}])
def test_a_table_loads_after_any_leaps_of_the_hosts_clock(settings):
    table = Table(Match(RacingDemon, 10**6, seed=1), 0, bots={1: "greedy"}, seed=1, **settings)
    for now in [1.8e9, 5.0] * 10 + [2**32, -(2**32)] * 600:
        twin = Table.from_json(table.to_json())
        assert (twin.tick(now), twin.wake_at) == (table.tick(now), table.wake_at)
    state = json.loads(table.to_json())["state"]
    assert max(state["clock"]["now"], *(seat["bot_due"] for seat in state["seats"])) < 2**53


def test_leaps_of_the_clock_leave_the_time_limits_as_they_were():
    table = Table(contest(1), 0, move_time=None, idle_time=10, max_shifts=99)
    for now in [1.8e9, 5.0] * 10:
        table.tick(now)
        assert table.wake_at == now + 10


def test_counters_at_their_limit_still_load():
    save = json.loads(Table(contest(), 0, bots={0: "random"}).to_json())
    save["state"] |= {"draws": 2**53 - 1, "revision": 2**53 - 1}
    table = Table.from_json(json.dumps(save))
    table.leave(1, 9)
    assert Table.from_json(table.to_json()).game == table.game


def test_a_save_too_large_to_load_is_not_written():
    match, metadata = Match(RacingDemon, 999, players=1), {"notes": "x" * (2**20 - 20)}
    match.game.metadata = metadata
    for _ in range(256):
        match.game.stop()
        match.next_game().metadata = metadata
    for subject in (match, Table(match, 0)):
        with pytest.raises(CardRulesError, match="would be over the limit of 256 MiB"):
            subject.to_json()


MATCH_OF_CROWDS = """
    match = Match(RacingDemon, 10**6, players=255, seed=1)
    for _ in range(2600):
        match.game.stop()
        match.next_game()
    text = match.to_json()
"""
PLAIN_MATCH = "text = Match(RacingDemon, 1).to_json()"
PLAIN_TABLE = "text = Table(RacingDemon(), 0).to_json()"


def stuffed(old, new, filler, count):
    return f"text = text.replace({old!r}, {new!r} % ','.join([{filler!r}] * {count}), 1)"


@linux_only
@pytest.mark.parametrize(
    ("kind", "making", "outcome"),
    [
        ("Match", [MATCH_OF_CROWDS], "loaded"),
        ("Match", [PLAIN_MATCH, stuffed(":{},", ':{"a":[%s]},', '{"":0}', 140_000)], "loaded"),
        ("Match", [PLAIN_MATCH, stuffed(":{},", ':{"a":[%s]},', "[]", 10**7)], "1048576 values"),
        ("Match", [PLAIN_MATCH, stuffed('"dealt":[', '"dealt":[%s,', "0", 10**6)], "an object"),
        ("Match", [PLAIN_MATCH, stuffed('"start":{', '"start":{"a":[%s],', "0", 10**6)], "values"),
        ("Table", [PLAIN_TABLE, stuffed('"seats":[', '"seats":[%s,', "{}", 10**6)], "lacks"),
    ],
)
def test_loading_takes_under_30_times_the_file(kind, making, outcome):
    loading = f"""
        def load():
            try:
                {kind}.from_json(text)
                print("loaded")
            except LoadError as error:
                print(error)
        print(growth(load) < 30 * len(text))
    """
    told, is_small = run("from cardrules import *", PEAK, *making, loading).splitlines()
    assert (outcome in told, is_small) == (True, "True")


@linux_only
def test_the_events_of_a_long_game_share_their_parts():
    program = """
        from cardrules import from_record
        start = "[Game racing-demon]\\n[Players 1]\\n[Seed 0]\\n0: ready\\n"
        game = from_record(start + "0: turn\\n" * 10**5)
        print(growth(lambda: game.events(0)) >> 20)
    """
    assert int(run(PEAK, program)) < 40
