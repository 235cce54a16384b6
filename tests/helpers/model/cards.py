"""Cards, which are strings such as "Th", and moves."""

from collections.abc import Iterable
from typing import NamedTuple

RANKS = "A23456789TJQK"
SUITS = "cdhs"
RANK = {rank + suit: value for value, rank in enumerate(RANKS, 1) for suit in SUITS}
DECK = list(RANK)
ACE = 1
KING = 13


def suit(card: str) -> str:
    return card[1]


def is_red(card: str) -> bool:
    return card[1] in "dh"


def in_order(cards: Iterable[str]) -> list[str]:
    """By rank from the ace, then by suit."""
    return sorted(cards, key=lambda card: (RANK[card], card[1]))


def owned(cards: Iterable[str], owner: int) -> list[dict[str, object]]:
    """The cards as a view gives them."""
    return [{"card": card, "owner": owner} for card in cards]


class Move(NamedTuple):
    verb: str
    cards: tuple[str, ...] = ()
    number: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Move":
        verb, *words = text.split()
        cards = sorted((word for word in words if word in RANK), key=suit)
        numbers = [int(word) for word in words if word not in RANK]
        return cls(verb, tuple(cards), numbers[0] if numbers else None)

    def __str__(self) -> str:
        words = " ".join((self.verb, *self.cards))
        return words if self.number is None else f"{words} {self.number}"
