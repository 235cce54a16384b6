"""PettingZoo environments for every game. They need the `rl` extra."""

from typing import Unpack

from cardrules import Game, RacingDemon
from cardrules._extras import needs_extra
from cardrules.setups import RacingDemonKeywords, _AnyKeywords

with needs_extra("rl"):
    from cardrules.env._aec import AECEnv
    from cardrules.env._parallel import ParallelEnv

__all__ = ["AECEnv", "ParallelEnv", "aec", "parallel"]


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
        raise TypeError(f"only the class RacingDemon has simultaneous moves, not {game!r:.90}")
    return ParallelEnv(game, players, dict(options), max_steps, render_mode)
