"""A view that follows the events is right after every move, and not only at the end."""

import pytest

from cardrules import CardLottery, SetupError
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


def test_only_its_holder_is_told_that_a_called_card_is_set_aside():
    position = {"seats": [{"set_aside": ["Qh"]}], "prizes": [{"card": "Qh"}, {}, {}, {}]}
    game = CardLottery.from_position(position, players=2, seed=1)
    game.play(1, "reveal")
    called = [e for seat in (0, 1, None) for e in game.events(seat) if e.type == "prize_called"]
    assert [event.set_aside_by for event in called] == [0, None, None]

    events = [event.to_dict() for event in game.events(0)]
    [call] = [event for event in events if event["type"] == "prize_called"]
    del call["set_aside_by"]
    with pytest.raises(SetupError, match="lacks set_aside_by"):
        game.at(0).view(0).after(events)


def test_a_transfer_that_names_fewer_cards_than_it_moves_is_refused():
    game = played(CardLottery(3, seed=1, max_stake=6), 1, 4)
    view = game.view(1)
    game.play(0, "deal")
    events = [event.to_dict() for event in game.events(1, view.move_count)]
    [own] = [moved for event in events for moved in event["transfers"] if moved["cards"]]
    own["cards"].pop()
    with pytest.raises(SetupError):
        view.after(events)
