"""Moves that arrive late, and moves that arrive together."""

import random
from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import CardLottery, IllegalMove, NotationError, RacingDemon, SetupError
from playing import played, small_races
from rig_deck import STAKES, in_turn, lottery
from strategies import seeds


def contest(players=3, aces=1, seed=0):
    """Every seat has 2h on its demon, with 3h and 2s under it, and there are too few aces."""
    seat = {"demon": ["2h", "3h", "2s", None], "columns": [["Kc"], ["Kd"], ["Kh"], ["Ks"]]}
    position = {"seats": [seat] * players, "centre": [{"top": "Ah"}] * aces}
    return RacingDemon.from_position(position, seed=seed)


def outcome(refusal):
    return refusal and (refusal.code, refusal.winner)


@pytest.mark.parametrize("move", ["centre 2h", "centre 2h 0"])
def test_the_loser_of_a_race_hears_who_won(move):
    game = contest()
    game.play(2, "centre 2h", seen=0)
    game.play(1, "turn", seen=0)
    before = game.copy()
    with pytest.raises(IllegalMove, match="3rd player got there first") as refused:
        game.play(0, move, seen=0)
    assert outcome(refused.value) == outcome(game.why_illegal(0, move, seen=0)) == ("lost_race", 2)
    assert not game.is_legal(0, move, seen=0)
    assert game == before


def test_the_winner_is_the_seat_that_took_the_place_not_the_one_now_on_top():
    game = contest()
    game.play(2, "centre 2h")
    game.play(2, "centre 3h")
    assert outcome(game.why_illegal(0, "centre 2h", seen=0)) == ("lost_race", 2)


def test_it_is_a_plain_mistake_if_the_sender_had_seen_the_place_taken():
    game = contest()
    game.play(2, "centre 2h")
    game.play(1, "turn")
    for seen in (None, 1, 2):
        assert outcome(game.why_illegal(0, "centre 2h", seen=seen)) == ("no_pile_accepts", None)


def test_a_repeated_message_has_not_lost_a_race():
    game = contest()
    game.play(0, "centre 2h", seen=0)
    assert outcome(game.why_illegal(0, "centre 2h", seen=0)) == ("card_not_available", None)


def test_another_pile_takes_the_card_unless_the_move_names_its_pile():
    game = contest(aces=2)
    game.play(2, "centre 2h")
    assert outcome(game.why_illegal(0, "centre 2h 0", seen=0)) == ("lost_race", 2)
    game.play(1, "centre 2h", seen=0)
    assert outcome(game.why_illegal(0, "centre 2h", seen=0)) == ("lost_race", 1)
    assert outcome(game.why_illegal(0, "centre 2h 0", seen=0)) == ("lost_race", 2)


def test_a_race_lost_long_ago_is_still_told():
    game = contest()
    game.play(1, "centre 2h")
    for _ in range(1000):
        game.play(2, "turn")
    assert outcome(game.why_illegal(0, "centre 2h", seen=0)) == ("lost_race", 1)


@given(small_races(), seeds, st.integers(0, 80), st.integers(1, 12))
def test_a_late_move_is_played_if_legal_and_else_lost_to_whoever_played_its_twin(
    table, seed, start, delay
):
    game = played(table.engine(), seed, start)
    seen = game.move_count
    views = [game.view(seat) for seat in range(game.players)]
    since = played(game, seed + 1, delay).history[seen:]
    for view in views:
        offers = [(legal.move, *(t.move for t in legal.targets)) for legal in view.legal_moves]
        for move in (move for offer in offers for move in offer):
            plain = game.why_illegal(view.seat, move)
            late = game.why_illegal(view.seat, move, seen=seen)
            if plain and plain.code in ("no_pile_accepts", "pile_mismatch"):
                assert late.code == "lost_race"
                assert late.winner != view.seat
                twins = [by for by, m in since if (m.kind, m.cards) == ("centre", move.cards)]
                assert late.winner in twins
            else:
                assert outcome(late) == outcome(plain)


def test_a_double_tap_cannot_reveal_two_prizes():
    game = lottery(["2c 3c 4c", "2d 3d 4d"])
    in_turn(game, *STAKES, "deal")
    seen = game.view(1).move_count
    game.play(1, "reveal", seen=seen)
    with pytest.raises(IllegalMove) as refused:
        game.play(1, "reveal", seen=seen)
    assert refused.value.code == "stale"
    assert [prize.is_face_up for prize in game.view().prizes] == [True, False, False, False]
    game.play(1, "reveal", seen=seen + 1)


@pytest.mark.parametrize("game", [contest(), CardLottery(seed=0)], ids=repr)
def test_seen_must_be_a_move_count_that_has_been_reached(game):
    move = game.legal_moves(1)[0]
    for seen in (-1, 1):
        with pytest.raises(SetupError, match=f"seen must be from 0 to .* 0, not {seen}"):
            game.play(1, move, seen=seen)
    with pytest.raises(TypeError, match="seen must be an int"):
        game.play(1, move, seen="0")
    assert game.move_count == 0


ALL_AT_ONCE = dict.fromkeys(range(3), "centre 2h")


def test_together_one_seat_wins_and_the_others_hear_which():
    game = contest(4)
    results = game.play_together({**ALL_AT_ONCE, 3: "out"}, seed=1)
    ((winner, _),) = game.history
    expected = {seat: None if seat == winner else ("lost_race", winner) for seat in range(3)}
    assert {seat: outcome(why) for seat, why in results.items()} == expected | {
        3: ("out_is_automatic", None)
    }


def assert_uniform(orders):
    counts, expected = Counter(orders), len(orders) / 6
    chi_squared = sum(
        (counts[order] - expected) ** 2 / expected for order in permutations(range(3))
    )
    assert chi_squared < 20.5  # Passed by 999 fair shuffles in 1,000.


def test_every_order_is_as_likely_as_any_other():
    game = contest()
    assert_uniform([tuple(game.copy().play_together(ALL_AT_ONCE, seed=n)) for n in range(1800)])


def test_a_host_that_keeps_one_seed_favours_no_seat():
    game, turns = contest(), dict.fromkeys(range(3), "turn")
    assert_uniform([tuple(game.play_together(turns, seed=7)) for _ in range(1800)])


@given(seeds, seeds)
def test_the_order_depends_on_neither_the_dicts_order_nor_the_deal(host_seed, deal_seed):
    def order(seats, deal):
        game = RacingDemon(3, seed=deal)
        results = game.play_together(dict.fromkeys(seats, "ready"), seed=host_seed)
        assert list(results) == [seat for seat, _ in game.history]
        return tuple(results)

    deals = (0, deal_seed, host_seed)
    assert len({order(seats, deal) for seats in permutations(range(3)) for deal in deals}) == 1


def test_without_a_seed_the_order_is_not_the_deals():
    ready = dict.fromkeys(range(30), "ready")
    first, second = (list(RacingDemon(30, seed=0).play_together(ready)) for _ in range(2))
    assert first != second


def test_moves_after_the_one_that_ends_the_game_are_refused():
    seats = [{"demon": ["Ah"]}, {"demon": ["As"]}]
    game = RacingDemon.from_position({"seats": seats}, seed=0)
    results = game.play_together({0: "centre Ah", 1: "centre As"}, seed=0)
    assert list(map(outcome, results.values())) == [None, ("game_over", None)]


def test_in_the_lottery_only_the_seat_that_was_to_move_plays():
    for seed in range(8):
        game = lottery(["2c 3c 4c", "2d 3d 4d"])
        in_turn(game, *STAKES)
        results = game.play_together({0: "deal", 1: "reveal"}, seed=seed)
        assert results[0] is None
        assert results[1].code in ("not_your_turn", "stale")


@pytest.mark.parametrize(
    ("moves", "seed", "error"),
    [
        ({0: "turn", 3: "turn"}, 0, SetupError),
        ({0: "turn", 1: "tunr"}, 0, NotationError),
        ({0: "turn", None: "stop"}, 0, TypeError),
        ([(0, "turn")], 0, TypeError),
        ({0: "turn"}, -1, SetupError),
    ],
)
def test_bad_input_plays_none_of_the_moves(moves, seed, error):
    game = contest()
    with pytest.raises(error):
        game.play_together(moves, seed=seed)
    assert game.move_count == 0


def winner_by_replay(game, seat, move, seen):
    """Who made the move that last turned this one from legal to wanting a place."""
    past, winner = game.at(seen), None
    for mover, made in game.history[seen:]:
        was_legal = past.is_legal(seat, move)
        past.play(mover, made)
        if was_legal:
            code = getattr(past.why_illegal(seat, move), "code", None)
            is_taken = code in ("no_pile_accepts", "pile_mismatch") and mover != seat
            winner = mover if is_taken else None
    return winner


def late_claims(seed):
    chance, game = random.Random(seed), RacingDemon(4, seed=seed, demon_size=26)
    while not game.is_over and game.move_count < 1500:
        seat = chance.choice(game.to_move)
        moves = game.legal_moves(seat)
        game.play(seat, moves[-1] if chance.random() < 0.7 else chance.choice(moves))
        if game.move_count % 5 == 0:
            for top in game.view().seats[seat].waste[-1:]:
                move = f"centre {top.card}{chance.choice(['', '', ' 1'])}"
                seen = chance.choice([0, chance.randrange(game.move_count)])
                refusal = game.why_illegal(seat, move, seen=seen)
                if refusal and refusal.code in ("lost_race", "no_pile_accepts", "pile_mismatch"):
                    yield refusal.winner, winner_by_replay(game, seat, move, seen)


def test_the_winner_of_a_race_is_found_however_long_ago():
    found, replayed = zip(
        *(claim for seed in range(12) for claim in late_claims(seed)), strict=True
    )
    assert found == replayed
    assert len(set(found)) > 2
