"""Whole games played inside the engine."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Unpack

from cardrules import _native, _runs
from cardrules._enums import End
from cardrules._errors import IllegalMove, NotationError
from cardrules._games import Game
from cardrules._native import Move, show
from cardrules.bots import Bot, _BuiltIn, _Settings
from cardrules.setups import _AnyKeywords

Interval = tuple[float, float]
Player = _Settings | Callable[[Any, int], Move]


@dataclass(frozen=True, kw_only=True)
class SimulationResult:
    """The figures of a simulation. Intervals are `(low, high)`, at 95% confidence."""

    games: int
    """The games played."""
    moves: int
    """The moves made in all of them."""
    mean_scores: tuple[float, ...]
    """Each seat's mean final score."""
    mean_score_intervals: tuple[Interval, ...]
    """By the normal approximation, which needs some dozens of games."""
    win_rates: tuple[float, ...]
    """Each seat's share of the wins. A shared win is split."""
    win_rate_intervals: tuple[Interval, ...]
    """Wilson's intervals."""
    mean_length: float
    """The mean number of moves in a game."""
    shortest: int
    """The fewest moves in a game."""
    longest: int
    """The most moves in a game."""
    endings: Mapping[End, int]
    """How many games ended in each way that came up."""

    # One game's intervals are endless. Pydantic would write null, which it cannot read back.
    __pydantic_config__: ClassVar[Any] = {"ser_json_inf_nan": "strings"}


def _tuples(figure: Any) -> Any:
    return tuple(map(_tuples, figure)) if isinstance(figure, list) else figure


def _ask(bot: Bot, sample: Game, seat: int) -> Move:
    answer = bot.choose(sample.copy(), seat)

    def blamed(error: Exception) -> str:
        return f"the bot {type(bot).__name__} in seat {seat} chose {show(answer)}: {error}"

    try:
        refusal = sample.why_illegal(seat, answer)
    except (NotationError, TypeError) as error:
        error.args = (blamed(error),)
        raise
    if refusal:
        raise IllegalMove(blamed(refusal), refusal.to_dict())
    return Move(answer)


def _player(bot: str | Bot) -> Player:
    if isinstance(bot, str):
        return bot, None, 0
    if isinstance(bot, _BuiltIn):
        return bot._settings
    if isinstance(bot, Bot) and not isinstance(bot, type):
        return partial(_ask, bot)
    raise TypeError(f"a bot must be a name or an object with a choose method, not {show(bot)}")


def _play(
    game: type[Game],
    players: int,
    options: dict[str, Any],
    bots: list[Any] | None,
    run: _runs.Run,
    progress: _runs.Progress = None,
) -> _native.Totals:
    """It is at the top of the module so that an executor can pickle it."""
    built_in = bots and [None if callable(bot) else bot for bot in bots]
    jobs = _native.simulate(game, players, options, built_in, run)

    def ask(sample: Game, seat: int) -> Any:
        return (bots or [])[seat](sample, seat)

    if len(jobs) == 1:
        return _runs.finish(jobs[0], progress, ask)
    return _runs.finish_together(jobs, progress, ask)


def simulate(
    game: type[Game],
    /,
    games: int = 1000,
    *,
    players: int | None = None,
    bots: Sequence[str | Bot] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    **options: Unpack[_AnyKeywords],
) -> SimulationResult:
    """Plays whole games: again and again a random seat among those to move, and its bot's move.

    Args:
        game: The game's class.
        games: How many to play.
        players: By default, one for each bot, or else 4.
        bots: For each seat "random" (the default), "greedy", "search" or a `Bot`. A bot written
            in Python is shown only samples of the game, so it cannot cheat.
        seed: One seed gives one result, whatever the threads, the executor or the bots' own seeds.
        threads: By default all cores; the caller's with a Python bot; one in an executor's task.
        executor: Where to run the games in batches: a thread pool, a process pool or a Dask
            cluster. Subinterpreters cannot load the engine, so a pool of them is refused.
        progress: Called now and then with the number of games finished.
        **options: The game's options.
    """
    if isinstance(bots, str) or not isinstance(bots, Sequence | None):
        raise TypeError(f"bots must be a list with one for each seat, not {show(bots)}")
    seated = None if bots is None else [_player(bot) for bot in bots]
    if players is None:
        players = len(seated) if seated else 4
    play = partial(_play, game, players, dict(options), seated)
    run = _runs.plan(_native.game_count(games), seed, threads, progress)
    if executor is None:
        totals = play(run, progress)
    else:
        # A batch should take a fraction of a second, so that Ctrl-C leaves little running.
        is_slow = any(callable(bot) or bot[0] == "search" for bot in seated or [])
        totals = _runs.spread(play, run, executor, progress, 2 if is_slow else 10_000)
    figures = {name: _tuples(figure) for name, figure in totals.summary().items()}
    figures["endings"] = {End(end): count for end, count in figures["endings"]}
    return SimulationResult(**figures)
