"""When a client sends a request again, and for how long it shows the move as its own guess."""

import json

import pytest

from cardrules import Match, RacingDemon
from hosting import contest
from wiring import Wired


def refusal(request, code):
    names = {"id": request["id"], "client": request["client"]}
    return {"type": "refused", "code": code, "message": "No.", **names}


def ack(request):
    return {"type": "ack", "id": request["id"], "client": request["client"]}


def ids(requests):
    return [request["id"] for request in requests if request["type"] != "sync"]


def turns(client, count):
    return [request for _ in range(count) for request in client.play("turn", 0)]


def test_a_move_whose_events_have_come_is_not_shown_twice():
    wired = Wired(contest())
    wired.play(0, "turn", "turn")
    wired.send(0)
    wired.clients[0].receive(wired.down[0][0], 0)
    assert wired.clients[0].predicted.move_count == 2


def test_another_seats_move_is_not_taken_for_its_own():
    wired = Wired(contest())
    wired.play(0, "turn")
    wired.play(1, "turn")
    wired.send(1)
    wired.deliver(0)
    assert wired.clients[0].predicted.move_count == 2


def test_a_move_that_a_snapshot_may_hold_is_not_shown_twice():
    wired = Wired(contest())
    wired.play(0, "turn")
    wired.send(0)
    wired.clients[0].receive(wired.table.receive(0, {"type": "sync"}, 0)[0][1], 0)
    assert wired.clients[0].predicted == wired.table.game.view(0)


def test_a_move_for_the_last_game_is_not_shown_in_the_next():
    wired = Wired(Match(RacingDemon, 2, players=1, seed=1), [0], pause=0)
    wired.play(0, "ready", *["turn"] * 64)
    wired.call("stop")
    wired.wait(0.1)
    wired.deliver(0)
    wired.play(0, "ready")
    assert (wired.clients[0].game_number, wired.clients[0].predicted.move_count) == (2, 1)


def test_a_move_whose_events_were_lost_shows_until_a_later_sync_brings_them():
    wired = Wired(contest())
    client = wired.clients[0]
    too_early = wired.table.receive(0, client.connect(0)[0], 0)
    wired.play(0, "turn")
    wired.send(0)
    del wired.down[0][0]
    wired.deliver(0)
    assert client.tick(1)[1:] == []
    wired.post(too_early)
    wired.deliver(0)
    assert (client.view.move_count, client.predicted.move_count) == (0, 1)
    wired.settle()
    wired.assert_in_step()


def test_an_answer_to_a_sync_settles_a_move_whose_events_never_come():
    wired = Wired(contest())
    client = wired.clients[0]
    [request] = client.play("turn", 0)
    wired.up[0] += client.receive(ack(request), 0)
    wired.send(0)
    wired.deliver(0)
    assert wired.up[0] == []
    wired.assert_in_step()


@pytest.mark.parametrize(
    ("code", "seen"),
    [("stale", [0]), ("suspended", []), ("too_old", [None]), ("id_reused", [None])],
)
def test_a_refusal_that_it_did_not_foresee_brings_a_sync(code, seen):
    client = Wired(contest()).clients[0]
    [request] = client.play("turn", 0)
    assert [sync["seen"] for sync in client.receive(refusal(request, code), 0)] == seen


def test_a_refusal_that_it_foresaw_brings_none():
    wired = Wired(contest())
    wired.play(0, "centre 2h")
    wired.play(1, "centre 2h")
    wired.send(1)
    wired.send(0)
    wired.deliver(0)
    assert wired.up[0] == []
    wired.settle()
    wired.assert_in_step()


def test_a_refusal_takes_back_no_earlier_move():
    wired = Wired(contest())
    client = wired.clients[0]
    client.play("centre 2h", 0)
    [second] = client.play("turn", 0)
    wired.play(1, "centre 2h")
    wired.send(1)
    wired.deliver(0)
    client.receive(refusal(second, "stale"), 0)
    assert client.take_updates()[-1]["taken_back"] == ["turn"]


def test_connecting_again_still_asks_for_the_snapshot_that_it_needs():
    client = Wired(contest()).clients[0]
    [request] = client.play("turn", 0)
    client.receive(refusal(request, "too_old"), 0)
    assert [sync["seen"] for sync in client.connect(0)] == [None]


def test_it_sends_no_further_ahead_than_a_table_remembers():
    client = Wired(contest()).clients[0]
    sent = turns(client, 70)
    assert ids(sent) == list(range(1, 65))
    assert ids(client.receive(ack(sent[0]), 0)) == [65]


def test_requests_that_came_too_early_go_again_only_as_many_as_a_window_holds():
    client = Wired(contest()).clients[0]
    sent = turns(client, 20)
    for request in sent[1:]:
        assert client.receive(refusal(request, "too_early"), 0) == []
    assert ids(client.receive(refusal(sent[0], "too_early"), 0)) == list(range(1, 17))


@pytest.mark.parametrize("answer", [ack, lambda request: refusal(request, "suspended")])
def test_a_request_turned_away_from_a_full_window_goes_again_when_one_is_answered(answer):
    client = Wired(contest()).clients[0]
    first, second = turns(client, 2)
    assert client.receive(refusal(second, "too_fast"), 0) == []
    assert ids(client.receive(answer(first), 0)) == [2]


def test_an_answer_does_not_make_it_send_the_next_request_again():
    client = Wired(contest()).clients[0]
    first, _ = turns(client, 2)
    assert ids(client.receive(ack(first), 0)) == []


def test_the_wait_starts_again_with_each_answer():
    wired = Wired(contest())
    wired.play(0, "turn", "turn")
    wired.send(0)
    assert [json.loads(text)["type"] for text in wired.down[0][:2]] == ["events", "ack"]
    wakes = []
    for message in wired.down[0][:2]:
        wired.clients[0].receive(message, 0.5)
        wakes.append(wired.clients[0].wake_at)
    assert wakes == [1, 1.5]


def test_a_clock_set_back_does_not_put_off_the_next_try():
    client = Wired(contest()).clients[0]
    client.play("turn", 100)
    client.tick(101)
    for now, wake_at in [(102, 103), (100.5, 102.5), (5, 7)]:
        assert (client.tick(now), client.wake_at) == ([], wake_at)


def test_the_events_of_one_move_do_not_hide_another_that_went_before_it():
    wired = Wired(contest(), [0, 0])
    wired.play(0, "centre 2h")
    wired.play(1, "turn")
    wired.send(1)
    wired.deliver(0)
    predicted = wired.clients[0].predicted
    assert (predicted.move_count, len(predicted.centre[0])) == (2, 2)
