"""Bots, time limits and stalls: nobody can hang a game."""

from itertools import pairwise

import pytest

from cardrules import CardLottery, Match, RacingDemon, Table
from hosting import Host, blocked, contest

SHIFT = (None, "shift")


@pytest.mark.parametrize("window", [0, 0.15])
@pytest.mark.parametrize("game", [RacingDemon, CardLottery])
def test_bots_play_a_match_to_its_end(game, window):
    bots = dict(enumerate(["greedy", "random", "greedy"]))
    hosts = [Host(Match(game, 2, players=3, seed=1), bots=bots, window=window) for _ in range(2)]
    for host in hosts:
        host.wait(10_000)
    assert hosts[0].table.is_over
    assert hosts[0].table.game.end != "stopped"
    assert {to for to, _ in hosts[0].mail} == {None}
    assert hosts[0].mail == hosts[1].mail


def test_a_bot_moves_at_a_human_pace():
    host, times = Host(RacingDemon(1, seed=1), bots={0: "search"}, bot_delay=2), [0]
    for _ in range(12):
        times.append(host.table.wake_at)
        host.table.tick(times[-1])
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert len(host.history) == len(set(gaps)) == 12
    assert 1 <= min(gaps) < max(gaps) <= 3


def test_a_seat_that_leaves_goes_to_a_bot_and_can_be_taken_back():
    host = Host(contest(), move_time=None, idle_time=None)
    host.call("leave", 1)
    host.wait(2.5)
    assert host.players == ["person", "bot"]
    assert host.history[0] == (1, "centre 2h")
    assert [message for to, message in host.mail if to == 1] == []
    host.call("join", 1)
    assert (host.players, host.table.wake_at) == (["person", "person"], None)


def test_a_seat_that_never_says_ready_goes_to_a_bot():
    host = Host(RacingDemon(2, seed=1), move_time=30)
    host.play(0, "ready")
    host.wait(29.9)
    assert host.players == ["person", "person"]
    host.wait(0.1)
    assert (host.players, host.history) == (["person", "away"], [(0, "ready"), (1, "ready")])
    assert host.verdict(1, host.send(1, "join")) == "ack"
    assert host.players == ["person", "person"]


def test_a_move_takes_the_seat_back_but_its_repeat_does_not():
    host = Host(contest())
    host.call("leave", 0)
    assert (host.play(0, "turn"), host.players[0]) == ("ack", "person")
    host.call("leave", 0)
    assert (host.play(0, "turn", id=1), host.players[0]) == ("ack", "bot")


def test_the_clock_runs_only_for_the_seat_awaited():
    host = Host(CardLottery(3, seed=1), move_time=10)
    for chips in (1, 2, 3, 4):
        host.wait(9)
        assert host.play(1, f"stake {chips}") == "ack"
    host.wait(9)
    assert host.players == ["person"] * 3
    host.wait(1)
    assert host.players == ["away", "person", "person"]


@pytest.mark.parametrize(
    "pester",
    [
        lambda host, seat: host.send(seat, "join"),
        lambda host, seat: host.play(seat, "take"),
        lambda host, seat: (host.call("leave", seat), host.call("join", seat)),
    ],
    ids=["resuming", "illegal moves", "coming and going"],
)
def test_pestering_cannot_hold_up_the_lottery(pester):
    host = Host(CardLottery(2, seed=1), move_time=3)
    for second in range(1, 14):
        host.now = second
        pester(host, 1)
    assert len(host.history) >= 3


def test_when_all_the_people_are_stuck_the_table_shifts():
    host = Host(blocked(3), bots={2: "random"})
    host.send(0, "stuck")
    host.play(0, "turn")
    assert [seat["is_stuck"] for seat in host.status["seats"]] == [True, False, False]
    host.send(1, "stuck")
    assert host.history[-1] == SHIFT
    assert not any(seat["is_stuck"] for seat in host.status["seats"])


def test_a_seat_that_advances_is_no_longer_stuck():
    host = Host(contest())
    host.send(0, "stuck")
    host.play(0, "centre 2h")
    host.send(1, "stuck")
    assert SHIFT not in host.history
    assert [seat["is_stuck"] for seat in host.status["seats"]] == [False, True]


def test_the_one_who_is_not_stuck_leaving_or_timing_out_brings_the_shift():
    for go in (lambda host: host.call("leave", 1), lambda host: host.wait(10)):
        host = Host(blocked(), move_time=10)
        host.send(0, "stuck")
        go(host)
        assert host.history[-1] == SHIFT
        assert host.players[0] == "person"


def test_being_stuck_is_for_the_race_and_since_the_last_shift():
    waiting = Host(RacingDemon(2))
    assert waiting.verdict(0, waiting.send(0, "stuck")) == "wrong_phase"
    host = Host(contest(1))
    assert [host.verdict(0, host.send(0, "stuck", seen=0)) for _ in range(2)] == ["ack", "stale"]


def test_shifts_that_bring_nothing_end_in_a_forced_move():
    host = Host(contest(1), max_shifts=2)
    host.send(0, "stuck")
    assert host.status["shifts_left"] == 1
    host.play(0, "centre 2h")
    assert host.status["shifts_left"] == 2
    for _ in range(3):
        host.send(0, "stuck")
    assert host.history == [SHIFT, (0, "centre 2h"), SHIFT, SHIFT, (0, "centre As")]


def test_an_advance_restarts_the_idle_time():
    host = Host(contest(), idle_time=10, move_time=None)
    host.wait(9)
    host.play(0, "centre 2h")
    assert host.table.wake_at == 19


def test_the_idle_time_starts_with_the_race():
    host = Host(RacingDemon(1, seed=1), idle_time=10, move_time=None)
    host.wait(100)
    host.play(0, "ready")
    assert host.table.wake_at == 110


@pytest.mark.parametrize("moves", [["turn"], ["column 8h 1", "column 8h 0"]])
def test_moving_for_ever_to_no_purpose_cannot_hold_up_the_race(moves):
    seat = {"demon": ["As", None], "columns": [["9s", "8h"], []]}
    game = RacingDemon.from_position({"seats": [seat]}, seed=1, refill="any")
    host = Host(game, idle_time=10, max_shifts=2)
    while host.now < 30:
        assert [host.play(0, move) for move in moves] == ["ack"] * len(moves)
        host.wait(1)
    assert [entry for entry in host.history if entry[0] is None] == [SHIFT, SHIFT]
    assert host.status["shifts_left"] == 2


def test_a_late_call_brings_no_burst_of_moves():
    table = Table(contest(), 0, bots={0: "greedy", 1: "greedy"}, idle_time=None)
    table.tick(1e9)
    assert table.game.move_count == 2
    assert table.wake_at > 1e9


def test_bots_with_no_delay_still_give_the_host_its_turn():
    table = Table(Match(RacingDemon, target_score=10**9), 0, bots={0: "greedy"}, bot_delay=0)
    table.tick(1)
    assert table.game.move_count == 1


def test_time_that_slips_back_a_little_stands_still():
    table = Table(contest(), 100, idle_time=10)
    for now in (105, 104.5, 105, 104.5):
        table.tick(now)
    assert table.wake_at == 110


def test_a_clock_set_back_does_not_freeze_the_table():
    table = Table(contest(), 100, idle_time=10)
    table.tick(104)
    table.tick(-50)
    assert table.wake_at == -44


@pytest.mark.parametrize("start", [0, 0.1 + 0.2, 1_798_000_000.123456, 4.2e9])
def test_a_call_at_wake_at_is_never_early(start):
    table = Table(CardLottery(2, seed=1), start, bots={0: "random", 1: "random"}, seed=1)
    while not table.is_over:
        assert table.tick(table.wake_at)
