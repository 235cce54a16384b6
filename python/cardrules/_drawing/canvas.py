"""The shapes that a picture of a table is made of."""

from collections.abc import Collection, Sequence
from colorsys import hls_to_rgb
from html import escape
from itertools import accumulate
from unicodedata import east_asian_width

from cardrules._drawing.glyphs import RANKS, SUITS
from cardrules._drawing.words import Words
from cardrules._enums import Suit
from cardrules._native import Card

CARD_WIDTH = 52
CARD_HEIGHT = 72
GOLD = "#ffd54a"
PALE = "#cfe6d8"


def seat_colour(seat: int) -> str:
    """A seat's colour. Hues step by the golden angle, so that neighbouring seats differ."""
    red, green, blue = hls_to_rgb((0.6 + seat * 0.382) % 1, 0.46, 0.62)
    return f"#{round(red * 255):02x}{round(green * 255):02x}{round(blue * 255):02x}"


def _ems(character: str) -> float:
    """A generous guess at a character's width, since the viewer's font is not known."""
    if east_asian_width(character) in ("W", "F"):
        return 1.25
    if character in "MWmw@%…ДЖМФШЩЫЮжмфшщыю":
        return 1.0
    if character in " .,:;!'()-fijlrt":
        return 0.35
    return 0.6 if character.islower() or character.isdigit() else 0.78


def text_width(text: str, size: int) -> float:
    return size * sum(map(_ems, text))


def clip(text: str, size: int, width: float) -> str:
    """The text, cut short with an ellipsis if it would be wider than this."""
    if text_width(text, size) <= width:
        return text
    ends = accumulate(size * _ems(character) for character in text)
    return text[: sum(end <= width - size for end in ends)].rstrip() + "…"


class Canvas:
    def __init__(self, words: Words) -> None:
        self.words = words
        self._parts: list[str] = []

    def box(self, x: float, y: float, width: float, height: float, radius: int, style: str) -> None:
        size = f'width="{width:g}" height="{height:g}" rx="{radius}"'
        self._parts.append(f'<rect x="{x:g}" y="{y:g}" {size} {style}/>')

    def text(
        self,
        x: float,
        y: float,
        text: str,
        *,
        size: int = 11,
        fill: str = PALE,
        anchor: str = "start",
        is_bold: bool = False,
    ) -> None:
        style = f'font-size="{size}" fill="{fill}" text-anchor="{anchor}"'
        weight = ' font-weight="bold"' if is_bold else ""
        self._parts.append(f'<text x="{x:g}" y="{y:g}" {style}{weight}>{escape(text)}</text>')

    def panel(self, x: float, y: float, width: float, height: float, *, is_lit: bool) -> None:
        edge = f'stroke="{GOLD}" stroke-width="1.5"' if is_lit else ""
        self.box(x, y, width, height, 10, f'fill="#000" fill-opacity=".2" {edge}')

    def _blank(self, x: float, y: float, style: str) -> None:
        self.box(x, y, CARD_WIDTH, CARD_HEIGHT, 5, style)

    def _suit(self, x: float, y: float, suit: Suit, scale: float, ink: str) -> None:
        place = f"translate({x:g} {y:g}) scale({scale})"
        self._parts.append(f'<path transform="{place}" fill="{ink}" d="{SUITS[suit]}"/>')

    def _rank(self, x: float, y: float, card: Card, ink: str) -> None:
        sign = "10" if card.rank == 10 else self.words.cards([card])[0]
        pen = f'stroke="{ink}" stroke-width="1.9" stroke-linecap="round" stroke-linejoin="round"'
        place = f"translate({x:g} {y:g})"
        self._parts.append(f'<path transform="{place}" fill="none" {pen} d="{RANKS[sign]}"/>')

    def space(self, x: float, y: float) -> None:
        self._blank(x, y, 'fill="none" stroke="#fff" stroke-opacity=".3" stroke-dasharray="4 3"')

    def back(self, x: float, y: float, owner: int) -> None:
        self._blank(x, y, 'fill="#fffdf7" stroke="#0005"')
        self.box(x + 3, y + 3, CARD_WIDTH - 6, CARD_HEIGHT - 6, 3, f'fill="{seat_colour(owner)}"')
        self.box(x + 6, y + 6, CARD_WIDTH - 12, CARD_HEIGHT - 12, 2, 'fill="url(#cardrules-weave)"')

    def face(
        self, x: float, y: float, card: Card, owner: int | None = None, *, is_lit: bool = False
    ) -> None:
        """Draws a card that can still be read when overlapped. A stripe shows its owner."""
        ink = "#c62828" if card.is_red else "#1c1c24"
        lit = 'fill="#fff6cf" stroke="#ffc400" stroke-width="2.5"'
        self._blank(x, y, lit if is_lit else 'fill="#fffdf7" stroke="#0006"')
        self._rank(x + 11, y + 11, card, ink)
        self._suit(x + 11, y + 27, card.suit, 0.55, ink)
        self._suit(x + 41, y + 11, card.suit, 0.55, ink)
        self._suit(x + 35, y + 46, card.suit, 1.25, ink)
        if owner is not None:
            self.box(x + 5, y + 64, CARD_WIDTH - 10, 4, 2, f'fill="{seat_colour(owner)}"')

    def fan(
        self,
        x: float,
        y: float,
        width: float,
        cards: Sequence[Card | None],
        owner: int,
        lit: Collection[Card] = (),
    ) -> None:
        """Cards side by side within a width, face down for None; or a space, if there are none."""
        if not cards:
            self.space(x, y)
        step = 22 if any(cards) else 12
        spacing = min(step, (width - CARD_WIDTH) / max(len(cards) - 1, 1))
        for index, card in enumerate(cards):
            if card:
                self.face(x + index * spacing, y, card, is_lit=card in lit)
            else:
                self.back(x + index * spacing, y, owner)

    def caption(self, x: float, y: float, text: str) -> None:
        """A line under the card at this place."""
        self.text(x + CARD_WIDTH / 2, y + CARD_HEIGHT + 14, text, size=10, anchor="middle")

    def chips(self, x: float, y: float, count: int, radius: int = 13) -> None:
        centre = f'cx="{x:g}" cy="{y:g}"'
        self._parts.append(
            f'<circle {centre} r="{radius}" fill="#e6a817" stroke="#0006"/>'
            f'<circle {centre} r="{radius - 2}" fill="none" stroke="#fff" stroke-width="2.5" '
            'stroke-dasharray="4 4"/>'
        )
        size = min(radius - 2, round(2.6 * radius / len(str(count))))
        if size < 8:
            # A number too long for its chip gets a tag.
            size = 10
            width = text_width(str(count), 10) + 6
            self.box(x - width / 2, y - 7, width, 14, 7, 'fill="#fffdf7" stroke="#0006"')
        self.text(x, y + size * 0.36, str(count), size=size, fill="#221", anchor="middle")

    def to_svg(self, width: float, height: float, title: str) -> str:
        size = f'width="{width:g}" height="{height:g}"'
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width:g} {height:g}"'
                ' role="img" font-family="Helvetica, Arial, sans-serif">',
                f"<title>{escape(title)}</title>",
                '<defs><radialGradient id="cardrules-felt" r=".8"><stop stop-color="#23794f"/>'
                '<stop offset="1" stop-color="#124a30"/></radialGradient>'
                '<pattern id="cardrules-weave" width="8" height="8" patternUnits="userSpaceOnUse">'
                '<path d="M0 0L8 8M8 0L0 8" stroke="#fff" stroke-opacity=".35"/></pattern></defs>',
                f'<rect {size} rx="14" fill="url(#cardrules-felt)"/>',
                *self._parts,
                "</svg>\n",
            ]
        )
