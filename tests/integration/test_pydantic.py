"""The package's types as fields of pydantic models, which read and write their JSON forms."""

import gc
import json
import re
import sys
from functools import cache, reduce
from typing import Annotated, get_args

import pytest
from jsonschema import Draft202012Validator
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

import cardrules
from cardrules import (
    Card,
    CardLottery,
    Client,
    Game,
    IllegalMove,
    Match,
    Move,
    RacingDemon,
    Table,
    events,
    setups,
    testing,
    views,
)
from cardrules.events import Event
from cardrules.views import LegalMove, Place, RacingDemonOptions, RacingDemonView, View
from hosting import DEFINITIONS
from playing import HAND_SET, rewound, some_refusals, varied_games
from processes import run
from strategies import EVERY_MOVE

adapter = cache(TypeAdapter)
VIEW = RacingDemon(2, seed=1).view(0)
PLAYED = {"type": "played", "seat": 0, "move": "turn", "move_number": 1, "transfers": []}
DEEP = reduce(lambda inner, _: {"a": inner}, range(5000), {})
MODES = ["validation", "serialization"]


def parts(value):
    if isinstance(value, tuple):
        for item in value:
            yield from parts(item)
    elif hasattr(value, "to_dict"):
        yield value
        yield from parts(tuple(getattr(value, name) for name in value.__slots__))


@cache
def samples():
    """A few instances of each class of `views` and `events`."""
    found = {}
    for game in varied_games():
        points = {point.phase: point for point in rewound(game)}.values()
        shown = [point.view(seat) for point in points for seat in (None, *point.to_move[:1])]
        for part in parts(
            (*shown, *game.events(0), *game.events(1), *game.events(2 % game.players))
        ):
            found.setdefault(type(part), []).append(part)
    return {kind: some[:: len(some) // 12 + 1] for kind, some in found.items()}


def assert_round_trip(kind, value, form):
    reader = adapter(kind)
    assert reader.validate_python(value) is value
    assert reader.dump_python(value) == reader.dump_python(value, mode="json") == form
    assert json.loads(reader.dump_json(value)) == form
    for read in (reader.validate_python(form), reader.validate_json(json.dumps(form), strict=True)):
        assert type(read) is type(value)
        assert repr(read) == repr(value)
        assert reader.dump_python(read) == form


def test_cards_and_moves_are_their_notation():
    assert_round_trip(Card, Card("Th"), "Th")
    for text in EVERY_MOVE[::41]:
        assert_round_trip(Move, Move(text), text)
    assert adapter(Card).validate_python("10♥") is Card("Th")
    assert adapter(dict[Card, Move]).dump_json({Card("Ah"): Move("turn")}) == b'{"Ah":"turn"}'
    assert adapter(set[Card]).validate_json('["Ah", "Ah"]') == {Card("Ah")}


@pytest.mark.parametrize(
    "kind",
    [
        kind
        for module in (views, events)
        for name in module.__all__
        if isinstance(kind := getattr(module, name), type)
    ],
)
def test_each_shape_is_its_dict_and_is_documented_as_in_the_schema(kind):
    for value in samples()[kind]:
        assert_round_trip(kind, value, value.to_dict())
    ours = DEFINITIONS[kind.__name__]
    for mode in MODES:
        schema = adapter(kind).json_schema(mode=mode)
        assert [*schema["properties"]] == [*ours["properties"]]
        assert (schema["title"], schema["description"]) == (kind.__name__, ours["description"])
        Draft202012Validator(schema).validate(samples()[kind][-1].to_dict())
    assert schema["required"] == ours["required"]


@pytest.mark.parametrize(("union", "tag"), [(Event, "type"), (View, "game")])
def test_a_union_gives_each_member_its_own_class(union, tag):
    for kind in get_args(union):
        for annotation in (union, Annotated[union, Field(discriminator=tag)]):
            assert_round_trip(annotation, samples()[kind][0], samples()[kind][0].to_dict())


def test_a_union_with_other_types_leaves_them_alone():
    mixed = adapter(list[Card | Move | Place | int | None])
    values = [Card("Ah"), Move("turn"), Place(cardrules.Area.POT), 5, None]
    forms = ["Ah", "turn", {"area": "pot", "seat": None, "index": None}, 5, None]
    assert mixed.dump_python(values, mode="json") == forms
    assert mixed.validate_python(forms) == values


def test_refusals_are_their_dicts():
    refusals = {
        r.code: r
        for g in varied_games()
        for p in [*rewound(g)][::40]
        for r in some_refusals(p, EVERY_MOVE[:2200:97])
    }
    assert len(refusals) > 5
    for refusal in refusals.values():
        form = refusal.to_dict()
        assert_round_trip(IllegalMove, refusal, form)
        del form["message"]
        read = adapter(IllegalMove).validate_python(form)
        assert (str(read), read.describe("ru")) == (str(refusal), refusal.describe("ru"))


def test_games_matches_and_tables_are_their_saves():
    match = Match(RacingDemon, 2, seed=2**200)
    for kind, value in [
        *((Game, game) for game in varied_games()),
        (Match, match),
        (Match[RacingDemon], match),
        (Table, Table(match, 0)),
    ]:
        assert_round_trip(kind, value, json.loads(value.to_json()))
    with pytest.raises(ValidationError, match="the save is of RacingDemon, not CardLottery"):
        adapter(Match[CardLottery]).validate_json(match.to_json())


@pytest.mark.parametrize(("game", "position", "options"), HAND_SET)
def test_positions_and_keywords_start_a_game(game, position, options):
    setup = adapter(getattr(setups, f"{game.__name__}Setup"))
    keywords = adapter(getattr(setups, f"{game.__name__}Keywords"))
    read, given = setup.validate_python(position), keywords.validate_python(options)
    assert (setup.dump_python(read), given) == (position, options)
    assert game.from_position(read, seed=1, **given) == game.from_position(
        position, seed=1, **options
    )


def test_enums_and_results_come_back_from_json():
    for value in [
        cardrules.Phase.RACE,
        cardrules.Suit.CLUBS,
        cardrules.simulate(RacingDemon, 5, seed=1),
        # Its intervals are endless.
        cardrules.simulate(RacingDemon, 1, seed=1),
        cardrules.fuzz(games=2, seed=1),
        cardrules.check(RacingDemon, lambda message: {"accepted": True}, games=1, seed=1),
        testing.check_network(RacingDemon(2, seed=1), moves=1),
    ]:
        reader = adapter(type(value))
        assert reader.validate_json(reader.dump_json(value)) == value


def test_a_predicted_view_comes_back():
    game = RacingDemon.from_position({"seats": [{"demon": ["Ah", "5c"]}, {}]}, seed=1)
    table, client = Table(game, 0), Client()
    for request in client.connect(0):
        for _, message in table.receive(0, request, 0):
            client.receive(message, 0)
    for move in ("centre Ah", "turn"):
        client.play(move, 0)
        assert client.unknown
        assert_round_trip(View, client.predicted, client.predicted.to_dict())


def test_later_fields_are_passed_over_and_parts_may_be_objects():
    form = VIEW.to_dict()
    later = {**form, "weather": "fine", "options": {**form["options"], "jokers": 2}}
    assert adapter(View).validate_python(later) == VIEW
    assert adapter(View).validate_python({**form, "seats": VIEW.seats}) == VIEW
    assert adapter(Event).validate_python({**PLAYED, "weather": "fine"}).to_dict() == PLAYED


def test_options_may_be_left_out():
    expected = RacingDemon(2, teams=[0, 1]).options
    assert adapter(RacingDemonOptions).validate_python({"teams": [0, 1]}) == expected


@pytest.mark.parametrize(
    ("kind", "value", "place", "cause"),
    [
        (Card, "1x", (), "'1x' is not a card"),
        (Card, 7, (), "valid string"),
        (Move, "trun", (), "did you mean 'turn'"),
        (Move, Card("Ah"), (), "valid string"),
        (Place, {"area": "moon", "seat": 0, "index": 0}, ("area",), "'demon', 'column'"),
        (Place, {"area": "pot", "seat": -1, "index": 0}, ("seat",), "greater than or equal to 0"),
        (Place, {"area": "pot", "seat": True, "index": 0}, ("seat",), "valid integer"),
        (LegalMove, [], (), "valid dictionary"),
        (events.Played, {**PLAYED, "move": "fly"}, ("move",), "'fly'"),
        (events.Shifted, PLAYED, ("type",), "'shifted'"),
        (RacingDemonView, {**VIEW.to_dict(), "phase": "nap"}, ("phase",), "'ready', 'race'"),
        (RacingDemonView, {**VIEW.to_dict(), "centre": [["Ah"]]}, ("centre", 0, 0), "dictionary"),
        (RacingDemonView, {**VIEW.to_dict(), "players": 3}, (), "a view that a game can have"),
        (RacingDemonView, CardLottery(seed=1).view().to_dict(), ("game",), "'racing-demon'"),
        (RacingDemonView, DEEP, ("game",), "required"),
        (RacingDemonOptions, {"penalty": 101}, ("penalty",), "less than or equal to 100"),
        (RacingDemonOptions, {"penalti": 1}, ("penalti",), "not permitted"),
        (RacingDemonOptions, {"handicaps": [99]}, (), "from -25 to 25"),
        (setups.CardLotteryKeywords, {"dealer": 1}, (), "different seats"),
        (setups.RacingDemonSetup, {"centre": [{"top": "1x"}]}, ("centre", 0, "top"), "not a card"),
        (IllegalMove, {"code": "rude"}, ("code",), "'game_over'"),
        (RacingDemon, json.loads(CardLottery().to_json()), (), "card-lottery"),
        (RacingDemon, {"format": {1}}, (), "not JSON serializable"),
        # From Python 3.14 `json` can write it, and then the core refuses it.
        (RacingDemon, DEEP, (), "recursion|deep|it lacks format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_value_is_named_with_its_place(kind, value, place, cause):
    with pytest.raises(ValidationError) as raised:
        adapter(kind).validate_python(value)
    first = raised.value.errors()[0]
    assert first["loc"] == place
    assert re.search(cause, first["msg"])


@pytest.mark.parametrize("is_strict", [False, True])
def test_a_model_holds_them_and_can_leave_parts_out(is_strict):
    class Turn(BaseModel):
        model_config = ConfigDict(strict=is_strict)
        view: View
        move: Move = Move("turn")
        hint: Card | None = None

    turn = Turn(view=VIEW.to_dict())
    assert Turn.model_validate_json(turn.model_dump_json()) == turn == turn.model_copy(deep=True)
    assert turn.model_dump(include={"view": {"phase"}}) == {"view": {"phase": "ready"}}
    assert "legal_moves" not in turn.model_dump_json(exclude={"view": {"legal_moves"}})
    for mode in MODES:
        schema = Turn.model_json_schema(mode=mode)
        Draft202012Validator(schema).validate(turn.model_dump())
        assert schema["properties"]["move"]["default"] == "turn"


def test_pydantic_is_loaded_only_by_those_who_use_it():
    code = """
        import sys, cardrules
        from cardrules import events, setups, views
        cardrules.RacingDemon().view().to_dict()
        print([name for name in sys.modules if "pydantic" in name])
    """
    assert run(code) == "[]"


def test_a_view_works_before_its_module_is_imported():
    code = """
        import cardrules, pydantic
        view = cardrules.RacingDemon().view()
        assert pydantic.TypeAdapter(type(view)).validate_python(view.to_dict()) == view
    """
    assert run(code) == ""


def test_validating_views_with_unheard_of_places_keeps_no_memory():
    # With an option from a later release, the view's moves cannot be checked by the rules.
    view = {**VIEW.to_dict(), "options": {**VIEW.options, "jokers": 2}}

    def validate(indexes):
        for index in indexes:
            source = {"area": "centre", "seat": None, "index": index}
            moves = [{**view["legal_moves"][0], "source": source}] * 20
            read = adapter(View).validate_python({**view, "legal_moves": moves})
            assert read.legal_moves[0].source.index == index

    validate([5000])
    gc.collect()
    before = sys.getallocatedblocks()
    validate([5000] * 200 + [*range(5000, 5200)])
    gc.collect()
    assert sys.getallocatedblocks() - before < 100
