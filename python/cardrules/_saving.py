"""What the saves of matches and tables have in common."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from cardrules import _native
from cardrules._errors import LoadError
from cardrules._native import CardLottery, RacingDemon
from cardrules._reading import Misfit, parse, reader

VERSION = 1

_Body = TypeVar("_Body")

_FENCED = re.compile(r"```[^\r\n]*+(.*)```\s*", re.DOTALL)
_STRING_OR_BLANK = re.compile(
    r'("(?:[^"\\]++|\\.)*+"?)|(?![\0-\x7f])[\s\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]',
    re.DOTALL,
)


def headed(name: str, body: dict[str, Any]) -> dict[str, Any]:
    return {"format": f"cardrules-{name}", "version": VERSION, **body}


def dump(save: dict[str, Any]) -> str:
    return json.dumps(save, separators=(",", ":"))


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Turns whatever is wrong with a save's contents into a `LoadError`."""
    try:
        yield
    except ValueError as error:
        raise LoadError(f"not a valid save of a {name}: {error}") from None


def load(text: str | bytes) -> Any:
    """Reads a save in any spelling that the core allows a game's."""
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"a save must be a str or bytes, not {type(text).__name__}")
    if len(text) > _native.MAX_FILE_BYTES:
        raise Misfit(f"is over the limit of {_native.MAX_FILE_BYTES >> 20} MiB")
    try:
        return _with_ints(parse(_plain_text(text)))
    except RecursionError:
        raise Misfit("is nested too deeply") from None


def _plain_text(text: str | bytes) -> str:
    if not isinstance(text, str):
        text = text.decode(json.detect_encoding(text))
    text = text.lstrip("\ufeff")
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    if text.isascii() and "\t" not in text:
        return text
    return _STRING_OR_BLANK.sub(lambda found: (found[1] or " ").replace("\t", "\\t"), text)


def _with_ints(value: Any) -> Any:
    """Turns 1.0 into 1, except in a game's save, whose metadata must come back as it was."""
    if isinstance(value, list):
        return [_with_ints(item) for item in value]
    if isinstance(value, dict) and value.get("format") != "cardrules-save":
        return {key: _with_ints(item) for key, item in value.items()}
    return int(value) if isinstance(value, float) and value.is_integer() else value


def body(name: str, kind: type[_Body], save: Any) -> _Body:
    """The fields after the heading, which is read first so that a newer save is refused as such."""
    fields = dict(reader(dict)(save))
    if fields.pop("format", None) != f"cardrules-{name}":
        raise Misfit(f"does not have the format 'cardrules-{name}'")
    version = fields.pop("version", None)
    if type(version) is not int or version < 1:
        raise Misfit("has no version")
    if version > VERSION:
        raise Misfit(
            f"is newer than this release of cardrules, which reads up to version {VERSION}: "
            "upgrade to open it"
        )
    return cast(_Body, reader(cast(Any, kind))(fields))


def plain_game(game: RacingDemon | CardLottery) -> dict[str, Any]:
    return cast(dict[str, Any], json.loads(game.to_json()))


def read_game(save: dict[str, Any]) -> RacingDemon | CardLottery:
    try:
        return _native.from_json(json.dumps(save))
    except RecursionError:
        raise Misfit("is nested too deeply") from None
