"""A view as plain text."""

from textwrap import wrap

from cardrules._drawing.games import LINES
from cardrules._drawing.rows import WIDTH
from cardrules._drawing.words import Words
from cardrules.views import View


def draw(view: View, words: Words) -> str:
    body = LINES[view.game](view, words)
    return "\n".join(map(_fold, [words.title(view), "", *body, "", words.status(view)]))


def _fold(line: str) -> str:
    return line if len(line) <= WIDTH else "\n".join(wrap(line, WIDTH, subsequent_indent="    "))
