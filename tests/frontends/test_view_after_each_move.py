"""A view that follows the events is right after every move, and not only at the end."""

import pytest

from cardrules import CardLottery
from playing import played, rewound, varied_games


def stopped_lottery():
    """It has had a few rounds, in which prizes that nobody won were put away."""
    game = played(CardLottery(5, seed=1, max_stake=6), 1, 24)
    game.stop()
    return game


@pytest.mark.parametrize("game", [stopped_lottery(), *varied_games()[3:]])
def test_each_move_of_a_lottery_is_followed(game):
    later, *earlier = rewound(game)
    for before in earlier:
        for seat in (1, None):
            assert before.view(seat).after(later.events(seat, before.move_count)) == later.view(
                seat
            )
        later = before
