"""A game told move by move."""

from collections.abc import Iterator

from cardrules import Game
from cardrules.events import Awaiting, LegalMovesChanged


def tell(game: Game, seat: int | None, language: str) -> Iterator[str]:
    """Each move as the seat saw it, numbered, with what followed from it underneath."""
    # It is played again, since all the events of a long game would not fit in memory.
    retold = game.at(0)
    for made, (mover, move) in enumerate(game.history):
        if mover is None:
            getattr(retold, move.kind)()
        else:
            retold.play(mover, move)
        played, *effects = retold.events(seat, since=made)
        yield f"{made + 1:4}. {played.describe(language)}"
        for effect in effects:
            if not isinstance(effect, Awaiting | LegalMovesChanged):
                yield f"      {effect.describe(language)}"
