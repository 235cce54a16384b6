"""Checks that a message holds no card but those that the engine shows its receiver."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from itertools import pairwise
from typing import Any, get_args

from cardrules import RacingDemon
from cardrules._native import show
from cardrules.events import Event
from cardrules.testing._network.doubts import Doubt, Doubts
from cardrules.testing._network.fault import Fault, Path, quote, where, who
from cardrules.testing._network.history import Deal, History, difference
from cardrules.testing._network.mentions import Mention, mentions, without_cards

_EVENT_TYPES = tuple(kind.type for kind in get_args(Event))
_BY_SEAT = ("seats", "stocks", "demons")


class Secrecy:
    """Reads all that the server of one table sends."""

    def __init__(self, history: History, doubts: Doubts, doubt: Callable[[str], Doubt]) -> None:
        self._history = history
        self._doubts = doubts
        self._doubt = doubt

    def check(self, seat: int | None, message: Any) -> None:
        extras = self._own_parts(seat, message)
        if self._history.present.game.is_over:
            return
        fields: defaultdict[Hashable, list[Mention]] = defaultdict(list)
        for path, part in extras:
            for found in map(self._with_owner, mentions(part, path)):
                keys = (without_cards(key) for key in found.path if isinstance(key, str))
                fields[*(key for key in keys if not key.isdecimal()), found.context].append(found)
        for name, named in fields.items():
            doubt = partial(self._doubt_about, seat, message, named)
            self._doubts.note(name, named, self._history.present.name, doubt)

    def _own_parts(self, seat: int | None, message: Any) -> list[tuple[Path, Any]]:
        """Checks a message's view and events against the engine's, and returns its other parts."""
        if not isinstance(message, dict) or message.get("type") not in ("snapshot", "events"):
            return [((), message)]
        rest, number = dict(message), message.get("game_number")
        deal = self._history.deals.get(number) if isinstance(number, int) else None
        extras: list[tuple[Path, Any]] = [((), rest)]

        def reached(move_count: Any) -> Deal:
            if deal and isinstance(move_count, int) and 0 <= move_count <= deal.game.move_count:
                return deal
            raise Fault(
                f"{who(seat)} was sent {quote(message)}, which tells of move {show(move_count)} "
                f"of game {show(number)}, a point that the server has not reached"
            )

        def compare(deal: Deal, given: Any, engine: Any, key: str) -> None:
            if wrong := difference(given, engine, (key,), extras):
                leak = self._leak(seat, message, mentions(given, (key,)), [deal])
                raise Fault(leak or f"{who(seat)} was sent {wrong}, in {quote(message)}")

        if isinstance(view := rest.get("view"), dict):
            told = reached(count := view.get("move_count"))
            compare(told, rest.pop("view"), told.view(seat, count).to_dict(), "view")
        if message["type"] == "events" and isinstance(rest.get("events"), list):
            since, until = rest.get("since", "?"), rest.get("move_count", "?")
            reached(since)
            told, events = reached(until), rest.pop("events")
            ours = [e for e in events if isinstance(e, dict) and e.get("type") in _EVENT_TYPES]
            if len(ours) < len(events):
                extras.append((("events",), [None if e in ours else e for e in events]))
            compare(told, ours, told.events(seat, since, until), "events")
        return extras

    def _with_owner(self, found: Mention) -> Mention:
        """In the race, what is listed by seat is from that seat's deck."""
        game = self._history.present.game
        if found.owner is None and found.is_alone and isinstance(game, RacingDemon):
            for key, index in pairwise(map(str, found.path)):
                if key in _BY_SEAT and index in map(str, range(game.players)):
                    return found._replace(owner=int(index))
        return found

    def _doubt_about(self, seat: int | None, message: Any, named: list[Mention]) -> Doubt | None:
        # A late refusal, or a summary, may name the cards of an earlier game.
        leak = self._leak(seat, message, named, [*reversed(self._history.deals.values())])
        return self._doubt(leak) if leak else None

    def _leak(
        self, seat: int | None, message: Any, named: Iterable[Mention], deals: list[Deal]
    ) -> str | None:
        for found in named:
            if not any(deal.has_shown(seat, found.card, found.owner) for deal in deals):
                deck = "" if found.owner is None else f" of seat {found.owner}'s deck"
                return (
                    f"{who(seat)} was sent the hidden card {found.card}{deck}, "
                    f"at {where(found.path)} in {quote(message)}"
                )
        return None
