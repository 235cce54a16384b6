"""A sample looks the same to its seat, and depends on nothing else."""

import random
from collections import Counter
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import Card, CardLottery, RacingDemon

GAMES = st.builds(
    lambda seed, size: cardrules.arbitrary_game(random.Random(seed).randbytes(size)),
    st.integers(0, 2**32),
    st.integers(0, 500),
)


@given(GAMES, st.integers(0, 254), st.integers(0, 2**256 - 1))
def test_a_sample_is_a_valid_new_game_that_looks_the_same(game, seat, seed):
    seat %= game.players
    game.metadata = {"secret": 1}
    sample = game.sample(seat, seed=seed)
    sample.check_invariants()
    assert sample.view(seat) == replace(game.view(seat), move_count=0)
    assert (sample.history, sample.metadata) == ((), {})
    assert cardrules.from_json(sample.to_json()) == sample
    assert game.sample(seat, seed=seed ^ 1).sample(seat, seed=seed) == sample


def test_stock_cards_that_have_shown_stay_where_they_are():
    game = RacingDemon(1, seed=3, turn_size=1)
    for move in ["ready", *["turn"] * 36]:
        game.play(0, move)
    assert game.view().seats[0].stock_size == 35
    sample = game.sample(0, seed=1)
    for _ in range(35):
        game.play(0, "turn")
        sample.play(0, "turn")
        assert sample.view().seats[0].waste == game.view().seats[0].waste
    assert sample.sample(0, seed=1) != sample.sample(0, seed=2)


def test_a_sample_is_not_stalled_though_most_deals_would_be():
    seat = {"demon": ["Kc", "Kd"], "columns": [["2c"]], "stock": [None, None, "As"]}
    game = RacingDemon.from_position({"seats": [seat]}, seed=1, columns=1, on_stall="end")
    for seed in range(50):
        sample = game.sample(0, seed=seed)
        for _ in range(17):
            if len(sample.legal_moves(0)) > 1:
                break
            sample.play(0, "turn")
        assert sample.view().seats[0].waste[-1].card.rank == 1


def test_hidden_cards_are_dealt_uniformly_and_known_ones_stay():
    seats = [{"hand": ["As"]}, {"hand": ["7h", None], "shown": ["7h"]}]
    game = CardLottery.from_position({"seats": seats}, seed=1)
    hands = [game.sample(0, seed=seed).view(1).hand for seed in range(2500)]
    counts = Counter(card for hand in hands for card in hand)
    assert (counts.pop(Card("7h")), counts[Card("As")], len(counts)) == (2500, 0, 50)
    # The 99.9% point of chi-squared with 49 degrees of freedom.
    assert sum((count - 50) ** 2 / 50 for count in counts.values()) < 85.4


def test_a_prize_that_nobody_won_is_in_no_sampled_hand():
    prizes = [{"card": "7h", "is_face_up": True, "chips": 1}, {}, {}, {}]
    game = CardLottery.from_position({"prizes": prizes, "next_slot": 1}, 17, seed=1)
    for seed in range(30):
        sample = game.sample(0, seed=seed)
        assert not any(Card("7h") in sample.view(seat).hand for seat in range(17))
