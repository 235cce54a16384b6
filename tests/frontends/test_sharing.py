"""Objects that views and messages have in common: they save memory, and change no value."""

import json

import pytest

from cardrules import Area, CardLottery, RacingDemon, Table, _native, bots
from cardrules.views import Place


def test_equal_cards_and_places_are_one_object():
    game = RacingDemon(255, seed=1)
    for seat in range(255):
        game.play(seat, "ready")
    first, second = game.view(254), game.view(254)
    assert first.seats[254].demon_top is second.seats[254].demon_top
    assert first.legal_moves[-1].source is second.legal_moves[-1].source
    assert first.legal_moves[-1].source == Place(Area.STOCK, 254)


def test_a_place_keeps_its_numbers_whether_it_is_shared_or_not():
    view = CardLottery(2, seed=1).view(1).to_dict()
    # With an option from a later release, the view's moves cannot be checked by the rules.
    view["options"]["jokers"] = 2
    places = [
        {"area": area, "seat": seat, "index": index}
        for area in Area
        for seat in (None, 0, 1)
        for index in (None, *range(40), 5000)
    ]
    view["legal_moves"] = [{**view["legal_moves"][0], "source": place} for place in places]
    for _ in range(2):
        read = _native.view_after(view, ())
        assert [legal.source.to_dict() for legal in read.legal_moves] == places


def test_an_event_that_a_crowd_sees_is_one_dict():
    table = Table(RacingDemon(255, seed=1), 0)
    for seat in range(255):
        mail = table.receive(seat, {"type": "move", "id": 1, "game_number": 1, "move": "ready"}, 0)
    told = [message["events"] for _, message in mail if message["type"] == "events"]
    awaiting = [event for events in told for event in events if event["type"] == "awaiting"]
    assert (len(awaiting), len({id(event) for event in awaiting})) == (256, 1)


@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_each_seats_dicts_are_its_own_text_parsed(kind):
    """Text shares no parts, so a part that went to the wrong seat would show as a difference."""
    game, bot = kind(3, seed=2), bots.greedy(0)
    tables = [Table(game, 0, seed=1, with_views=True, as_text=as_text) for as_text in (False, True)]
    while game.to_move and game.move_count < 150:
        seat = game.to_move[game.move_count % len(game.to_move)]
        move = bot.choose(game, seat)
        game.play(seat, move)
        request = {"type": "move", "id": game.move_count, "game_number": 1, "move": str(move)}
        dicts, texts = (table.receive(seat, request, game.move_count) for table in tables)
        assert dicts[-1][1]["type"] == "ack"
        assert json.dumps(dicts) == json.dumps([(to, json.loads(text)) for to, text in texts])
