"""Reads untrusted JSON into dataclasses and typed dicts, led by their annotations."""

import dataclasses
import json
from collections.abc import Callable
from functools import cache
from types import NoneType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypeAlias,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

Reader: TypeAlias = Callable[[Any], Any]

LARGEST = 2**53 - 1
"""The largest whole number that JavaScript keeps exactly."""


class Between(NamedTuple):
    """Annotates an int with its range."""

    low: int
    high: int = LARGEST


Natural: TypeAlias = Annotated[int, Between(0)]
Positive: TypeAlias = Annotated[int, Between(1)]


class Misfit(ValueError):
    """A value is not of the shape expected. It names the place, and never echoes the value."""

    def __init__(self, complaint: str) -> None:
        super().__init__(complaint)
        self.path: list[str] = []

    def __str__(self) -> str:
        return f"{'.'.join(self.path) or 'it'} {self.args[0]}"


def parse(text: str | bytes) -> Any:
    try:
        return json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except RecursionError:
        raise Misfit("is nested too deeply") from None
    except ValueError as error:
        raise Misfit(f"is not JSON: {error}") from None


@cache
def reader(kind: Any) -> Reader:
    """A function that checks a plain value against a type, and builds the dataclasses in it."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        ranges = [note for note in parts if isinstance(note, Between)]
        return _number(*ranges[0]) if ranges else reader(parts[0])
    if origin is Literal:
        return _such_that(lambda value: value in parts, " or ".join(map(repr, parts)))
    if origin is list:
        return _list(reader(parts[0]))
    if origin is dict:
        return _dict(parts[0], reader(parts[1]))
    if NoneType in parts:
        present = reader(parts[0])
        return lambda value: None if value is None else present(value)
    if origin is Union:
        words = [word for part in parts for word in get_args(part) or part]
        return _such_that(lambda value: value in words, "one of its known words")
    if is_typeddict(kind) or dataclasses.is_dataclass(kind):
        return _record(kind)
    if kind is Any:
        return lambda value: value
    wanted = {str: "a string", bool: "true or false", list: "an array", dict: "an object"}[kind]
    return _such_that(lambda value: isinstance(value, kind), wanted)


def _such_that(fits: Callable[[Any], bool], wanted: str) -> Reader:
    def read(value: Any) -> Any:
        if fits(value):
            return value
        raise Misfit(f"must be {wanted}")

    return read


def _number(low: int, high: int) -> Reader:
    def read(value: Any) -> Any:
        if type(value) is int and low <= value <= high:
            return value
        raise Misfit(f"must be a whole number from {low} to {high}")

    return read


def _part(name: object, read: Reader, value: Any) -> Any:
    try:
        return read(value)
    except Misfit as misfit:
        misfit.path.insert(0, str(name)[:40])
        raise


def _list(item: Reader) -> Reader:
    return lambda values: [_part(at, item, value) for at, value in enumerate(reader(list)(values))]


def _dict(key_kind: Any, item: Reader) -> Reader:
    def key(text: str) -> Any:
        # JSON writes a number that is a key as text.
        is_number = key_kind is not str and text.isdecimal() and len(text) < 20
        return _part(text, reader(key_kind), int(text) if is_number else text)

    return lambda values: {key(at): _part(at, item, v) for at, v in reader(dict)(values).items()}


def _record(kind: Any) -> Reader:
    hints = get_type_hints(kind, include_extras=True)
    optional: frozenset[str] = getattr(kind, "__optional_keys__", frozenset())
    allowed, required, is_plain = set(hints), hints.keys() - optional, is_typeddict(kind)
    fields = {name: reader(get_args(h)[0] if name in optional else h) for name, h in hints.items()}

    def read(value: Any) -> Any:
        if not isinstance(value, dict):
            raise Misfit("must be an object")
        if not allowed.issuperset(value):
            raise Misfit(f"may have only these fields: {', '.join(fields)}")
        if not value.keys() >= required:
            raise Misfit(f"lacks {', '.join(sorted(required - value.keys()))}")
        built = {}
        # Every request passes here, so this spares the call that `_part` would cost.
        try:
            for name, item in value.items():
                built[name] = fields[name](item)
        except Misfit as misfit:
            misfit.path.insert(0, name)
            raise
        return built if is_plain else kind(**built)

    return read
