"""Any game with no drawing of its own: the fields of its view, each under its name."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from cardrules import Card
from cardrules._drawing.canvas import CARD_HEIGHT, CARD_WIDTH, Canvas, clip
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
from cardrules.views import OwnedCard, View

WIDTH = 600


def _fields(shape: object) -> dict[str, object]:
    if isinstance(shape, type) or not is_dataclass(shape):
        return {}
    return {field.name: getattr(shape, field.name) for field in fields(shape)}


def _shared(view: View) -> dict[str, object]:
    # A game's own fields follow those that every view has.
    names = [*(values := _fields(view))]
    own = names[names.index("winners") + 1 :]
    return {name: values[name] for name in own if name not in ("seats", "hand")}


def _of_seat(view: View, seat: int) -> dict[str, object]:
    seats = getattr(view, "seats", ())
    hand = {"hand": getattr(view, "hand", None)} if seat == view.seat else {}
    return hand | (_fields(seats[seat]) if seats else {})


def _spelt(value: object, words: Words) -> str:
    if isinstance(value, OwnedCard):
        value = value.card
    if isinstance(value, Card):
        return words.cards([value])
    if isinstance(value, tuple):
        items = [(_spelt(item, words), isinstance(item, tuple)) for item in value]
        return " ".join(f"[{text}]" if is_pile else text for text, is_pile in items) or "-"
    if parts := _fields(value):
        return f"({', '.join(_parts(parts, words))})"
    return "-" if value is None else str(value)


def _parts(values: dict[str, object], words: Words) -> list[str]:
    return [
        f"{words.label_or_key(name.replace('_', '-'))}: {_spelt(value, words)}"
        for name, value in values.items()
        if value not in (None, ())
    ]


def lines(view: View, words: Words) -> Iterator[str]:
    yield from side_by_side(_parts(_shared(view), words))
    for seat in range(view.players):
        yield heading(view, seat, words)
        yield from side_by_side(_parts(_of_seat(view, seat), words), "  ")


def picture(view: View, canvas: Canvas) -> tuple[float, float]:
    playable, room = playable_cards(view), WIDTH - 24

    def draw_fields(values: dict[str, object], x: float, y: float) -> None:
        """Loose cards as fans, side by side, and everything in words under them."""
        piles = [value if isinstance(value, tuple) else (value,) for value in values.values()]
        fans = [pile for pile in piles if pile and all(isinstance(card, Card) for card in pile)]
        for index, fan in enumerate(fans):
            share = room / len(fans)
            canvas.fan(x + index * share, y, max(share - GAP, CARD_WIDTH), fan, 0, playable)
        caption = " · ".join(_parts(values, canvas.words))
        canvas.text(x, y + CARD_HEIGHT + 14, clip(caption, 10, room), size=10)

    def draw_cards(seat: int, x: float, y: float) -> None:
        draw_fields(_of_seat(view, seat), x, y)

    canvas.panel(MARGIN, TITLE_HEIGHT, WIDTH, ROW_HEIGHT + 12, is_lit=False)
    draw_fields(_shared(view), MARGIN + 12, TITLE_HEIGHT + 12)
    top, heights = TITLE_HEIGHT + ROW_HEIGHT + 12 + GAP, [ROW_HEIGHT] * view.players
    return WIDTH, seat_panels(view, canvas, top, 1, WIDTH, heights, draw_cards)
