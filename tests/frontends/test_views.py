"""Views hold what the rules say is seen, as the independent model has it."""

import copy
import dataclasses
import json
import pickle
from operator import itemgetter

import pytest
from hypothesis import example, given

import cardrules
from cardrules import Area, Card, CardLottery, Move, Phase, RacingDemon, SetupError
from cardrules.views import OwnedCard, Place, Target
from model import views
from playing import games, make, small_specs, steps, viewers
from profiles import scaled_examples
from strategies import GameSpec, seeds


@scaled_examples(2 / 3)
@given(small_specs(), seeds)
@example(GameSpec(CardLottery, 4, {"rounds": 2, "ante": 3}), 0)
def test_every_view_is_the_models_with_each_moves_source_and_targets(table, seed):
    game, model = table.engine(), table.model()

    def compare():
        for seat in {None, *game.to_move, game.move_count % game.players}:
            view = game.view(seat).to_dict()
            view["legal_moves"].sort(key=itemgetter("move"))
            assert view == views.view(model, seat)

    compare()
    for entry in steps(game, seed, 100):
        make(model, *entry)
        compare()


@given(games())
@example(RacingDemon.from_position({"seats": [{"waste": [None] * 35}]}, 1, seed=0))
def test_a_drop_on_a_target_takes_the_cards_from_the_source_to_it(game):
    for seat in range(game.players):
        legal_moves = game.view(seat).legal_moves
        assert tuple(legal.move for legal in legal_moves) == game.legal_moves(seat)
        for legal in legal_moves:
            for target in legal.targets:
                after = game.copy()
                after.play(seat, target.move)
                events = after.events(seat, since=game.move_count)
                first = next(iter(t for event in events for t in event.transfers), None)
                moved = events[1] if legal.kind == "stake" else first
                if legal.kind == "turn" and not game.view().seats[seat].stock_size:
                    # The source of `turn` is the stock even when the waste is turned over onto it.
                    assert (moved.target, moved.source) == (legal.source, target.place)
                else:
                    assert (moved.source, moved.target) == (legal.source, target.place)
                assert not legal.cards or set(moved.cards) == set(legal.cards)


def test_a_card_that_fits_several_piles_has_a_target_for_each():
    seats = [{"demon": ["2h", None]}, {}, {}]
    centre = [{"top": "Ah"}, {"top": "As"}, {"top": "Ah"}]
    view = RacingDemon.from_position({"seats": seats, "centre": centre}, seed=0).view(0)
    (legal,) = [legal for legal in view.legal_moves if legal.move == Move("centre 2h")]
    assert legal.cards == (OwnedCard(Card("2h"), 0),)
    assert legal.source == Place(Area.DEMON, 0, None)
    assert legal.targets == tuple(
        Target(place=Place(Area.CENTRE, index=pile), move=Move(f"centre 2h {pile}"))
        for pile in (0, 2)
    )
    assert [pile[0].owner for pile in view.centre] == [0, 0, 1]


@scaled_examples(5 / 12)
@given(games())
def test_views_and_events_are_values(game):
    for seat in viewers(game)[:2]:
        for value in (game.view(seat), *game.events(seat, max(game.move_count - 5, 0))):
            for twin in (copy.deepcopy(value), pickle.loads(pickle.dumps(value))):
                assert (twin, hash(twin)) == (value, hash(value))
            assert json.loads(json.dumps(value.to_dict())) == value.to_dict()
            with pytest.raises(dataclasses.FrozenInstanceError):
                setattr(value, dataclasses.fields(value)[0].name, None)


@given(games())
def test_the_typed_forms_lose_nothing_of_the_cores_data(game):
    since = max(game.move_count - 20, 0)
    for seat in viewers(game)[:2]:
        table = cardrules.Table(game, 0, as_text=True)
        (_, snapshot), _ = table.receive(seat, {"type": "sync"}, 0)
        (_, news), _ = table.receive(seat, {"type": "sync", "game_number": 1, "seen": since}, 0)
        assert game.view(seat).to_dict() == json.loads(snapshot)["view"]
        events = [event.to_dict() for event in game.events(seat, since)]
        assert events == json.loads(news)["events"]


def test_a_view_stays_as_it_was_taken():
    game = RacingDemon(1, seed=0)
    view = game.view(0)
    game.play(0, "ready")
    view.to_dict()["seats"].clear()
    assert view.phase is Phase.READY
    assert (view.move_count, len(view.seats), view.seats[0].is_ready) == (0, 1, False)


@pytest.mark.parametrize("game", [RacingDemon(3, seed=0), CardLottery(3, seed=0)], ids=repr)
@pytest.mark.parametrize("method", ["view", "events"])
def test_a_seat_must_be_at_the_table(game, method):
    for seat in (-1, 3, 2**70):
        with pytest.raises(SetupError, match=f"seat must be from 0 to 2, not {seat}"):
            getattr(game, method)(seat)
    for seat in ("0", 1.0, True):
        with pytest.raises(TypeError, match="seat must be an int"):
            getattr(game, method)(seat)
