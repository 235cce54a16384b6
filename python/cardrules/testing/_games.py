"""The strategy for whole games."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, Unpack, overload

from hypothesis import strategies as st

import cardrules
from cardrules import End, Game, Phase, SetupError, _native, from_record, setups
from cardrules.testing._goals import ANY_ROUTE, GOALS, Goal
from cardrules.testing._search import Search
from cardrules.testing._tables import GAME_CLASSES, GameClass, Tables, house_rules, one_in
from cardrules.testing._walks import AIMLESS, BRISK, RESTLESS, walk

_MOST_MOVES = 3000
# Games pass through most of their phases in a few moves, and end after hundreds. Hypothesis picks
# evenly from a list of up to 256, and shrinks towards its start.
_LENGTHS = sorted([*range(16)] * 5 + [*range(16, 100), *range(100, 440, 10)] + [_MOST_MOVES] * 45)
_SEEDS = st.integers(0, 2**32 - 1)
_IS_DEEP = st.sampled_from([False] + [True] * 7)
# How many games the engine explores for a table with the default options, and for one with drawn
# options, which seldom comes up again.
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
    - "pair_undercut": the last move undercut a pair;
    - a function that takes a game, and returns true for the one that you want.

    Examples shrink to few seats, default options and few moves. Each prints as a call of
    `from_record`, which you can paste into a test.
    """
    tables = _open_tables(game, players, fixed)
    if until is None:
        records = st.one_of([_any_record(each) for each in tables.values()])
    else:
        records = _records_until(until, tables)
    # Hypothesis prints a mapped value as the call that made it, so this is what pastes back.
    return _unmutated(records).map(from_record)


def _unmutated(records: st.SearchStrategy[str]) -> st.SearchStrategy[str]:
    """Stops Hypothesis from mutating these records.

    It makes most examples by copying one choice of an earlier example over another. Here that gives
    the same game again, or uses a seat's number as a length, so few games get past their first
    moves. It does not mutate the members of a set, so each record is wrapped in one.
    """
    return st.sets(records, min_size=1, max_size=1).map(min)


def _open_tables(
    game: GameClass | None, players: int | range | None, fixed: Mapping[str, Any]
) -> dict[GameClass, Tables]:
    """With no class given, a game that the arguments do not suit is left out."""
    tables, refusals = {}, []
    for each in GAME_CLASSES if game is None else [game]:
        try:
            tables[each] = Tables.of(each, players, fixed)
        except SetupError as refusal:
            refusals.append(f"{each.__name__}: {refusal}")
    if not tables:
        raise SetupError("; ".join(refusals), refusals)
    return tables


class GameDrawer:
    """Marks a state machine, for which `games` does a search that is too slow for a plain test."""

    _drawn: tuple[Game, Tables] | None = None
    """The last game that `games` gave it, and the tables at which it could have given others."""


def _machine(draw: st.DrawFn) -> GameDrawer | None:
    runner = draw(st.runner(default=None))
    return runner if isinstance(runner, GameDrawer) else None


def _record(draw: st.DrawFn, game: Game, tables: Tables) -> str:
    if machine := _machine(draw):
        machine._drawn = game, tables
    return game.to_record()


@lru_cache(maxsize=32)
def _sampler(record: str, effort: int) -> _native.Sampler:
    return _native.Sampler(from_record(record), effort)


def _any_record(tables: Tables) -> st.SearchStrategy[str]:
    rules = house_rules(tables.smallest)

    @st.composite
    def records(draw: st.DrawFn) -> str:
        plain = tables.seating(tables.draw_players(draw))
        table = plain.changed(draw(rules))
        is_stopped = one_in(12, draw)
        style = draw(st.sampled_from([BRISK, AIMLESS, RESTLESS]))
        length, seed = draw(st.sampled_from(_LENGTHS)), draw(_SEEDS)
        if _machine(draw) and draw(_IS_DEEP):
            effort = _PLAIN_EFFORT if table == plain else _CHANGED_EFFORT
            game = _sampler(table.deal(0).to_record(), effort).game(seed)
        else:
            game = table.deal(seed)
            for _ in islice(walk(game, seed, style), length + 1):
                pass
        if is_stopped and not game.is_over:
            game.stop()
        return _record(draw, game, tables)

    return records()


def _records_until(until: object, tables: Mapping[GameClass, Tables]) -> st.SearchStrategy[str]:
    goal = _goal(until)
    name = (
        repr(str(until))
        if isinstance(until, str)
        else getattr(until, "__name__", _native.show(until))
    )
    routes = [route for route in goal.routes if route.game in tables]
    routes = routes or [route for route in goal.guesses if route.game in tables]
    if not routes:
        owners = " and ".join(route.game.__name__ for route in goal.routes or goal.guesses)
        raise SetupError(f"until={name} belongs to {owners}, which the other arguments rule out")
    searches = [Search(goal, route, tables[route.game]) for route in routes]
    rules = {game: house_rules(each.smallest) for game, each in tables.items()}

    @st.composite
    def records(draw: st.DrawFn) -> str:
        search = searches[draw(st.integers(0, len(searches) - 1))]
        players, changes = search.tables.draw_players(draw), draw(rules[search.route.game])
        style = search.route.style or draw(st.sampled_from([BRISK, AIMLESS]))
        length, seed = draw(st.sampled_from(_LENGTHS)), draw(_SEEDS)
        game = search.find(players, changes, style, length, seed)
        game = game or next(filter(None, (each.plainest for each in searches)), None)
        if game is None:
            raise SetupError(f"found no game that reaches until={name} with these arguments")
        if until == End.STOPPED:
            game = game.copy()
            game.stop()
        return _record(draw, game, search.tables)

    return records()


def _goal(until: object) -> Goal:
    if callable(until):
        return Goal(until, ANY_ROUTE)
    if not isinstance(until, str):
        raise TypeError(f"until must be a str or a function, not {type(until).__name__}")
    if until not in GOALS:
        raise SetupError(f"until must be one of {', '.join(GOALS)}, not {_native.show(until)}")
    return GOALS[until]
