"""A game told move by move."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from cardrules import Game
from cardrules.events import Awaiting, LegalMovesChanged


def tell(game: Game, seat: int | None, language: str) -> Iterator[str]:
    """Each move as the seat saw it, numbered, with what followed from it underneath."""
    events = (e for e in game.events(seat) if not isinstance(e, Awaiting | LegalMovesChanged))
    for number, (move, *effects) in groupby(events, attrgetter("move_number")):
        yield f"{number:4}. {move.describe(language)}"
        for effect in effects:
            yield f"      {effect.describe(language)}"
