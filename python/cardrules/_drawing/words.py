"""The catalogue's words, as the drawings need them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cardrules import Card, _native
from cardrules.views import CardLotteryView, View


def as_held(cards: Iterable[Card]) -> list[Card]:
    """A hand of the lottery as a player sorts it: by suit, with the ace high."""
    return sorted(cards, key=lambda card: (card.suit, (card.rank - 2) % 13))


@dataclass(frozen=True)
class Words:
    language: str
    names: Sequence[str | None] | None

    def label(self, key: str, count: int = 0) -> str:
        return _native.phrase(f"label-{key}", {"count": count}, self.language, None)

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

    def roles(self, view: View, seat: int) -> str:
        """What is special about a seat, in brackets after a space; or nothing."""
        roles = {"you": seat == view.seat}
        if isinstance(view, CardLotteryView):
            roles |= {"dealer": seat == view.options.dealer, "banker": seat == view.options.banker}
        else:
            roles["not-ready"] = not view.seats[seat].is_ready
        text = ", ".join(self.label(role) for role, applies in roles.items() if applies)
        return f" ({text})" if text else ""
