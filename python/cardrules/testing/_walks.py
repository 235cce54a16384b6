"""Playing many moves from one drawn seed.

A game can last thousands of moves, far more than Hypothesis can draw or shrink one by one. So it
draws a seed and a length, and a shorter length gives the start of the same game.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from cardrules import Game, IllegalMove, Move, MoveKind, RacingDemon


@dataclass(frozen=True)
class Style:
    """How the seats choose among their legal moves."""

    merit: Callable[[Move], int] | None = None
    """A seat chooses among the moves with the highest merit."""
    is_keen: bool = False
    """Whether, when no move has merit, a seat prefers a card move that it has not made before."""
    host_shifts: float = 0
    """The chance, at each move, that the host shifts instead."""


_PROGRESS = frozenset({MoveKind.CENTRE, MoveKind.OUT, MoveKind.BEAT})

BRISK = Style(lambda move: move.kind in _PROGRESS, is_keen=True)
AIMLESS = Style()
RESTLESS = Style(host_shifts=0.02)


def walk(game: Game, seed: int, style: Style) -> Iterator[None]:
    """Plays the game to its end, pausing before the first move and after each."""
    # Only `random()` is promised to give the same numbers in every version of Python.
    random = Random(seed).random
    made: set[tuple[int, Move]] = set()
    yield
    while seats := game.to_move:
        if not (random() < style.host_shifts and _shift(game)):
            seat = seats[int(random() * len(seats))]
            moves: Sequence[Move] = game.legal_moves(seat)
            if style.merit and len(moves) > 1:
                merits = list(map(style.merit, moves))
                if highest := max(merits):
                    moves = [m for m, merit in zip(moves, merits, strict=True) if merit == highest]
                elif style.is_keen:
                    moves = [m for m in moves if m.cards and (seat, m) not in made] or moves
            move = moves[int(random() * len(moves))]
            game.play(seat, move)
            made.add((seat, move))
        yield


def _shift(game: Game) -> bool:
    if isinstance(game, RacingDemon):
        with suppress(IllegalMove):
            game.shift()
            return True
    return False
