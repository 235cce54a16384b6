"""Words for events and refusals that have been turned into JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

from cardrules import _native


def describe(
    message: Mapping[str, Any],
    /,
    language: str = "en",
    names: Sequence[str | None] | None = None,
) -> str:
    """The sentence for an event, a refusal or a `refused` message, as a `Table` sends them.

    The table's own refusals, which are about the protocol, have only their English.
    """
    if not isinstance(message, Mapping):
        raise TypeError(f"message must be a dict, not {type(message).__name__}")
    if message.get("type") == "refused":
        if message.get("refusal"):
            return _native.describe(message["refusal"], language, names)
        if isinstance(sentence := message.get("message"), str):
            _native.phrase("label-pot", {}, language, names)  # Only to check the arguments.
            return sentence
    return _native.describe(message, language, names)
