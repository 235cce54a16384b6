"""The catalogue's words, as the drawings need them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardrules import _native
from cardrules._native import Card

if TYPE_CHECKING:
    from cardrules.views import View


@dataclass(frozen=True)
class Words:
    language: str
    names: Sequence[str | None] | None

    def label(self, key: str, count: int = 0) -> str:
        return _native.phrase(f"label-{key}", {"count": count}, self.language, None)

    def nth(self, key: str, index: int) -> str:
        """The label of a pile or a prize, with an ordinal for its number."""
        return _native.phrase(f"label-{key}", {"index": index}, self.language, None)

    def chips(self, count: int) -> str:
        return _native.phrase("label-chips", {"chips": count}, self.language, None)

    def name(self, seat: int) -> str:
        return _native.phrase("label-name", {"seat": seat}, self.language, self.names)

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(card.describe(self.language) for card in cards) or "-"

    def title(self, view: View) -> str:
        return f"{self.label(view.game)}, {self.label('move', view.move_count)}"

    def status(self, view: View) -> str:
        return view.describe(self.language, self.names)

    def roles(self, view: View, seat: int, others: Iterable[str]) -> str:
        """What is special about a seat, in brackets after a space; or nothing."""
        is_unsaid = seat == view.seat and self.name(seat).casefold() != self.label("you")
        roles = ["you", *others] if is_unsaid else others
        text = ", ".join(map(self.label, roles))
        return f" ({text})" if text else ""
