"""Positions of the lottery that only just can be, and those that only just cannot."""

import pytest

from cardrules import CardLottery, SetupError

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def test_gaps_in_a_hand_are_filled_with_the_only_cards_that_it_does_not_lack():
    seats = [{"hand": [None] * 6, "lacks": CARDS[6:]}]
    game = CardLottery.from_position({"seats": seats}, players=2, seed=1)
    assert sorted(map(str, game.view(0).hand)) == sorted(CARDS[:6])


def test_a_finished_game_may_have_no_seat_with_cards():
    position = {"seats": [{"hand": []}] * 3, "end": "all_played"}
    assert CardLottery.from_position(position, seed=1).to_position()["leader"] == 1


@pytest.mark.parametrize("piles", [("shown", "lacks"), ("lacks", "played")])
def test_two_piles_that_are_too_long_are_a_fault_as_one_is(piles):
    seat = dict.fromkeys(piles, ["2c"] * 53)
    with pytest.raises(SetupError, match="more than 52 cards"):
        CardLottery.from_position({"seats": [seat], "end": "stopped"}, players=2)
