"""Writes the shipped JSON Schema, and the Python types that mirror it, from the Rust types.

Run `make generate` after changing a view, an event, an option, an enum or a message. A test
fails until then.
"""

import json
import re
import subprocess
import sys
import textwrap
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any, NamedTuple

Schema = dict[str, Any]

PACKAGE = Path(__file__).parent.parent / "python" / "cardrules"


def load_native() -> Any:
    """A script leaves the package alone, since it may not import until its files are written."""
    if __name__ != "__main__":
        return import_module("cardrules._native")
    spec = PathFinder.find_spec("cardrules._native", [str(PACKAGE)])
    if spec is None or spec.loader is None:
        sys.exit("the native module is not built: run `make generate`")
    native = module_from_spec(spec)
    spec.loader.exec_module(native)
    return native


_native = load_native()
GAMES = ["RacingDemon", "CardLottery"]
SCHEMA = json.loads(_native.schema())
DEFINITIONS: dict[str, Schema] = SCHEMA["$defs"]
PLAIN_TYPES = {
    "integer": "int",
    "number": "float",
    "boolean": "bool",
    "string": "str",
    "null": "None",
}
WRITTEN_AS_TEXT = {"Card", "Move"}
FROM_FROZEN = ["EventBase", "FrozenRecord", "OptionsBase", "ViewBase", "registered"]
# Suits appear in JSON only inside a card's text.
SUIT = '''
@register_enum
class Suit(StrEnum):
    """A suit, as the letter that notation uses."""

    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"
'''
# Pickles from before these fields were added lack them, so they default to None.
ADDED_FIELDS = {"PrizeCalled.set_aside_by"}
# A client adds a field to the table's message.
REFUSED_UPDATE = '''
class RefusedUpdate(RefusedMessage):
    """A refusal, as `Client.take_updates` gives it."""

    taken_back: list[str]
    """The refused move, and any later ones that were taken back with it."""
'''


def references(schema: object) -> list[str]:
    return re.findall(r'"#/\$defs/(\w+)"', json.dumps(schema))


def members(schema: Schema) -> list[Schema]:
    """An enum's members; none for any other shape."""
    choices = schema.get("oneOf") or [{"const": word} for word in schema.get("enum", [])]
    return [choice for choice in choices if "const" in choice]


ENUMS = [name for name, schema in DEFINITIONS.items() if members(schema)]


def reachable(roots: list[str]) -> list[str]:
    """The roots and the definitions that they need, each after its parts."""
    found: list[str] = []
    for name in roots:
        if name not in WRITTEN_AS_TEXT:
            found += [*reachable(references(DEFINITIONS[name])), name]
    return list(dict.fromkeys(found))


def classes(roots: list[str]) -> list[str]:
    return [name for name in reachable(roots) if name not in ENUMS]


class Form(NamedTuple):
    """How a module spells the types that its fields hold."""

    reference: Callable[[str], str]
    sequence: str


FROZEN = Form(lambda name: name, "tuple[{}, ...]")
INPUT = Form(lambda name: f"{name} | str" if name in ("Card", *ENUMS) else name, "Sequence[{}]")
JSON = Form(lambda name: "str" if name in WRITTEN_AS_TEXT else message_name(name), "list[{}]")


def annotation(schema: Schema, form: Form) -> str:
    if "$ref" in schema:
        [name] = references(schema)
        return form.reference(name)
    if "anyOf" in schema:
        return " | ".join(annotation(choice, form) for choice in schema["anyOf"])
    if isinstance(schema["type"], list):
        return " | ".join(annotation({**schema, "type": kind}, form) for kind in schema["type"])
    if schema["type"] == "array":
        return form.sequence.format(annotation(schema["items"], form))
    if "const" in schema:
        return f"Literal[{schema['const']!r}]"
    if schema["type"] == "string" and "enum" in schema:
        return f"Literal{[word for word in schema['enum'] if word]}"
    return PLAIN_TYPES[schema["type"]]


def docstring(schema: Schema, indent: str = "    ") -> Iterator[str]:
    if text := schema.get("description"):
        text = re.sub(r"\bnull\b", "None", " ".join(text.split()))
        yield textwrap.fill(f'"""{text}"""', 100, initial_indent=indent, subsequent_indent=indent)


def enum_class(name: str) -> Iterator[str]:
    yield f"@register_enum\nclass {name}(StrEnum):"
    yield from docstring(DEFINITIONS[name])
    for member in members(DEFINITIONS[name]):
        yield f"    {member['const'].upper()} = {member['const']!r}"
        yield from docstring(member)


def base_of(name: str) -> str:
    if name.endswith("Options"):
        return "OptionsBase"
    if name in references(DEFINITIONS["View"]):
        return "ViewBase"
    return "EventBase" if "type" in DEFINITIONS[name]["properties"] else "FrozenRecord"


def name_in_core(name: str) -> str:
    """What the native module knows a class by: a view's `game`, an event's `type`, or its name."""
    properties = DEFINITIONS[name]["properties"]
    if base_of(name) == "ViewBase":
        return str(properties["game"]["enum"][0])
    return str(properties["type"]["const"]) if base_of(name) == "EventBase" else name


def frozen_class(name: str) -> Iterator[str]:
    schema = DEFINITIONS[name]
    if "oneOf" in schema:
        yield f"{name}: TypeAlias = {' | '.join(references(schema))}"
        yield from docstring(schema, indent="")
        return
    base = base_of(name)
    flags = ", eq=False" if base == "OptionsBase" else ""
    # Fields may be added anywhere, so only the two classes that callers build have positions.
    is_built = name in ("OwnedCard", "Place")
    flags += "" if is_built else ", kw_only=True"
    yield f"@_registered({name_in_core(name)!r})"
    yield f"@dataclass(frozen=True, slots=True{flags})\nclass {name}(_{base}):"
    yield from docstring(schema)
    for field, shape in schema["properties"].items():
        if "const" in shape:
            yield f"    type: ClassVar[str] = {shape['const']!r}"
            continue
        kind = annotation(shape, FROZEN)
        if base == "OptionsBase":
            # A pickle lacks the options that came after it.
            yield f"    {field}: {kind} = {shape['default']!r}"
        elif (is_built and "None" in kind) or f"{name}.{field}" in ADDED_FIELDS:
            yield f"    {field}: {kind} = None"
        else:
            yield f"    {field}: {kind}"
        yield from docstring(shape)


def typed_dict(name: str, source: str = "") -> Iterator[str]:
    schema = DEFINITIONS[source or name]
    yield f"class {name}(TypedDict, total=False):"
    yield from docstring(schema)
    for field, shape in schema["properties"].items():
        kind = annotation(shape, INPUT)
        is_required = not source and field in schema.get("required", [])
        yield f"    {field}: {f'Required[{kind}]' if is_required else kind}"
        yield from docstring(shape)


def message_name(name: str) -> str:
    """A definition's name in `messages`. The plain name of a part belongs to its frozen class."""
    if name in ENUMS:
        return f"_{name}"
    return name if name.endswith(("Message", "Request", "Status")) else f"{name}Dict"


def message_part(name: str) -> Iterator[str]:
    """The type of a definition as JSON has it."""
    schema = DEFINITIONS[name]
    if name in ENUMS:
        words = [member["const"] for member in members(schema)]
        yield f"{message_name(name)}: TypeAlias = Literal{words}"
    elif "oneOf" in schema:
        choices = map(message_name, references(schema))
        yield f"{message_name(name)}: TypeAlias = {' | '.join(choices)}"
        yield from docstring(schema, indent="")
    else:
        yield f"class {message_name(name)}(TypedDict):"
        yield from docstring(schema)
        for field, shape in schema["properties"].items():
            kind = annotation(shape, JSON)
            is_required = field in schema.get("required", [])
            yield f"    {field}: {kind if is_required else f'NotRequired[{kind}]'}"
            yield from docstring(shape)


def module(summary: str, exported: list[str], body: list[str], imports: str = "") -> str:
    """A tidy module. Ruff drops the imports that it does not use."""
    source = "\n".join(
        [
            "# Generated from the Rust types by tools/generate.py.",
            f'"""{summary}"""',
            "from collections.abc import Sequence",
            "from dataclasses import dataclass",
            "from enum import StrEnum",
            "from typing import ClassVar, Literal, NotRequired, Required, TypeAlias, TypedDict",
            "from cardrules._native import Card, Move, register_enum",
            *(f"from cardrules._frozen import {name} as _{name}" for name in FROM_FROZEN),
            imports,
            f"__all__ = {sorted(exported)}",
            *body,
        ]
    )
    for command in (["check", "--fix-only"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *command, "-q", "--stdin-filename", "generated.py"]
        source = subprocess.check_output(
            ruff, input=source, cwd=PACKAGE.parents[1], encoding="utf-8"
        )
    return source


def generate() -> dict[str, str]:
    """The text of each generated file, by its name in the package."""
    views = classes(["View"])
    events = [name for name in classes(["Event"]) if name not in views]
    setups = classes([f"{game}Setup" for game in GAMES])
    keywords = {f"{game}Keywords": f"{game}Options" for game in GAMES}
    enums = f"from cardrules._enums import {', '.join(ENUMS)}"
    in_messages = reachable(["TableRequest", "TableMessage"])
    all_enums = [*ENUMS, "Suit"]
    return {
        "schema.json": json.dumps(SCHEMA, indent=1) + "\n",
        "_enums.py": module(
            "The enums. Their values are stable, and they may gain members.",
            all_enums,
            [SUIT, *(line for name in ENUMS for line in enum_class(name))],
        ),
        "views.py": module(
            "What one seat sees of a game: the frozen types that `game.view(seat)` is made of.",
            views,
            [line for name in views for line in frozen_class(name)],
            enums,
        ),
        "events.py": module(
            "What one seat saw happen: the frozen types that `game.events(seat)` returns.",
            events,
            [line for name in events for line in frozen_class(name)],
            f"{enums}\nfrom cardrules.views import {', '.join(views)}",
        ),
        "messages.py": module(
            "The dicts that a `Table` and a `Client` exchange. A test of `type` narrows them.",
            [*(message_name(name) for name in in_messages if name not in ENUMS), "RefusedUpdate"],
            [*(line for name in in_messages for line in message_part(name)), REFUSED_UPDATE],
        ),
        "setups.py": module(
            "The dicts that start a game: its options as keywords, and a position set by hand.",
            [*setups, *keywords],
            [
                *(line for name in setups for line in typed_dict(name)),
                *(line for name in keywords for line in typed_dict(name, keywords[name])),
                f"class _AnyKeywords({', '.join(keywords)}):",
                '    """For functions that take the class of any game."""',
            ],
            enums,
        ),
    }


if __name__ == "__main__":
    for file_name, text in generate().items():
        (PACKAGE / file_name).write_text(text, encoding="utf-8")
