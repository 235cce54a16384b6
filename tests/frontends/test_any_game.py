"""What a game gets when the Python parts have no entry for it, tried on every game that exists."""

from typing import get_args
from xml.etree import ElementTree

import pytest
from hypothesis import find

from cardrules import CardLottery, Game, RacingDemon, bots
from cardrules._cli import flags
from cardrules._cli.play import habits
from cardrules._drawing import games, general
from cardrules.testing import _hints, illegal_moves


@pytest.fixture(params=get_args(Game))
def game(request):
    game, bot = request.param(flags.usual_players(request.param), seed=1), bots.greedy(0)
    for _ in range(6):
        game.play(game.to_move[0], bot.choose(game, game.to_move[0]))
    return game


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_general_drawing_shows_each_seat_and_the_cards_to_play(game, language, monkeypatch):
    monkeypatch.setitem(games.LINES, game.view().game, general.lines)
    monkeypatch.setitem(games.PICTURES, game.view().game, general.picture)
    names = [f"Name{seat}" for seat in range(game.players)]
    for seat in [None, *range(game.players)]:
        view = game.view(seat)
        text, picture = view.to_text(language, names), view.to_svg(language, names)
        ElementTree.fromstring(picture)
        assert all(name in text and name in picture for name in names)
        playable = [card for legal in view.legal_moves for card in legal.move.cards]
        for card in [*getattr(view, "hand", ()), *playable]:
            assert card.describe(language) in text


def test_the_general_habits_offer_no_verb_of_another_game():
    race, lottery = (
        set(habits.Habits().verbs(kind(seed=1))) for kind in (RacingDemon, CardLottery)
    )
    assert race == set(habits.RaceHabits().verbs(RacingDemon()))
    assert lottery >= set(habits.LotteryHabits().verbs(CardLottery()))
    assert race.isdisjoint(lottery)


def test_near_misses_need_no_hints(game, monkeypatch):
    monkeypatch.delitem(_hints.HINTS, type(game), raising=False)
    assert not game.is_legal(*find(illegal_moves(game), lambda sent: sent[1].cards))
