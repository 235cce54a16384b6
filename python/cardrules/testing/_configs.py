"""Strategies for what a game starts from: cards, decks, the number of players and the options."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import cycle, dropwhile, islice
from typing import Any, TypeAlias, Unpack, get_args, overload

from hypothesis import strategies as st

import cardrules
from cardrules import Card, Game, SetupError, Suit, _native, setups

GameClass: TypeAlias = type[Game]

GAME_CLASSES: tuple[GameClass, ...] = get_args(Game)
GAME_NAMES = [game.__name__ for game in GAME_CLASSES]
DECK = [Card(rank, suit) for suit in Suit for rank in range(1, 14)]


def cards() -> st.SearchStrategy[Card]:
    """A strategy for any of the 52 cards. It shrinks to the ace of clubs."""
    return st.sampled_from(DECK)


def decks() -> st.SearchStrategy[list[Card]]:
    """A strategy for a deck of 52 cards in any order. It shrinks to a deck sorted by suit."""
    return st.permutations(DECK)


@overload
def options(
    game: type[cardrules.RacingDemon],
    /,
    *,
    players: int | None = None,
    **fixed: Unpack[setups.RacingDemonKeywords],
) -> st.SearchStrategy[setups.RacingDemonKeywords]: ...
@overload
def options(
    game: type[cardrules.CardLottery],
    /,
    *,
    players: int | None = None,
    **fixed: Unpack[setups.CardLotteryKeywords],
) -> st.SearchStrategy[setups.CardLotteryKeywords]: ...
def options(
    game: GameClass, /, *, players: int | None = None, **fixed: Any
) -> st.SearchStrategy[Any]:
    """A strategy for valid options, as keywords for `game(players, **keywords)`.

    The options given here are kept, and the others are drawn. Examples shrink to the defaults.

    Without `players`, the result suits every number of players that the given options allow, so
    options with a number for each seat are not drawn.
    """
    if isinstance(players, range):
        raise TypeError("players must be an int, not range")
    config = Scope.of(game, players, fixed).smallest
    return house_rules(config, by_seat=players is not None).map(
        lambda changes: dict(config.changed(changes).options)
    )


@dataclass(frozen=True)
class Config:
    """A game's class, its number of players, and the options that are not left at the default."""

    game: GameClass
    players: int
    options: Mapping[str, Any]

    def deal(self, seed: int) -> Game:
        return self.game(self.players, seed=seed, **self.options)

    def is_allowed(self) -> bool:
        try:
            self.deal(0)
        except SetupError:
            return False
        return True

    def changed(self, changes: Mapping[str, Any]) -> "Config":
        """This config with as many of the changes as the engine allows. Its own options stay."""
        changes = {name: self._fitted(value) for name, value in changes.items()}
        whole = replace(self, options={**changes, **self.options})
        if whole.is_allowed():
            return whole
        config = self
        for name, value in changes.items():
            configs = (
                replace(config, options={**c, **config.options}) for c in config._ways(name, value)
            )
            config = next(filter(Config.is_allowed, configs), config)
        return config

    def _fitted(self, value: object) -> object:
        """A list by seat was drawn before the players, so it is repeated or cut to fit."""
        return tuple(islice(cycle(value), self.players)) if isinstance(value, tuple) else value

    def _ways(self, name: str, value: object) -> Iterator[dict[str, object]]:
        """Ways to make a change: alone, or by swapping with an option that has that value now.

        The dealer and the banker, for example, must be different seats.
        """
        yield {name: value}
        now = self.deal(0).options
        for other, held in now.items():
            if held == value and type(held) is type(value) is type(now[name]):
                yield {name: value, other: now[name]}


@dataclass(frozen=True)
class Scope:
    """The configs of one game that a caller's arguments allow."""

    smallest: Config
    sizes: tuple[int, ...]

    @staticmethod
    def of(game: GameClass, players: int | range | None, fixed: Mapping[str, Any]) -> "Scope":
        """Raises the engine's own error if it allows no such config."""
        if game not in GAME_CLASSES:
            raise TypeError(
                f"game must be the class {' or '.join(GAME_NAMES)}, not {_native.show(game)}"
            )
        for name in fixed.keys() & {"seed", "decks"}:
            raise SetupError(f"{name} is not an option, and cannot be fixed")
        fewest, most, _ = _native.option_specs(game)
        if players is None:
            players = range(fewest, most + 1)
        elif not isinstance(players, range):
            Config(game, players, fixed).deal(0)
            players = range(players, players + 1)
        sizes = [count for count in range(fewest, most + 1) if count in players]
        if not sizes:
            raise SetupError(
                f"players must include a number from {fewest} to {most}: {_native.show(players)}"
            )
        allowed = list(dropwhile(lambda size: not Config(game, size, fixed).is_allowed(), sizes))
        smallest = Config(game, (allowed or sizes)[0], fixed)
        is_by_seat = any(isinstance(value, tuple) for value in smallest.deal(0).options.values())
        return Scope(smallest, (smallest.players,) if is_by_seat else tuple(allowed))

    def draw_players(self, draw: st.DrawFn) -> int:
        """Mostly a handful, as at a real table, and now and then any number."""
        return draw(st.sampled_from(self.sizes if one_in(12, draw) else self.sizes[:5]))

    def seating(self, players: int) -> Config:
        """The smallest config with at least so many players, or else the largest."""
        size = next((size for size in self.sizes if size >= players), self.sizes[-1])
        return replace(self.smallest, players=size)


def one_in(count: int, draw: st.DrawFn) -> bool:
    """True about once in `count` draws. Shrinks to False."""
    return draw(st.integers(1, count)) == count


def house_rules(config: Config, by_seat: bool = True) -> st.SearchStrategy[dict[str, Any]]:
    """Changes to the options that the config leaves open, each within its own limits."""
    defaults = config.deal(0).options
    values = {
        spec["name"]: _other_values(spec, defaults[spec["name"]])
        for spec in _native.option_specs(config.game)[2]
        if spec["name"] not in config.options and (by_seat or spec["allowed"]["type"] != "by_seat")
    }

    @st.composite
    def changes(draw: st.DrawFn) -> dict[str, Any]:
        # Two steps, so that shrinking can drop all the changes at once, or any one of them.
        if not draw(st.integers(0, 3)):
            return {}
        drawn = {name: draw(each) for name, each in values.items() if draw(st.booleans())}
        return {name: value for name, value in drawn.items() if value != defaults[name]}

    return changes()


def _other_values(spec: Mapping[str, Any], default: object) -> st.SearchStrategy[object]:
    allowed = spec["allowed"]
    if allowed["type"] == "range":
        low, high = allowed["min"], allowed["max"]
        return st.integers(low, high) | st.integers(low, min(low + 3, high))
    if allowed["type"] == "by_seat":
        numbers = st.integers(max(allowed["min"], -3), 2)
        return st.lists(numbers, min_size=1, max_size=6).map(tuple)
    words = [False, True] if allowed["type"] == "flag" else allowed["words"]
    return st.sampled_from([word for word in words if word != default])
