"""A view as a picture: a title, the shared cards, and a panel for each seat."""

from collections.abc import Callable, Sequence
from math import ceil, sqrt

from cardrules import Card, Phase
from cardrules._drawing.canvas import (
    CARD_HEIGHT,
    CARD_WIDTH,
    GOLD,
    Canvas,
    clip,
    seat_colour,
    text_width,
)
from cardrules._drawing.words import Words, as_held
from cardrules.views import CardLotteryView, RacingDemonView, View

MARGIN, GAP = 16, 10
TITLE_HEIGHT, HEADING_HEIGHT = 56, 32
STEP = CARD_WIDTH + 8
ROW_HEIGHT = CARD_HEIGHT + 24
COLUMN_STEP, WASTE_STEP = 21, 22


def draw(view: View, words: Words) -> str:
    canvas = Canvas(words)
    if isinstance(view, RacingDemonView):
        width, bottom = _race(view, canvas)
    else:
        width, bottom = _lottery(view, canvas)
    canvas.text(MARGIN, 26, words.title(view), size=16, fill="#fff", is_bold=True)
    canvas.text(MARGIN, 44, clip(words.status(view), 12, width), size=12)
    return canvas.to_svg(width + 2 * MARGIN, bottom + MARGIN, words.title(view))


def _playable(view: View) -> set[Card]:
    return {card for legal in view.legal_moves for card in legal.move.cards}


def _seat_panels(
    view: View,
    canvas: Canvas,
    top: float,
    across: int,
    width: float,
    heights: Sequence[float],
    draw_cards: Callable[[int, float, float], None],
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
            roles, score = words.roles(view, seat), words.label("score", view.scores[seat])
            room = width - 48 - text_width(score, 12)
            name = clip(words.name(seat), 13, max(room - text_width(roles, 13), 50))
            canvas.text(x + 29, top + 21, clip(name + roles, 13, room), size=13, fill="#fff")
            canvas.text(x + width - 12, top + 21, score, size=12, fill=GOLD, anchor="end")
            draw_cards(seat, x + 12, top + HEADING_HEIGHT)
        top += height + GAP
    return top - GAP


def _race(view: RacingDemonView, canvas: Canvas) -> tuple[float, float]:
    words, playable = canvas.words, _playable(view)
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
        canvas.caption(x, y, str(index))

    def draw_cards(number: int, x: float, y: float) -> None:
        seat, lit = view.seats[number], playable if number == view.seat else set()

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
        for index, column in enumerate(seat.columns):
            left = x + (index + 1) * STEP + 12
            if not column:
                canvas.space(left, y)
            for depth, owned in enumerate(column):
                face(left, y + depth * COLUMN_STEP, owned.card)
            canvas.caption(left, y + max(len(column) - 1, 0) * COLUMN_STEP, str(index))
        if seat.stock_size:
            canvas.back(x + stock_x, y, number)
        for index, owned in enumerate(seat.waste):
            face(x + stock_x + STEP + index * WASTE_STEP, y, owned.card)

    longest = [max(1, *map(len, seat.columns)) for seat in view.seats]
    heights = [ROW_HEIGHT + (cards - 1) * COLUMN_STEP for cards in longest]
    top = TITLE_HEIGHT + centre_height + GAP
    return width, _seat_panels(view, canvas, top, across, panel_width, heights, draw_cards)


def _lottery_middle(view: CardLotteryView, canvas: Canvas, width: float) -> float:
    """Draws the pot, the prizes and the deck, and returns where they end."""
    words, y = canvas.words, TITLE_HEIGHT + 16
    canvas.panel(MARGIN, TITLE_HEIGHT, width, ROW_HEIGHT + 16, is_lit=False)
    pitch = CARD_WIDTH + 34
    x = MARGIN + (width - 6 * pitch - CARD_WIDTH) / 2
    canvas.chips(x + CARD_WIDTH / 2, y + CARD_HEIGHT / 2, view.pot, radius=26)
    canvas.caption(x, y, words.label("pot"))
    for slot, prize in enumerate(view.prizes):
        left = x + (slot + 1.5) * pitch
        canvas.caption(left, y, words.label("prize", slot))
        if prize is None:
            canvas.space(left, y)
            continue
        # A prize that may be looked at shows from under its own back.
        if prize.card:
            canvas.face(left - (0 if prize.is_face_up else 21), y, prize.card)
        if not prize.is_face_up:
            canvas.back(left, y, view.options.banker)
        if prize.chips:
            canvas.chips(left + CARD_WIDTH - 6, y + CARD_HEIGHT - 14, prize.chips)
    left = x + 6 * pitch
    canvas.fan(left, y, CARD_WIDTH, [None] * min(view.dealers_deck_size, 1), view.options.dealer)
    canvas.caption(left, y, f"{words.label('deck')}: {view.dealers_deck_size}")
    return TITLE_HEIGHT + ROW_HEIGHT + 16


def _lottery(view: CardLotteryView, canvas: Canvas) -> tuple[float, float]:
    words, playable, dealer = canvas.words, _playable(view), view.options.dealer
    across = 2 if view.players <= 4 else round(sqrt(view.players)) + (view.players < 7)
    panel_width = 440 if across == 2 else 300
    width = across * (panel_width + GAP) - GAP
    hand_width = panel_width - 24 - 96
    per_row = (hand_width - CARD_WIDTH) // 21 + 1

    def known(number: int) -> tuple[Card, ...]:
        return view.hand if number == view.seat else view.seats[number].shown

    def hand_rows(number: int) -> list[list[Card | None]]:
        """Hidden cards share a row, as they need no room to be read."""
        cards: list[Card | None] = [*as_held(known(number))]
        rows = [cards[start : start + per_row] for start in range(0, len(cards), per_row)]
        hidden: list[Card | None] = [None] * (view.seats[number].hand_size - len(cards))
        if len(rows) == 1 and len(hidden) + len(cards) <= per_row:
            return [hidden + cards]
        return [hidden, *rows] if hidden or not rows else rows

    def draw_cards(number: int, x: float, y: float) -> None:
        seat, rows = view.seats[number], hand_rows(number)
        for index, row in enumerate(rows):
            canvas.fan(x, y + index * 38, hand_width, row, dealer, playable - set(seat.played))
        under = y + (len(rows) - 1) * 38 + CARD_HEIGHT + 14
        won = f" · {words.label('won')}: {words.cards(seat.won)}" if seat.won else ""
        caption = f"{words.label('hand')}: {seat.hand_size}{won}"
        canvas.text(x, under, clip(caption, 10, hand_width + 12), size=10)
        right = x + hand_width + 20
        if seat.played:
            canvas.fan(right, y, 76, seat.played, dealer)
            canvas.caption(right + 11 * (len(seat.played) - 1), y, words.label("table"))
        elif seat.set_aside_size:
            backs = min(seat.set_aside_size, 3)
            canvas.fan(right, y, 76, [None] * backs, dealer)
            canvas.caption(
                right + 6 * (backs - 1), y, f"{words.label('set-aside')}: {seat.set_aside_size}"
            )

    heights = [ROW_HEIGHT + (len(hand_rows(seat)) - 1) * 38 for seat in range(view.players)]
    top = _lottery_middle(view, canvas, width) + GAP
    bottom = _seat_panels(view, canvas, top, across, panel_width, heights, draw_cards)
    if view.set_aside:
        canvas.panel(MARGIN, bottom + GAP, width, ROW_HEIGHT + 12, is_lit=False)
        label = f"{words.label('set-aside')} ({words.label('you')})"
        canvas.text(MARGIN + 12, bottom + GAP + 18, label)
        canvas.fan(MARGIN + 12, bottom + GAP + 26, width - 24, as_held(view.set_aside), dealer)
        bottom += GAP + ROW_HEIGHT + 12
    return width, bottom
