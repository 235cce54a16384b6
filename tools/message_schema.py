"""The JSON Schema of a table's messages, from the annotations that define them."""

from enum import EnumType
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from cardrules._reading import Between
from cardrules._table.messages import Defined, TableMessage, TableRequest

Schema = dict[str, Any]

PLAIN_TYPES = {int: "integer", float: "number", bool: "boolean", str: "string", NoneType: "null"}
ROOTS = {
    "TableRequest": ("What a client sends to a table.", TableRequest),
    "TableMessage": ("What a table sends to a client.", TableMessage),
}


def reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def shape(kind: Any, definitions: Schema) -> Schema:
    """The schema of a type. The typed dicts in it are added to the definitions."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is NotRequired:
        return shape(parts[0], definitions)
    if origin is Annotated:
        names = [note.name for note in parts if isinstance(note, Defined)]
        schema = reference(*names) if names else shape(parts[0], definitions)
        for note in parts[1:]:
            if isinstance(note, Between):
                schema |= {"minimum": note.low, "maximum": note.high}
            elif isinstance(note, str):
                schema["description"] = note
        return schema
    if origin is Literal:
        words = {"const": parts[0]} if len(parts) == 1 else {"enum": list(parts)}
        return {"type": "string", **words}
    if origin in (Union, UnionType):
        return {"anyOf": [shape(part, definitions) for part in parts]}
    if origin is list:
        return {"type": "array", "items": shape(parts[0], definitions)}
    if is_typeddict(kind):
        definitions[kind.__name__] = record(kind, definitions)
    elif not isinstance(kind, EnumType):
        return {"type": PLAIN_TYPES[kind]}
    return reference(kind.__name__)


def record(kind: Any, definitions: Schema) -> Schema:
    hints = get_type_hints(kind, include_extras=True)
    schema = {
        "description": kind.__doc__,
        "type": "object",
        "properties": {name: shape(hint, definitions) for name, hint in hints.items()},
        "required": [name for name in hints if name in kind.__required_keys__],
    }
    # A table refuses a field that it does not know, while its own messages may gain some.
    return {**schema, "additionalProperties": False} if kind in get_args(TableRequest) else schema


def with_messages(schema: Schema) -> Schema:
    added: Schema = {}
    for name, (description, union) in ROOTS.items():
        added[name] = {"description": description, "oneOf": shape(union, added)["anyOf"]}
    if taken := added.keys() & schema["$defs"].keys():
        raise ValueError(f"the core's schema already defines {sorted(taken)}")
    return {
        **schema,
        "anyOf": [*schema["anyOf"], *map(reference, ROOTS)],
        "$defs": dict(sorted({**schema["$defs"], **added}.items())),
    }
