"""Suspending a table, ending it, playing again, and what a site sets and keeps."""

import json
import pickle
from contextlib import suppress

import pytest

from cardrules import (
    CardLottery,
    CardRulesError,
    LoadError,
    Match,
    RacingDemon,
    SetupError,
    Table,
    bots,
)
from damage import damaged, through_javascript
from hosting import Host, blocked, contest, validator

STOP = (None, "stop")


def nerts(games=3, players=2, seed=1, **options):
    return Match(RacingDemon, games, players=players, seed=seed, demon_size=3, **options)


def restart(host, **how):
    host.table = Table.from_json(through_javascript(host.table.to_json(**how)), host.now)


def play_until(host, is_done):
    while not is_done(host.table):
        host.wait(1)


def test_the_clocks_stand_still_while_it_is_suspended():
    host = Host(contest(3), bots={2: "greedy"}, bot_delay=30, window=1, idle_time=20, move_time=9)
    host.wait(4)
    held = host.send(0, "move", move="turn")
    host.call("suspend")
    before = host.status
    host.wait(1000)
    host.call("tick")
    restart(host)
    assert host.table.is_suspended
    assert (host.table.wake_at, host.status, host.history) == (None, before, [])
    assert host.play(1, "turn") == "suspended"
    host.call("resume")
    assert not host.status["is_suspended"]
    assert [seat["time_left"] for seat in host.status["seats"]][1:] == [5, None]
    assert (host.status["idle_time_left"], host.table.wake_at) == (16, 1005)
    host.wait(1)
    assert host.verdict(0, held) == "ack"


def test_the_status_tells_the_time_left():
    host = Host(CardLottery(2, seed=1))
    [mover] = host.table.game.to_move
    host.wait(59)
    assert {seat["time_left"] for seat in host.status["seats"]} == {1, None}
    assert host.status["seats"][mover]["time_left"] == 1
    assert (host.status["move_time"], host.status["idle_time_left"]) == (60, None)
    validator("TableMessage").validate(host.status)


def test_it_can_wait_in_an_empty_room():
    host = Host(nerts(), bots={1: "greedy"}, suspend_when_empty=True)
    host.call("leave", 0)
    restart(host)
    assert (host.status["is_suspended"], host.table.wake_at) == (True, None)
    host.call("join", 0)
    assert not host.table.is_suspended
    host.wait(600)
    assert (host.players, host.table.is_suspended) == (["away", "bot"], True)
    assert host.verdict(0, host.send(0, "join")) == "ack"
    assert not host.table.is_suspended


def test_a_person_who_comes_does_not_undo_the_hosts_suspension():
    host = Host(nerts(), bots={0: "greedy", 1: "greedy"}, suspend_when_empty=True)
    assert host.table.is_suspended
    host.call("suspend")
    host.call("join", 0)
    assert host.table.is_suspended


def test_finish_ends_the_match_and_counts_a_game_in_play():
    host = Host(nerts())
    host.play(0, "ready")
    host.play(1, "ready")
    host.call("suspend")
    host.call("finish")
    restart(host)
    assert (host.table.is_over, host.table.is_suspended, host.table.wake_at) == (True, False, None)
    assert host.table.match.results == (host.table.game.scores,)
    assert host.status["winners"] == list(host.table.match.winners) != []


@pytest.mark.parametrize("match", [nerts(), Match(CardLottery, 3, players=2, seed=1)])
@pytest.mark.parametrize("is_dealt", [False, True])
def test_a_game_whose_play_has_not_begun_does_not_count(match, is_dealt):
    host = Host(match, bots={0: "greedy", 1: "greedy"}, pause=3)
    play_until(host, lambda table: table.game.is_over)
    totals = host.table.match.totals
    host.call("join", 0)
    host.call("join", 1)
    host.wait(4 if is_dealt else 0)
    host.call("finish")
    for brief in (False, True):
        restart(host, brief=brief)
        assert host.table.match.results == (totals,)
        assert (host.table.is_over, host.status["totals"]) == (True, list(totals))


def test_a_rematch_counts_on_and_keeps_the_seats_and_the_metadata():
    host = Host(nerts(), bots={1: "greedy"})
    host.table.metadata = {"names": ["Ann", "Bo"]}
    host.play(0, "ready")
    host.call("finish")
    before = host.status
    assert before["totals"] == [0, 0]
    mail = host.call("rematch", nerts(2, seed=2))
    assert [message["type"] for seat, message in mail if seat == 0] == ["snapshot", "status"]
    restart(host)
    status = host.status
    assert (status["game_number"], status["first_game_number"], status["games"]) == (2, 2, 2)
    assert status["revision"] > before["revision"]
    assert (host.players, host.table.metadata) == (["person", "bot"], {"names": ["Ann", "Bo"]})
    assert host.play(0, "ready") == "other_game"
    assert host.play(0, "ready", game_number=2) == "ack"
    play_until(host, lambda table: table.is_over)
    assert host.status["game_number"] == 3


@pytest.mark.parametrize(
    ("before", "call", "cause"),
    [
        ([], ["resume"], "not suspended"),
        (["suspend"], ["suspend"], "suspended already"),
        (["finish"], ["suspend"], "is over"),
        (["finish"], ["finish"], "over already"),
        ([], ["rematch", nerts()], "not over"),
        (["stop"], ["rematch", nerts()], "not over"),
        (["finish"], ["rematch", nerts()], "has played that deal"),
        (["finish"], ["rematch", RacingDemon], "not the class RacingDemon"),
    ],
)
def test_a_call_at_the_wrong_time_changes_nothing(before, call, cause):
    host = Host(nerts())
    for method in before:
        host.call(method)
    save, host.now = host.table.to_json(), 500
    with pytest.raises((CardRulesError, TypeError), match=cause):
        host.call(*call)
    assert host.table.to_json() == save


def test_a_matchs_metadata_lasts():
    match = nerts()
    match.metadata = {"names": ["Аня", "Bo"], "room": 7}
    match.game.stop()
    match.next_game()
    copies = [match.copy(), pickle.loads(pickle.dumps(match)), Table(match, 0).match]
    copies.append(Match.from_json(match.to_json(brief=True)))
    assert all(copy.metadata == {"names": ["Аня", "Bo"], "room": 7} for copy in copies)


@pytest.mark.parametrize("holder", [nerts(), Table(nerts(), 0)])
def test_metadata_is_checked_as_a_games_is(holder):
    holder.metadata = {"kept": 1}
    for bad in ([], {"a": object()}, {"a": float("nan")}, {"a": 2**60}):
        with pytest.raises((TypeError, SetupError), match="metadata"):
            holder.metadata = bad
    assert holder.metadata == {"kept": 1}


def test_metadata_reaches_no_client():
    match = nerts()
    match.metadata = {"token": "secret"}
    host = Host(match)
    host.table.metadata = {"token": "secret"}
    host.wait(10_000)
    assert "secret" not in json.dumps([host.mail, host.status])


@pytest.mark.parametrize("delays", [{0: 0.5, 1: 4}, [0.5, 4]])
def test_each_bot_can_have_its_own_pace(delays):
    host = Host(RacingDemon(2, seed=1), bots={0: "random", 1: "random"}, bot_delay=delays)
    restart(host)
    host.wait(40)
    quick, slow = ([seat for seat, _ in host.history].count(seat) for seat in (0, 1))
    assert 6 * slow < quick < 11 * slow


def test_a_built_in_bot_may_be_an_object():
    def history(bot):
        host = Host(CardLottery(2, seed=1, rounds=1), bots={0: "random", 1: bot})
        restart(host)
        host.wait(40)
        return host.history

    assert history(bots.greedy()) == history("greedy") != history(bots.random())
    assert history(bots.search(playouts=1)) != history(bots.search(playouts=60))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"bot_delay": {2: 1}}, "seat"),
        ({"bot_delay": {0: -1}}, "bot_delay"),
        ({"bot_delay": {"0": 1}}, "seat in bot_delay"),
        ({"bot_delay": [1]}, "each of 2 seats, not 1"),
        ({"hold": "center"}, "'all' or 'centre'"),
        ({"hold": None}, "hold"),
        ({"suspend_when_empty": 1}, "bool"),
        ({"bots": {0: object()}}, "built-in"),
    ],
)
def test_a_bad_setting_is_refused_by_name(settings, cause):
    with pytest.raises((SetupError, TypeError), match=cause):
        Table(nerts(), 0, **settings)


def test_only_a_move_that_may_contest_something_waits_for_the_window():
    host = Host(contest(), window=0.3, hold="centre")
    restart(host)
    assert host.play(0, "turn") == "ack"
    assert [host.play(0, "centre 2h"), host.play(0, "turn"), host.play(1, "turn")] == [
        None,
        None,
        "ack",
    ]
    host.wait(0.3)
    assert host.history[2:] == [(0, "centre 2h"), (0, "turn")]


def test_going_out_cannot_jump_a_card_on_its_way_to_the_centre():
    seats = [{"demon": ["2h", None]}, {"demon": ["8s"], "columns": [["9h"]]}]
    game = RacingDemon.from_position({"seats": seats, "centre": [{"top": "Ah"}]}, seed=1)
    host = Host(game, window=0.3, hold="centre")
    host.play(0, "centre 2h")
    host.wait(0.1)
    host.play(1, "column 8s 0")
    host.wait(1)
    assert host.history == [(0, "centre 2h"), (1, "column 8s 0")]


def test_a_client_that_was_forgotten_cannot_act_twice():
    host = Host(contest())
    for number in range(40):
        [(_, snapshot), _] = host.table.receive(0, {"type": "sync"}, 0)
        assert host.play(0, "turn", client=f"tab{number}", id=snapshot["next_id"]) == "ack"
    assert host.play(0, "turn", client="tab39", id=snapshot["next_id"]) == "ack"
    assert host.play(0, "turn", client="tab0", id=1) == "too_old"
    assert len(host.history) == 40
    assert host.table.to_json().count('"tab') == 8


@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_a_brief_save_goes_on_as_the_whole_one_does_and_stays_small(kind):
    host = Host(Match(kind, 8, players=3, seed=1), bots=dict.fromkeys(range(3), "greedy"))
    sizes = []
    for number in range(2, 8):
        play_until(host, lambda table, number=number: table.match.game_number == number)
        sizes.append(len(host.table.to_json(brief=True)))
    assert sizes[-1] - sizes[0] < 300 < sizes[-1] < len(host.table.to_json()) / 3
    twin = Table.from_json(host.table.to_json(brief=True))
    assert twin.match.results == host.table.match.results
    while (wake_at := twin.wake_at) is not None:
        assert twin.tick(wake_at) == host.table.tick(wake_at)
    assert Table.from_json(twin.to_json()).match.totals == host.table.match.totals


def test_no_damage_to_the_newer_parts_of_a_save_does_harm():
    settings = {"window": 1, "hold": "centre", "suspend_when_empty": True, "bot_delay": {1: 2}}
    host = Host(nerts(), bots={1: bots.search(playouts=2, oversight=0.5)}, pause=0, **settings)
    host.call("finish")
    match = nerts(seed=2)
    match.metadata = host.table.metadata = {"a": 1}
    host.call("rematch", match)
    host.call("stop")
    host.wait(4)
    host.play(0, "ready", client="tab", game_number=3)
    host.send(0, "stuck", client="tab", game_number=3, withdraw=True)
    host.call("suspend")
    refused = 0
    for text in damaged(host.table.to_json(brief=True)):
        try:
            table = Table.from_json(text, 0)
        except LoadError:
            refused += 1
            continue
        for call in (table.resume, table.tick, table.finish):
            with suppress(CardRulesError):
                call(5)
        Table.from_json(table.to_json())
    assert refused > 1000


def test_one_person_cannot_stop_a_game_while_a_bot_can_advance():
    host = Host(contest(4), bots=dict.fromkeys((1, 2, 3), "greedy"))
    for _ in range(10):
        host.send(0, "stuck")
    assert host.history == []
    host.wait(3)
    assert STOP not in host.history
    assert len(host.history) > 2


def test_stuck_can_be_withdrawn_but_not_to_hold_the_game_up():
    host = Host(blocked(), idle_time=30, max_shifts=0)
    host.send(0, "stuck")
    host.send(0, "stuck", withdraw=True)
    host.send(1, "stuck")
    assert [seat["is_stuck"] for seat in host.status["seats"]] == [False, True]
    while not host.history:
        assert host.now <= 30
        host.send(1, "stuck", withdraw=host.now % 2 == 0)
        host.wait(1)


def test_a_seat_whose_person_is_away_is_not_stuck_while_it_can_advance():
    host = Host(contest(), move_time=10, max_shifts=0)
    host.send(0, "stuck")
    host.wait(10)
    assert (host.players, host.history) == (["person", "away"], [(1, "centre 2h")])


def test_the_status_has_the_teams_totals():
    table = Table(RacingDemon(3, seed=1, teams=[1, 0, 1], handicaps=[1, 2, 3]), 0)
    for seat in range(3):
        table.receive(seat, {"type": "move", "id": 1, "game_number": 1, "move": "ready"}, 0)
    status = table.finish(1)[-1][1]
    assert (status["totals"], status["team_totals"]) == ([-14, -15, -16], [-15, -30])
    assert Table(RacingDemon(2), 0).finish(0)[-1][1]["team_totals"] is None
