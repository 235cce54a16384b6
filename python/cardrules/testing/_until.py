"""What `games(until=...)` can be asked for, and finding a game that gets there."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from cardrules import CardLottery, Game, RacingDemon, SetupError, _native, from_record
from cardrules.testing._configs import Config, GameClass, Scope
from cardrules.testing._moves import contest

MAX_MOVES = 3000

# Effort is never counted in seconds, so that one draw always gives one game. A unit of it is so
# many moves of ordinary play, and then so many games of the engine's search.
_ORDINARY_MOVES, _SEARCHED_GAMES = 1200, 300
_DEFAULTS_EFFORT, _LAST_EFFORT = 3, 40

GOALS: Mapping[GameClass, list[str]] = {
    RacingDemon: [
        *("ready", "race", "over", "out", "blocked", "stopped", "shift", "contested_pile"),
        *_native.moment_names(RacingDemon),
    ],
    CardLottery: [
        *("stake", "deal", "reveal", "lead", "answer", "follow", "over"),
        *("blocked", "all_played", "last_holder", "first_out", "stopped"),
        *_native.moment_names(CardLottery),
    ],
}

# The options without which a goal cannot be reached. They are set unless the caller fixed them.
_TRICKS = {"variant": "tricks"}
_NEEDED_OPTIONS: Mapping[str, Mapping[str, Any]] = {
    **dict.fromkeys(["follow", "pass", "trick_won", "forced_lead", "longest_suits_tied"], _TRICKS),
    "discard": {**_TRICKS, "void": "discard"},
    "first_out": {**_TRICKS, "play_until": "first_out"},
    "prize_of_no_chips_won": {"renewal": 0},
}
# Options that bring a rare goal nearer, so that the drawn options need not be given up.
_HELPFUL_OPTIONS: Mapping[str, Mapping[str, Any]] = {
    "out": {"demon_size": 2},
    "all_played": {**_TRICKS, "void": "discard", "rounds": 1},
}


@lru_cache(maxsize=32)
def _sampler(record: str, games: int) -> _native.Sampler:
    return _native.Sampler(from_record(record), games)


def sampler(config: Config, games: int) -> _native.Sampler:
    """The engine's search, after it has explored so many games."""
    return _sampler(config.deal(0).to_record(), games)


@dataclass(frozen=True)
class NamedGoal:
    """A phase, an ending or a moment, which the engine recognises and can steer towards."""

    name: str

    def move_counts(self, game: Game) -> Iterator[int]:
        return iter(_native.move_counts_at(game, self.name))

    def play(self, start: Game, moves: int, seed: int) -> Game:
        host, piles = self.name == "host_shift", self.name == "pile_named"
        return _native.play_on(start, moves, seed, host_moves=host, pile_numbers=piles)

    def rare_game(self, search: _native.Sampler, length: int, seed: int) -> Game | None:
        return search.game_reaching(self.name, length, seed)


@dataclass(frozen=True)
class FunctionGoal:
    """Any point at which a function of the game is true."""

    is_reached: Callable[[Any], object]

    def move_counts(self, game: Game) -> Iterator[int]:
        replay = game.at(0)
        if self.is_reached(replay):
            yield 0
        for seat, move in game.history:
            assert seat is not None, "these games have no move of the host's"
            replay.play(seat, move)
            if self.is_reached(replay):
                yield replay.move_count

    def play(self, start: Game, moves: int, seed: int) -> Game:
        return _native.play_on(start, moves, seed)

    def rare_game(self, search: _native.Sampler, length: int, seed: int) -> Game | None:
        return _cut(search.game(seed), self, length)


Goal = NamedGoal | FunctionGoal

_OTHER_GOALS: Mapping[str, Goal] = {
    "shift": NamedGoal("stall"),
    "contested_pile": FunctionGoal(contest),
    # Any running game will do, and `games` then stops it.
    "stopped": FunctionGoal(lambda game: not game.is_over),
}


def _cut(game: Game, goal: Goal, length: int) -> Game | None:
    """The game at its first point at the goal from `length` moves on, or else at its last."""
    found = None
    for found in goal.move_counts(game):
        if found >= length:
            break
    return None if found is None else game.at(found)


@dataclass(frozen=True)
class Finder:
    """Finds games of one class that are at a goal."""

    goal: Goal
    scope: Scope
    needed: Mapping[str, Any]
    helpful: Mapping[str, Any]

    def find(self, players: int, changes: Mapping[str, Any], length: int, seed: int) -> Game | None:
        """A game with the players and options that were drawn, or else with plainer ones."""
        # Testing for a goal takes longer with more seats, so large games settle for early points.
        length = min(length, MAX_MOVES // players)
        plain = self.scope.seating(players).changed(self.needed)
        if changes:
            bases = [plain, plain.changed(self.helpful)] if self.helpful else [plain]
            for base in bases:
                if game := self._find(base.changed(changes), length, seed, effort=1):
                    return game
        if game := self._find(plain, length, seed, _DEFAULTS_EFFORT):
            return game
        if self._last_resort is None:
            return None
        config, game = self._last_resort
        # Its search is cached by now, so only the ordinary play needs to be kept short.
        search = sampler(config, _searched_games(config, _LAST_EFFORT))
        return (
            self._ordinary_game(config, length, seed, _DEFAULTS_EFFORT)
            or self.goal.rare_game(search, length, seed)
            or game
        )

    @cached_property
    def _last_resort(self) -> tuple[Config, Game] | None:
        """It is the same for every draw, so that a test cannot fail by bad luck."""
        sizes = {self.scope.seating(players).players for players in (2, 4)}
        for players in sorted(sizes):
            config = self.scope.seating(players).changed(self.needed)
            if game := self._find(config, length=0, seed=0, effort=_LAST_EFFORT):
                return config, game
        return None

    def _find(self, config: Config, length: int, seed: int, effort: int) -> Game | None:
        if game := self._ordinary_game(config, length, seed, effort):
            return game
        search = sampler(config, _searched_games(config, effort))
        tries = (self.goal.rare_game(search, length, seed + more) for more in range(effort))
        return next(filter(None, tries), None)

    def _ordinary_game(self, config: Config, length: int, seed: int, effort: int) -> Game | None:
        moves_left = effort * _ORDINARY_MOVES + 20 * config.players
        while moves_left > 0:
            game = self.goal.play(config.deal(seed), min(moves_left, MAX_MOVES), seed)
            if found := _cut(game, self.goal, length):
                return found
            moves_left -= game.move_count + config.players
            seed += 1
        return None


def _searched_games(config: Config, effort: int) -> int:
    # The engine plays fewer games the more seats there are, which this partly makes up for.
    return effort * _SEARCHED_GAMES * (1 + config.players // 10)


def finders(until: object, scopes: Mapping[GameClass, Scope]) -> list[Finder]:
    """A finder for each of the games that can have this goal."""
    if callable(until):
        return [Finder(FunctionGoal(until), scope, {}, {}) for scope in scopes.values()]
    if not isinstance(until, str):
        raise TypeError(f"until must be a str or a function, not {type(until).__name__}")
    name, owners = str(until), [game for game, names in GOALS.items() if until in names]
    if not owners:
        names = ", ".join(dict.fromkeys(name for names in GOALS.values() for name in names))
        raise SetupError(f"until must be one of {names}, not {_native.show(until)}")
    if scopes.keys().isdisjoint(owners):
        raise SetupError(
            f"until={name!r} belongs to {owners[0].__name__}, which the other arguments rule out"
        )
    goal = _OTHER_GOALS.get(name, NamedGoal(name))
    needed, helpful = _NEEDED_OPTIONS.get(name, {}), _HELPFUL_OPTIONS.get(name, {})
    return [Finder(goal, scopes[game], needed, helpful) for game in owners if game in scopes]
