"""`metadata` reads as plain data, and refuses a change at any depth, since that would be lost."""

import copy
import json
import operator
import pickle
import random

import pytest

from cardrules import CardLottery, Match, RacingDemon, Table

DATA = {"names": ["Bob", "Ann"], "room": {"tags": [{"a": [2, 1]}], "open": None}}
LISTS = [lambda data: data["names"], lambda data: data["room"]["tags"][0]["a"]]
DICTS = [lambda data: data, lambda data: data["room"], lambda data: data["room"]["tags"][0]]
LIST_CHANGES = {
    "append": (3,),
    "clear": (),
    "extend": ([3],),
    "insert": (0, 3),
    "pop": (),
    "remove": (1,),
    "reverse": (),
    "sort": (),
    "__setitem__": (slice(None), []),
    "__delitem__": (0,),
    "__iadd__": ([3],),
    "__imul__": (2,),
}
DICT_CHANGES = {
    "clear": (),
    "pop": ("a", None),
    "popitem": (),
    "setdefault": ("b", 1),
    "update": ({"b": 1},),
    "__setitem__": ("b", 1),
    "__delitem__": ("a",),
    "__ior__": ({"b": 1},),
}
HOLDERS = {
    "race": RacingDemon,
    "lottery": CardLottery,
    "match": lambda: Match(RacingDemon, 2),
    "table": lambda: Table(CardLottery(), 0),
}


@pytest.fixture(params=HOLDERS)
def holder(request):
    holder = HOLDERS[request.param]()
    holder.metadata = DATA
    return holder


@pytest.mark.parametrize(("parts", "changes"), [(LISTS, LIST_CHANGES), (DICTS, DICT_CHANGES)])
def test_every_method_that_would_change_it_raises(holder, parts, changes):
    data = holder.metadata
    for part in parts:
        for name, arguments in changes.items():
            with pytest.raises(TypeError, match="metadata is read-only"):
                getattr(part(data), name)(*arguments)
    assert data == holder.metadata == DATA


def test_the_methods_tried_are_all_that_change_a_list_or_a_dict():
    reading = {"copy", "fromkeys", "__or__", "__ror__", "__reversed__"}
    frozen_mapping = type(type.__dict__)
    assert {*dir(list)} - {*dir(tuple)} - reading == LIST_CHANGES.keys()
    assert {*dir(dict)} - {*dir(frozen_mapping)} - reading == DICT_CHANGES.keys() - {"__ior__"}


@pytest.mark.parametrize(
    "change",
    [
        lambda data: operator.iadd(data["names"], ["Cy"]),
        lambda data: operator.imul(data["names"], 2),
        lambda data: operator.ior(data["room"], {"open": True}),
        lambda data: data["room"].update(open=True),
        lambda data: data["names"].sort(key=str.lower),
        lambda data: random.shuffle(data["names"]),
        lambda data: {**data}["names"].append("Cy"),
    ],
)
def test_operators_and_keywords_raise_too(holder, change):
    with pytest.raises(TypeError, match="metadata is read-only"):
        change(holder.metadata)


def test_it_reads_as_the_data_that_was_put_in(holder):
    data = holder.metadata
    assert data == dict(data) == {**data} == DATA == data
    assert (json.dumps(data), repr(data)) == (json.dumps(DATA), repr(DATA))
    assert isinstance(data["names"], list)
    assert isinstance(data["room"], dict)
    holder.metadata = data | {"names": operator.add(data["names"], ["Cy"])}
    assert holder.metadata == {**DATA, "names": ["Bob", "Ann", "Cy"]}


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda data: pickle.loads(pickle.dumps(data))])
def test_a_deep_copy_is_plain_data_to_change_and_assign(holder, copied):
    data = copied(holder.metadata)
    assert {type(part(data)) for part in LISTS + DICTS} == {list, dict}
    data["room"]["tags"][0]["a"].append(0)
    assert holder.metadata == DATA
    holder.metadata = data
    assert holder.metadata["room"]["tags"] == [{"a": [2, 1, 0]}]
