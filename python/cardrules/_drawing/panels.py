"""What every game's picture is laid out with."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from cardrules._drawing.canvas import CARD_HEIGHT, GOLD, Canvas, clip, seat_colour, text_width
from cardrules._enums import Phase
from cardrules._native import Card

if TYPE_CHECKING:
    from cardrules.views import View

MARGIN = 16
GAP = 10
TITLE_HEIGHT = 56
HEADING_HEIGHT = 32
ROW_HEIGHT = CARD_HEIGHT + 24

_ViewT = TypeVar("_ViewT", bound="View")


def playable_cards(view: View) -> set[Card]:
    return {card for legal in view.legal_moves for card in legal.move.cards}


def seat_panels(
    view: _ViewT,
    canvas: Canvas,
    top: float,
    across: int,
    width: float,
    heights: Sequence[float],
    draw_cards: Callable[[int, float, float], None],
    roles_of: Callable[[_ViewT, int], Iterable[str]],
) -> float:
    """Draws the seats in rows, and returns where they end."""
    words = canvas.words
    for first in range(0, view.players, across):
        height = HEADING_HEIGHT + max(heights[first : first + across])
        for seat in range(first, min(first + across, view.players)):
            x = MARGIN + (seat - first) * (width + GAP)
            is_awaited = seat in view.to_move and view.phase != Phase.RACE
            canvas.panel(x, top, width, height, is_lit=is_awaited or seat in view.winners)
            canvas.box(x + 12, top + 11, 11, 11, 6, f'fill="{seat_colour(seat)}" stroke="#fff"')
            roles = words.roles(view, seat, roles_of(view, seat))
            score = words.label("score", view.scores[seat])
            room = width - 48 - text_width(score, 12)
            name = clip(words.name(seat), 13, max(room - text_width(roles, 13), 50))
            canvas.text(x + 29, top + 21, clip(name + roles, 13, room), size=13, fill="#fff")
            canvas.text(x + width - 12, top + 21, score, size=12, fill=GOLD, anchor="end")
            draw_cards(seat, x + 12, top + HEADING_HEIGHT)
        top += height + GAP
    return top - GAP
