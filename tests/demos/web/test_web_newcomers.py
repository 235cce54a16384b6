"""The web example: nobody sees a hand, or takes over a game, that was not theirs."""

import json
from time import monotonic

import pytest

from cardrules import CardLottery, Match, RacingDemon
from serving import PATIENCE, ask, await_room, hello, post_form, rooms, running_server

each_game = pytest.mark.parametrize("kind", [CardLottery, RacingDemon])


def start(served, dial, key):
    """Anna starts alone, in seat 0."""
    anna = dial(served, key)
    hello(anna, "Anna")
    ask(anna, "room", type="start")
    return anna


def call(served, key, method):
    room = served.store.rooms[key]
    served.call(lambda: room.publish(getattr(room.table, method)(monotonic())))


def skip_pause(served, key, late=0):
    room = served.store.rooms[key]
    served.call(lambda: room.publish(room.table.tick(room.table.wake_at + late)))


def heard(socket):
    """All that has come, up to a fresh snapshot."""
    socket.send(json.dumps({"type": "sync", "echo": "end"}))
    messages = []
    while not messages or messages[-1].get("echo") != "end":
        messages.append(json.loads(socket.recv(timeout=PATIENCE)))
    ask(socket, "status")
    return messages


def assert_only_watches(socket):
    messages = heard(socket)
    assert {each["view"]["seat"] for each in messages if each["type"] == "snapshot"} == {None}
    assert {each["seat"] for each in messages if each["type"] == "room"} <= {None}
    assert ask(socket, "refused", type="join", id=1)["code"] == "spectator"


def test_a_second_window_in_mid_lottery_is_shown_no_hand(served, dial):
    key = served.open_room(CardLottery(players=2, seed=1))
    start(served, dial, key)
    for chips in (1, 2, 3, 4):
        served.play(key, 1, f"stake {chips}")
    served.play(key, 0, "deal")
    newcomer = dial(served, key)
    room = hello(newcomer, "Boris")
    assert (room["seat"], room["next_seat"], room["names"]) == (None, 1, ["Anna", None])
    assert heard(newcomer)[-1]["view"] == served.game(key).view(None).to_dict()


@each_game
@pytest.mark.parametrize("late", [0, 30])
def test_a_newcomer_watches_until_the_next_deal(served, dial, kind, late):
    key = served.open_room(Match(kind, 3, players=2, seed=1), pause=1000)
    start(served, dial, key)
    newcomer = dial(served, key)
    hello(newcomer, "Boris")
    assert_only_watches(newcomer)
    call(served, key, "stop")
    assert_only_watches(newcomer)
    skip_pause(served, key, late)
    assert await_room(newcomer, seat=1)["names"] == ["Anna", "Boris"]
    snapshot = ask(newcomer, "snapshot", type="sync")
    assert (snapshot["game_number"], snapshot["view"]["seat"]) == (2, 1)
    assert snapshot["view"]["move_count"] == 0
    assert ask(newcomer, "status")["seats"][1]["played_by"] == "person"


@pytest.mark.parametrize("game", ["lottery-beating", "racing-demon"])
def test_a_newcomer_at_a_finished_table_is_seated_by_the_rematch(served, dial, game):
    key = post_form(served.address, form(game, "one"))
    anna = start(served, dial, key)
    call(served, key, "finish")
    newcomer = dial(served, key)
    assert hello(newcomer)["next_seat"] == 1
    assert_only_watches(newcomer)
    anna.send(json.dumps({"type": "rematch"}))
    await_room(newcomer, seat=1, next_seat=None)
    assert heard(newcomer)[-1]["game_number"] == 2


def form(game, length):
    return f"/tables?game={game}&players=2&length={length}&level=beginner&clock=off"


@each_game
def test_a_seat_that_its_person_left_stays_theirs(served, dial, monkeypatch, kind):
    monkeypatch.setattr(rooms, "GRACE_SECONDS", 0)
    key = served.open_room(Match(kind, 3, players=2, seed=1), pause=1000)
    anna, leaver = dial(served, key), dial(served, key)
    hello(anna, "Anna")
    token = hello(leaver, "Boris")["token"]
    ask(anna, "room", type="start")
    leaver.close()
    assert ask(anna, "status")["seats"][1]["played_by"] == "bot"
    newcomer = dial(served, key)
    assert hello(newcomer, "Boris")["next_seat"] is None
    call(served, key, "stop")
    skip_pause(served, key)
    assert_only_watches(newcomer)
    assert hello(dial(served, key), token=token)["seat"] == 1


def test_a_person_who_returns_seats_no_spectator(served, dial):
    key = served.open_room(CardLottery(players=3))
    anna, newcomer = dial(served, key), dial(served, key)
    token = hello(anna)["token"]
    ask(anna, "room", type="start")
    hello(newcomer)
    assert hello(dial(served, key), token=token)["seat"] == 0
    assert_only_watches(newcomer)


def test_seats_go_in_order_of_arrival_and_one_to_a_person(served, dial):
    key = served.open_room(Match(CardLottery, 3, players=3), pause=1000)
    start(served, dial, key)
    leaver, first, same_person, second, third = (dial(served, key) for _ in range(5))
    hello(leaver, "Gone")
    token = hello(first, "Boris")["token"]
    assert hello(same_person, "Boris", token)["next_seat"] == 2
    assert hello(second, "Clara")["next_seat"] is None
    hello(third, "Dima")
    leaver.close()
    await_room(second, next_seat=2)
    call(served, key, "stop")
    skip_pause(served, key)
    for socket, seat in [(first, 1), (same_person, 1), (second, 2), (third, None)]:
        assert await_room(socket, names=["Anna", "Boris", "Clara"])["seat"] == seat


@pytest.mark.parametrize("between_games", [False, True])
def test_a_restart_seats_nobody_early(dial, tmp_path, monkeypatch, between_games):
    monkeypatch.setattr(rooms, "GRACE_SECONDS", 1000)
    with running_server(tmp_path / "tables.sqlite") as served:
        key = served.open_room(Match(CardLottery, 3, players=2), pause=1000)
        start(served, dial, key)
        token = hello(dial(served, key))["token"]
        if between_games:
            call(served, key, "stop")
    with running_server(tmp_path / "tables.sqlite") as served:
        newcomer = dial(served, key)
        assert hello(newcomer, token=token)["next_seat"] == 1
        assert_only_watches(newcomer)
        call(served, key, "stop")
        skip_pause(served, key)
        assert await_room(newcomer, seat=1)["token"] == token
