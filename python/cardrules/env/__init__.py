"""PettingZoo and Gymnasium environments for every game. They need the `rl` extra."""

from collections.abc import Sequence
from typing import Any, Unpack

from cardrules import Game, RacingDemon, _native
from cardrules._extras import needs_extra
from cardrules.bots import Bot
from cardrules.setups import RacingDemonKeywords, _AnyKeywords

with needs_extra("rl"):
    import gymnasium
    from gymnasium.vector import AutoresetMode

    from cardrules.env._aec import AECEnv
    from cardrules.env._base import observe
    from cardrules.env._parallel import ParallelEnv
    from cardrules.env._single import SingleEnv, gymnasium_id
    from cardrules.env._vector import VectorEnv

__all__ = [
    "AECEnv",
    "ParallelEnv",
    "SingleEnv",
    "VectorEnv",
    "aec",
    "observe",
    "parallel",
    "single",
    "vector",
]


def single(
    game: type[Game],
    /,
    players: int = 4,
    *,
    opponents: str | Bot | Sequence[str | Bot] = "greedy",
    compact: bool = False,
    max_steps: int = 100_000,
    render_mode: str | None = None,
    **options: Unpack[_AnyKeywords],
) -> SingleEnv:
    """A plain Gymnasium environment, in which the learner has seat 0 against built-in bots.

    A masked action makes no move, and the info names the refusal. `opponents`, `compact` and
    `max_steps` are as for `vector`. Other keywords are the game's options.
    """
    return SingleEnv(game, players, dict(options), opponents, compact, max_steps, render_mode)


def aec(
    game: type[Game],
    /,
    players: int = 4,
    *,
    max_steps: int = 100_000,
    render_mode: str | None = None,
    **options: Unpack[_AnyKeywords],
) -> AECEnv:
    """An environment in which one agent acts at a time. In the race, the seats take turns.

    A masked action raises `IllegalMove` and changes nothing. After `max_steps` the game is stopped
    and the episode truncated. Other keywords are the game's options.
    """
    return AECEnv(game, players, dict(options), max_steps, render_mode)


def parallel(
    game: type[RacingDemon],
    /,
    players: int = 4,
    *,
    max_steps: int = 10_000,
    render_mode: str | None = None,
    **options: Unpack[RacingDemonKeywords],
) -> ParallelEnv:
    """An environment for the race in which all agents act at once, settled in a fair order.

    A masked action, or one that loses a race, makes no move, and its agent's info names the
    refusal. After `max_steps` the game is stopped and the episode truncated.
    """
    if game is not RacingDemon:
        given = _native.show(game)
        raise TypeError(f"only the class RacingDemon has simultaneous moves, not {given}")
    return ParallelEnv(game, players, dict(options), max_steps, render_mode)


def vector(
    game: type[Game],
    /,
    num_envs: int,
    players: int = 4,
    *,
    opponents: str | Bot | Sequence[str | Bot] | None = None,
    threads: int | None = 1,
    copy: bool = True,
    compact: bool = False,
    max_steps: int = 100_000,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    **options: Unpack[_AnyKeywords],
) -> VectorEnv:
    """A Gymnasium vector environment: a batch of games that one call steps, inside the engine.

    Args:
        game: The game's class.
        num_envs: How many games are played at once.
        players: The seats of each game.
        opponents: A built-in bot or its name, or a list with one for each seat after the first.
            The learner then has seat 0. With None it plays whichever seat is next.
        threads: How many share the work; None for all cores. Results do not depend on it.
        copy: With False, observations and masks are views of arrays that the next call overwrites.
        compact: Whether observations are the small ones of bytes.
        max_steps: The steps after which a game is stopped, and its episode truncated.
        autoreset_mode: Whether a game that ends is dealt anew by the next step, by the same step,
            or only by `reset`.
        **options: The game's options.
    """
    return VectorEnv(
        game,
        num_envs,
        players,
        dict(options),
        opponents,
        threads,
        copy,
        compact,
        max_steps,
        autoreset_mode,
    )


def _make(game: str, **keywords: Any) -> SingleEnv:
    """What `gymnasium.make` calls. It names the game, so that a spec can be written as JSON."""
    if keywords.get("render_mode") == "rgb_array":
        # Stable-Baselines3 asks for this mode unbidden, and goes without it only after a TypeError.
        raise TypeError("render_mode must be 'ansi', 'human' or None, not 'rgb_array'")
    return single(_native.game_classes()[game], **keywords)


for _name, _game in _native.game_classes().items():
    gymnasium.register(gymnasium_id(_game), "cardrules.env:_make", kwargs={"game": _name})
