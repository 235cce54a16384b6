"""A view as a picture: a title, the shared cards, and a panel for each seat."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardrules._drawing import card_lottery, racing_demon
from cardrules._drawing.canvas import Canvas, clip
from cardrules._drawing.panels import MARGIN
from cardrules._drawing.words import Words

if TYPE_CHECKING:
    from cardrules.views import View


def draw(view: View, words: Words) -> str:
    canvas = Canvas(words)
    if view.game == "racing-demon":
        width, bottom = racing_demon.picture(view, canvas)
    else:
        width, bottom = card_lottery.picture(view, canvas)
    canvas.text(MARGIN, 26, words.title(view), size=16, fill="#fff", is_bold=True)
    canvas.text(MARGIN, 44, clip(words.status(view), 12, width), size=12)
    return canvas.to_svg(width + 2 * MARGIN, bottom + MARGIN, words.title(view))
