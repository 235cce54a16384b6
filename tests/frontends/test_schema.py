"""The shipped JSON Schema fits real output, and it and the generated modules are up to date."""

import json
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator

from cardrules import IllegalMove, RacingDemon
from cardrules._cli import main
from generate import generate
from playing import HAND_SET, rewound, some_refusals, varied_games
from strategies import EVERY_MOVE

PACKAGE = files("cardrules")
SCHEMA = json.loads(PACKAGE.joinpath("schema.json").read_text("utf-8"))


def validator(name):
    """Stricter than the schema, which leaves room for new fields: each field must be declared."""
    closed = {
        title: {**shape, "additionalProperties": False} if "properties" in shape else shape
        for title, shape in SCHEMA["$defs"].items()
    }
    return Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": closed})


def validate(name, values):
    assert values
    check = validator(name).validate
    for value in values:
        check(json.loads(json.dumps(value)))
    Draft202012Validator(SCHEMA).validate(values[0])


def points():
    """One point of each game for each phase."""
    found = {(n, p.view().phase): p for n, game in enumerate(varied_games()) for p in rewound(game)}
    return list(found.values())


def test_the_schema_is_valid():
    Draft202012Validator.check_schema(SCHEMA)


def test_views_fit():
    seats = [(game, seat) for game in points() for seat in (None, *game.to_move[:1])]
    validate("View", [game.view(seat).to_dict() for game, seat in seats])


def test_events_fit():
    events = [e.to_dict() for game in varied_games() for s in (None, 1) for e in game.events(s)]
    shapes = {(*(not value for value in e.values()), e["type"], e.get("reason")): e for e in events}
    validate("Event", list(shapes.values()))


def test_moves_fit():
    validate("Move", [*EVERY_MOVE[::7], "stop", "shift"])


def test_refusals_fit():
    refusals = {r.code: r for game in points() for r in some_refusals(game, EVERY_MOVE[:2200:13])}
    with pytest.raises(IllegalMove) as nothing_to_undo:
        RacingDemon().undo()
    validate("Refusal", [r.to_dict() for r in (*refusals.values(), nothing_to_undo.value)])


@pytest.mark.parametrize(("kind", "position", "options"), HAND_SET)
def test_positions_fit_as_given_and_as_saved(kind, position, options):
    save = json.loads(kind.from_position(position, seed=0, **options).to_json())
    for setup in (position, save["start"]["position"]):
        validator(f"{kind.__name__}Setup").validate(setup)


def test_wrong_data_does_not_fit():
    view = RacingDemon(1, seed=0).view(0).to_dict()
    whole = Draft202012Validator(SCHEMA)
    assert whole.is_valid(view)
    for wrong in ({}, "Lead 7H", {**view, "phase": "nap"}, {**view, "centre": [["Ah"]]}):
        assert not whole.is_valid(wrong)


def test_a_view_with_later_fields_still_fits():
    view = RacingDemon(1, seed=0).view(0).to_dict()
    later = {**view, "weather": "fine", "options": {**view["options"], "jokers": 2}}
    Draft202012Validator(SCHEMA).validate(later)


def test_the_generated_files_are_up_to_date():
    pytest.importorskip("ruff")
    for name, text in generate().items():
        assert PACKAGE.joinpath(name).read_text("utf-8") == text, "run `make generate`"


def test_the_command_prints_the_schema(capsys):
    assert main(["schema"]) == 0
    assert json.loads(capsys.readouterr().out) == SCHEMA
