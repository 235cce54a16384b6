"""Undo restores everything, and a frontend can tell when it would be a free look."""

import pytest
from hypothesis import given

from cardrules import CardLottery, IllegalMove, RacingDemon, SetupError
from model import views
from playing import make, rewound, small_specs, snapshot, steps, varied_games, viewers
from rig_deck import in_turn
from strategies import seeds


@pytest.mark.parametrize("finished", varied_games(), ids=repr)
def test_undo_crosses_shifts_prizes_and_the_end(finished):
    *_, game = rewound(finished)
    snapshots = []
    for entry in finished.history:
        snapshots.append(snapshot(game))
        make(game, *entry)
    assert game == finished
    for entry in reversed(finished.history):
        assert game.undo() == entry
        assert snapshot(game) == snapshots.pop()
        game.check_invariants()


@pytest.mark.parametrize("back_to", [255, 256, 257, 511])
def test_a_long_game_can_take_another_course_and_its_copies_keep_theirs(back_to):
    def race(*turns):
        game = RacingDemon(2, seed=5)
        game.play_together({0: "ready", 1: "ready"}, seed=0)
        for seat in turns:
            game.play(seat, "turn")
        return game

    game = race(*[0] * 600)
    kept = game.copy()
    game.events(0, 590)
    while game.move_count > back_to:
        game.undo()
    for _ in range(300):
        game.play(1, "turn")
    fresh = race(*[0] * (back_to - 2), *[1] * 300)
    assert (snapshot(game), game.events(0, 250)) == (snapshot(fresh), fresh.events(0, 250))
    assert snapshot(kept) == snapshot(race(*[0] * 600))


def test_there_is_nothing_to_undo_at_the_start():
    game = CardLottery.from_position({}, seed=0)
    assert not game.last_move_revealed
    with pytest.raises(IllegalMove) as refused:
        game.undo()
    assert (refused.value.code, refused.value.move) == ("nothing_to_undo", None)


def test_undo_keeps_metadata_and_voids_later_move_counts():
    game = RacingDemon(2, seed=0)
    game.play(0, "ready")
    game.metadata = {"table": 3}
    game.undo()
    assert game.metadata == {"table": 3}
    with pytest.raises(SetupError, match="since must be"):
        game.events(0, since=1)


@given(small_specs(), seeds)
def test_a_move_reveals_just_when_a_card_comes_into_someones_sight(table, seed):
    game = table.engine()
    model = table.model()
    seats = viewers(game) if table.game is CardLottery else [None]
    before = [views.cards_in_sight(model, seat) for seat in seats]
    for entry in steps(game, seed, 80):
        make(model, *entry)
        during = [views.cards_in_sight(model, seat) for seat in seats]
        assert game.last_move_revealed == any(map(set.difference, during, before)), entry
        if table.game is RacingDemon:
            model.before_shifts = model.seats
        before = [views.cards_in_sight(model, seat) for seat in seats]


def test_playing_a_card_that_all_saw_picked_up_reveals_nothing():
    seats = [{"hand": ["7h", "2c"], "shown": ["7h"]}, {"hand": ["9h", "3c"]}]
    game = CardLottery.from_position({"seats": seats, "leader": 0}, seed=0)
    in_turn(game, "lead 7h")
    assert not game.last_move_revealed
    in_turn(game, "beat 9h")
    assert game.last_move_revealed
