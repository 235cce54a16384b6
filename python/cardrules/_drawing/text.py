"""A view as plain text."""

from collections.abc import Iterable, Iterator
from textwrap import wrap

from cardrules._drawing.words import Words, as_held
from cardrules.views import CardLotteryView, OwnedCard, RacingDemonView, View

WIDTH = 79


def draw(view: View, words: Words) -> str:
    body = _race(view, words) if isinstance(view, RacingDemonView) else _lottery(view, words)
    return "\n".join(map(_fold, [words.title(view), "", *body, "", words.status(view)]))


def _fold(line: str) -> str:
    return line if len(line) <= WIDTH else "\n".join(wrap(line, WIDTH, subsequent_indent="    "))


def _row(parts: Iterable[str], indent: str = "") -> Iterator[str]:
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


def _heading(view: View, seat: int, words: Words) -> str:
    return f"{words.name(seat)}{words.roles(view, seat)}, {words.label('score', view.scores[seat])}"


def _race(view: RacingDemonView, words: Words) -> Iterator[str]:
    def cards(pile: Iterable[OwnedCard | None]) -> str:
        return words.cards(owned.card for owned in pile if owned)

    def numbered(label: str, piles: Iterable[Iterable[OwnedCard]]) -> list[str]:
        first, *rest = [f"[{index}] {cards(pile)}" for index, pile in enumerate(piles)] or ["-"]
        return [f"{words.label(label)}: {first}", *rest]

    yield from _row(numbered("centre", (pile[-1:] for pile in view.centre)))
    for number, seat in enumerate(view.seats):
        piles = [
            f"{words.label('demon')} ({seat.demon_size}): {cards([seat.demon_top])}",
            f"{words.label('stock')} ({seat.stock_size})",
            f"{words.label('waste')} ({seat.waste_size}): {cards(seat.waste)}",
        ]
        yield from ["", _heading(view, number, words)]
        yield from _row(piles, "  ")
        yield from _row(numbered("columns", seat.columns), "  ")


def _prizes(view: CardLotteryView, words: Words) -> Iterator[str]:
    for slot, prize in enumerate(view.prizes):
        if prize is None:
            yield f"{words.label('prize', slot)}: -"
            continue
        face = [words.cards([prize.card])] if prize.card else []
        face += [] if prize.is_face_up else [words.label("face-down")]
        face += [words.chips(prize.chips)] if prize.chips else []
        yield f"{words.label('prize', slot)}: {', '.join(face)}"


def _lottery(view: CardLotteryView, words: Words) -> Iterator[str]:
    yield f"{words.label('pot')}: {view.pot}   {words.label('deck')} ({view.dealers_deck_size})"
    yield from _row(_prizes(view, words))
    yield ""
    for number, seat in enumerate(view.seats):
        is_own = number == view.seat
        hand = view.hand if is_own else seat.shown
        piles = [("hand", seat.hand_size, hand)]
        if seat.set_aside_size:
            piles.append(("set-aside", seat.set_aside_size, view.set_aside if is_own else ()))
        parts = [
            f"{words.label(label)} ({size})" + (f": {words.cards(as_held(cards))}" if cards else "")
            for label, size, cards in piles
        ]
        for label, cards in [("won", seat.won), ("table", seat.played)]:
            if cards:
                parts.append(f"{words.label(label)}: {words.cards(cards)}")
        yield _heading(view, number, words)
        yield from _row(parts, "  ")
