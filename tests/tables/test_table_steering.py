"""No player can learn a hidden card from a table, steer its game, or lock out a seat."""

import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import CardLottery, Client, Match, RacingDemon, SetupError, Table, bots, testing
from hosting import Host, blocked, contest
from wiring import Wired

SHIFT = (None, "shift")


def played_out(hosted):
    host = Host(hosted, bots={0: "greedy", 1: "greedy"})
    host.wait(10_000)
    assert host.table.is_over
    return host.table


def a_match(games=2, seed=1, **options):
    return Match(RacingDemon, games, **{"players": 2, "seed": seed, "demon_size": 3, **options})


def second_game(match):
    match.game.stop()
    return match.next_game()


@pytest.mark.parametrize("is_brief", [False, True])
@pytest.mark.parametrize(
    "again",
    [
        a_match,
        lambda: a_match(games=5, players=3, penalty=2),
        lambda: Match(CardLottery, 1, seed=1),
        lambda: a_match().game,
        lambda: second_game(a_match()),
        lambda: RacingDemon(2, decks=second_game(a_match()).decks[::-1]),
    ],
    ids=["same", "other options", "other game", "first deal", "second deal", "seats swapped"],
)
def test_a_deal_that_was_played_is_refused_however_it_comes_and_however_late(again, is_brief):
    table = played_out(a_match())
    for seed in (2, 3):
        table = Table.from_json(table.to_json(brief=is_brief))
        before = table.to_json()
        with pytest.raises(SetupError, match="has played that deal"):
            table.rematch(again(), 20_000)
        assert table.to_json() == before
        table.rematch(a_match(seed=seed), 20_000)
        table.finish(20_000)


@pytest.mark.parametrize(
    ("first", "again"),
    [
        (contest(), contest()),
        (RacingDemon(2, decks=RacingDemon(2, seed=1).decks), RacingDemon(2, seed=1)),
        (second_game(a_match()), a_match()),
        (RacingDemon(3, seed=1), RacingDemon(2, decks=RacingDemon(3, seed=1).decks[1:])),
        (CardLottery(2, seed=1), CardLottery.from_position(CardLottery(2, seed=1).to_position())),
    ],
    ids=["position", "decks", "a later game of the match", "some decks", "its opening"],
)
def test_a_single_game_cannot_be_played_again(first, again):
    table = Table(first, 0)
    table.finish(0)
    with pytest.raises(SetupError, match="has played that deal"):
        table.rematch(again, 0)


def test_the_unplayed_rest_of_a_match_may_follow():
    match = a_match(games=3)
    table = Table(match, 0)
    table.finish(0)
    second_game(match)
    table.rematch(match, 0)
    assert table.game == match.game


@given(
    game=testing.games(RacingDemon, players=range(1, 4), until="race"),
    max_shifts=st.integers(0, 3),
)
def test_players_who_withhold_every_move_cannot_stop_the_game(game, max_shifts):
    host = Host(game, max_shifts=max_shifts)
    for _ in range(2000):
        for seat in range(game.players):
            host.send(seat, "stuck")
        if host.table.is_over:
            break
    assert host.table.game.end in ("out", "blocked")
    assert host.table.game.history[-1][0] is not None


@pytest.mark.parametrize("seed", range(5))
def test_waiting_out_the_idle_clock_does_not_stop_the_game(seed):
    host = Host(RacingDemon(2, seed=seed), bots={1: "greedy"}, move_time=None)
    host.play(0, "ready")
    host.wait(100_000)
    assert host.table.game.end in ("out", "blocked")


def test_after_the_last_shift_the_table_plays_the_card_that_was_withheld():
    host = Host(blocked(), bots={1: "greedy"}, max_shifts=0)
    host.send(0, "stuck")
    assert host.history == [(0, "centre Ac")]
    assert host.players == ["person", "bot"]
    assert not host.status["seats"][0]["is_stuck"]


def test_a_shift_is_not_called_where_it_would_end_the_game():
    stock = ["5c", "5d", "Ac", "6c", "Ad", "Ah", "6d", "As"]
    seat = {"demon": ["Kc"], "columns": [["2c"], ["2d"], ["2h"], ["2s"]], "stock": stock}
    game = RacingDemon.from_position({"seats": [seat]}, seed=1, on_stall="end")
    host = Host(game)
    game.shift()
    assert game.end == "blocked"
    host.send(0, "stuck")
    assert host.history[:2] == [(0, "turn"), (0, "centre Ac")]


def test_whether_stuck_shifts_does_not_depend_on_a_card_that_nobody_has_seen():
    for seed in range(400):
        game = RacingDemon(2, seed=seed)
        game.play(0, "ready")
        game.play(1, "ready")
        host = Host(game, bots={1: "greedy"})
        host.send(0, "stuck")
        assert SHIFT not in host.history


def test_a_bot_is_stuck_once_it_has_turned_through_its_stock():
    host = Host(blocked(is_seen=False), bots={1: "greedy"})
    host.send(0, "stuck")
    host.wait(40)
    assert host.history[: host.history.index(SHIFT)] == [(1, "turn")] * 16


@pytest.mark.parametrize("id", [2**51, 2**51 + 1, 2**52 - 2, 2**52, 2**53 - 1])
@pytest.mark.parametrize("name", [{}, {"client": "first"}])
def test_no_id_locks_a_seat_against_later_clients(id, name):
    wired = Wired(contest(), [0])
    wired.table.receive(0, {"type": "join", "id": id, **name}, 0)
    for number in range(20):
        [(_, snapshot), _] = wired.table.receive(0, {"type": "sync"}, 0)
        join = {"type": "join", "id": snapshot["next_id"], "client": f"tab{number}"}
        assert wired.table.receive(0, join, 0)[-1][1]["type"] == "ack"
    wired.clients[0] = Client()
    wired.up[0] += wired.clients[0].connect(0)
    wired.settle()
    wired.play(0, "turn", "turn")
    wired.settle()
    assert wired.table.game.move_count == 2


def test_a_flood_of_moves_is_refused_and_the_seat_can_play_again_soon():
    table, taken = Table(contest(), 0, as_text=True), 0
    for step in range(20_000):
        request = {"type": "move", "id": taken + 1, "game_number": 1, "move": "turn"}
        answer = json.loads(table.receive(0, request, step / 1000)[-1][1])
        assert answer.get("code") in (None, "too_fast")
        taken += answer["type"] == "ack"
    assert 5000 < taken < 5700
    assert len(table.to_json(brief=True)) < 110_000
    request["id"] = taken + 1
    assert '"too_fast"' in Table.from_json(table.to_json()).receive(0, request, 19.999)[-1][1]
    assert '"ack"' in table.receive(1, request, 19.999)[-1][1]
    assert '"ack"' in table.receive(0, request, 20.1)[-1][1]


def test_a_key_held_down_is_never_too_fast():
    host = Host(contest(1), idle_time=None)
    for step in range(8000):
        host.now = step / 30
        host.send(0, "move", move="turn")
    assert host.table.game.move_count == 8000


@pytest.mark.parametrize("bot", [bots.random(seed=1), bots.greedy(seed=1)])
def test_a_whole_match_can_be_played_at_one_instant(bot):
    host, random = Host(Match(RacingDemon, 12, players=2, seed=1), pause=0), Random(1)
    while not host.table.is_over:
        if (game := host.table.game).is_over:
            host.wait(1e-6)
            continue
        seat, host.mail = random.choice(game.to_move), []
        move = str(bot.choose(game, seat))
        assert host.play(seat, move, game_number=host.table.game_number) == "ack"
