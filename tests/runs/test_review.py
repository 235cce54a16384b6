"""Hints for a running game, and the review of a finished one."""

import json
import signal
import sys
from random import Random

import pytest
from hypothesis import given

import cardrules
from cardrules import CardLottery, CardRulesError, RacingDemon, SetupError, analyse, bots, review
from hosting import Host, contest
from playing import games, played
from profiles import scaled_examples
from strategies import seeds, specs


def finished(game, players, seed=0):
    random = Random(seed)
    while not game.is_over:
        seat = random.choice(game.to_move)
        game.play(seat, players[seat].choose(game, seat))
    return game


def decisions(kind, count):
    """Positions in which a seat has a real choice."""
    for seed in range(1000):
        game = played(kind(3, seed=seed), seed, 35 + seed % 30)
        if game.phase in ("race", "lead", "answer") and len(game.legal_moves(game.to_move[0])) > 1:
            yield game, game.to_move[0]
            if not (count := count - 1):
                return


@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_every_legal_move_gets_a_hint_best_first(kind):
    for game, seat in decisions(kind, 5):
        hints = analyse(game, seat, playouts=100, seed=1)
        assert sorted(str(hint.move) for hint in hints) == sorted(map(str, game.legal_moves(seat)))
        assert [hint.gain for hint in hints] == sorted((hint.gain for hint in hints), reverse=True)
        [usual] = [hint for hint in hints if hint.move == bots.greedy().choose(game, seat)]
        assert (usual.gain, usual.margin) == (0, 0)
        # A sample differs only in what the seat does not know.
        assert analyse(game.sample(seat, seed=5), seat, playouts=100, seed=1) == hints


@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_the_margins_cover_a_run_50_times_as_long(kind):
    covered = []
    for game, seat in decisions(kind, 20 if kind is RacingDemon else 8):
        playouts = 30 * len(game.legal_moves(seat))
        truth = {hint.move: hint.gain for hint in analyse(game, seat, 50 * playouts, seed=0)}
        for seed in range(1, 11):
            hints = [hint for hint in analyse(game, seat, playouts, seed) if hint.margin]
            covered += [abs(hint.gain - truth[hint.move]) <= hint.margin for hint in hints]
    assert len(covered) > 200
    assert sum(covered) >= 0.9 * len(covered)


def test_going_out_with_the_lead_is_a_clear_gain():
    hints = analyse(contest(last_card=True, out_bonus=20), 0, seed=1)
    assert hints[0].move == cardrules.Move("centre 2h")
    assert all(hint.gain < -hint.margin for hint in hints[1:])
    assert json.loads(json.dumps(hints[0].to_dict())) == {
        "move": "centre 2h",
        "gain": 0,
        "margin": 0,
    }


def test_a_seat_with_no_move_has_no_hints_and_bad_arguments_are_named():
    game = CardLottery(2)
    assert analyse(game, 0) == ()
    with pytest.raises(SetupError, match="seat must be from 0 to 1"):
        analyse(game, 2)
    with pytest.raises(SetupError, match="playouts must be from 1"):
        analyse(game, 1, playouts=0)
    with pytest.raises(TypeError, match="game must be"):
        review(game.view())


@scaled_examples(3)
@given(games(specs()), seeds)
def test_a_sample_of_a_view_looks_the_same(game, seed):
    if seed % 4 == 0 and not game.is_over:
        game.stop()
    seat = Random(seed).choice([None, *range(game.players)])
    view = game.view(seat)
    sample = view.sample(seed)
    sample.check_invariants()
    assert sample.view(seat).to_dict() == {**view.to_dict(), "move_count": 0}
    assert sample == view.sample(seed)


def test_a_client_can_ask_a_bot_for_a_hint():
    view = played(RacingDemon(2, seed=1), 1, 30).view(0)
    assert view.sample(1).to_position() != view.sample(2).to_position()
    assert bots.search(playouts=20).choose(view.sample(), 0) in [m.move for m in view.legal_moves]


@scaled_examples(1 / 3)
@given(games(specs()), seeds)
def test_a_review_adds_up_and_each_miss_was_a_legal_move(game, seed):
    if not game.is_over:
        with pytest.raises(CardRulesError, match="not over, and a review"):
            review(game)
        game.stop()
    found = review(game, seed)
    assert [sum(seat.parts.values()) for seat in found.seats] == list(game.scores)
    assert tuple(seat.seat for seat in found.seats if seat.place == 1) == game.winners
    data = json.loads(json.dumps(found.to_dict()))["seats"]
    for seat, plain in list(zip(found.seats, data, strict=True))[:4]:
        assert cardrules.describe(plain, "ru") == seat.describe("ru") != seat.describe()
        for miss, plain_miss in list(zip(seat.missed, plain["missed"], strict=True))[:3]:
            assert game.at(miss.move_count).is_legal(seat.seat, miss.move)
            assert game.history[miss.move_count] == (miss.played_by, miss.played)
            assert cardrules.describe(plain_miss, "ru") == miss.describe("ru") != miss.describe()
            assert miss.gain is None or miss.gain > miss.margin


def test_the_misses_of_a_race_are_facts_with_their_seconds():
    columns = [["9c"], ["9d"], ["9h"], ["9s"]]
    first = {"demon": ["2h", "Kc"], "columns": columns, "stock": ["Kd", "Kh", "As"]}
    second = {"demon": ["Ah", "2h"], "columns": columns}
    host = Host(RacingDemon.from_position({"seats": [first, second]}, seed=1, out_bonus=5))
    for host.now, seat, move in [
        (1, 0, "turn"),
        (2, 1, "centre Ah"),
        (2.5, 0, "turn"),
        (5.2, 1, "centre 2h"),
    ]:
        assert host.play(seat, move) == "ack"
    loser, winner = review(host.table.game).seats
    assert [
        (miss.kind, miss.move_count, str(miss.move), miss.seconds) for miss in loser.missed
    ] == [
        ("turned_past", 2, "centre As", 1.5),
        ("place_taken", 3, "centre 2h", 3.2),
    ]
    assert [miss.describe("en", ["Ann", "Bob"]) for miss in loser.missed] == [
        "Ann turned past As, which fitted the centre for 1.5 s.",
        "Ann could have played 2h, which fitted the centre for 3.2 s, but Bob took its place.",
    ]
    assert loser.missed[0].describe("ru", ["Аня"]) == (
        "Аня пролистывает карту Т♠, которая 1,5 с подходила в центр."
    )
    assert (loser.place, loser.went_out, winner.missed) == (2, None, ())
    assert winner.describe() == (
        "2nd player: 1st place, score 7 (centre 2, demon 0, bonuses 5), out at move 4."
    )


def test_a_card_that_has_another_pile_is_not_missed():
    seats = [{"demon": ["2h", "Kc"]}] * 2
    game = RacingDemon.from_position({"seats": seats, "centre": [{"top": "Ah"}] * 2}, seed=1)
    game.play(1, "centre 2h")
    game.stop()
    assert review(game).seats[0].missed == ()


def test_a_lottery_tells_who_went_out_when():
    hands = [["2h", "Ah"], ["Kh"], ["3c", "4c"]]
    game = CardLottery.from_position({"seats": [{"hand": h} for h in hands], "leader": 0}, seed=1)
    for seat, move in [(0, "lead 2h"), (1, "beat Kh"), (2, "lead 3c"), (0, "take")]:
        game.play(seat, move)
    game.stop()
    assert [seat.went_out for seat in review(game).seats] == [None, 2, None]
    assert review(game).seats[1].parts == {"ante": -10, "prizes": 0, "renewals": 0, "fines": 0}


def test_a_leader_whose_last_card_is_undercut_has_not_gone_out():
    hands = [["9h"], ["2h", "3c"]]
    game = CardLottery.from_position({"seats": [{"hand": h} for h in hands], "leader": 0}, seed=1)
    for seat, move in [(0, "lead 9h"), (1, "undercut 2h"), (1, "lead 3c"), (0, "take")]:
        game.play(seat, move)
    assert [seat.went_out for seat in review(game).seats] == [None, 3]


@pytest.mark.parametrize(
    ("kind", "options", "count", "times"),
    [(RacingDemon, {}, 40, 3), (CardLottery, {}, 12, 2)],
)
def test_a_careless_bot_misses_several_times_as_much(kind, options, count, times):
    misses = [0, 0]
    for seed in range(count):
        players = [bots.greedy(seed, oversight=0.5 * (seat % 2)) for seat in range(4)]
        for seat in review(finished(kind(4, seed=seed, **options), players, seed), seed).seats:
            misses[seat.seat % 2] += len(seat.missed)
    assert misses[1] >= times * misses[0] > 0


@pytest.mark.skipif(sys.platform == "win32", reason="it has no interval timer")
def test_ctrl_c_ends_a_hint_and_a_review():
    game, seat = next(decisions(CardLottery, 1))
    long_game = CardLottery(2, seed=1, stall_limit=10_000)
    while not long_game.is_over:
        moves = long_game.legal_moves(mover := long_game.to_move[0])
        long_game.play(mover, min(moves, key=lambda move: move.kind == "beat"))
    assert long_game.move_count > 5000
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for work in (lambda: analyse(game, seat, 10**9), lambda: review(long_game)):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            with pytest.raises(KeyboardInterrupt):
                work()
    finally:
        signal.signal(signal.SIGALRM, handler)
