"""`view.after(events)` is the engine's later view, or else a clear error."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import CardLottery, RacingDemon, SetupError
from damage import variants
from playing import new_games, played, rewound, steps, varied_games, viewers
from strategies import seeds


@given(new_games(), seeds, st.integers(1, 9))
def test_it_equals_the_engines_view(game, seed, stride):
    views = {seat: game.view(seat) for seat in viewers(game)[:5]}
    first = dict(views)
    for _ in steps(game, seed, 120):
        if game.move_count % stride == 0 or game.is_over:
            for seat, view in views.items():
                views[seat] = view.after(game.events(seat, view.move_count))
                assert views[seat] == game.view(seat)
    for seat, view in first.items():
        assert view.after(game.events(seat)) == game.view(seat)


@pytest.mark.parametrize("game", varied_games())
def test_every_kind_of_event_is_followed_from_every_point(game):
    for earlier in list(rewound(game))[::7]:
        for seat in viewers(game):
            later = earlier.view(seat).after(game.events(seat, earlier.move_count))
            assert later == game.view(seat)


def test_events_may_be_dicts_with_unknown_types_and_fields():
    game = RacingDemon(2, seed=1)
    view = game.view(0)
    events = [{**event.to_dict(), "glow": 1} for event in played(game, 1, 30).events(0)]
    events.insert(1, {"type": "fireworks", "move_number": 1})
    assert view.after(iter(json.loads(json.dumps(events)))) == game.view(0)
    assert view.after([]) == view


@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_events_that_do_not_follow_on_are_refused(kind):
    game = played(kind(3, seed=1), 1, 20)
    view = game.view(0)
    played(game, 2, 20)
    other = played(kind(3, seed=2), 1, 40)
    for events, cause in [
        (game.events(0, 21), "after a gap"),
        (game.events(0, 19), "in the view already"),
        (game.events(0, 20) * 2, "in the view already"),
        (game.events(1, 20), "another viewer's"),
        (game.events(None, 20), "another viewer's"),
        (other.events(0, 20), "another game"),
    ]:
        with pytest.raises(SetupError, match=cause):
            view.after(events)


def test_nothing_follows_the_end_or_comes_from_the_other_game():
    game, lottery = RacingDemon(2, seed=1), played(CardLottery(3, seed=1), 1, 9)
    with pytest.raises(SetupError):
        game.view(0).after(lottery.events(0))
    game.stop()
    with pytest.raises(SetupError, match="after the end"):
        game.view(0).after(game.events(0))


@pytest.mark.parametrize("events", [None, 3, "played", {"type": "played"}, [3], ["turn"]])
def test_what_is_no_list_of_events_is_a_type_error(events):
    with pytest.raises(TypeError, match="event"):
        RacingDemon(1).view(0).after(events)


def test_a_view_that_no_game_has_is_refused():
    with pytest.raises(SetupError, match="a view that a game can have"):
        replace(RacingDemon(2).view(0), seat=5).after([])


@pytest.mark.parametrize("game", varied_games())
def test_no_damaged_event_does_harm(game):
    tried = set()
    for earlier in rewound(game):
        count = earlier.move_count
        events = [e.to_dict() for e in game.events(0, count) if e.move_number == count + 1]
        for at, event in enumerate(events):
            if event["type"] in tried:
                continue
            tried.add(event["type"])
            view = earlier.view(0)
            for changed in variants(event):
                try:
                    later = view.after([*events[:at], changed, *events[at + 1 :]])
                except (SetupError, TypeError):
                    continue
                assert later.move_count in (count, count + 1)
    assert len(tried) > 4
