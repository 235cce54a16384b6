"""Players for empty seats. The built-in ones use only what their seat knows."""

from functools import partial
from typing import Any, Protocol, runtime_checkable

from cardrules import _native
from cardrules._games import Game
from cardrules._native import Move

__all__ = ["Bot", "greedy", "random", "search"]

_Settings = tuple[str, int | None, float]
"""A built-in bot's name, playouts and oversight."""


@runtime_checkable
class Bot(Protocol):
    """Anything that chooses moves."""

    def choose(self, game: Game, seat: int, /) -> Move:
        """A legal move for a seat that has one. It must leave the game as it is."""
        ...


@_native.register
class _BuiltIn:
    """A built-in bot.

    Its move depends only on its seed, its number of earlier choices, and what the seat knows.
    """

    def __init__(
        self, name: str, seed: int | None, playouts: int | None = None, oversight: float = 0
    ) -> None:
        playouts, oversight, digits = _native.check_bot((name, playouts, oversight), seed)
        self._settings: _Settings = name, playouts, oversight
        self._seed = int(digits)
        self._choices_made = 0

    def choose(self, game: Game, seat: int, /) -> Move:
        move = _native.bot_move(game, seat, self._settings, self._seed, self._choices_made)
        self._choices_made += 1
        return move

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the public functions, so that a pickle holds no private name.
        name, playouts, oversight = self._settings
        keywords = {"playouts": playouts, "oversight": oversight}
        given = {keyword: value for keyword, value in keywords.items() if value}
        return partial(globals()[name], self._seed, **given), (), (self._choices_made,)

    def __setstate__(self, state: tuple[int]) -> None:
        [self._choices_made] = state

    def __repr__(self) -> str:
        return f"<{self._settings[0]} bot>"


def random(seed: int | None = None) -> Bot:
    """A bot that picks any legal move, each with the same chance."""
    return _BuiltIn("random", seed)


def greedy(seed: int | None = None, *, oversight: float = 0) -> Bot:
    """A bot that picks the move that looks best by rules of thumb.

    `oversight`, from 0 to 1, makes it weaker. It is the chance that the bot overlooks a card that
    it would have played, and makes its best move without that card.
    """
    return _BuiltIn("greedy", seed, None, oversight)


def search(seed: int | None = None, *, playouts: int | None = None, oversight: float = 0) -> Bot:
    """A bot that plays out many games for each move, with the hidden cards dealt at random.

    `playouts` is how many games it plays out for one move. By default that is 1,200, and fewer
    where games are long, so that a move takes about the same time for any number of players.
    `oversight` is as for `greedy`. The search releases the GIL.
    """
    return _BuiltIn("search", seed, playouts, oversight)
