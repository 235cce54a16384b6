"""A view as a picture: a title, the shared cards, and a panel for each seat."""

from cardrules._drawing.canvas import Canvas, clip
from cardrules._drawing.games import PICTURES
from cardrules._drawing.panels import MARGIN
from cardrules._drawing.words import Words
from cardrules.views import View


def draw(view: View, words: Words) -> str:
    canvas = Canvas(words)
    width, bottom = PICTURES[view.game](view, canvas)
    canvas.text(MARGIN, 26, words.title(view), size=16, fill="#fff", is_bold=True)
    canvas.text(MARGIN, 44, clip(words.status(view), 12, width), size=12)
    return canvas.to_svg(width + 2 * MARGIN, bottom + MARGIN, words.title(view))
