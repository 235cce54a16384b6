"""Undo restores everything, and a frontend can tell when it would be a free look."""

import pytest
from hypothesis import given

from cardrules import CardLottery, IllegalMove, RacingDemon, SetupError
from model import views
from playing import make, new_games, rewound, small_tables, steps, varied_games, viewers
from profiles import scaled_examples
from rig_deck import in_turn
from strategies import seeds


def state(game):
    seats = viewers(game)[:4]
    latest = [game.events(seat, max(game.move_count - 2, 0)) for seat in seats]
    return game.to_json(), game.last_move_revealed, [game.view(seat) for seat in seats], latest


def there_and_back(game, moves):
    states = [state(game)]
    states += [state(game) for _ in moves]
    for entry in reversed(game.history):
        assert state(game) == states.pop()
        assert game.undo() == entry
        game.check_invariants()
    assert [state(game)] == states


@scaled_examples(1 / 3)
@given(new_games(), seeds)
def test_undo_retraces_any_game(game, seed):
    there_and_back(game, steps(game, seed, 50))


@pytest.mark.parametrize("finished", varied_games(), ids=repr)
def test_undo_crosses_shifts_prizes_and_the_end(finished):
    *_, game = rewound(finished)
    there_and_back(game, (make(game, *entry) for entry in finished.history))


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
    assert (state(game), game.events(0, 250)) == (state(fresh), fresh.events(0, 250))
    assert state(kept) == state(race(*[0] * 600))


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


@given(small_tables(), seeds)
def test_a_move_reveals_just_when_a_card_comes_into_someones_sight(table, seed):
    game, model = table.engine(), table.model()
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
