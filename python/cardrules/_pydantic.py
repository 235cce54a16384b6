"""The package's types as fields of pydantic models. It is imported only when pydantic asks.

The fields and their limits come from the core's JSON Schema, so no format is written here.
"""

import json
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import Any, get_args, is_typeddict

from cardrules import _enums, _native, events, setups, views
from cardrules._errors import IllegalMove
from cardrules._frozen import OptionsBase, ViewBase
from cardrules._native import Card, Move

# By name, or PyInstaller would bundle them with programs that do not use pydantic.
pydantic_core = import_module("pydantic_core")
core = import_module("pydantic_core.core_schema")

Schema = dict[str, Any]
"""A JSON Schema."""
CoreSchema = Any
"""Pydantic's own description of how to validate and dump a value."""
Validate = Callable[[Any], Any]
Read = Callable[[Any, Any, Validate], Any]
"""Makes an instance of a class from a value, given pydantic's validator for its JSON form."""

GAMES = {game.__name__: game for game in _native.game_classes().values()}
CLASSES = {"Card": Card, "Move": Move} | {
    name: getattr(module, name)
    for module in (_enums, events, setups, views)
    for name in module.__all__
}


@cache
def _definitions() -> dict[str, Schema]:
    # Not schema.json, which a frozen program would lack.
    definitions: dict[str, Schema] = json.loads(_native.schema())["$defs"]
    definitions["IllegalMove"] = definitions["Refusal"]
    for game in GAMES:
        definitions[f"{game}Keywords"] = {**definitions[f"{game}Options"], "required": []}
    return definitions


def schema_of(kind: type, source: Any, handler: Any) -> CoreSchema:
    """Pydantic's schema for a class. `source` is the annotation, such as `Match[RacingDemon]`."""
    if hasattr(kind, "to_json"):
        return _save(kind, get_args(source))
    name = next(base.__name__ for base in kind.__mro__ if base.__name__ in _definitions())
    shape = _definitions()[name]
    if kind in (Card, Move):
        return _converted(kind, _described(core.str_schema(), shape), _read_text, str)
    form = _described(_fields(name, shape, handler), shape)
    if is_typeddict(kind):
        check = partial(_checked, name) if name.endswith("Keywords") else dict
        return core.no_info_after_validator_function(check, form, ref=_ref(kind))
    readers: dict[type, Read] = {
        ViewBase: _read_view,
        OptionsBase: _read_options,
        IllegalMove: _read_refusal,
    }
    read = next((read for base, read in readers.items() if issubclass(kind, base)), _read_record)
    return _converted(kind, form, read, lambda value: value.to_dict())


def _ref(kind: type) -> str:
    return f"{kind.__module__}.{kind.__qualname__}:{id(kind)}"


def _converted(kind: type, form: CoreSchema, read: Read, write: Callable[[Any], Any]) -> CoreSchema:
    """A class that is read from a JSON form, and written to it."""

    def validate(value: object, validate_form: Validate) -> object:
        try:
            return value if isinstance(value, kind) else read(kind, value, validate_form)
        except (TypeError, RecursionError) as error:
            # Pydantic reports only a ValueError as the input's fault.
            raise ValueError(str(error)) from None

    def dump(value: object, filtered: Validate) -> object:
        if not isinstance(value, kind):
            # In a union, this sends pydantic on to the next member.
            raise pydantic_core.PydanticSerializationUnexpectedValue(f"expected a {kind.__name__}")
        # Pydantic's own step applies `include` and `exclude`.
        return filtered(write(value))

    dumping = core.wrap_serializer_function_ser_schema(dump, schema=core.any_schema())
    # FastAPI documents a path or query parameter best when its schema stands in place.
    ref = _ref(kind) if form["type"] == "typed-dict" else None
    return core.no_info_wrap_validator_function(validate, form, ref=ref, serialization=dumping)


def _read_text(kind: Any, value: object, validate: Validate) -> object:
    return kind(validate(value))


def _read_record(kind: Any, value: object, validate: Validate) -> Any:
    fields = validate(value)
    fields.pop("type", None)
    return kind(**{name: _as_tuples(field) for name, field in fields.items()})


def _as_tuples(value: object) -> object:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


def _read_view(kind: Any, value: Any, validate: Validate) -> object:
    """The core reads it as a `Client` would. Where it cannot, pydantic names the bad fields."""
    try:
        if isinstance(view := _native.view_after(value, ()), kind):
            return view
    except (TypeError, ValueError):
        pass
    return _read_record(kind, value, validate).after(())


def _read_options(kind: Any, value: object, validate: Validate) -> object:
    return _checked(kind.__name__, _read_record(kind, value, validate))


def _checked(name: str, options: Any) -> Any:
    """The options, unless the core refuses them for every number of players."""
    game = GAMES[name.removesuffix("Options").removesuffix("Keywords")]
    # With no bytes, this does little but check the options.
    _native.arbitrary_game(b"", game, **options)
    return options


def _read_refusal(kind: Any, value: object, validate: Validate) -> object:
    facts = {name: _native.to_dict(fact) for name, fact in validate(value).items()}
    return kind(
        facts.pop("message", None) or _native.describe_as("refusal", facts, "en", None), facts
    )


def _save(kind: type, games: tuple[Any, ...]) -> CoreSchema:
    """A game, a match or a table, as the object in its save."""

    def read(kind: Any, value: object, validate: Validate) -> object:
        loaded = kind.from_json(json.dumps(validate(value)))
        if games and games[0] in GAMES.values() and not isinstance(loaded.game, games[0]):
            raise ValueError(
                f"the save is of {type(loaded.game).__name__}, not {games[0].__name__}"
            )
        return loaded

    about = {"description": f"The save of a {kind.__name__}. It holds every secret."}
    form = _described(core.dict_schema(), about)
    return _converted(kind, form, read, lambda value: json.loads(value.to_json()))


def _fields(name: str, shape: Schema, handler: Any) -> CoreSchema:
    def field(key: str, part: Schema) -> CoreSchema:
        is_required = key in shape.get("required", ()) and "default" not in part
        return _described(core.typed_dict_field(_part(part, handler), required=is_required), part)

    # The engine's output may gain fields. In a caller's input, an unknown field is a mistake.
    is_input = name.endswith(("Keywords", "Options", "Setup"))
    fields = {key: field(key, part) for key, part in shape["properties"].items()}
    form = core.typed_dict_schema(fields, extra_behavior="forbid" if is_input else "ignore")

    def documented(schema: CoreSchema, document: Any) -> Any:
        """A field that may be left out is still always written."""
        made = {"title": name, **document(schema)}
        is_written = document.mode == "serialization" and shape.get("required")
        return {**made, "required": shape["required"]} if is_written else made

    form["metadata"] = {"pydantic_js_annotation_functions": [documented]}
    return form


def _part(shape: Schema, handler: Any) -> CoreSchema:
    """Pydantic's schema for the value of a field."""
    if "$ref" in shape:
        return handler.generate_schema(CLASSES[shape["$ref"].rpartition("/")[2]])
    match shape:
        case {"anyOf": [inner, {"type": "null"}]}:
            return core.nullable_schema(_part(inner, handler))
        case {"type": [kind, "null"]}:
            return core.nullable_schema(_part({**shape, "type": kind}, handler))
        case {"const": word}:
            return core.literal_schema([word])
        case {"enum": words}:
            return core.literal_schema(words)
        case {"type": "array"}:
            return core.list_schema(_part(shape["items"], handler))
        case {"type": "integer"}:
            return core.int_schema(ge=shape.get("minimum"), le=shape.get("maximum"), strict=True)
        case {"type": "boolean"}:
            return core.bool_schema(strict=True)
        case {"type": "string"}:
            return core.str_schema()
    raise NotImplementedError(f"no pydantic schema for {shape}")


def _described(schema: Any, shape: Schema) -> Any:
    """Adds what only the JSON Schema and OpenAPI documents need."""
    notes = {key: shape[key] for key in ("description", "pattern", "default") if key in shape}
    schema.setdefault("metadata", {})["pydantic_js_updates"] = notes
    return schema
