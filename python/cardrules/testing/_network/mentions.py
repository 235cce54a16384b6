"""Finds the cards that JSON data names: in values, in keys and in prose."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from cardrules import Card, CardRulesError
from cardrules.testing._network.fault import Path

_SHORT = r"(?:10|[2-9ATJQKТВДК])[cdhsCDHS♣♦♥♠♧♢♡♤]"
_RANKS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_LONG = rf"(?i:(10|[2-9]|{'|'.join(_RANKS)}) of (club|diamond|heart|spade)s)"
_CARDS = re.compile(rf"(?<![^\W_])(?:(?:{_SHORT})+|{_LONG})(?![^\W_])")
_WORD = re.compile(r"[^\W\d_]+")
# What follows a card in JSON or in a repr that was written into a string.
_OWNER = re.compile(r"\W{1,8}owner\W{1,5}(\d{1,4})\b")
# A key, a hash or a nonce, parts of which may spell a card by chance.
_TOKEN = re.compile(r"[A-Za-z0-9_+/=-]{12,}")
_JUMBLE = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]|\d[A-Za-z]")
_ORDINARY_WORD = re.compile(r"(?:A|\d+)[a-z]", re.IGNORECASE)
_KEY_FOR_CARDS = re.compile(r"(?:card|hand|prize|stock|demon|deck|against)s?$", re.IGNORECASE)
_KEY_FOR_OWN_CARDS = re.compile("stock|demon", re.IGNORECASE)


class Certainty(IntEnum):
    """How sure it is that some text means a card."""

    WORD = 0
    """It is an ordinary word too, such as "As", "5s" or the "6C" of "Table 6C"."""
    LIKELY = 1
    """It is in prose or in capitals, so it could still be a name or a code."""
    CARD = 2


class Mention(NamedTuple):
    card: str
    owner: int | None
    """The seat whose deck it is from, where the data says."""
    path: Path
    context: tuple[str, str]
    """The words before and after it, in prose."""
    certainty: Certainty = Certainty.CARD

    @property
    def is_alone(self) -> bool:
        return self.context == ("", "")


def mentions(data: Any, path: Path = (), owner: int | None = None) -> Iterator[Mention]:
    if isinstance(data, str):
        for found in _in_text(data):
            if found.is_alone:
                key = next((key for key in reversed(path) if isinstance(key, str)), "")
                found = found._replace(owner=owner)
                is_in_notation = found.certainty is Certainty.LIKELY and data == found.card
                if is_in_notation or _KEY_FOR_CARDS.search(key):
                    found = found._replace(certainty=Certainty.CARD)
            yield found._replace(path=path)
    elif isinstance(data, list):
        for index, item in enumerate(data):
            yield from mentions(item, (*path, index), owner)
    elif isinstance(data, dict):
        owner = data["owner"] if type(data.get("owner")) is int else None
        if "suit" in data and (card := _card(str(data.get("rank")), str(data["suit"]))):
            yield Mention(card, owner, path, ("", ""))
        for key, item in data.items():
            if _in_text(key):
                yield from mentions(key, path, owner)
            if isinstance(item, str | list | dict):
                is_seats = type(data.get("seat")) is int and _KEY_FOR_OWN_CARDS.search(key)
                yield from mentions(item, (*path, key), data["seat"] if is_seats else owner)


def without_cards(text: str) -> str:
    return _CARDS.sub("", text)


def _card(rank: str, suit: str) -> str | None:
    """The notation of a card whose rank and suit are words, numbers or letters."""
    number = _RANKS.index(rank.lower()) + 1 if rank.lower() in _RANKS else None
    try:
        if number or rank.isdecimal():
            return str(Card(number or int(rank[:3]), suit[:1].lower()))
        return str(Card(rank + suit[:1]))
    except CardRulesError:
        return None


@lru_cache(maxsize=4096)
def _in_text(text: str) -> tuple[Mention, ...]:
    text = _TOKEN.sub(lambda run: "#" if _JUMBLE.search(without_cards(run[0])) else run[0], text)
    matches = list(_CARDS.finditer(text))
    if not matches:
        return ()
    # The words between the cards, and then the nearest on either side of each.
    edges = [0, *(edge for match in matches for edge in match.span()), len(text)]
    gaps = [_WORD.findall(text[edges[at] : edges[at + 1]]) for at in range(0, len(edges), 2)]
    before, after = [""], [""]
    for earlier, later in zip(gaps[:-1], reversed(gaps[1:]), strict=True):
        before.append(earlier[-1] if earlier else before[-1])
        after.append(later[0] if later else after[-1])
    found = []
    for match, previous, following in zip(matches, before[1:], reversed(after[1:]), strict=True):
        owned = _OWNER.match(text, match.end())
        owner = int(owned[1]) if owned else None
        for word in [match[0]] if match[1] else re.findall(_SHORT, match[0]):
            if card := _card(match[1], match[2]) if match[1] else _card(word[:-1], word[-1]):
                certainty = Certainty.WORD if _ORDINARY_WORD.fullmatch(word) else Certainty.LIKELY
                found.append(Mention(card, owner, (), (previous, following), certainty))
    return tuple(found)
