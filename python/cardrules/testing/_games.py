"""The strategy for whole games."""

from collections.abc import Callable, Mapping
from typing import Any, Unpack, overload

from hypothesis import strategies as st

import cardrules
from cardrules import End, Game, Phase, SetupError, _native, from_record, setups
from cardrules.testing._configs import GAME_CLASSES, GameClass, Scope, house_rules, one_in
from cardrules.testing._until import MAX_MOVES, finders, sampler

# Games pass through most of their phases in a few moves, and end after hundreds. Hypothesis picks
# evenly from a list of up to 256, and shrinks towards its start.
_LENGTHS = sorted([*range(16)] * 5 + [*range(16, 100), *range(100, 440, 10)] + [MAX_MOVES] * 45)
_SEEDS = st.integers(0, 2**32 - 1)
_IS_DEEP = st.sampled_from([False] + [True] * 7)
# How many games the engine explores with the default options, and with drawn ones, which seldom
# come up again.
_PLAIN_EFFORT, _CHANGED_EFFORT = 6000, 300


@overload
def games(
    game: type[cardrules.RacingDemon],
    /,
    *,
    players: int | range | None = None,
    until: Phase | End | str | Callable[[cardrules.RacingDemon], object] | None = None,
    **fixed: Unpack[setups.RacingDemonKeywords],
) -> st.SearchStrategy[cardrules.RacingDemon]: ...
@overload
def games(
    game: type[cardrules.CardLottery],
    /,
    *,
    players: int | range | None = None,
    until: Phase | End | str | Callable[[cardrules.CardLottery], object] | None = None,
    **fixed: Unpack[setups.CardLotteryKeywords],
) -> st.SearchStrategy[cardrules.CardLottery]: ...
@overload
def games(
    game: GameClass | None = None,
    /,
    *,
    players: int | range | None = None,
    until: Phase | End | str | Callable[[Game], object] | None = None,
) -> st.SearchStrategy[Game]: ...
def games(
    game: GameClass | None = None,
    /,
    *,
    players: int | range | None = None,
    until: Phase | End | str | Callable[[Any], object] | None = None,
    **fixed: Any,
) -> st.SearchStrategy[Game]:
    """A strategy for a game at any point from its deal to its end.

    The kind of game, the number of players and the options are drawn, unless they are given.

    `until` asks for a game at a certain point. If none can be found, the first draw raises
    `SetupError`. It is one of these:

    - a `Phase` or an `End`;
    - "shift": the last move caused a stall, and the stocks were shifted;
    - "contested_pile": two seats can play to a centre pile that has room for only one;
    - any moment that `cardrules.check` reports, such as "pair_undercut": the last move caused it;
    - a function that takes a game, and returns true for the one that you want.

    Examples shrink to few seats, default options and few moves. Each prints as a call of
    `from_record`, which you can paste into a test.
    """
    scopes = _scopes(game, players, fixed)
    if until is None:
        records = st.one_of([_any_record(each) for each in scopes.values()])
    else:
        records = _records_until(until, scopes)
    # Hypothesis prints a mapped value as the call that made it, so this is what pastes back.
    return _unmutated(records).map(from_record)


def _unmutated(records: st.SearchStrategy[str]) -> st.SearchStrategy[str]:
    """Stops Hypothesis from mutating these records.

    It makes most examples by copying one choice of an earlier example over another. Here that gives
    the same game again, or uses a seat's number as a length, so few games get past their first
    moves. It does not mutate the members of a set, so each record is wrapped in one.
    """
    return st.sets(records, min_size=1, max_size=1).map(min)


def _scopes(
    game: GameClass | None, players: int | range | None, fixed: Mapping[str, Any]
) -> dict[GameClass, Scope]:
    """With no class given, a game that the arguments do not suit is left out."""
    scopes, refusals = {}, []
    for each in GAME_CLASSES if game is None else [game]:
        try:
            scopes[each] = Scope.of(each, players, fixed)
        except SetupError as refusal:
            refusals.append(f"{each.__name__}: {refusal}")
    if not scopes:
        raise SetupError("; ".join(refusals), refusals)
    return scopes


class GameDrawer:
    """Marks a state machine, for which `games` does a search that is too slow for a plain test."""

    _drawn: tuple[Game, Scope] | None = None
    """The last game that `games` gave it, and the players and options that it could have had."""


def _machine(draw: st.DrawFn) -> GameDrawer | None:
    runner = draw(st.runner(default=None))
    return runner if isinstance(runner, GameDrawer) else None


def _record(draw: st.DrawFn, game: Game, scope: Scope) -> str:
    if machine := _machine(draw):
        machine._drawn = game, scope
    return game.to_record()


def _any_record(scope: Scope) -> st.SearchStrategy[str]:
    rules = house_rules(scope.smallest)

    @st.composite
    def records(draw: st.DrawFn) -> str:
        plain = scope.seating(scope.draw_players(draw))
        config = plain.changed(draw(rules))
        is_stopped, has_host = one_in(12, draw), one_in(6, draw)
        length, seed = draw(st.sampled_from(_LENGTHS)), draw(_SEEDS)
        if _machine(draw) and draw(_IS_DEEP):
            effort = _PLAIN_EFFORT if config == plain else _CHANGED_EFFORT
            game = sampler(config, effort).game(seed)
        else:
            game = _native.play_on(config.deal(seed), length, seed, host_moves=has_host)
        if is_stopped and not game.is_over:
            game.stop()
        return _record(draw, game, scope)

    return records()


def _records_until(until: object, scopes: Mapping[GameClass, Scope]) -> st.SearchStrategy[str]:
    choices = finders(until, scopes)
    rules = {game: house_rules(scope.smallest) for game, scope in scopes.items()}

    @st.composite
    def records(draw: st.DrawFn) -> str:
        first = draw(st.integers(0, len(choices) - 1))
        players = choices[first].scope.draw_players(draw)
        changes = draw(rules[choices[first].scope.smallest.game])
        length, seed = draw(st.sampled_from(_LENGTHS)), draw(_SEEDS)
        # If the game that was drawn cannot reach the goal, the other one may.
        for finder in choices[first:] + choices[:first]:
            if game := finder.find(players, changes, length, seed):
                if until == End.STOPPED:
                    game = game.copy()
                    game.stop()
                return _record(draw, game, finder.scope)
            changes = {}
        raise SetupError(f"found no game that reaches until={_name(until)} with these arguments")

    return records()


def _name(until: object) -> str:
    if isinstance(until, str):
        return repr(str(until))
    return getattr(until, "__name__", _native.show(until))
