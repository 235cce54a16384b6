"""What every game's text is laid out with."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from cardrules._drawing.words import Words

if TYPE_CHECKING:
    from cardrules.views import View

WIDTH = 79


def side_by_side(parts: Iterable[str], indent: str = "") -> Iterator[str]:
    """Parts side by side, going on to a new line where they would not fit."""
    line = ""
    for part in parts:
        if line and len(f"{line}   {part}") > WIDTH:
            yield line
            line = f"{indent}  {part}"
        else:
            line = f"{line}   {part}" if line else indent + part
    if line:
        yield line


def heading(view: View, seat: int, words: Words, roles: Iterable[str]) -> str:
    score = words.label("score", view.scores[seat])
    return f"{words.name(seat)}{words.roles(view, seat, roles)}, {score}"
