"""The Card Lottery: the pot, the prizes and the deck, and each seat's cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import sqrt
from typing import TYPE_CHECKING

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
from cardrules._native import Card, CardLottery

if TYPE_CHECKING:
    from cardrules.views import CardLotteryView


def _as_held(cards: Iterable[Card]) -> list[Card]:
    """A hand as a player sorts it: by suit, with the ace high."""
    return sorted(cards, key=lambda card: (card.suit, CardLottery.sort_key(card)))


def _roles(view: CardLotteryView, seat: int) -> list[str]:
    holders = {"dealer": view.options.dealer, "banker": view.options.banker}
    return [role for role, holder in holders.items() if holder == seat]


def _prizes(view: CardLotteryView, words: Words) -> Iterator[str]:
    for slot, prize in enumerate(view.prizes):
        if prize is None:
            yield f"{words.nth('prize', slot)}: -"
            continue
        face = [words.cards([prize.card])] if prize.card else []
        face += [] if prize.is_face_up else [words.label("face-down")]
        face += [words.chips(prize.chips)] if prize.chips else []
        yield f"{words.nth('prize', slot)}: {', '.join(face)}"


def lines(view: CardLotteryView, words: Words) -> Iterator[str]:
    yield f"{words.label('pot')}: {view.pot}   {words.label('deck')} ({view.dealers_deck_size})"
    yield from side_by_side(_prizes(view, words))
    yield ""
    for number, seat in enumerate(view.seats):
        is_own = number == view.seat
        hand = view.hand if is_own else seat.shown
        piles = [("hand", seat.hand_size, hand)]
        if seat.set_aside_size:
            piles.append(("set-aside", seat.set_aside_size, view.set_aside if is_own else ()))
        parts = [
            f"{words.label(label)} ({size})"
            + (f": {words.cards(_as_held(cards))}" if cards else "")
            for label, size, cards in piles
        ]
        for label, cards in [("won", seat.won), ("table", seat.played)]:
            if cards:
                parts.append(f"{words.label(label)}: {words.cards(cards)}")
        yield heading(view, number, words, _roles(view, number))
        yield from side_by_side(parts, "  ")


def _middle(view: CardLotteryView, canvas: Canvas, width: float) -> float:
    """Draws the pot, the prizes and the deck, and returns where they end."""
    words = canvas.words
    y = TITLE_HEIGHT + 16
    canvas.panel(MARGIN, TITLE_HEIGHT, width, ROW_HEIGHT + 16, is_lit=False)
    pitch = CARD_WIDTH + 34
    x = MARGIN + (width - 6 * pitch - CARD_WIDTH) / 2
    canvas.chips(x + CARD_WIDTH / 2, y + CARD_HEIGHT / 2, view.pot, radius=26)
    canvas.caption(x, y, words.label("pot"))
    for slot, prize in enumerate(view.prizes):
        left = x + (slot + 1.5) * pitch
        canvas.caption(left, y, words.nth("prize", slot))
        if prize is None:
            canvas.space(left, y)
            continue
        # A face-down prize that the viewer may look at is drawn sticking out from under a back.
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


def picture(view: CardLotteryView, canvas: Canvas) -> tuple[float, float]:
    words = canvas.words
    playable = playable_cards(view)
    dealer = view.options.dealer
    across = 2 if view.players <= 4 else round(sqrt(view.players)) + (view.players < 7)
    panel_width = 440 if across == 2 else 300
    width = across * (panel_width + GAP) - GAP
    hand_width = panel_width - 24 - 96
    per_row = (hand_width - CARD_WIDTH) // 21 + 1

    def known(number: int) -> tuple[Card, ...]:
        return view.hand if number == view.seat else view.seats[number].shown

    def hand_rows(number: int) -> list[list[Card | None]]:
        """Hidden cards share a row, as they need no room to be read."""
        cards: list[Card | None] = [*_as_held(known(number))]
        rows = [cards[start : start + per_row] for start in range(0, len(cards), per_row)]
        hidden: list[Card | None] = [None] * (view.seats[number].hand_size - len(cards))
        if len(rows) == 1 and len(hidden) + len(cards) <= per_row:
            return [hidden + cards]
        return [hidden, *rows] if hidden or not rows else rows

    def draw_cards(number: int, x: float, y: float) -> None:
        seat = view.seats[number]
        rows = hand_rows(number)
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
    top = _middle(view, canvas, width) + GAP
    bottom = seat_panels(view, canvas, top, across, panel_width, heights, draw_cards, _roles)
    if view.set_aside:
        canvas.panel(MARGIN, bottom + GAP, width, ROW_HEIGHT + 12, is_lit=False)
        label = f"{words.label('set-aside')} ({words.label('you')})"
        canvas.text(MARGIN + 12, bottom + GAP + 18, label)
        canvas.fan(MARGIN + 12, bottom + GAP + 26, width - 24, _as_held(view.set_aside), dealer)
        bottom += GAP + ROW_HEIGHT + 12
    return width, bottom
