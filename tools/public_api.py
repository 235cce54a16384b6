"""Lists everything that programs may rely on, one fact a line.

`make generate` adds new facts to tests/public_api.txt. It never takes one away, and a test fails
when one stops being true.
"""

import argparse
import dataclasses
import inspect
import json
import pkgutil
import typing
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Any

import cardrules
from cardrules import _cli, _native
from cardrules.testing._until import GOALS

PINNED = Path(__file__).parent.parent / "tests" / "public_api.txt"
PROTOCOLS = ("__eq__", "__hash__", "__copy__", "__str__", "_repr_svg_")


def public_modules() -> list[str]:
    names = [module.name for module in pkgutil.iter_modules(cardrules.__path__)]
    return ["cardrules", *(f"cardrules.{name}" for name in names if not name.startswith("_"))]


def _arguments(name: str, function: Any) -> Iterator[str]:
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    starred = (inspect.Parameter.VAR_KEYWORD, inspect.Parameter.VAR_POSITIONAL)
    yield _needs(
        name, (p.name for p in parameters if p.default is p.empty and p.kind not in starred)
    )
    for place, parameter in enumerate(parameters):
        if parameter.kind in starred:
            yield f"{name} takes {parameter.kind.description} arguments"
            continue
        facts = []
        if parameter.kind != parameter.KEYWORD_ONLY:
            facts.append(f"at {place}")
        if parameter.kind != parameter.POSITIONAL_ONLY:
            facts.append("by name")
        if parameter.default is not parameter.empty:
            facts.append(f"defaults to {parameter.default!r}")
        yield from (f"{name}({parameter.name}) {fact}" for fact in facts)


def _needs(name: str, required: Iterable[str]) -> str:
    """One fact for all that a caller must give, so that asking for more makes it untrue."""
    return f"{name} needs ({', '.join(sorted(required))})"


def _is_rule(value: object) -> bool:
    return inspect.isfunction(value) and any("hypothesis_stateful" in key for key in vars(value))


def _class(name: str, kind: type) -> Iterator[str]:
    if issubclass(kind, Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in kind)
        return
    if typing.is_typeddict(kind):
        yield from (f"{name}[{key}]" for key in kind.__annotations__)
        yield _needs(name, typing.cast(Any, kind).__required_keys__)
        return
    ours = [base for base in kind.__mro__ if base.__module__.startswith("cardrules")]
    for method in PROTOCOLS:
        if getattr(kind, method, None) and any(method in vars(base) for base in ours):
            yield f"{name} has {method}"
    if issubclass(kind, Mapping):
        yield f"{name} is a Mapping"
    bases = [base for base in kind.__mro__[1:-1] if not base.__name__.startswith("_")]
    if issubclass(kind, BaseException):
        yield from (f"{name} is a {base.__name__}" for base in bases)
    elif dataclasses.is_dataclass(kind):
        for at, field in enumerate(dataclasses.fields(kind)):
            yield f"{name}.{field.name}" + ("" if field.kw_only else f" at {at}")
    elif not name.startswith(("cardrules.env.", "cardrules.bots.")):
        yield from _arguments(name, kind)
    members = {member for base in ours for member in [*vars(base), *inspect.get_annotations(base)]}
    if dataclasses.is_dataclass(kind):
        members -= {field.name for field in dataclasses.fields(kind)}
    for member in members:
        value = getattr(kind, member, None)
        # A state machine's rules are for Hypothesis to call.
        if not member.startswith("_") and not _is_rule(value):
            if inspect.isroutine(value) and callable(value):
                yield from _arguments(f"{name}.{member}", value)
            else:
                yield f"{name}.{member} is no method"


def _python() -> Iterator[str]:
    for module in map(import_module, public_modules()):
        for short_name in module.__all__:
            name, thing = f"{module.__name__}.{short_name}", getattr(module, short_name)
            yield name
            if module is cardrules.messages:
                # Their keys are among the facts of the JSON Schema.
                continue
            if isinstance(thing, type):
                yield from _class(name, thing)
            elif inspect.isroutine(thing):
                yield from _arguments(name, thing)


def _words() -> Iterator[str]:
    """What the signatures do not show."""
    yield from (f"cardrules.{name}" for name in ["__version__"] if hasattr(cardrules, name))
    yield from (
        f"cardrules.testing.games(until) may be {word}"
        for words in GOALS.values()
        for word in words
    )
    yield from (f"a bot's name may be {word}" for word in _native.BOT_NAMES)
    for kind in (cardrules.Card, cardrules.Move):
        yield f"cardrules.{kind.__name__} matches {kind.__match_args__}"


def _command(name: str, parser: argparse.ArgumentParser) -> Iterator[str]:
    yield name
    for action in parser._actions:
        if isinstance(action.choices, dict) and action.nargs == argparse.PARSER:
            for command, subparser in action.choices.items():
                yield from _command(f"{name} {command}", subparser)
        elif action.dest != "help":
            for flag in action.option_strings or [action.dest.upper()]:
                yield f"{name} {flag}"
                yield from (f"{name} {flag} {choice}" for choice in action.choices or [])


def _values(shape: dict[str, Any]) -> Iterator[str]:
    """Each type and each word that a schema allows."""
    kinds = shape.get("type", [])
    yield from (f"of type {kind}" for kind in ([kinds] if isinstance(kinds, str) else kinds))
    yield from (f"a {link.rpartition('/')[2]}" for link in filter(None, [shape.get("$ref")]))
    yield from filter(None, [shape.get("const"), *shape.get("enum", [])])
    for choice in [*shape.get("anyOf", []), *shape.get("oneOf", [])]:
        yield from _values(choice)
    if "items" in shape:
        yield from (f"a list, each {value}" for value in _values(shape["items"]))


def _json() -> Iterator[str]:
    schema = json.loads(files("cardrules").joinpath("schema.json").read_text("utf-8"))
    for name, shape in schema["$defs"].items():
        yield from (f"JSON {name} may be {value}" for value in _values(shape))
        required = shape.get("required", [])
        if name.endswith(("Request", "Setup")):
            yield _needs(f"JSON {name}", required)
        else:
            yield from (f"JSON {name}.{field} is always there" for field in required)
        for field, kind in shape.get("properties", {}).items():
            yield from (f"JSON {name}.{field} may be {value}" for value in _values(kind))
            if "default" in kind and name.endswith("Options"):
                yield f"JSON {name}.{field} defaults to {json.dumps(kind['default'])}"


def facts() -> set[str]:
    return {*_python(), *_words(), *_command("$ cardrules", _cli._parser()), *_json()}


def pinned() -> set[str]:
    return set(PINNED.read_text("utf-8").splitlines())


if __name__ == "__main__":
    PINNED.write_text("".join(f"{fact}\n" for fact in sorted(pinned() | facts())), "utf-8")
