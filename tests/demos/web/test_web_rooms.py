"""The web example's rooms: who gets which seat, and what they may order."""

import json
import time

import pytest

from cardrules import CardLottery, Match, RacingDemon, from_json
from serving import ask, await_room, hello, rooms, wait_until

LAST_CARDS = {"seats": [{"demon": ["Ah"]}, {"demon": ["As"]}]}


@pytest.fixture
def no_grace(monkeypatch):
    monkeypatch.setattr(rooms, "GRACE_SECONDS", 0)


def order(socket, type):
    socket.send(json.dumps({"type": type}))


def move(socket, id, move, wanted="ack"):
    return ask(socket, wanted, type="move", id=id, game_number=1, move=move)


def status(socket):
    """As it is once all that this socket has sent is done."""
    ask(socket, "snapshot", type="sync")
    return ask(socket, "status")


def test_only_its_token_gets_a_seat_and_the_rest_see_no_hand(served, dial):
    key = served.open_room(CardLottery(players=2, seed=1))
    dealer, banker, watcher, again = (dial(served, key) for _ in range(4))
    token = hello(dealer, " Anna\n\ud800" + "a" * 50)["token"]
    assert hello(banker)["token"] != token
    room = hello(watcher, token="é" + token)
    assert room["seat"] is None
    assert token not in room["token"]
    assert room["names"] == ["Anna" + "a" * 12, ""]
    assert hello(again, token=token)["seat"] == 0
    order(dealer, "start")
    await_room(banker, has_started=True)
    for chips in (1, 2, 3, 4):
        move(banker, chips, f"stake {chips}")
    assert move(watcher, 1, "deal", "refused")["code"] == "spectator"
    move(dealer, 1, "deal")
    hand = ask(again, "snapshot", type="sync")["view"]["hand"]
    news = ask(watcher, "events")
    assert len(hand) == 3
    assert "dealt" in [event["type"] for event in news["events"]]
    assert not any(card in json.dumps(news) for card in hand)


def test_a_visitor_who_leaves_the_lobby_frees_the_seat(served, dial, no_grace):
    key = served.open_room(RacingDemon(players=3))
    first, leaver, third = (dial(served, key) for _ in range(3))
    hello(first, "Anna")
    token = hello(leaver, "Boris")["token"]
    hello(third, "Clara")
    leaver.close()
    await_room(third, names=["Anna", None, "Clara"], seat=2)
    assert hello(dial(served, key), "Dima")["seat"] == 1
    assert hello(dial(served, key), "Boris", token)["seat"] is None


def test_a_spectator_gets_the_seat_that_is_freed(served, dial, no_grace):
    key = served.open_room(RacingDemon(players=2))
    leaver, second, watcher = (dial(served, key) for _ in range(3))
    for socket, name in [(leaver, "Anna"), (second, "Boris"), (watcher, "Clara")]:
        hello(socket, name)
    leaver.close()
    assert await_room(watcher, seat=0)["names"] == ["Clara", "Boris"]


def test_a_reload_keeps_a_seat_in_the_lobby_but_a_start_does_not_wait(served, dial, monkeypatch):
    monkeypatch.setattr(rooms, "GRACE_SECONDS", 1000)
    key = served.open_room(RacingDemon(players=3))
    sockets = [dial(served, key) for _ in range(2)]
    tokens = [hello(socket, "Anna")["token"] for socket in sockets]
    for socket in sockets:
        socket.close()
    wait_until(lambda: not served.store.rooms[key].guests)
    back = dial(served, key)
    assert hello(back, token=tokens[1])["seat"] == 1
    assert ask(back, "room", type="start")["names"] == [None, "Anna", None]
    assert hello(dial(served, key), token=tokens[0])["seat"] is None


def test_a_seat_goes_to_a_bot_and_comes_back_with_its_token(served, dial, no_grace):
    key = served.open_room(RacingDemon(players=2))
    stayer, leaver = dial(served, key), dial(served, key)
    hello(stayer)
    token = hello(leaver)["token"]
    ask(leaver, "room", type="start")
    leaver.close()
    assert ask(stayer, "status")["seats"][1]["played_by"] == "bot"
    assert hello(dial(served, key))["seat"] is None
    assert hello(dial(served, key), token=token)["seat"] == 1
    assert ask(stayer, "status")["seats"][1]["played_by"] == "person"


def test_the_bots_do_not_play_on_at_an_empty_table(served, dial, no_grace):
    key = served.open_room(RacingDemon(players=2))
    socket = dial(served, key)
    token = hello(socket)["token"]
    ask(socket, "room", type="start")
    socket.close()
    wait_until(lambda: served.store.rooms[key].table.is_suspended)
    socket = dial(served, key)
    hello(socket, token=token)
    assert not status(socket)["is_suspended"]


def test_players_pause_and_resume_and_spectators_do_not(served, dial):
    key = served.open_room(RacingDemon(players=2), move_time=600)
    first, second, watcher = sockets = [dial(served, key) for _ in range(3)]
    for socket in sockets:
        hello(socket)
    ask(first, "room", type="start")
    order(watcher, "pause")
    assert not status(watcher)["is_suspended"]
    for type in ("resume", "rematch", "start", "pause", "pause"):
        order(first, type)
    paused = status(first)
    assert paused["is_suspended"]
    assert move(second, 1, "ready", "refused")["code"] == "suspended"
    time.sleep(0.01)
    assert status(second)["seats"] == paused["seats"]
    order(second, "resume")
    move(second, 2, "ready")


def test_the_room_says_who_went_out_and_a_rematch_is_dealt_once(served, dial):
    game = RacingDemon.from_position(LAST_CARDS, seed=1, call_out="manual")
    key = served.open_room(game, window=0)
    first, second = dial(served, key), dial(served, key)
    hello(first)
    hello(second)
    ask(first, "room", type="start")
    move(first, 1, "centre Ah")
    move(second, 1, "centre As")
    assert move(second, 2, "out", "room")["went_out"] == 1
    for type in ("pause", "rematch", "rematch"):
        order(second, type)
    assert ask(second, "room")["went_out"] is None
    assert ask(second, "snapshot")["game_number"] == 2
    assert status(second)["game_number"] == 2


def test_a_game_is_sent_only_once_it_is_over_and_without_the_matchs_seed(served, dial):
    seed = 3**150
    key = served.open_room(Match(CardLottery, games=2, players=2, seed=seed), pause=1000)
    socket, room = dial(served, key), served.store.rooms[key]
    assert hello(socket)["finished_game"] is None
    assert ask(socket, "room", type="start")["finished_game"] is None
    served.call(lambda: room.publish(room.table.stop(time.monotonic())))
    for announcement in [ask(socket, "room"), hello(dial(served, key))]:
        assert from_json(announcement["finished_game"]) == served.game(key)
        assert str(seed) not in json.dumps(announcement)
    served.call(lambda: room.publish(room.table.tick(room.table.wake_at)))
    assert ask(socket, "room")["finished_game"] is None
    assert hello(dial(served, key))["finished_game"] is None
