"""Whole games played inside the engine."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from math import inf, sqrt
from typing import Any, Unpack

from cardrules import _native, _runs
from cardrules._enums import End
from cardrules._errors import IllegalMove, NotationError
from cardrules._native import CardLottery, Move, RacingDemon
from cardrules.bots import Bot, _BuiltIn
from cardrules.setups import _AnyKeywords

Interval = tuple[float, float]
Player = tuple[str, int | None] | Callable[[Any, int], Move]

Z_95 = 1.959964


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


def _mean_interval(total: int, squares: int, count: int) -> Interval:
    if count < 2:
        return -inf, inf
    margin = Z_95 * sqrt((count * squares - total**2) / (count**2 * (count - 1)))
    return total / count - margin, total / count + margin


def _wilson_interval(rate: float, count: int) -> Interval:
    weight = Z_95**2 / count
    margin = sqrt(weight * rate * (1 - rate) + weight**2 / 4)
    low, high = ((rate + weight / 2 + side) / (1 + weight) for side in (-margin, margin))
    return max(0.0, min(low, rate)), min(1.0, max(high, rate))


def _summarise(tally: _runs.Totals) -> SimulationResult:
    games = tally["games"]
    scores = zip(tally["scores"], tally["score_squares"], strict=True)
    win_rates = tuple(wins / (games * _native.WHOLE_WIN) for wins in tally["wins"])
    return SimulationResult(
        games=games,
        moves=tally["moves"],
        mean_scores=tuple(total / games for total in tally["scores"]),
        mean_score_intervals=tuple(_mean_interval(*sums, games) for sums in scores),
        win_rates=win_rates,
        win_rate_intervals=tuple(_wilson_interval(rate, games) for rate in win_rates),
        mean_length=tally["moves"] / games,
        shortest=tally["shortest"],
        longest=tally["longest"],
        endings={End(end): count for end, count in tally["endings"] if count},
    )


def _ask(bot: Bot, sample: RacingDemon | CardLottery, seat: int) -> Move:
    answer = bot.choose(sample.copy(), seat)
    culprit = f"the bot {type(bot).__name__} in seat {seat} chose {answer!r:.90}"
    try:
        refusal = sample.why_illegal(seat, answer)
    except (NotationError, TypeError) as error:
        raise type(error)(f"{culprit}: {error}") from None
    if refusal:
        raise IllegalMove(f"{culprit}: {refusal}", refusal.to_dict())
    return Move(answer)


def _player(bot: str | Bot) -> Player:
    if isinstance(bot, str):
        return bot, None
    if isinstance(bot, _BuiltIn):
        return bot._name, bot._playouts
    if isinstance(bot, Bot) and not isinstance(bot, type):
        return partial(_ask, bot)
    raise TypeError(f"a bot must be a name or an object with a choose method, not {bot!r:.90}")


def _play(
    game: type[RacingDemon] | type[CardLottery],
    players: int,
    options: dict[str, Any],
    bots: list[Player] | None,
    run: _runs.Run,
) -> _runs.Totals:
    """A function that every pickler can find by name."""
    return _native.simulate(game, players, options, bots, run)


def simulate(
    game: type[RacingDemon] | type[CardLottery],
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
        game: `RacingDemon` or `CardLottery`.
        games: How many to play.
        players: By default, one for each bot, or else 4.
        bots: For each seat "random" (the default), "greedy", "search" or a `Bot`. A bot written
            in Python is shown only samples of the game, so it cannot cheat.
        seed: One seed gives one result, whatever the threads, the executor or the bots' own seeds.
        threads: By default all cores; one with a Python bot, or in each task of an executor.
        executor: Where to run the games in batches, such as a process pool or a Dask cluster.
        progress: Called now and then with the number of games finished.
        **options: The game's options.
    """
    if isinstance(bots, str) or not isinstance(bots, Sequence | None):
        raise TypeError(f"bots must be a list with one for each seat, not {bots!r:.90}")
    seated = None if bots is None else [_player(bot) for bot in bots]
    if players is None:
        players = len(seated) if seated else 4
    if threads is None and any(map(callable, seated or [])):
        threads = 1
    play = partial(_play, game, players, dict(options), seated)
    run = _runs.plan(games, seed, threads, progress)
    if executor is None:
        return _summarise(play(run))
    # A batch should take a fraction of a second, so that Ctrl-C leaves little running.
    is_slow = any(callable(bot) or bot[0] == "search" for bot in seated or [])
    return _summarise(_runs.spread(play, run, executor, 2 if is_slow else 10_000))
