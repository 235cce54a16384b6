"""A table on real clocks and networks, whose host moves its clients about."""

import json
import signal
import sys
from copy import deepcopy
from itertools import permutations
from threading import Thread

import pytest

from cardrules import (
    CardLottery,
    Client,
    RacingDemon,
    SetupError,
    Table,
    bots,
    describe_seats,
)
from hosting import Host, begin, contest
from wiring import Wired

TURN = {"type": "move", "id": 1, "game_number": 1, "move": "turn"}
DAY = 86_400


@pytest.mark.parametrize("skew", [1.5, -1.5, 30, 60, -60])
def test_two_clocks_cost_a_player_no_more_than_their_skew(skew):
    save, time = Table(CardLottery(2, seed=1), 1000, move_time=100).to_json(), 0
    while True:
        time += 0.5
        table = Table.from_json(save)
        table.tick(1000 + time + (skew if time % 1 else 0))
        if table.game.move_count:
            break
        save = table.to_json()
    assert 100 - abs(skew) <= time <= 100.5


def test_a_suspension_does_not_bring_the_skew_back():
    table = Table(CardLottery(2, seed=1), 130)
    table.suspend(130)
    table.resume(100)
    assert table.status_at(130)["seats"][1]["time_left"] == 60


@pytest.mark.parametrize(
    ("seat", "message"),
    [(0, {"type": "sync"}), (None, {"type": "sync"}), (0, "?"), (None, TURN), (0, TURN)],
    ids=["sync", "spectator's sync", "malformed", "spectator's move", "repeat"],
)
def test_any_request_tells_that_the_clock_was_set_back(seat, message):
    table = Table(contest(), 30 * DAY)
    table.receive(0, TURN, 30 * DAY)
    table.receive(seat, message, 5)
    assert table.wake_at == 50


def race_for_the_pile(near_is_later_by, round_trips=(0.02, 0.2), **settings):
    """The seat that wins. Each sees the pile at the time 1, but for its own delay."""
    host = Host(contest(), **settings)
    for seat, trip in enumerate(round_trips):
        host.send(seat, "move", move="turn", round_trip=trip)
    for at, seat in sorted([(1 + near_is_later_by + round_trips[0], 0), (1 + round_trips[1], 1)]):
        host.wait(at - host.now)
        host.send(seat, "move", move="centre 2h", round_trip=round_trips[seat])
    host.wait(1)
    return host.history[-1][0]


def test_by_default_the_quicker_player_wins_whatever_their_connection():
    assert [race_for_the_pile(later) for later in (-0.01, 0.01)] == [0, 1]
    assert race_for_the_pile(0.01, window=0) == 0


def held_for(host, seat, round_trip):
    host.wait(1)
    moves = host.table.game.move_count
    host.send(seat, "move", move="turn", round_trip=round_trip)
    return None if host.table.game.move_count > moves else round(host.table.wake_at - host.now, 6)


def test_the_window_follows_the_recent_round_trips_of_people():
    host = Host(contest())
    assert held_for(host, 0, 0) is None
    assert [held_for(host, 1, 5), held_for(host, 0, 0.05)] == [0, 0.25]
    for _ in range(4):
        held_for(host, 1, 0.1)
    host.table = Table.from_json(host.table.to_json())
    assert held_for(host, 0, 0.05) == 0.05
    host.call("leave", 1)
    assert held_for(host, 0, 0.05) == 0


def test_a_window_that_closes_does_not_reorder_a_seats_moves():
    host = Host(contest())
    host.table.receive(1, {"type": "sync"}, 0, round_trip=0.2)
    host.send(0, "move", move="centre 2h")
    host.call("leave", 1)
    host.send(0, "move", move="centre As")
    assert host.history == []
    host.wait(0.2)
    assert host.history == [(0, "centre 2h"), (0, "centre As")]


@pytest.mark.parametrize("bot", ["greedy", bots.greedy(oversight=0.5), bots.search(playouts=4)])
def test_a_bot_takes_a_third_of_its_delay_to_notice_a_card(bot):
    columns = [["9c"], ["9d"], ["9h"], ["9s"]]
    seats = [{"demon": [top, "Kc", "Kd"], "columns": columns} for top in ("Ah", "2h")]
    gaps = []
    for seed in range(40):
        game = RacingDemon.from_position({"seats": seats}, seed=1)
        host = Host(game, bots={1: bot}, bot_delay={1: 3}, seed=seed)
        host.now = played_at = host.table.wake_at - 0.02
        host.play(0, "centre Ah")
        while (1, "centre 2h") not in host.history and host.now < 30:
            host.table = Table.from_json(host.table.to_json())
            host.wait(host.table.wake_at - host.now + 1e-9)
        gaps.append(host.now - played_at)
    assert min(gaps) == pytest.approx(1)


def test_a_bot_needs_no_time_to_notice_its_own_card():
    seat = {"demon": ["Ah", "2h", "Kc"], "columns": [["9c"], ["9d"], ["9h"], ["9s"]]}
    host = Host(RacingDemon.from_position({"seats": [seat]}, seed=1), bot_delay=60, move_time=1)
    host.play(0, "centre Ah")
    host.wait(1)
    assert host.history[-1] == (0, "centre 2h")


@pytest.mark.parametrize("calls", [["suspend", "leave"], ["leave"], ["leave", "suspend"]])
def test_an_empty_table_stays_suspended_until_a_person_comes(calls):
    host = Host(contest(1), suspend_when_empty=True)
    for call in calls:
        host.call(call, *([0] if call == "leave" else []))
    host.call("resume")
    assert (host.table.is_suspended, host.table.wake_at) == (True, None)
    host.call("join", 0)
    assert not host.table.is_suspended


@pytest.mark.parametrize("is_connecting", [False, True])
@pytest.mark.parametrize("place", ["seat", "table", "stands"])
def test_a_request_acts_only_where_it_was_made(place, is_connecting):
    wired = Wired(begin(RacingDemon(2, seed=1)), [0])
    client = wired.clients[0]
    wired.play(0, "turn")
    wired.send(0)
    wired.down[0].clear()
    if place == "table":
        wired.table = Wired(begin(RacingDemon(2, seed=2)), []).table
    else:
        wired.seats[0] = 1 if place == "seat" else None
    history = wired.table.game.history
    wired.up[0] += client.connect(0) if is_connecting else client.tick(1)
    wired.settle()
    assert wired.table.game.history == history
    if place != "stands" or is_connecting:
        wired.assert_in_step()
    if place != "stands":
        wired.play(0, "turn")
        wired.settle()
        assert [seat for seat, _ in wired.table.game.history[len(history) :]] == wired.seats


def test_the_seat_id_outlasts_a_restart_and_tells_no_hidden_card():
    def seat_id(table):
        return table.receive(0, {"type": "sync"}, 0)[0][1]["seat_id"]

    tables = [Table(CardLottery(2, seed=seed), 0, seed=1) for seed in (1, 2)]
    assert len({seat_id(t) for t in [*tables, Table.from_json(tables[0].to_json(), 500)]}) == 1


@pytest.mark.parametrize("way", ["client.join", "client.stuck", "table.join", "snapshot lost"])
def test_a_client_whose_seat_comes_back_catches_up(way):
    wired = Wired(contest(), [0])
    client = wired.clients[0]
    wired.call("leave", 0)
    wired.wait(5)
    assert client.view != wired.table.game.view(0)
    if way == "table.join":
        wired.call("join", 0)
    else:
        wired.up[0] += client.stuck(5) if way == "client.stuck" else client.join(5)
    if way == "snapshot lost":
        wired.send(0)
        del wired.down[0][0]
    wired.settle()
    wired.assert_in_step()


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_requests_that_overtake_each_other_need_come_only_once(order):
    wired = Wired(contest(), [0])
    moves = ["turn", "centre 2h", "turn"]
    requests = [request for move in moves for request in wired.clients[0].play(move, 0)]
    for at in order:
        wired.table = Table.from_json(wired.table.to_json())
        wired.post(wired.table.receive(0, requests[at], 0))
    assert [str(move) for _, move in wired.table.game.history] == moves
    wired.settle()
    wired.assert_in_step()
    assert wired.table.game.move_count == 3


def test_a_table_keeps_only_so_many_early_requests():
    table = Table(contest(), 0)
    for id in range(2, 200):
        table.receive(0, {**TURN, "id": id, "after": id - 1, "keep": True}, 0)
    assert len(json.loads(table.to_json())["state"]["seats"][0]["early"]) == 64


def test_syncs_do_not_put_off_the_resend_of_a_move():
    wired = Wired(contest())
    client = wired.clients[0]
    client.play("turn", 0)
    for wired.now in (0.3, 0.6, 0.9):
        wired.play(1, "turn", "turn")
        wired.send(1)
        del wired.down[0][0]
        wired.settle()
    assert [request["move"] for request in client.tick(1)] == ["turn"]


def test_an_answer_to_a_later_request_brings_the_resend_forward():
    wired = Wired(contest(), [0])
    wired.play(0, "turn", "turn")
    del wired.up[0][0]
    wired.settle()
    assert wired.clients[0].wake_at == 0.25


@pytest.mark.parametrize("players", [1, 2, 5])
def test_a_rematch_may_have_any_number_of_seats(players):
    wired = Wired(RacingDemon(3, seed=1), [0], bots={1: "random"})
    wired.call("finish")
    wired.call("rematch", RacingDemon(players, seed=2))
    wired.settle()
    wired.assert_in_step()
    status = Table.from_json(wired.table.to_json()).status_at(0)
    assert status == wired.clients[0].status
    seats = ["person", "bot", "person", "person", "person"]
    assert [seat["played_by"] for seat in status["seats"]] == seats[:players]
    assert wired.table.game_number == wired.clients[0].game_number == 2


def test_leave_takes_a_stand_in_which_the_seat_keeps():
    def bot(table):
        seat = json.loads(table.to_json())["state"]["seats"][0]
        return seat["bot"], seat["playouts"]

    table = Table(contest(), 0)
    table.leave(0, 0, bot="random")
    assert bot(table) == ("random", None)
    table.leave(0, 0, bot=bots.search(playouts=5))
    table.join(0, 0)
    with pytest.raises(SetupError, match="unknown bot 'best'"):
        table.leave(0, 0, bot="best")
    assert table.status_at(0)["seats"][0]["played_by"] == "person"
    table.leave(0, 0)
    assert bot(table) == ("search", 5)


@pytest.mark.parametrize("as_text", [False, True])
def test_the_host_reads_the_status_that_a_client_would_get(as_text):
    table = Table(contest(), 0, as_text=as_text)
    before, client = table.to_json(), Client()
    client.receive(table.receive(None, {"type": "sync"}, 7)[1][1], 7)
    assert table.status_at(7) == client.status
    assert (table.status_at(9)["idle_time_left"], table.to_json()) == (36, before)


def test_a_seat_that_leaves_times_out_or_returns_has_a_sentence():
    host, names = Host(RacingDemon(3, seed=1), bots={2: "greedy"}), ["Ann", "Bob\x1b"]
    first = host.status
    host.call("leave", 0)
    host.wait(60)
    host.call("join", 2)
    second = host.status
    host.call("join", 1)
    assert describe_seats(first, second, "en", names) == [
        "Ann has left, and a bot plays on.",
        r"Bob\u{1b} has run out of time, and a bot plays on.",
        "3rd player takes over from the bot.",
    ]
    assert describe_seats(second, host.status) == ["2nd player is back."]
    assert describe_seats(first, second, "ru")[0] == (
        "1-й игрок выходит из-за стола, дальше играет бот."
    )
    assert describe_seats(first, first) == []
    with pytest.raises(SetupError, match="before must be a table's status"):
        describe_seats({}, first)


def finished_snapshot(game):
    table = Table(begin(game(2, seed=1)), 0)
    table.stop(0)
    return deepcopy(table.receive(0, {"type": "sync"}, 0)[0][1])


@pytest.mark.parametrize("options", [{}, {"jokers": True}], ids=["known rules", "later rules"])
@pytest.mark.parametrize(
    ("game", "change"),
    [
        *(
            (game, change)
            for game in (RacingDemon, CardLottery)
            for change in [
                {"seats": []},
                {"winners": [99]},
                {"winners": [1, 1]},
                {"to_move": [2]},
                {"end": None},
                {"phase": "race"},
            ]
        ),
        (RacingDemon, {"centre": [[]]}),
        (RacingDemon, {"centre": [[{"card": "Ah", "owner": 2}]]}),
        (CardLottery, {"prizes": []}),
        (CardLottery, {"leader": 2}),
        (CardLottery, {"next_slot": 4}),
        (CardLottery, {"dealers_deck_size": 2**40}),
    ],
)
def test_a_finished_view_that_cannot_be_is_passed_over(game, change, options):
    message, client = finished_snapshot(game), Client()
    message["view"]["options"] |= options
    client.receive({**message, "view": {**message["view"], **change}}, 0)
    assert client.view is None
    client.receive(message, 0)
    assert client.view.to_text()


def test_a_finished_view_must_name_the_right_winners():
    message, client = finished_snapshot(RacingDemon), Client()
    client.receive({**message, "view": {**message["view"], "scores": [1, 0]}}, 0)
    assert client.view is None


@pytest.mark.parametrize("change", [{"winners": [99]}, {"winners": [0, 0]}])
def test_events_cannot_make_such_a_view(change):
    wired = Wired(contest(), [0])
    [(_, message), *_] = deepcopy(wired.table.stop(0))
    message["events"][-1] |= change
    wired.clients[0].receive(message, 0)
    assert not wired.clients[0].view.is_over


def test_a_list_of_seats_to_move_cannot_be_longer_than_the_table():
    wired = Wired(contest(), [0])
    [(_, message), *_] = deepcopy(wired.table.receive(0, TURN, 0))
    awaiting = {"type": "awaiting", "move_number": 1, "phase": "race", "transfers": []}
    message["events"].append({**awaiting, "to_move": [1, 1, 0]})
    wired.clients[0].receive(message, 0)
    assert wired.clients[0].view.move_count == 0


def searching(playouts):
    game = begin(CardLottery(3, seed=1, variant="tricks"))
    while game.phase != "lead" or len(game.legal_moves(game.to_move[0])) < 3:
        game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
    return Table(game, 0, bots={game.to_move[0]: bots.search(playouts=playouts)}, seed=1)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no interval timer")
@pytest.mark.parametrize("call", [Table.tick, Table.stop, lambda table, now: table.join(0, now)])
def test_ctrl_c_ends_a_search_and_leaves_the_table_as_it_was(call):
    table = searching(10**9)
    before = table.to_json()
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        with pytest.raises(KeyboardInterrupt):
            call(table, 10)
    finally:
        signal.signal(signal.SIGALRM, handler)
    assert table.to_json() == before


def test_threads_that_tick_during_a_search_make_the_move_once():
    table, mail = searching(3000), []
    moves = table.game.move_count
    threads = [Thread(target=lambda: mail.extend(table.tick(10))) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert table.game.move_count == moves + 1
    assert [message["type"] for seat, message in mail if seat is None] == ["events"]
