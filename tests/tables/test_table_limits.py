"""What a table does at the very edge of each of its limits."""

import json

import pytest

from cardrules import CardLottery, RacingDemon, SetupError, Table, bots
from hosting import Host, blocked, contest


def answer(table, request, seat=0):
    message = table.receive(seat, request, 0)[-1][1]
    return message.get("code", message["type"])


def join(client, id):
    return {"type": "join", "id": id, "client": client}


@pytest.mark.parametrize("form", [str, str.encode])
def test_a_request_may_have_1024_bytes_and_no_more(form):
    table = Table(contest(), 0)
    codes = [answer(table, form('{"type": "sync"}'.ljust(size))) for size in (1024, 1025, 1026)]
    assert codes == ["status", "too_large", "too_large"]


def test_bytes_that_are_no_text_are_malformed_unless_there_are_too_many():
    codes = [answer(Table(contest(), 0), b"\xff" * size) for size in (1, 1024, 1025)]
    assert codes == ["malformed", "malformed", "too_large"]


def test_the_move_in_a_parsed_request_has_the_same_limit():
    move = {"type": "move", "id": 1, "game_number": 1}
    sent = [{**move, "move": "x" * size} for size in (1024, 1025, 1026)]
    codes = [answer(Table(contest(), 0), request) for request in sent]
    assert codes == ["malformed", "too_large", "too_large"]


def test_ids_start_at_one():
    assert [answer(Table(contest(), 0), join("a", id)) for id in (0, 1)] == ["malformed", "ack"]


def test_a_seat_that_does_not_exist_is_refused_with_the_last_that_does():
    with pytest.raises(SetupError, match="from 0 to 1, not 2"):
        Table(contest(), 0, bots={2: "greedy"})


@pytest.mark.parametrize(("now", "wake_at"), [(39.000001, 110), (39, 49)])
def test_time_that_goes_back_by_61_seconds_is_a_clock_set_back(now, wake_at):
    table = Table(contest(), 100, idle_time=10)
    table.tick(now)
    assert table.wake_at == wake_at


@pytest.mark.parametrize("with_view", [False, True])
def test_a_sync_may_ask_for_the_view_with_its_events(with_view):
    sync = {"type": "sync", "game_number": 1, "seen": 0, "with_view": with_view}
    news = Table(contest(), 0).receive(0, sync, 0)[0][1]
    assert (news["type"], news["view"] is not None) == ("events", with_view)


def test_a_named_clients_refusal_is_remembered_for_it_alone():
    table = Table(contest(), 0)
    mistake = {"type": "move", "id": 1, "game_number": 1, "move": "out", "client": "a"}
    assert answer(table, join("b", 1)) == "ack"
    assert [answer(table, mistake), answer(table, mistake)] == ["out_is_automatic"] * 2
    assert answer(table, join("b", 1)) == "ack"


def test_a_new_name_must_count_on_from_the_last_id_of_a_forgotten_one():
    table = Table(contest(), 0)
    answer(table, join("first", 5))
    for number in range(8):
        assert answer(table, join(f"tab{number}", 1)) == "ack"
    table = Table.from_json(table.to_json())
    assert table.receive(0, {"type": "sync"}, 0)[0][1]["next_id"] == 6
    assert [answer(table, join("new", id)) for id in (5, 6)] == ["too_old", "ack"]


def test_a_card_that_changes_nothing_in_the_status_brings_none():
    host = Host(contest())
    assert host.play(0, "centre 2h") == "ack"
    assert {message["type"] for _, message in host.mail} == {"events", "ack"}


def test_a_suspended_table_puts_off_the_shift_that_all_have_asked_for():
    host = Host(blocked(3))
    host.send(0, "stuck")
    host.send(1, "stuck")
    host.call("suspend")
    host.call("leave", 2)
    assert host.history == []
    host.call("resume")
    assert host.history == [(None, "shift")]


def test_the_race_starts_its_clock_with_the_last_ready():
    host = Host(RacingDemon(2, seed=1), idle_time=10, move_time=None)
    host.play(0, "ready")
    host.wait(7)
    host.play(1, "ready")
    assert host.table.wake_at == 17


def test_a_save_keeps_its_times_exact_after_the_clock_has_leapt_for_centuries():
    table = Table(CardLottery(2, seed=1), 0, move_time=None)
    for now in (2**32, 0) * 3:
        table.tick(now)
    assert json.loads(table.to_json())["state"]["clock"]["now"] == 2**53 - 1


@pytest.mark.parametrize(
    ("name", "code"), [("a" * 40, "ack"), ("a" * 41, "malformed"), ("a b", "malformed")]
)
def test_a_clients_name_is_short_and_plain(name, code):
    assert answer(Table(contest(), 0), join(name, 1)) == code


def test_a_slip_of_the_clock_is_judged_alike_at_any_hour():
    table = Table(contest(), -100, idle_time=10)
    table.tick(-100.5)
    assert table.wake_at == -90


def test_what_is_due_at_the_very_moment_of_a_request_comes_after_it():
    host = Host(contest(), idle_time=10)
    host.now = 10
    host.play(0, "centre 2h")
    assert host.history == [(0, "centre 2h")]


def test_a_bot_keeps_its_oversight():
    table = Table(contest(), 0, bots={1: bots.greedy(oversight=0.25)})
    seats = json.loads(table.to_json())["state"]["seats"]
    assert [seat["oversight"] for seat in seats] == [0, 0.25]


def test_a_lottery_that_is_cut_short_counts_from_its_first_stake():
    host = Host(CardLottery(2, seed=1))
    host.play(1, "stake 3")
    host.call("finish")
    assert host.status["totals"] == list(host.table.game.scores) != [0, 0]


def test_every_move_waits_for_the_window_when_all_are_held():
    assert Host(contest(), window=1, hold="all").play(0, "turn") is None
