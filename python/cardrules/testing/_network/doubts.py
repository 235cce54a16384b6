"""Tells a leaked card in a field that a server added from harmless text that looks like one.

"As" and "5s" need not be cards, and fixed text like "such as Qh" reveals nothing. A real leak
differs from both: sooner or later its field holds text that can only be a card, and it changes with
the deal. Until that is known, the suspicion is kept as a `Doubt`.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardrules.testing._mismatch import Mismatch
from cardrules.testing._network.mentions import OTHER_READINGS, Mention

# A field with more different contents than this is no fixed text.
_MAX_FIXED = 3


class Doubt(NamedTuple):
    table: int
    mismatch: Mismatch


@dataclass
class _Field:
    readings: frozenset[str] = frozenset(OTHER_READINGS)
    """The readings other than cards, such as prose, that fit everything seen in the field."""
    deals: defaultdict[tuple[str, ...], set[str]] = field(default_factory=lambda: defaultdict(set))
    """For each sequence of cards seen in the field, the deals in which it appeared."""
    doubts: dict[tuple[str, ...], Doubt] = field(default_factory=dict)
    """The sequences that included a hidden card."""


class Doubts:
    """The cards seen in the fields that a server added, over a whole run."""

    def __init__(self) -> None:
        self._fields: defaultdict[Hashable, _Field] = defaultdict(_Field)

    def note(
        self, name: Hashable, found: Sequence[Mention], deal: str, doubt: Callable[[], Doubt | None]
    ) -> None:
        """Notes what a field named in one message, and raises once it is surely a leak."""
        known, cards = self._fields[name], tuple(mention.card for mention in found)
        known.readings = known.readings.intersection(*(mention.readings for mention in found))
        known.deals[cards].add(deal)
        if cards not in known.doubts and (raised := doubt()):
            known.doubts[cards] = raised
        if not known.readings and known.doubts and len(known.deals) > _MAX_FIXED:
            raise next(iter(known.doubts.values())).mismatch

    def first(self) -> Doubt | None:
        """The first suspected leak that did not also appear with another deal."""
        doubts = (
            doubt
            for known in self._fields.values()
            for cards, doubt in known.doubts.items()
            if not known.readings and len(known.deals[cards]) == 1
        )
        return next(doubts, None)
