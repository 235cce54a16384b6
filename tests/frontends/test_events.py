"""Events tell all that happens, in order, so that a frontend needs only one view."""

from itertools import groupby
from operator import attrgetter
from random import Random
from typing import get_args

import pytest
from hypothesis import given

from cardrules import Card, CardLottery, End, MoveKind, Payment, RacingDemon, SetupError
from cardrules.events import ChipsPaid, Ended, Event, Played, PrizeWon, Shifted
from frontend import frontend
from playing import games, make, new_games, played, rewound, steps, varied_games, viewers
from profiles import scaled_examples
from rig_deck import STAKES, in_turn, layout, lottery, race
from strategies import seeds


def follow(game, moves, seats):
    """Rebuilds the seats' views after each of the moves, which are made as they are drawn."""
    frontends = {seat: frontend(game.view(seat).to_dict()) for seat in seats}
    cards = 52 * (game.players if isinstance(game, RacingDemon) else 2)
    for _ in moves:
        for seat, screen in frontends.items():
            for event in game.events(seat, since=game.move_count - 1):
                screen.receive(event.to_dict())
            assert screen.view() == game.view(seat).to_dict()
            assert screen.card_count() == cards


@scaled_examples(2 / 3)
@given(games(), seeds)
def test_every_later_view_follows_from_any_view_and_the_events(game, seed):
    follow(game, steps(game, seed, 40), viewers(game)[:6])


@scaled_examples(5 / 12)
@given(new_games(), seeds)
def test_every_later_view_follows_from_the_first(game, seed):
    follow(game, steps(game, seed, 120), viewers(game)[:6])


@pytest.mark.parametrize("finished", varied_games(), ids=repr)
def test_whole_games_are_rebuilt_for_every_viewer(finished):
    *_, game = rewound(finished)
    follow(game, (make(game, *entry) for entry in finished.history), viewers(game))


def test_those_games_have_every_kind_of_event_move_and_payment():
    events = [event for game in varied_games() for event in game.events(0)]
    assert {type(event) for event in events} == set(get_args(Event))
    assert {event.move.kind for event in events if isinstance(event, Played)} == set(MoveKind)
    assert {event.reason for event in events if isinstance(event, ChipsPaid)} == set(Payment)


def test_each_automatic_shift_is_an_event():
    game = race(layout(stock="Kc Ks Kh Ac"), layout(), demon_size=26)
    shifts = [event for event in game.events() if isinstance(event, Shifted)]
    assert [shift.move_number for shift in shifts] == [2]
    game.undo()
    follow(game, (make(game, 1, "ready") for _ in range(1)), viewers(game))


@given(games())
def test_each_move_starts_with_played_and_only_the_end_comes_after_everything(game):
    events = game.events(0)
    by_move = [(n, next(group)) for n, group in groupby(events, attrgetter("move_number"))]
    assert [(n, first.seat, first.move) for n, first in by_move] == [
        (n, *entry) for n, entry in enumerate(game.history, 1)
    ]
    endings = [event for event in events if isinstance(event, Ended)]
    assert endings == ([events[-1]] if game.is_over else [])


def test_since_gives_the_same_events_in_whatever_order_it_is_asked():
    game = RacingDemon(2, seed=5)
    in_a_long_race = [(0, "ready"), (1, "ready"), *[(n % 2, "turn") for n in range(800)]]
    for entry in in_a_long_race:
        make(game, *entry)
    everything = game.events(1)
    # Positions are kept every few hundred moves, and these lie on both sides of those points.
    for since in [802, 801, 768, 767, 769, 255, 256, 257, 0, 512, *Random(0).sample(range(802), 5)]:
        assert game.events(1, since) == tuple(e for e in everything if e.move_number > since)


def test_events_suit_match():
    game = lottery(["Kc 2c 3c", "2d 3d 4d"], rounds=1)
    in_turn(game, *STAKES, "deal", "reveal")
    game.stop()
    heard = []
    for event in game.events():
        match event:
            case PrizeWon(seat=seat, slot=slot, card=Card(13, "c"), chips=chips):
                heard.append((seat, slot, chips))
            case ChipsPaid(reason=Payment.UNWON, chips=chips):
                heard.append(chips)
            case Ended(end=End.STOPPED, winners=winners):
                heard.append(winners)
    assert heard == [(0, 0, 1), 2, 3, 4, (0,)]


@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_since_must_be_a_move_count_that_has_been_reached(kind):
    game = played(kind(2, seed=0), 0, 3)
    assert game.events(0, since=3) == ()
    for since in (-1, 4, 2**70):
        with pytest.raises(SetupError, match=f"since must be from 0 to .* 3, not {since}"):
            game.events(0, since=since)
    with pytest.raises(TypeError, match="since must be an int"):
        game.events(0, since="1")
