# Generated from the Rust types by tools/generate.py.
"""How each game is drawn."""

from collections.abc import Callable, Iterable
from typing import Any

from cardrules._drawing import card_lottery, racing_demon
from cardrules._drawing.canvas import Canvas
from cardrules._drawing.words import Words

LINES: dict[str, Callable[[Any, Words], Iterable[str]]] = {
    "racing-demon": racing_demon.lines,
    "card-lottery": card_lottery.lines,
}
PICTURES: dict[str, Callable[[Any, Canvas], tuple[float, float]]] = {
    "racing-demon": racing_demon.picture,
    "card-lottery": card_lottery.picture,
}
