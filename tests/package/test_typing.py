"""What a type checker, and a program that reads annotations, make of the package."""

import dataclasses
import inspect
import re
import typing

import pytest

import cardrules
from cardrules import CardLottery, Client, RacingDemon, Table, events, messages, setups, views

# Each line with a comment must get that error from mypy, and no other line may get any.
PROGRAM = """
from typing import Any, assert_type

from cardrules import Client, Game, Phase, RacingDemon, Table, describe, messages

table = Table(RacingDemon(), 0, with_views=True)
for seat, message in table.tick(0):
    assert_type(seat, int | None)
    message["typo"]  # typeddict-item
    message["events"]  # typeddict-item
    message["type"] == "snapshoot"  # comparison-overlap
    if message["type"] == "events":
        for event in message["events"]:
            if event["type"] == "played":
                assert_type(event["move"], str)
                event["chips"]  # typeddict-item
    elif message["type"] == "snapshot":
        view = message["view"]
        assert_type(view["legal_moves"][0]["targets"][0]["place"]["seat"], int | None)
        view["phase"] == "rase"  # comparison-overlap
        Phase(view["phase"])
        if view["game"] == "card-lottery":
            assert_type(view["hand"], list[str])
    elif message["type"] == "status":
        assert_type(message["seats"][0]["time_left"], float | None)
    elif message["type"] == "refused":
        describe(message)
    else:
        assert_type(message, messages.AckMessage)

Table(RacingDemon(), 0, windw=1)  # call-overload
assert_type(Table(RacingDemon(), 0, as_text=True).tick(0)[0][1], str)
assert_type(Table.from_json("", as_text=True).tick(0)[0][1], str)
assert_type(Table.from_json("", as_text=False).tick(0)[0][1], messages.TableMessage)
assert_type(Table.from_json("").tick(0)[0][1], Any)
assert_type(Table(RacingDemon(), 0, as_text=bool()).tick(0)[0][1], messages.TableMessage | str)
in_text: Table[Game, str] = Table(RacingDemon(), 0, as_text=True)
in_dicts: Table = Table(RacingDemon(), 0, as_text=True)  # assignment

assert_type(table.status_at(0), messages.StatusMessage)

client = Client()
for request in client.connect(0):
    request["move"]  # typeddict-item
    if request["type"] == "move":
        assert_type(request["move"], str)
assert_type(client.status, messages.StatusMessage | None)
assert_type(client.status_at(0), messages.StatusMessage | None)
for update in client.take_updates():
    if isinstance(update, dict):
        assert_type(update["taken_back"], list[str])
sync: messages.SyncRequest = {"type": "sync"}
join: messages.JoinRequest = {"type": "join"}  # typeddict-item
"""
CLASSES = [
    thing
    for module in (cardrules, events, messages, setups, views)
    for name in module.__all__
    if isinstance(thing := getattr(module, name), type)
]
RECORDS = [kind for kind in CLASSES if kind.__module__ in (events.__name__, views.__name__)]


def test_mypy_narrows_messages_and_finds_each_slip(tmp_path):
    (tmp_path / "typed.py").write_text(PROGRAM)
    report, _, _ = pytest.importorskip("mypy.api").run(["--strict", str(tmp_path / "typed.py")])
    found = set(re.findall(r"typed.py:(\d+): error: .*\[([\w-]+)\]", report))
    lines = enumerate(PROGRAM.splitlines(), 1)
    assert found == {(str(n), line.split("  # ")[1]) for n, line in lines if "  # " in line}, report


def fits(value, kind):
    arguments = typing.get_args(kind)
    if typing.is_typeddict(kind):
        hints = typing.get_type_hints(kind)
        has_keys = type(value) is dict and kind.__required_keys__ <= value.keys() <= hints.keys()
        return has_keys and all(fits(part, hints[key]) for key, part in value.items())
    if typing.get_origin(kind) is typing.Literal:
        return value in arguments
    if typing.get_origin(kind) is list:
        return type(value) is list and all(fits(item, arguments[0]) for item in value)
    return any(fits(value, choice) for choice in arguments) if arguments else type(value) is kind


@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_real_messages_have_the_declared_types(kind):
    table, client = Table(kind(2, seed=1), 0, with_views=True), Client()
    requests = client.connect(0)
    mail = [*table.receive(0, requests[0], 0), *table.receive(0, "?", 0)]
    for _, message in mail:
        client.receive(message, 0)
    requests += client.join(0)
    mail += table.receive(0, requests[-1], 0) + table.leave(1, 0)
    for now in range(0, 200, 10):
        mail += table.tick(now)
    assert all(fits(request, messages.TableRequest) for request in requests)
    assert all(fits(message, messages.TableMessage) for _, message in mail)
    assert len({message["type"] for _, message in mail}) == len(
        typing.get_args(messages.TableMessage)
    )


def test_a_refusal_that_a_client_passes_on_has_the_declared_type():
    table, client = Table(RacingDemon(2, seed=1), 0), Client()
    for _, message in table.receive(0, client.connect(0)[0], 0):
        client.receive(message, 0)
    [request] = client.play("ready", 0)
    table.stop(0)
    client.receive(table.receive(0, request, 0)[-1][1], 0)
    [refusal] = [update for update in client.take_updates() if isinstance(update, dict)]
    assert fits(refusal, messages.RefusedUpdate)


@pytest.mark.parametrize("kind", CLASSES, ids=lambda kind: kind.__name__)
def test_the_annotations_of_a_class_and_its_methods_can_be_read(kind):
    assert typing.get_type_hints(kind).keys() >= inspect.get_annotations(kind).keys()
    for _, method in inspect.getmembers(kind, inspect.isfunction):
        if method.__module__.startswith("cardrules"):
            assert typing.get_type_hints(method).keys() == inspect.get_annotations(method).keys()


@pytest.mark.parametrize("kind", RECORDS, ids=lambda kind: kind.__name__)
def test_a_record_is_an_ordinary_frozen_dataclass(kind):
    fields = [field.name for field in dataclasses.fields(kind)]
    assert [name for name in typing.get_type_hints(kind) if name != "type"] == fields
    assert kind.__doc__.endswith(".")
    record = kind(**dict.fromkeys(fields))
    for name in (fields[0], "misspelt"):
        with pytest.raises(dataclasses.FrozenInstanceError, match=f"assign to field '{name}'"):
            setattr(record, name, 1)
        with pytest.raises(dataclasses.FrozenInstanceError, match=f"delete field '{name}'"):
            delattr(record, name)
