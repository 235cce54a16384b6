"""Checks on arguments that never reach the core, with errors like its own."""

import operator
from typing import Any

from cardrules._errors import SetupError
from cardrules._reading import LARGEST


def whole(name: str, value: Any, low: int, high: int = LARGEST) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an int, not {type(value).__name__}")
    number = operator.index(value)
    if not low <= number <= high:
        shown = number if number.bit_length() <= 64 else "a number that long"
        most = "2**256 - 1" if high == 2**256 - 1 else high
        raise SetupError(f"{name} must be from {low} to {most}, not {shown}")
    return number
