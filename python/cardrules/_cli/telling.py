"""A game told move by move."""

from collections.abc import Iterator

from cardrules import Game, MoveKind, RacingDemon
from cardrules._saving import plain_game, read_game
from cardrules.events import Awaiting, LegalMovesChanged


def first_moves(game: Game, count: int) -> Game:
    # Playing forwards once is far quicker than undoing a long game move by move.
    save = plain_game(game)
    return read_game({**save, "moves": save["moves"][:count]})


def tell(game: Game, seat: int | None, language: str) -> Iterator[str]:
    """Each move as the seat saw it, numbered, with what followed from it underneath."""
    # It is played again, since all the events of a long game would not fit in memory.
    retold = first_moves(game, 0)
    for made, (mover, move) in enumerate(game.history):
        if mover is not None:
            retold.play(mover, move)
        elif isinstance(retold, RacingDemon) and move.kind == MoveKind.SHIFT:
            retold.shift()
        else:
            retold.stop()
        played, *effects = retold.events(seat, since=made)
        yield f"{made + 1:4}. {played.describe(language)}"
        for effect in effects:
            if not isinstance(effect, Awaiting | LegalMovesChanged):
                yield f"      {effect.describe(language)}"
