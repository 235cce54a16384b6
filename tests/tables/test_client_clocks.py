"""A client's countdowns are the table's own, though most moves bring no status."""

import json
from contextlib import suppress
from random import Random

import pytest

from cardrules import CardLottery, CardRulesError, Client, Match, RacingDemon, SetupError, Table
from wiring import Wired


def clocks(status):
    seats = [seat["time_left"] for seat in status["seats"]]
    return [*seats, status["idle_time_left"], status["next_game_in"]]


def true_status(table, now):
    return table.receive(None, {"type": "sync"}, now)[-1][1]


def act(wired, chance):
    seat, roll = chance.randrange(2), chance.random()
    client = wired.clients[seat]
    if roll < 0.02:
        wired.call("resume" if wired.table.is_suspended else "suspend")
    elif roll < 0.04:
        wired.call("leave", seat)
        wired.wait(1)
        wired.call("join", seat)
        wired.up[seat] += client.connect(wired.now)
    elif roll < 0.1:
        wired.up[seat] += client.stuck(wired.now, withdraw=chance.random() < 0.5)
    elif moves := client.view.legal_moves:
        wired.play(seat, moves[0 if roll < 0.6 else -1].move)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("kind", "options"), [(RacingDemon, {"demon_size": 5}), (CardLottery, {"rounds": 1})]
)
def test_the_clocks_agree_with_the_tables_at_every_moment(kind, options, seed):
    match, chance = Match(kind, 50, players=3, seed=seed, **options), Random(seed)
    wired = Wired(match, (0, 1, None), bots={2: "greedy"}, move_time=7, idle_time=9, pause=4)
    running = set()
    for _ in range(500):
        with suppress(CardRulesError):
            act(wired, chance)
        wired.settle()
        wired.wait(chance.choice([0, 0.25, 0.5, 3]))
        wired.settle()
        expected = clocks(true_status(wired.table, wired.now))
        running |= {at for at, left in enumerate(expected) if left is not None}
        for client in wired.clients:
            assert clocks(client.status_at(wired.now)) == pytest.approx(expected)
    assert running == ({0, 1, 3, 4} if kind is RacingDemon else {0, 1, 4})


def test_a_clock_stops_at_zero_and_the_rest_of_the_status_is_as_it_came():
    client = Wired(CardLottery(2, seed=1), move_time=5).clients[0]
    assert client.status_at(0) == client.status_at(-9) == client.status
    assert [clocks(client.status_at(now))[:2] for now in (2, 99)] == [[None, 3], [None, 0]]
    assert clocks(client.status)[:2] == [None, 5]


def test_there_is_none_before_the_first_status_and_the_time_is_checked():
    assert Client().status_at(0) is None
    with pytest.raises(SetupError, match="now must be"):
        Client().status_at(float("nan"))


def test_a_status_with_odd_seats_is_passed_over():
    client = Client()
    status = true_status(Table(RacingDemon(2), 0), 0) | {"seats": [7, {"time_left": "x"}]}
    client.receive(json.dumps(status), 0)
    assert client.status_at(1) is None
