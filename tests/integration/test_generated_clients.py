"""A client that is generated from the open schema reads what a later release may send."""

import json
import re
import subprocess
import sys
from functools import cache
from importlib import import_module

import pytest
from jsonschema import Draft202012Validator
from pydantic import ValidationError

from cardrules import CardLottery, RacingDemon, Table, _native
from hosting import DEFINITIONS, validator
from manual import ROOT
from playing import varied_games

PAGE = ROOT / "docs" / "integration.md"
OPEN = json.loads(_native.open_schema())
NEW_EVENT = {"type": "joker_played", "seat": 0, "move_number": 1, "transfers": []}


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    pytest.importorskip("datamodel_code_generator")
    folder = tmp_path_factory.mktemp("client")
    printed = subprocess.check_output([sys.executable, "-m", "cardrules", "schema", "--open"])
    (folder / "schema.json").write_bytes(printed)
    [flags] = re.findall(r"`datamodel-codegen (.*)`", PAGE.read_text("utf-8"))
    command = [sys.executable, "-m", "datamodel_code_generator", *flags.split()]
    subprocess.run(command, cwd=folder, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        return import_module("models")


@cache
def open_validator(name):
    return Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": OPEN["$defs"]})


def messages(game=RacingDemon):
    """One of each type that a table sends."""
    table = Table(game(2, seed=1), 0)
    seat = table.game.to_move[0]
    move = {"type": "move", "game_number": 1, "move": str(table.game.legal_moves(seat)[0])}
    requests = [{"type": "sync"}, {**move, "id": 1}, {**move, "id": 2, "move": "pass"}]
    mail = [
        sent for request in requests for to, sent in table.receive(seat, request, 0) if to == seat
    ]
    return {message["type"]: message for message in json.loads(json.dumps(mail))}


def class_name(tag):
    return tag.title().replace("_", "").replace("-", "")


def test_the_open_schema_is_valid_and_asks_the_same_of_requests():
    Draft202012Validator.check_schema(OPEN)
    assert OPEN["$defs"].keys() - DEFINITIONS == {"LaterEvent", "LaterTableMessage", "LaterView"}
    for name in DEFINITIONS:
        assert OPEN["$defs"][name] == DEFINITIONS[name] or not name.endswith("Request")


def test_only_the_tags_of_unions_stay_closed():
    def closed(shape, name):
        if isinstance(shape, dict):
            yield from [name] * ("enum" in shape or "const" in shape)
            for key, part in shape.items():
                yield from closed(part, name if key in ("anyOf", "oneOf", "items") else key)
        elif isinstance(shape, list):
            for part in shape:
                yield from closed(part, name)

    assert set(closed(OPEN, "")) == {"type", "game"}
    assert OPEN["$defs"]["Phase"]["examples"] == [c["const"] for c in DEFINITIONS["Phase"]["oneOf"]]


def test_what_is_known_comes_out_as_its_own_type(models):
    told = {e.type: e.to_dict() for game in varied_games() for s in (0, 1) for e in game.events(s)}
    assert len(told) == len(DEFINITIONS["Event"]["oneOf"])
    cases = [("Event", event, class_name(tag)) for tag, event in told.items()]
    for game in (RacingDemon, CardLottery):
        sent = messages(game)
        assert len(sent) == len(DEFINITIONS["TableMessage"]["oneOf"])
        cases += [("TableMessage", sent[tag], f"{class_name(tag)}Message") for tag in sent]
        cases += [("View", sent["snapshot"]["view"], f"{game.__name__}View")]
    for union, data, name in cases:
        open_validator(union).validate(data)
        read = getattr(models, union).model_validate_json(json.dumps(data))
        assert type(read.root).__name__ == name
        assert read.model_dump(mode="json", exclude_unset=True) == data


def test_a_new_event_leaves_the_others_of_its_message_as_they_are(models):
    message = messages()["events"]
    known = [class_name(event["type"]) for event in message["events"]]
    message["events"].insert(0, NEW_EVENT)
    assert not validator("TableMessage").is_valid(message)
    open_validator("TableMessage").validate(message)
    events = [event.root for event in models.TableMessage.model_validate(message).root.events]
    assert [type(event).__name__ for event in events] == ["LaterEvent", *known]
    assert (events[0].type, events[0].move_number, events[0].transfers) == ("joker_played", 1, [])


@pytest.mark.parametrize(
    ("tag", "path", "value"),
    [
        ("snapshot", ["view", "phase"], "auction"),
        ("snapshot", ["view", "end"], "forfeit"),
        ("snapshot", ["view", "options", "refill"], "stock"),
        ("snapshot", ["view", "legal_moves", 0, "kind"], "swap_with"),
        ("snapshot", ["view", "legal_moves", 0, "move"], "swap_with Ah 2h 3h"),
        ("events", ["events", 0, "move"], "swap_with 1 2"),
        ("refused", ["code"], "muted"),
        ("refused", ["refusal", "code"], "muted"),
        ("status", ["seats", 0, "played_by"], "coach"),
    ],
)
def test_a_new_member_of_an_enum_is_kept(models, tag, path, value):
    message = part = messages()[tag]
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    assert not validator("TableMessage").is_valid(message)
    open_validator("TableMessage").validate(message)
    read = models.TableMessage.model_validate(message)
    assert read.model_dump(mode="json", exclude_unset=True) == message


def test_a_new_message_game_or_field_is_survived(models):
    def read(message):
        open_validator("TableMessage").validate(message)
        return models.TableMessage.model_validate(message).root

    snapshot = messages()["snapshot"]
    view = snapshot["view"]
    assert read({"type": "chat", "text": "hi"}) == models.LaterTableMessage(type="chat")
    other = read(
        {**snapshot, "view": {**view, "game": "snap", "options": {}, "seats": 2}}
    ).view.root
    assert (type(other), other.game, other.scores) == (models.LaterView, "snap", view["scores"])
    assert read({**snapshot, "mood": 1, "view": {**view, "weather": "fine"}}) == read(snapshot)


def test_a_damaged_known_event_does_not_pass_for_a_later_one(models):
    damaged = {**NEW_EVENT, "type": "played"}
    assert not open_validator("Event").is_valid(damaged)
    with pytest.raises(ValidationError):
        models.Event.model_validate(damaged)


@pytest.mark.parametrize(
    ("union", "tag"), [("Event", "type"), ("TableMessage", "type"), ("View", "game")]
)
def test_a_later_member_takes_every_tag_but_the_known_ones(union, tag):
    members = [DEFINITIONS[link["$ref"].rpartition("/")[2]] for link in DEFINITIONS[union]["oneOf"]]
    shapes = [member["properties"][tag] for member in members]
    known = {shape.get("const") or shape["enum"][0] for shape in shapes}
    near = {
        word[:at] + end for word in known for at in range(len(word) + 1) for end in ("", *"_-ez")
    }
    later = Draft202012Validator(OPEN["$defs"][f"Later{union}"]["properties"][tag])
    assert {word for word in near if not later.is_valid(word)} == known
