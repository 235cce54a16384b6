"""Text in a field that a server added, which names a hidden card but may be harmless.

A real leak depends on the deal, and on nothing else. Fixed text such as "type Qh" is the same with
another deal, and a random name such as "Room KD" changes though the deal is the same. So a
suspicion is kept as a `Doubt`, until its table has been played again in both ways.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardrules.testing._mismatch import Mismatch
from cardrules.testing._network.mentions import Certainty, Mention

Cards = tuple[str, ...]


class Doubt(NamedTuple):
    table: int
    time: float
    mismatch: Mismatch


@dataclass
class Field:
    certainty: Certainty = Certainty.WORD
    """That of the clearest card seen in it."""
    deals: defaultdict[Cards, set[str]] = field(default_factory=lambda: defaultdict(set))
    """For each sequence of cards seen in the field, the deals in which it appeared."""
    doubts: dict[Cards, Doubt] = field(default_factory=dict)
    """The sequences that included a hidden card."""
    is_random: bool = False


class Doubts:
    """The cards seen in the fields that a server added, over a whole run."""

    def __init__(self) -> None:
        self.fields: defaultdict[Hashable, Field] = defaultdict(Field)

    def note(
        self, name: Hashable, found: Sequence[Mention], deal: str, doubt: Callable[[], Doubt | None]
    ) -> None:
        """Notes what a field named in one message."""
        known, cards = self.fields[name], tuple(mention.card for mention in found)
        known.certainty = max(known.certainty, *(mention.certainty for mention in found))
        known.deals[cards].add(deal)
        if cards not in known.doubts and (raised := doubt()):
            known.doubts[cards] = raised

    def add_deals_of(self, other: "Doubts") -> None:
        for name, known in other.fields.items():
            for cards, deals in known.deals.items():
                self.fields[name].deals[cards] |= deals

    def first(self) -> tuple[Hashable, Cards, Doubt] | None:
        """The first suspected leak that has not been cleared, with its field and its cards."""
        doubts = (
            (name, cards, doubt)
            for name, known in self.fields.items()
            if known.certainty > Certainty.WORD and not known.is_random
            for cards, doubt in known.doubts.items()
            if len(known.deals[cards]) == 1
        )
        return next(doubts, None)
