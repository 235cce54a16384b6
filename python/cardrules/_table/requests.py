"""Reading what a client sends, which may be anything."""

from collections.abc import Mapping
from typing import Any, get_args

from cardrules._enums import RefusalCode
from cardrules._errors import NotationError
from cardrules._native import Move
from cardrules._reading import LARGEST, Misfit, parse, reader
from cardrules._table.messages import RefusedMessage, TableCode, TableRequest

MAX_BYTES = 1024

_READERS = {
    get_args(kind.__annotations__["type"])[0]: reader(kind) for kind in get_args(TableRequest)
}
_TOO_LARGE = f"A message may have up to {MAX_BYTES} bytes."


def refused(id: int | None, code: TableCode | RefusalCode, message: str) -> RefusedMessage:
    plain: Any = str(code)
    return {"type": "refused", "id": id, "code": plain, "message": message, "refusal": None}


def read(message: object) -> TableRequest | RefusedMessage:
    """The request, with any move in its usual spelling, or the refusal of one that is none."""
    try:
        if isinstance(message, str | bytes):
            if _is_too_large(message):
                return refused(None, "too_large", _TOO_LARGE)
            message = parse(message)
        kind = message.get("type") if isinstance(message, dict) else None
        if not isinstance(kind, str) or kind not in _READERS:
            raise Misfit(f"must be an object whose type is one of: {', '.join(_READERS)}")
        request: TableRequest = _READERS[kind](message)
        if request["type"] == "move":
            if _is_too_large(request["move"]):
                return refused(request["id"], "too_large", _TOO_LARGE)
            request["move"] = str(Move(request["move"]))
        return request
    except (Misfit, NotationError) as error:
        return refused(_id_of(message), "malformed", f"The message is malformed: {error}.")


def _is_too_large(text: str | bytes) -> bool:
    if len(text) > MAX_BYTES:
        return True
    return isinstance(text, str) and len(text.encode(errors="replace")) > MAX_BYTES


def _id_of(message: object) -> int | None:
    id = message.get("id") if isinstance(message, Mapping) else None
    return id if type(id) is int and 1 <= id <= LARGEST else None
