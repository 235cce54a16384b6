"""The error for a program that disagrees with the engine."""

from collections.abc import Iterable, Mapping

from cardrules import CardRulesError
from cardrules._quoting import in_full


class Mismatch(CardRulesError, AssertionError):
    """A frontend disagrees with the engine."""

    record: str
    """The engine's game at that moment, for `cardrules.from_record`."""

    def __init__(self, message: str, record: str = "") -> None:
        super().__init__(message)
        self.record = record


class _Nothing:
    def __repr__(self) -> str:
        return "nothing"


def difference(shown: object, expected: object, path: str = "") -> str:
    """The first place at which two unequal values differ."""
    parts: Iterable[tuple[object, object, object]] = ()
    if isinstance(shown, Mapping) and isinstance(expected, Mapping):
        nothing = _Nothing()
        keys = {**expected, **shown}
        parts = ((key, shown.get(key, nothing), expected.get(key, nothing)) for key in keys)
    elif isinstance(shown, list | tuple) and isinstance(expected, list | tuple):
        # If the lengths differ, showing both whole lists says more than the first difference.
        indices = range(len(shown)) if len(shown) == len(expected) else ()
        parts = ((index, shown[index], expected[index]) for index in indices)
    for key, ours, theirs in parts:
        if ours != theirs:
            return difference(ours, theirs, f"{path}[{in_full(key)}]")
    return f"{in_full(shown)}{f' at {path}' if path else ''} instead of {in_full(expected)}"
