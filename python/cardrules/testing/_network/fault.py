"""A fault, and how its message is read and quoted."""

import json
from typing import Any

from cardrules._native import show

Path = tuple[str | int, ...]
"""The keys and indices that lead to a part of a message."""

_MAX_QUOTE_LENGTH = 240


class Fault(Exception):
    """What went wrong, as the end of a sentence. `Simulation` adds the seed and the time."""


def parse(text: str) -> Any:
    """A message as its receiver reads it. Text that is no JSON, such as "ping", stays as it is."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def who(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


def where(path: Path) -> str:
    return "".join(f"[{key!r}]" for key in path) or "its text"


def quote(value: Any) -> str:
    """A message or a part of one, cut short. Clients' names are random, so they are left out."""
    if isinstance(value, dict) and "type" in value:
        value = {
            key: "..." if key in ("view", "events") and part else part
            for key, part in value.items()
            if key not in ("client", "echo")
        }
    try:
        text = json.dumps(value, default=show)
    except (TypeError, ValueError, RecursionError):
        return show(value)
    return text if len(text) <= _MAX_QUOTE_LENGTH else f"{text[:_MAX_QUOTE_LENGTH]}..."
