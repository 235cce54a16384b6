"""The games that a server has played, and what the engine shows each viewer of them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeAlias

from cardrules import Game, Match, Move
from cardrules.testing._network.fault import Fault, Path, quote, where
from cardrules.testing._network.mentions import mentions
from cardrules.views import View

Hosted: TypeAlias = Game | Match[Game]


def game_of(hosted: Hosted) -> Game:
    return hosted.game if isinstance(hosted, Match) else hosted


class Deal:
    """One game at a table, as far as it has got."""

    def __init__(self, game: Game, number: int) -> None:
        self.game = game
        self.number = number
        self.start = game.at(0)
        self.name = self.start.to_json()
        """Identifies the deal: games with the same start have the same name."""
        self.view = lru_cache(maxsize=64)(self._view)
        self._seen: dict[int | None, tuple[int, set[tuple[str, int | None]]]] = {}

    def _view(self, seat: int | None, move_count: int) -> View:
        return self.game.at(move_count).view(seat)

    def events(self, seat: int | None, since: int, until: int) -> list[dict[str, Any]]:
        events = self.game.events(seat, since)
        return [event.to_dict() for event in events if event.move_number <= until]

    def has_shown(self, seat: int | None, card: str, owner: int | None) -> bool:
        """Whether a viewer has seen the card of that owner or, for None, any card of its name."""
        if seat not in self._seen:
            first = mentions(self.start.view(seat).to_dict())
            self._seen[seat] = 0, {(found.card, found.owner) for found in first if found.is_alone}
        since, seen = self._seen[seat]
        if since < (until := self.game.move_count):
            # An event gives the owner of each card that it shows, in its transfers.
            later = mentions(self.events(seat, since, until))
            seen |= {(found.card, found.owner) for found in later if found.owner is not None}
            self._seen[seat] = until, seen
        owners = range(self.game.players) if owner is None else [owner]
        return any((card, whose) in seen for whose in (*owners, None))


class History:
    """Follows the server's game from call to call. It may only go forward."""

    def __init__(self, game: Game, number: int) -> None:
        self.present = Deal(game.copy(), number)
        self.deals = {number: self.present}

    def follow(self, game: Game, is_restart: bool) -> tuple[tuple[int | None, Move], ...]:
        """Takes the server's game as it is now, and returns the moves that are new."""
        last = self.present.game
        if game == last:
            return ()
        if game.move_count > last.move_count and game.at(last.move_count) == last:
            self.present.game = game.copy()
            return game.history[last.move_count :]
        start = game.at(0)
        if is_restart:
            is_next = last.is_over and all(start != deal.start for deal in self.deals.values())
        else:
            # One call may both end a game and deal the next.
            is_next = last.is_over or start != self.present.start
        if not is_next:
            other = "" if start == self.present.start else " of another game"
            raise Fault(
                f"the server lost what it had told its clients: it was at move {last.move_count}, "
                f"and {'restarted' if is_restart else 'is now'} at move {game.move_count}{other}"
            )
        self.present = Deal(game.copy(), self.present.number + 1)
        self.deals[self.present.number] = self.present
        return game.history


def difference(given: Any, engine: Any, path: Path, extras: list[tuple[Path, Any]]) -> str | None:
    """Where data first contradicts the engine's. Fields that the engine lacks go in `extras`."""
    if given == engine:
        return None
    parts: list[tuple[str | int, Any, Any]]
    if isinstance(given, Mapping) and isinstance(engine, dict):
        extras.append((path, {key: part for key, part in given.items() if key not in engine}))
        parts = [(key, part, engine[key]) for key, part in given.items() if key in engine]
    elif isinstance(given, list | tuple) and isinstance(engine, list) and len(given) == len(engine):
        parts = [(index, part, engine[index]) for index, part in enumerate(given)]
    else:
        return f"{quote(given)} at {where(path)} where the engine has {quote(engine)}"
    found = (difference(ours, theirs, (*path, key), extras) for key, ours, theirs in parts)
    return next(filter(None, found), None)
