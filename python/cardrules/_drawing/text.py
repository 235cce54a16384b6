"""A view as plain text."""

from __future__ import annotations

from textwrap import wrap
from typing import TYPE_CHECKING

from cardrules._drawing import card_lottery, racing_demon
from cardrules._drawing.rows import WIDTH
from cardrules._drawing.words import Words

if TYPE_CHECKING:
    from cardrules.views import View


def draw(view: View, words: Words) -> str:
    if view.game == "racing-demon":
        body = racing_demon.lines(view, words)
    else:
        body = card_lottery.lines(view, words)
    return "\n".join(map(_fold, [words.title(view), "", *body, "", words.status(view)]))


def _fold(line: str) -> str:
    return line if len(line) <= WIDTH else "\n".join(wrap(line, WIDTH, subsequent_indent="    "))
