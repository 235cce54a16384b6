"""A sample looks the same to its seat, and depends on nothing else."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import Card, CardLottery, RacingDemon, SetupError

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


def cards(names):
    return {Card(name) for name in names.split()}


def suit(letter):
    return {Card(rank + letter) for rank in "A23456789TJQK"}


def ever_held(game, seat):
    return {card for seed in range(400) for card in game.sample(0, seed=seed).view(seat).hand}


@pytest.mark.parametrize(
    ("options", "moves", "lacks"),
    [
        ({"variant": "tricks"}, ["lead Jh", "pass"], suit("h")),
        ({"variant": "tricks", "void": "discard"}, ["lead Jh", "discard 4s"], suit("h")),
        ({}, ["lead Jc", "take"], cards("Qc Kc Ac")),
        ({"undercut": "when_unable"}, ["lead Jc", "undercut 2c"], cards("Qc Kc Ac")),
        ({}, ["lead Jc", "undercut 2c"], set()),
        ({}, ["lead Jc Jh", "take"], set()),
    ],
)
def test_a_sample_keeps_out_of_a_hand_just_what_play_has_shown_it_to_lack(options, moves, lacks):
    seats = [{"hand": ["Jc", "Jh", "3d"]}, {"hand": ["2c", "4s", "5s", "6s"]}, {"hand": ["7s"]}]
    game = CardLottery.from_position({"seats": seats, "leader": 0}, seed=1, **options)
    for seat, move in enumerate(moves):
        game.play(seat, move)
    stored = cardrules.from_json(game.sample(0, seed=1).to_json())
    for same in (game, stored):
        hidden = ever_held(same, 2)
        assert hidden - ever_held(same, 1) == hidden & lacks
        assert not lacks or hidden & lacks


def test_a_card_that_was_lacking_may_be_picked_up():
    seats = [{"hand": ["Jc", "Kc", "3d"]}, {"hand": ["4s"]}]
    game = CardLottery.from_position({"seats": seats, "leader": 0}, seed=1)
    for seat, move in [(0, "lead Jc"), (1, "take"), (0, "lead Kc"), (1, "take")]:
        game.play(seat, move)
    game.check_invariants()
    assert ever_held(game, 1) & cards("Qc Kc Ac") == cards("Kc")


@pytest.mark.parametrize("variant", ["tricks", "beating"])
@pytest.mark.parametrize("players", [2, 4, 13, 17, 26])
def test_no_sample_of_a_whole_game_forgets_a_pass_or_a_take(players, variant):
    for seed in range(5):
        game, chance = CardLottery(players, seed=seed, variant=variant), random.Random(seed)
        lacks = [set() for _ in range(players)]
        while game.to_move:
            [seat], view = game.to_move, game.view()
            game.play(seat, move := chance.choice(game.legal_moves(seat)))
            if move.kind in ("pass", "take") and len(view.seats[view.leader].played) == 1:
                [(rank, letter)] = map(str, view.seats[view.leader].played)
                higher = {Card(over + letter) for over in "23456789TJQKA".partition(rank)[2]}
                lacks[seat] |= suit(letter) if move.kind == "pass" else higher
            sample = game.sample(chance.randrange(players), seed=seed)
            sample.check_invariants()
            for other in filter(lacks.__getitem__, range(players)):
                seen = sample.view(other)
                assert not lacks[other] & (set(seen.hand) - set(seen.seats[other].shown))


def last_cards(names, lacks):
    """A position in which only these cards are hidden, with one for each of the other seats."""
    gone = set().union(*map(suit, "cdhs")) - cards(names) - cards("As")
    seats = [{"hand": ["As"]}, *({"hand": [None], "lacks": lack.split()} for lack in lacks)]
    return {"seats": seats, "discards": sorted(gone)}


def test_the_only_deal_that_agrees_with_every_lack_is_found():
    position = last_cards("2c 3c 4c 5c", ["2c 3c", "2c 5c", "4c 5c", "3c 4c 5c"])
    for seed in range(30):
        game = CardLottery.from_position(position, seed=seed)
        for dealt in (game, game.sample(0, seed=seed)):
            assert [str(dealt.view(seat).hand[0]) for seat in range(1, 5)] == [
                "5c",
                "4c",
                "3c",
                "2c",
            ]


def test_the_deals_that_agree_with_the_lacks_are_about_equally_likely():
    game = CardLottery.from_position(last_cards("2c 3c 4c", ["2c", "4c", ""]), seed=1)
    samples = (game.sample(0, seed=seed) for seed in range(3000))
    counts = Counter((sample.view(1).hand, sample.view(2).hand) for sample in samples)
    assert len(counts) == 3
    # The 99.9% point of chi-squared with 2 degrees of freedom.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 13.8


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"seats": [{"hand": ["2c"], "lacks": ["2c"]}]}, "seat 0 cannot both hold and lack 2c"),
        (last_cards("2c 3c", ["2c", "2c"]), "cannot both hold and lack 2c"),
        ({"seats": [{"lacks": ["2c"]}], "phase": "reveal"}, "only after the lottery"),
    ],
)
def test_a_lack_that_cannot_be_is_refused(position, cause):
    with pytest.raises(SetupError, match=cause):
        CardLottery.from_position(position, 3, seed=1)
