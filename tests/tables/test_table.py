"""Requests, answers and news at a table."""

import json
import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import CardLottery, Match, RacingDemon, SetupError, Table, describe
from hosting import Host, contest, validator

TURN = {"type": "move", "id": 1, "game_number": 1, "move": "turn"}


def kinds(mail):
    return [(seat, message["type"]) for seat, message in mail]


def test_a_move_gives_everyone_their_own_events_and_then_the_mover_an_ack():
    game = CardLottery.from_position({"phase": "deal"}, 3, seed=1)
    table = Table(game, 0)
    mail = table.receive(0, {**TURN, "move": "deal"}, 1)
    assert kinds(mail) == [*((seat, "events") for seat in (0, 1, 2, None)), (0, "ack")]
    assert game.move_count == 0
    game.play(0, "deal")
    assert table.game == game
    for seat, message in mail[:-1]:
        assert (message["game_number"], message["since"], message["move_count"]) == (1, 0, 1)
        assert message["events"] == [event.to_dict() for event in game.events(seat)]
        assert message["view"] is None


def test_those_who_saw_the_same_share_a_message():
    (_, mover), (_, other), (_, watcher), _ = Table(contest(), 0).receive(0, TURN, 1)
    assert other is watcher
    assert mover["events"][0] == other["events"][0]


def test_with_views_the_events_come_with_the_view():
    table = Table(CardLottery.from_position({"phase": "deal"}, 3), 0, with_views=True)
    for seat, message in table.receive(0, {**TURN, "move": "deal"}, 1)[:-1]:
        assert message["view"] == table.game.view(seat).to_dict()


def test_a_crowds_views_share_what_is_public():
    table = Table(RacingDemon(255, seed=1), 0, with_views=True)
    views = [message["view"] for _, message in table.receive(0, {**TURN, "move": "ready"}, 1)[:-1]]
    assert len({id(view["seats"]) for view in views}) == 1
    assert [views[seat] for seat in (0, 7)] == [table.game.view(seat).to_dict() for seat in (0, 7)]


def test_as_text_those_who_saw_the_same_share_one_string():
    table = Table(contest(), 0, as_text=True)
    (_, mover), (_, other), (_, watcher), ack = table.receive(0, json.dumps(TURN), 1)
    assert (other is watcher, ack) == (True, (0, '{"type":"ack","id":1}'))
    assert json.loads(mover) == Table(contest(), 0).receive(0, TURN, 1)[0][1]


def test_a_restored_table_keeps_its_form_of_messages_unless_told():
    plain, text = (Table(contest(), 0, as_text=as_text) for as_text in (False, True))
    tables = [
        Table.from_json(text.to_json()),
        pickle.loads(pickle.dumps(text)),
        Table.from_json(plain.to_json(), as_text=True),
        Table.from_json(text.to_json(), as_text=False),
    ]
    assert [type(table.receive(0, TURN, 1)[0][1]) for table in tables] == [str, str, str, dict]


@pytest.mark.parametrize("form", [dict, json.dumps])
def test_whole_numbers_may_be_written_as_floats(form):
    request = form({**TURN, "id": 1.0, "game_number": 1e0, "seen": 0.0})
    assert Table(contest(), 0).receive(0, request, 1)[-1] == (0, {"type": "ack", "id": 1})


def test_a_refusal_goes_to_the_sender_alone_with_the_facts():
    table = Table(contest(), 0)
    table.receive(0, {**TURN, "move": "centre 2h"}, 1)
    [(seat, answer)] = table.receive(1, {**TURN, "move": "centre 2h", "seen": 0}, 1)
    assert (seat, answer["id"], answer["code"]) == (1, 1, "lost_race")
    assert answer["refusal"] == table.game.why_illegal(1, "centre 2h", seen=0).to_dict()


@pytest.mark.parametrize("move", ["stop", "shift"])
def test_a_seat_cannot_make_the_hosts_moves(move):
    assert Host(contest()).play(0, move) == "host_only"


def test_a_repeated_turn_acts_once_and_is_answered_again():
    table = Table(contest(), 0)
    first = table.receive(0, TURN, 1)
    assert table.receive(0, TURN, 2) == first[-1:] == [(0, {"type": "ack", "id": 1})]
    assert table.game.move_count == 1


def test_a_repeat_of_a_refused_move_stays_refused_when_it_has_become_legal():
    host = Host(contest())
    request = {**TURN, "id": 9, "move": "centre As"}
    [(_, refusal)] = host.table.receive(0, request, 0)
    original = json.loads(json.dumps(refusal))
    refusal["refusal"].clear()
    assert host.play(0, "centre 2h") == "ack"
    assert host.table.receive(0, request, 0) == [(0, original)]
    assert host.play(0, "centre As") == "ack"


def test_ids_may_come_out_of_order_but_not_be_used_for_something_else():
    host = Host(contest())
    assert [host.play(0, "turn", id=id) for id in (5, 3, 4)] == ["ack"] * 3
    assert host.play(0, "centre 2h", id=3) == "id_reused"
    assert host.table.receive(0, {"type": "sync"}, 0)[0][1]["next_id"] == 6


def test_memory_is_bounded_and_a_forgotten_id_never_acts_again():
    host = Host(contest())
    host.play(0, "turn")
    sizes = []
    for _ in range(3):
        for _ in range(100):
            host.send(0, "move", move="centre 5c")
        sizes.append(len(host.table.to_json()))
    assert sizes[1] == sizes[2]
    assert host.play(0, "turn", id=1) == "too_old"
    assert host.history == [(0, "turn")]


def test_a_move_for_an_earlier_game_is_refused():
    host = Host(Match(RacingDemon, 2, players=2, seed=1), pause=5)
    host.call("stop")
    assert host.play(0, "ready") == "game_over"
    assert host.play(0, "ready", game_number=2) == "ahead"
    host.now = 6
    assert host.play(0, "ready") == "other_game"
    assert host.play(0, "ready", game_number=2) == "ack"


def test_a_match_pauses_deals_and_ends():
    host = Host(Match(CardLottery, 2, players=2, seed=1), pause=5)
    host.play(1, "stake 1")
    host.call("stop")
    assert (host.status["next_game_in"], host.table.wake_at, host.table.is_over) == (5, 5, False)
    assert (host.status["totals"], host.status["winners"]) == ([-10, -10], [])
    mail = host.table.tick(5)
    assert kinds(mail) == [(to, kind) for kind in ("snapshot", "status") for to in (0, 1, None)]
    assert (mail[1][1]["game_number"], mail[1][1]["view"]) == (2, host.table.game.view(1).to_dict())
    assert host.play(0, "stake 1", game_number=2) == "ack"
    host.call("stop")
    assert (host.table.is_over, host.table.wake_at, host.call("stop")) == (True, None, [])
    assert (host.status["totals"], host.status["winners"]) == ([-20, -20], [0, 1])
    assert host.table.match.is_over


def test_a_client_that_comes_during_the_pause_hears_what_is_left_of_it():
    host = Host(Match(CardLottery, 2, players=2, seed=1), pause=5)
    host.call("stop")
    save = host.table.to_json()
    for now, left in [(3, 2), (9, 0), (-1, 5)]:
        _, (_, status) = host.table.receive(None, {"type": "sync"}, now)
        assert status["next_game_in"] == left
    assert host.table.to_json() == save


def test_a_refused_message_is_described_as_it_comes():
    table = Table(CardLottery(2, seed=1), 0)
    [(_, by_rules)] = table.receive(0, {**TURN, "move": "stake 1"}, 0)
    assert describe(by_rules, "ru", ["Аня", "Боря"]) == "Сейчас ходит Боря, а не Аня."
    [(_, by_table)] = table.receive(1, {"type": "stuck", "id": 1, "game_number": 1}, 0)
    assert describe(by_table) == by_table["message"] == "No race is on."
    assert describe(by_table, "ru") == "Сейчас гонка не идёт."


def test_sync_gives_the_missed_events_or_a_snapshot():
    host = Host(contest())
    for _ in range(203):
        host.play(0, "turn")

    def answer(**fields):
        (_, news), (_, status) = host.table.receive(1, {"type": "sync", **fields}, 0)
        assert status["type"] == "status"
        return news

    game = host.table.game
    assert answer(game_number=1, seen=3)["events"] == [
        event.to_dict() for event in game.events(1, 3)
    ]
    assert answer(game_number=1, seen=203)["events"] == []
    for fields in (
        {},
        {"game_number": 1, "seen": 2},
        {"game_number": 1, "seen": 204},
        {"game_number": 2, "seen": 203},
    ):
        assert answer(**fields)["view"] == game.view(1).to_dict()


def test_a_spectator_can_only_watch():
    table = Table(contest(), 0, bots={0: "greedy"})
    before = table.to_json()
    [(to, answer)] = table.receive(None, TURN, 100)
    assert (to, answer["code"]) == (None, "spectator")
    assert kinds(table.receive(None, '{"type": "sync"}', 100)) == [
        (None, "snapshot"),
        (None, "status"),
    ]
    assert table.to_json() == before


@pytest.mark.parametrize(
    ("message", "code", "words"),
    [
        ("", "malformed", "not JSON"),
        (b"\xff\x00\xfe", "malformed", "not JSON"),
        ("[" * 1024, "malformed", ""),
        ('"move"', "malformed", "must be an object"),
        (None, "malformed", "must be an object"),
        ({"type": ["move"]}, "malformed", "one of: move, stuck, join, sync"),
        ({"type": "move", "id": 1}, "malformed", "lacks game_number, move"),
        ({**TURN, "seat": 1}, "malformed", "only these fields"),
        ({**TURN, 1: 1}, "malformed", "only these fields"),
        ({**TURN, "id": True}, "malformed", "id must be a whole number"),
        ({**TURN, "id": 2**53}, "malformed", "id must be a whole number"),
        (json.dumps({**TURN, "seen": float("nan")}), "malformed", "seen must be"),
        (json.dumps(TURN)[:-1] + ', "move": "out"}', "malformed", "'move' is given twice"),
        ({**TURN, "id": 1.5}, "malformed", "id must be a whole number"),
        ({**TURN, "move": 7}, "malformed", "move must be a string"),
        ({**TURN, "move": "fly Ah"}, "malformed", "fly"),
        ({**TURN, "move": "turn \ud800"}, "malformed", ""),
        ({**TURN, "seen": 1}, "ahead", "sync"),
        ({**TURN, "move": "turn" + " " * 2000}, "too_large", "1024 bytes"),
        (json.dumps(TURN) + " " * 1000, "too_large", "1024 bytes"),
        ("ж" * 600, "too_large", "1024 bytes"),
    ],
    ids=range(21),
)
def test_a_bad_message_is_refused_and_changes_nothing(message, code, words):
    table = Table(contest(), 0, bots={1: "greedy"})
    before = table.to_json()
    [(seat, answer)] = table.receive(0, message, 1000)
    assert (seat, answer["type"], answer["code"]) == (0, "refused", code)
    assert words in answer["message"]
    assert json.dumps(answer, ensure_ascii=False).encode()
    assert table.to_json() == before


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)
FIELDS = {
    "type": st.sampled_from(["move", "stuck", "join", "sync"]),
    "id": st.integers(0, 3),
    "game_number": st.integers(0, 2),
    "seen": st.integers(0, 2),
    "move": st.sampled_from(["turn", "centre 2h", "centre 2h 65535", "stake 5", "stop"]),
}
REQUESTS = st.fixed_dictionaries(FIELDS) | st.fixed_dictionaries(
    {"type": FIELDS["type"]},
    optional={name: FIELDS[name] | ANYTHING for name in FIELDS if name != "type"},
)


@given(st.lists(REQUESTS | ANYTHING, max_size=6))
def test_any_message_is_answered_and_is_malformed_if_the_schema_says_so(messages):
    table = Table(contest(), 0)
    for message in messages:
        text = json.dumps(message)
        mail = table.receive(0, text, 1)
        answer = mail[-1][1]
        validator("TableMessage").validate(answer)
        if not validator("TableRequest").is_valid(message):
            assert answer["code"] in ("malformed", "too_large") or "move" in message


class TestWindow:
    def test_the_earlier_move_wins_though_it_arrives_later(self):
        host = Host(contest(), window=0.15)
        host.now = 1.0
        quick = host.send(0, "move", move="centre 2h", seen=0, round_trip=0.02)
        assert (host.mail, host.table.wake_at) == ([], 1.13)
        host.now = 1.09
        slow = host.send(1, "move", move="centre 2h", seen=0, round_trip=0.12)
        host.wait(1)
        assert (host.verdict(0, quick), host.verdict(1, slow)) == ("lost_race", "ack")

    def test_no_delay_counts_for_more_than_the_window(self):
        host = Host(contest(), window=0.15)
        quick = host.send(0, "move", move="centre 2h")
        host.now = 0.151
        host.send(1, "move", move="centre 2h", round_trip=3600)
        assert host.verdict(0, quick) == "ack"

    @pytest.mark.parametrize("delay", [0, 0.5])
    def test_exact_ties_favour_no_seat_nor_one_that_sends_more(self, delay):
        wins, game = Counter(), contest(3)
        for seed in range(600):
            host = Host(game, window=0.1, seed=seed)
            for seat in (0, 0, 0, 1, 2):
                host.send(seat, "move", move="centre 2h", round_trip=delay)
            host.wait(1)
            wins[host.history[0][0]] += 1
        assert all(160 < wins[seat] < 240 for seat in range(3)), wins

    def test_a_seats_own_moves_keep_their_order(self):
        host = Host(contest(), window=0.2)
        host.send(0, "move", move="centre 2h", round_trip=0)
        host.send(0, "move", move="centre As", round_trip=0.2)
        host.wait(1)
        assert host.history == [(0, "centre 2h"), (0, "centre As")]

    def test_a_repeat_of_a_waiting_move_is_answered_once_it_is_settled(self):
        table = Table(contest(), 0, window=0.1)
        assert table.receive(0, TURN, 0) == table.receive(0, TURN, 0.01) == []
        assert table.tick(0.2)[-1] == (0, {"type": "ack", "id": 1})
        assert table.game.move_count == 1

    def test_a_flood_is_refused_and_may_be_sent_again(self):
        host = Host(contest(), window=0.1)
        assert [host.play(0, "turn") for _ in range(17)] == [None] * 16 + ["too_fast"]
        host.wait(1)
        host.send(0, "move", move="turn", id=17)
        host.wait(1)
        assert len(host.history) == 17

    def test_two_seats_going_out_together_end_the_game_once(self):
        host = Host(contest(last_card=True), window=0.1)
        ids = [host.send(seat, "move", move="centre 2h") for seat in (0, 1)]
        host.wait(1)
        assert sorted(map(host.verdict, (0, 1), ids)) == ["ack", "game_over"]
        events = [e for to, m in host.mail if to is None for e in m.get("events", [])]
        assert [event["type"] for event in events].count("ended") == 1
        assert host.status["totals"] == list(host.table.game.scores)

    def test_moves_outside_the_race_do_not_wait(self):
        assert Host(CardLottery(seed=1), window=1).play(1, "stake 1") == "ack"


@pytest.mark.parametrize(
    ("settings", "error", "words"),
    [
        ({"window": -1}, SetupError, "window must be from 0"),
        ({"pause": float("inf")}, SetupError, "pause must be"),
        ({"bot_delay": "1"}, TypeError, "bot_delay must be a number"),
        ({"move_time": 0}, SetupError, "move_time must be above 0"),
        ({"idle_time": 10**5000}, SetupError, "idle_time must be"),
        ({"max_shifts": -1}, SetupError, "max_shifts must be"),
        ({"seed": "x"}, TypeError, "seed must be an int"),
        ({"with_views": 1}, TypeError, "with_views must be a bool"),
        ({"as_text": "yes"}, TypeError, "as_text must be a bool"),
        ({"bots": ["greedy"]}, TypeError, "bots must be a dict"),
        ({"bots": {2: "greedy"}}, SetupError, "a seat in bots must be from 0 to 1, not 2"),
        ({"bots": {0: "clever"}}, SetupError, "unknown bot 'clever'"),
        ({"bots": {0: "gredy"}}, SetupError, "did you mean 'greedy'"),
        ({"bots": {0: print}}, TypeError, "by its name"),
    ],
)
def test_bad_settings_are_named(settings, error, words):
    with pytest.raises(error, match=words):
        Table(contest(), 0, **settings)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda table: Table(RacingDemon, 0), TypeError),
        (lambda table: table.receive(2, TURN, 1), SetupError),
        (lambda table: table.receive(True, TURN, 1), TypeError),
        (lambda table: table.receive(0, TURN, float("nan")), SetupError),
        (lambda table: table.receive(0, TURN, 1, round_trip=float("nan")), SetupError),
        (lambda table: table.receive(0, TURN, 1, round_trip=-0.1), SetupError),
        (lambda table: table.tick(1.8e12), SetupError),
        (lambda table: table.tick(None), TypeError),
        (lambda table: table.join(None, 1), TypeError),
        (lambda table: table.leave(-1, 1), SetupError),
    ],
)
def test_a_hosts_mistake_raises_and_changes_nothing(call, error):
    table = Table(contest(), 0)
    before = table.to_json()
    with pytest.raises(error):
        call(table)
    assert table.to_json() == before


def test_the_host_cannot_change_the_game_behind_the_tables_back():
    table = Table(Match(RacingDemon, 1), 0)
    table.game.stop()
    table.match.game.stop()
    assert not table.game.is_over


TYPED = """
from typing import assert_type
from cardrules import CardLottery, Game, Match, RacingDemon, Table

assert_type(Table(CardLottery(), 0).game, CardLottery)
assert_type(Table(Match(RacingDemon, 2), 0).game, RacingDemon)
assert_type(Table(Match(RacingDemon, 2), 0).match, Match[RacingDemon] | None)
assert_type(Table.from_json("").game, Game)
either: Table[Game] = Table[CardLottery](CardLottery(), 0)
"""


def test_a_table_is_typed_by_its_game(tmp_path):
    (tmp_path / "typed.py").write_text(TYPED)
    report, errors, status = pytest.importorskip("mypy.api").run([str(tmp_path / "typed.py")])
    assert status == 0, report + errors
