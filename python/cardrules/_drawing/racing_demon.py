"""Racing Demon: the centre piles, and each seat's demon, columns, stock and waste."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, sqrt
from typing import TYPE_CHECKING

from cardrules._drawing.canvas import CARD_WIDTH, Canvas
from cardrules._drawing.panels import (
    GAP,
    MARGIN,
    ROW_HEIGHT,
    TITLE_HEIGHT,
    playable_cards,
    seat_panels,
)
from cardrules._drawing.rows import heading, side_by_side
from cardrules._drawing.words import Words
from cardrules._native import Card

if TYPE_CHECKING:
    from cardrules.views import OwnedCard, RacingDemonView

STEP = CARD_WIDTH + 8
COLUMN_STEP = 21
WASTE_STEP = 22


def _roles(view: RacingDemonView, seat: int) -> list[str]:
    return [] if view.seats[seat].is_ready else ["not-ready"]


def lines(view: RacingDemonView, words: Words) -> Iterator[str]:
    def cards(pile: Iterable[OwnedCard | None]) -> str:
        return words.cards(owned.card for owned in pile if owned)

    def top(showing: Sequence[OwnedCard | None], size: int) -> str:
        """A hidden start or a client's prediction can leave a pile with no card that is known."""
        return "??" if size and not any(showing) else cards(showing)

    def numbered(label: str, piles: Iterable[Iterable[OwnedCard]]) -> list[str]:
        items = [f"[{words.nth('pile', index)}] {cards(pile)}" for index, pile in enumerate(piles)]
        first, *rest = items or ["-"]
        return [f"{words.label(label)}: {first}", *rest]

    yield from side_by_side(numbered("centre", (pile[-1:] for pile in view.centre)))
    for number, seat in enumerate(view.seats):
        piles = [
            f"{words.label('demon')} ({seat.demon_size}): {top([seat.demon_top], seat.demon_size)}",
            f"{words.label('stock')} ({seat.stock_size})",
            f"{words.label('waste')} ({seat.waste_size}): {top(seat.waste, seat.waste_size)}",
        ]
        yield from ["", heading(view, number, words, _roles(view, number))]
        yield from side_by_side(piles, "  ")
        yield from side_by_side(numbered("columns", seat.columns), "  ")


def picture(view: RacingDemonView, canvas: Canvas) -> tuple[float, float]:
    words = canvas.words
    playable = playable_cards(view)
    stock_x = (view.options.columns + 1) * STEP + 24
    panel_width = stock_x + STEP + CARD_WIDTH + 2 * WASTE_STEP + 24
    across = 1 if view.players == 1 else max(2, round(sqrt(view.players / 2)))
    width = across * (panel_width + GAP) - GAP

    per_row = int((width - 16) // STEP)
    centre_height = 26 + max(1, ceil(len(view.centre) / per_row)) * ROW_HEIGHT
    canvas.panel(MARGIN, TITLE_HEIGHT, width, centre_height, is_lit=False)
    canvas.text(MARGIN + 12, TITLE_HEIGHT + 18, words.label("centre"))
    if not view.centre:
        canvas.space(MARGIN + 12, TITLE_HEIGHT + 26)
    for index, pile in enumerate(view.centre):
        row, place = divmod(index, per_row)
        x, y = MARGIN + 12 + place * STEP, TITLE_HEIGHT + 26 + row * ROW_HEIGHT
        canvas.face(x, y, pile[-1].card, pile[-1].owner)
        canvas.caption(x, y, words.nth("pile", index))

    def draw_cards(number: int, x: float, y: float) -> None:
        seat = view.seats[number]
        lit = playable if number == view.seat else set()

        def face(x: float, y: float, card: Card) -> None:
            canvas.face(x, y, card, number, is_lit=card in lit)

        for left, label, size in [
            (x, "demon", seat.demon_size),
            (x + stock_x, "stock", seat.stock_size),
            (x + stock_x + STEP, "waste", seat.waste_size),
        ]:
            if not size:
                canvas.space(left, y)
            canvas.caption(left, y, f"{words.label(label)}: {size}")
        if seat.demon_top:
            face(x, y, seat.demon_top.card)
        elif seat.demon_size:
            canvas.back(x, y, number)
        for index, column in enumerate(seat.columns):
            left = x + (index + 1) * STEP + 12
            if not column:
                canvas.space(left, y)
            for depth, owned in enumerate(column):
                face(left, y + depth * COLUMN_STEP, owned.card)
            canvas.caption(
                left, y + max(len(column) - 1, 0) * COLUMN_STEP, words.nth("pile", index)
            )
        if seat.stock_size:
            canvas.back(x + stock_x, y, number)
        if seat.waste_size and not seat.waste:
            canvas.back(x + stock_x + STEP, y, number)
        for index, owned in enumerate(seat.waste):
            face(x + stock_x + STEP + index * WASTE_STEP, y, owned.card)

    longest = [max(1, *map(len, seat.columns)) for seat in view.seats]
    heights = [ROW_HEIGHT + (cards - 1) * COLUMN_STEP for cards in longest]
    top = TITLE_HEIGHT + centre_height + GAP
    return width, seat_panels(view, canvas, top, across, panel_width, heights, draw_cards, _roles)
