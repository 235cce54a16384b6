"""What every environment shares: its arguments, actions, observations and `np_random`."""

import operator
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from numpy.typing import NDArray

from cardrules import Game, Move, SetupError, _native

Observation = dict[str, NDArray[Any]]

# Above the most chips that a table can hold.
BOUND = 2.0**41
# Kept apart from the environments, so that they can be pickled and copied.
ENCODERS = {game: _native.Encoder(game) for game in _native.game_classes().values()}


def floats(size: int) -> spaces.Box:
    return spaces.Box(-BOUND, BOUND, (size,), np.float32)


def check_flag(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be a bool, not {type(value).__name__}")


def observe(game: Game, seat: int, compact: bool = False) -> Observation:
    """What an environment would give a seat of this game: an "observation" and an "action_mask"."""
    check_flag("compact", compact)
    if (encoder := ENCODERS.get(type(game))) is None:
        raise TypeError(f"game must be a RacingDemon or a CardLottery, not {_native.show(game)}")
    return encoder.observe_compact(game, seat) if compact else encoder.observe(game, seat)


class _BaseEnv:
    moves: tuple[Move | None, ...]
    """Each action's move. Action 0 is None: wait."""

    # Gymnasium's own classes read these two. The seed is -1 for a generator that was assigned.
    _np_random: np.random.Generator | None = None
    _np_random_seed: int | None = None

    def __init__(self, game: type[Game], options: dict[str, Any], max_steps: int) -> None:
        if options.keys() & {"seed", "decks"}:
            raise SetupError("an environment deals each episode itself: use reset(seed=...)")
        if isinstance(max_steps, bool) or not hasattr(max_steps, "__index__"):
            raise TypeError(f"max_steps must be an int, not {type(max_steps).__name__}")
        if not 1 <= (max_steps := operator.index(max_steps)) < 2**53:
            raise SetupError(f"max_steps must be from 1 to {2**53 - 1}")
        self.moves = tuple(_native.Encoder(game).moves())
        self._kind = game
        self._options = options
        self._max_steps = max_steps
        self._is_np_random_seeded = False

    def action_of(self, move: Move | str | None) -> int:
        """The action that makes a move, or for None waits. A centre pile's number is ignored."""
        return 0 if move is None else ENCODERS[self._kind].action(move)

    @property
    def np_random(self) -> np.random.Generator:
        """A generator for wrappers, which `reset` seeds. Setting one seeds the episodes from it."""
        if self._np_random is None:
            self._np_random, self._np_random_seed = seeding.np_random(self._np_random_seed)
        return self._np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        if not hasattr(generator, "bytes"):
            raise TypeError(f"np_random must be a NumPy generator, not {type(generator).__name__}")
        self._seed_episodes(int.from_bytes(generator.bytes(16)))
        self._np_random = generator
        self._np_random_seed = -1
        self._is_np_random_seeded = True

    def _seed_episodes(self, seed: int) -> None:
        raise NotImplementedError

    def _reset_np_random(self, seed: int | None) -> None:
        """Until there is a seed each reset drops the generator, so that copies do not share it."""
        if seed is not None or not self._is_np_random_seeded:
            self._np_random = None
            self._np_random_seed = None if seed is None else operator.index(seed)
            self._is_np_random_seeded = seed is not None

    def _observation_space(self, size: int, compact: bool) -> spaces.Space[Any]:
        observation = spaces.Box(0, 255, (size,), np.uint8) if compact else floats(size)
        mask = spaces.Box(0, 1, (len(self.moves),), np.int8)
        return spaces.Dict(observation=observation, action_mask=mask)
