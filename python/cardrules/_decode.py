"""Builds the frozen classes from the core's plain data, which it uses up, by their annotations."""

import dataclasses
from collections.abc import Callable
from functools import cache
from operator import itemgetter
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from cardrules import events as event_classes
from cardrules import views
from cardrules._enums import MEMBERS

_Decoder = Callable[[Any], Any]

_EVENTS = {kind.type: kind for kind in get_args(event_classes.Event)}


@cache
def _decoder(kind: Any) -> _Decoder | None:
    """How to build a value of this type; None where the plain value is it already."""
    if kind in (int, bool, str) or get_origin(kind) is Literal:
        return None
    if get_origin(kind) is tuple:
        item = _decoder(get_args(kind)[0])
        return tuple if item is None else lambda values: tuple(map(item, values))
    if NoneType in get_args(kind):
        present = _decoder(get_args(kind)[0])
        return present and (lambda value: None if value is None else present(value))
    if dataclasses.is_dataclass(kind):
        return _class_decoder(kind)
    # What is left is an enum, Card or Move, each with a bounded number of values.
    return MEMBERS[kind.__name__].__getitem__ if kind.__name__ in MEMBERS else cache(kind)


def _class_decoder(kind: Any) -> _Decoder:
    decoders = ((name, _decoder(kind.__annotations__[name])) for name in kind.__slots__)
    fields = [(name, decode) for name, decode in decoders if decode]

    def build(data: dict[str, Any]) -> Any:
        for name, decode in fields:
            data[name] = decode(data[name])
        return kind(**data)

    if kind not in (views.OwnedCard, views.Place):
        return build
    # Views and events are mostly made of these two, and a table has only so many.
    key_of, built = itemgetter(*kind.__slots__), dict[object, Any]()

    def reuse(data: dict[str, Any]) -> Any:
        key = key_of(data)
        return built.get(key) or built.setdefault(key, build(data))

    return reuse


def _build(kind: type, data: dict[str, Any]) -> Any:
    decode = _decoder(kind)
    return decode(data) if decode else data


def options(game: str, data: dict[str, Any]) -> Any:
    return _build(getattr(views, f"{game}Options"), data)


def view(game: str, data: dict[str, Any]) -> Any:
    return _build(getattr(views, f"{game}View"), data)


def events(_game: str, data: list[dict[str, Any]]) -> tuple[Any, ...]:
    return tuple([_build(_EVENTS[event.pop("type")], event) for event in data])
