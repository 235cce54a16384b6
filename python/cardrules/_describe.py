"""Words for events and refusals that have been turned into JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

from cardrules import _native
from cardrules._errors import SetupError


def describe(
    message: Mapping[str, Any],
    /,
    language: str = "en",
    names: Sequence[str | None] | None = None,
) -> str:
    """The sentence for an event or a refusal in its `to_dict()` form, as a `Table` sends it."""
    if not isinstance(message, Mapping):
        raise TypeError(f"message must be a dict, not {type(message).__name__}")
    # With no names, only a gap in the catalogue's entry can start a sentence with a brace.
    if _native.describe(message, language, None).startswith("{"):
        raise SetupError("message must be the to_dict() of an event or of an IllegalMove")
    return _native.describe(message, language, names)
