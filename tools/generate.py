"""Writes the shipped JSON Schema, and the Python types that mirror it, from the Rust types.

Run `make generate` after changing a game, a view, an event, an option, an enum or a message. A test
fails until then.
"""

import json
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any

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
GAMES: dict[str, str] = {name: game.__name__ for name, game in _native.game_classes().items()}
SCHEMA = json.loads(_native.schema())
DEFINITIONS: dict[str, Schema] = SCHEMA["$defs"]
PLAIN_TYPES = {"integer": "int", "boolean": "bool", "string": "str", "null": "None"}
HAND_WRITTEN = {"Card", "Move", "Refusal"}
FROM_SHAPES = ["EventBase", "OptionsBase", "Shape", "ViewBase", "completes", "for_pydantic"]
# Suits appear in JSON only inside a card's text.
SUIT = '''
@register
class Suit(StrEnum):
    """A suit, as the letter that notation uses."""

    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"
'''
OPENING, CLOSING = "# Generated from here by tools/generate.py.\n", "# Generated up to here.\n"
GAMES_OVERLOAD = """@overload
def games(
    game: type[cardrules.{game}], /, *, players: int | range | None = None,
    until: Phase | End | str | Callable[[cardrules.{game}], object] | None = None,
    **fixed: Unpack[setups.{game}Keywords],
) -> st.SearchStrategy[cardrules.{game}]: ...
"""
OPTIONS_OVERLOAD = """@overload
def options(
    game: type[cardrules.{game}], /, *, players: int | None = None,
    **fixed: Unpack[setups.{game}Keywords],
) -> st.SearchStrategy[setups.{game}Keywords]: ...
"""


def references(schema: object) -> list[str]:
    return re.findall(r'"#/\$defs/(\w+)"', json.dumps(schema))


def members(schema: Schema) -> list[Schema]:
    """An enum's members; none for any other shape."""
    choices = schema.get("oneOf") or [{"const": word} for word in schema.get("enum", [])]
    return [choice for choice in choices if "const" in choice]


ENUMS = [name for name, schema in DEFINITIONS.items() if members(schema)]


def reachable(roots: list[str]) -> list[str]:
    """The classes that the roots need, each after its parts, and the roots."""
    found: list[str] = []
    for name in roots:
        if name not in HAND_WRITTEN and name not in ENUMS:
            found += [*reachable(references(DEFINITIONS[name])), name]
    return list(dict.fromkeys(found))


def annotation(schema: Schema, *, is_input: bool) -> str:
    if "$ref" in schema:
        [name] = references(schema)
        return f"{name} | str" if is_input and (name == "Card" or name in ENUMS) else name
    if "anyOf" in schema:
        return " | ".join(annotation(choice, is_input=is_input) for choice in schema["anyOf"])
    if isinstance(schema["type"], list):
        choices = ({**schema, "type": kind} for kind in schema["type"])
        return " | ".join(annotation(choice, is_input=is_input) for choice in choices)
    if schema["type"] == "array":
        item = annotation(schema["items"], is_input=is_input)
        return f"Sequence[{item}]" if is_input else f"tuple[{item}, ...]"
    if schema["type"] == "string" and "enum" in schema:
        return f"Literal{[word for word in schema['enum'] if word]}"
    return PLAIN_TYPES[schema["type"]]


def docstring(schema: Schema, indent: str = "    ") -> Iterator[str]:
    if text := schema.get("description"):
        text = re.sub(r"\bnull\b", "None", " ".join(text.split()))
        yield textwrap.fill(f'"""{text}"""', 100, initial_indent=indent, subsequent_indent=indent)


def enum_class(name: str) -> Iterator[str]:
    yield f"@register\nclass {name}(StrEnum):"
    yield from docstring(DEFINITIONS[name])
    for member in members(DEFINITIONS[name]):
        yield f"    {member['const'].upper()} = {member['const']!r}"
        yield from docstring(member)


def base_of(name: str) -> str:
    if name.endswith("Options"):
        return "OptionsBase"
    if name in references(DEFINITIONS["View"]):
        return "ViewBase"
    return "EventBase" if "type" in DEFINITIONS[name]["properties"] else "Shape"


def declarations(module: str, names: list[str]) -> Iterator[str]:
    for name in names:
        if properties := DEFINITIONS[name].get("properties"):
            fields = " ".join(field for field, shape in properties.items() if "const" not in shape)
            first = next(iter(properties.values()))
            tag = first["enum"][0] if base_of(name) == "ViewBase" else first.get("const")
            pieces = " ".join(map(repr, textwrap.wrap(fields, 90, drop_whitespace=False)))
            tagged = f", {tag!r}" if tag else ""
            yield f"declare({module!r}, {name!r}, _{base_of(name)}, {pieces}{tagged})"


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
    yield f"@_completes\n@dataclass(frozen=True, slots=True{flags})\nclass {name}(_{base}):"
    yield from docstring(schema)
    for field, shape in schema["properties"].items():
        if "const" in shape:
            yield f"    type: ClassVar[str] = {shape['const']!r}"
        else:
            kind = annotation(shape, is_input=False)
            # The pickles of earlier releases lack a field that was added to an event.
            is_added = base == "EventBase" and "default" in shape
            default = " = None" if (is_built or is_added) and "None" in kind else ""
            # A pickle lacks the options that came after it.
            default = f" = {shape['default']!r}" if base == "OptionsBase" else default
            yield f"    {field}: {kind}{default}"
            yield from docstring(shape)


def typed_dict(name: str, source: str = "") -> Iterator[str]:
    schema = DEFINITIONS[source or name]
    yield f"@_for_pydantic\nclass {name}(TypedDict, total=False):"
    yield from docstring(schema)
    for field, shape in schema["properties"].items():
        kind = annotation(shape, is_input=True)
        is_required = not source and field in schema.get("required", [])
        yield f"    {field}: {f'Required[{kind}]' if is_required else kind}"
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
            "from typing import ClassVar, Literal, Required, TypeAlias, TypedDict",
            "from cardrules._native import Card, Move, register",
            "from cardrules._shapes import declare",
            *(f"from cardrules._shapes import {name} as _{name}" for name in FROM_SHAPES),
            imports,
            f"__all__ = {sorted(exported)}" if exported else "",
            *body,
        ]
    )
    return tidied(source)


def tidied(source: str, *, is_linted: bool = True) -> str:
    for command in [["check", "--fix-only"]] * is_linted + [["format"]]:
        ruff = [sys.executable, "-m", "ruff", *command, "-q", "--stdin-filename", "generated.py"]
        source = subprocess.check_output(
            ruff, input=source, cwd=PACKAGE.parents[1], encoding="utf-8"
        )
    return source


def with_each_game(name: str, template: str) -> str:
    """A file that is written by hand, with its marked part filled in once for each game."""
    before, rest = (PACKAGE / name).read_text("utf-8").split(OPENING)
    _, after = rest.split(CLOSING)
    filling = "".join(template.format(game=game) for game in GAMES.values())
    return tidied(before + OPENING + filling + CLOSING + after, is_linted=False)


def drawings() -> str:
    """Imports that are spelt out, since a bundler would miss a module that is looked up by name."""
    stems = {name: name.replace("-", "_") for name in GAMES}
    owners = {
        name: stem if (PACKAGE / "_drawing" / f"{stem}.py").exists() else "general"
        for name, stem in stems.items()
    }

    def table(function: str) -> str:
        return "{" + "".join(f"{name!r}: {by}.{function}," for name, by in owners.items()) + "}"

    return module(
        "How each game is drawn.",
        [],
        [
            f"LINES: dict[str, Callable[[Any, Words], Iterable[str]]] = {table('lines')}",
            "PICTURES: dict[str, Callable[[Any, Canvas], tuple[float, float]]] = "
            + table("picture"),
        ],
        "from collections.abc import Callable, Iterable\nfrom typing import Any\n"
        f"from cardrules._drawing import {', '.join(sorted({*owners.values()}))}\n"
        "from cardrules._drawing.canvas import Canvas\nfrom cardrules._drawing.words import Words",
    )


def generate() -> dict[str, str]:
    """The text of each generated file, by its name in the package."""
    views = reachable(["View"])
    events = [name for name in reachable(["Event"]) if name not in views]
    games = [*GAMES.values()]
    setups = reachable([f"{game}Setup" for game in games])
    keywords = {f"{game}Keywords": f"{game}Options" for game in games}
    enums = f"from cardrules._enums import {', '.join(ENUMS)}"
    all_enums = [*ENUMS, "Suit"]
    return {
        "schema.json": json.dumps(SCHEMA, indent=1) + "\n",
        "_enums.py": module(
            "The enums. Their values are stable, and they may gain members.",
            all_enums,
            [SUIT, *(line for name in ENUMS for line in enum_class(name))],
        ),
        "_games.py": module(
            "The games' classes.",
            [*games, "Game"],
            [f"Game = {' | '.join(games)}", '"""Any game, for annotations and `isinstance`."""'],
            f"from cardrules._native import {', '.join(games)}",
        ),
        "_classes.py": module(
            "The slots of the classes that `views` and `events` complete.",
            [],
            [*declarations("views", views), *declarations("events", events)],
        ),
        "_drawing/games.py": drawings(),
        "testing/_games.py": with_each_game("testing/_games.py", GAMES_OVERLOAD),
        "testing/_configs.py": with_each_game("testing/_configs.py", OPTIONS_OVERLOAD),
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
