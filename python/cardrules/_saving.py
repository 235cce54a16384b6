"""What the saves of matches and tables have in common."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from cardrules import _native
from cardrules._errors import LoadError
from cardrules._native import CardLottery, RacingDemon
from cardrules._reading import Misfit, parse, reader

VERSION = 1

_Body = TypeVar("_Body")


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
    if not isinstance(text, str | bytes):
        raise TypeError(f"a save must be a str or bytes, not {type(text).__name__}")
    if len(text) > _native.MAX_FILE_BYTES:
        raise Misfit(f"is over the limit of {_native.MAX_FILE_BYTES >> 20} MiB")
    return parse(text)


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
