"""Players for empty seats. The built-in ones use only what their seat knows."""

from functools import partial
from typing import Any, Protocol, runtime_checkable

from cardrules import _native
from cardrules._games import Game
from cardrules._native import Move

__all__ = ["Bot", "greedy", "random", "search"]


@runtime_checkable
class Bot(Protocol):
    """Anything that chooses moves."""

    def choose(self, game: Game, seat: int, /) -> Move:
        """A legal move for a seat that has one. It must leave the game as it is."""
        ...


class _BuiltIn:
    """Its choice follows from its seed, the choices that it has made, and what the seat knows."""

    def __init__(self, name: str, seed: int | None, playouts: int | None = None) -> None:
        self._seed = int(_native.check_bot(name, playouts, seed))
        self._name, self._playouts, self._choices_made = name, playouts, 0

    def choose(self, game: Game, seat: int, /) -> Move:
        move = _native.bot_move(
            game, seat, self._name, self._playouts, self._seed, self._choices_made
        )
        self._choices_made += 1
        return move

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the public functions, so that a pickle holds no private name.
        budget = {} if self._playouts is None else {"playouts": self._playouts}
        return partial(globals()[self._name], self._seed, **budget), (), (self._choices_made,)

    def __setstate__(self, state: tuple[int]) -> None:
        [self._choices_made] = state

    def __repr__(self) -> str:
        return f"<{self._name} bot>"


def random(seed: int | None = None) -> Bot:
    """A bot that makes any legal move, uniformly."""
    return _BuiltIn("random", seed)


def greedy(seed: int | None = None) -> Bot:
    """A bot that follows rules of thumb."""
    return _BuiltIn("greedy", seed)


def search(seed: int | None = None, *, playouts: int | None = None) -> Bot:
    """A bot that tries its moves on samples of the game, with the GIL released.

    `playouts` is its budget for one move. By default that is 1,200, and fewer where games are
    long, so that a move takes about the same time at any table.
    """
    return _BuiltIn("search", seed, playouts)
