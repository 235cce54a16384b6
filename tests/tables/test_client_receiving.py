"""Which of a table's messages a client believes, when they come late, twice or damaged."""

import json

import pytest

from cardrules import Client, IllegalMove, Table
from hosting import contest
from wiring import Wired


def snapshot(table, seat=0, **fields):
    return {**table.receive(seat, {"type": "sync"}, 0)[0][1], **fields}


def status(table, **fields):
    return {**table.receive(0, {"type": "sync"}, 0)[1][1], **fields}


def turn(table, seat=1):
    """Seat 0's news of a turn of the stock."""
    request = {"type": "move", "id": table.game.move_count + 1, "game_number": 1, "move": "turn"}
    return table.receive(seat, request, 0)[0][1]


def seated(**settings):
    wired = Wired(contest(), [0], **settings)
    return wired.table, wired.clients[0]


def echo(client):
    return client.connect(0)[0]["echo"]


def hears(message):
    client = Client()
    client.receive(message, 0)
    return client.view is not None


def test_games_are_numbered_from_one():
    table = Table(contest(), 0)
    assert [hears(snapshot(table, game_number=number)) for number in (0, 1)] == [False, True]


def test_a_message_may_have_16_mib_and_no_more():
    text = json.dumps(snapshot(Table(contest(), 0)))
    assert [hears(text.ljust(2**24 + more)) for more in (0, 1, 2)] == [True, False, False]


def test_under_rules_that_it_does_not_know_it_leaves_the_judging_to_the_table():
    message = snapshot(Table(contest(), 0))
    view = message["view"]
    view["seats"][0]["demon_size"] = 40
    assert not hears(message)
    view["options"]["jokers"] = True
    assert not hears({**message, "view": {**view, "seat": 2}})
    assert not hears({**message, "view": {**view, "scores": [0]}})
    client = Client()
    client.receive(message, 0)
    assert [request["move"] for request in client.play("centre Kd", 0)] == ["centre Kd"]
    assert client.predicted == client.view


def test_no_move_is_sent_once_the_game_is_over():
    wired = Wired(contest())
    wired.call("stop")
    wired.settle()
    with pytest.raises(IllegalMove) as refusal:
        wired.play(0, "turn")
    assert refusal.value.code == "game_over"


@pytest.mark.parametrize(("told", "used"), [(7, 7), (2**52 - 2, 2**52 - 2), (2**52 - 1, 1)])
def test_it_counts_on_from_a_snapshots_id_if_that_leaves_room(told, used):
    table, client = seated()
    client.receive(snapshot(table, next_id=told), 0)
    assert client.play("turn", 0)[0]["id"] == used


def test_ids_do_not_leap_while_one_is_unanswered():
    table, client = seated()
    client.play("turn", 0)
    client.receive(snapshot(table, next_id=500), 0)
    assert client.play("turn", 0)[0]["id"] == 2


def test_a_late_snapshot_is_passed_over_even_if_it_answers_a_sync():
    table, client = seated()
    late = snapshot(table, echo=echo(client))
    client.receive(turn(table), 0)
    client.receive({**late, "echo": None}, 0)
    client.receive(late, 0)
    assert client.view == table.game.view(0)


def test_a_snapshot_of_the_same_moment_counts_only_if_it_differs():
    table, client = seated()
    client.receive(snapshot(table), 0)
    assert client.take_updates() == []
    other = Table(contest(penalty=2), 0)
    client.receive(snapshot(other), 0)
    assert client.take_updates() == [other.game.view(0)]


def test_only_the_answer_to_a_sync_moves_it_to_another_seat():
    table, client = seated()
    other = snapshot(table, 1, echo=echo(client))
    client.receive(turn(table), 0)
    client.receive(snapshot(table, 1), 0)
    assert client.view.seat == 0
    client.receive(other, 0)
    assert (client.view.seat, client.view.move_count) == (1, 0)


def test_the_events_of_a_later_game_are_not_made_in_this_one():
    table, client = seated()
    requests = client.receive({**turn(table), "game_number": 2}, 0)
    assert (client.view.move_count, [request["type"] for request in requests]) == (0, ["sync"])


def test_the_view_in_a_message_stands_in_for_events_that_cannot_be_followed():
    table, client = seated(with_views=True)
    assert client.receive({**turn(table), "events": []}, 0) == []
    assert client.take_updates() == [table.game.view(0)]


def test_the_view_in_a_message_is_not_used_when_its_events_were_enough():
    table, client = seated()
    other = Table(contest(penalty=2), 0, with_views=True)
    client.receive({**turn(table), "view": turn(other)["view"]}, 0)
    assert client.view == table.game.view(0)


def test_after_a_gap_it_asks_for_the_events_though_it_is_given_a_view():
    table, client = seated(with_views=True)
    turn(table)
    [sync] = client.receive(turn(table), 0)
    assert (sync["seen"], client.take_updates()) == (0, [])


def test_a_sync_is_answered_only_by_usable_news_and_a_status_that_both_repeat_its_echo():
    table, client = seated()
    word, news = echo(client), turn(table)
    client.receive(status(table, echo=word), 0)
    client.receive({**news, "events": [], "echo": word}, 0)
    assert [request["echo"] for request in client.tick(1)] == [word]
    client.receive(news, 1)
    assert [request["echo"] for request in client.tick(3)] == [word]
    client.receive({**news, "echo": word}, 3)
    assert client.wake_at is None

    later = echo(client)
    client.receive({**news, "echo": later}, 0)
    client.receive(status(table, echo=word), 0)
    assert client.wake_at == 1
    client.receive(status(table, echo=later), 0)
    assert client.wake_at is None


@pytest.mark.parametrize("field", ["seats", "totals", "winners", "shifts_left"])
def test_a_status_that_lacks_a_part_is_passed_over(field):
    table, client = seated()
    client.receive(status(table, revision=9, **{field: None}), 0)
    assert client.status["revision"] == 0


def test_a_status_replaces_one_of_its_own_revision_only_as_the_first_answer_to_a_sync():
    table, client = seated()

    def is_taken(mark, **fields):
        client.receive(status(table, idle_time_left=mark, **fields), 0)
        return client.status["idle_time_left"] == mark

    assert is_taken(1, revision=5)
    assert not is_taken(2, revision=5)
    word = echo(client)
    assert is_taken(3, revision=5, echo=word)
    assert not is_taken(4, revision=5, echo=word)
    word = echo(client)
    assert is_taken(5, revision=6)
    assert not is_taken(6, revision=5, echo=word)


@pytest.mark.parametrize("count", [2**16, 2**16 + 1, 2**16 + 9])
def test_a_view_takes_the_place_of_over_65536_updates(count):
    table, client = seated()
    news = turn(table)
    filler = {"type": "awaiting", "move_number": 1, "phase": "race", "to_move": [0, 1]}
    news["events"] += [{**filler, "transfers": []}] * (count - len(news["events"]))
    client.receive(json.dumps(news), 0)
    updates = client.take_updates()
    if count == 2**16:
        assert len(updates) == count
    else:
        assert updates == [table.game.view(0)]
    assert client.take_updates() == []


@pytest.mark.parametrize("change", [{"winners": [99]}, {"seats": []}, {"totals": []}])
def test_a_status_that_no_table_could_have_is_passed_over(change):
    table, client = seated()
    client.receive(status(table, revision=9, **change), 0)
    assert client.status["revision"] == 0
