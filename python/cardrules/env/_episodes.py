"""What both kinds of environment share: spaces, seeding, observing and drawing."""

import operator
import random
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from cardrules import Game, Move, SetupError, _native

Observation = dict[str, NDArray[Any]]

FLOAT32, INT8 = np.dtype(np.float32), np.dtype(np.int8)
# Above the most chips that a table can hold.
BOUND = 2.0**41
RENDER_MODES = ["ansi", "human"]
# Kept apart from the environments, so that they can be pickled and copied.
_encoder: Callable[[Any], _native.Encoder] = cache(_native.Encoder)


class _Episodes:
    agents: list[str]
    possible_agents: list[str]
    metadata: dict[str, Any]
    render_mode: str | None
    game: Game
    """The game being played. It holds every secret, so it is for the host, not for agents."""
    moves: tuple[Move | None, ...]
    """Each action's move. Action 0 is None: wait."""

    def __init__(
        self,
        game: type[Game],
        players: int,
        options: dict[str, Any],
        max_steps: int,
        render_mode: str | None,
    ) -> None:
        if render_mode not in [None, *RENDER_MODES]:
            raise SetupError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        if options.keys() & {"seed", "decks"}:
            raise SetupError("an environment deals each episode itself: use reset(seed=...)")
        if isinstance(max_steps, bool) or not hasattr(max_steps, "__index__"):
            raise TypeError(f"max_steps must be an int, not {type(max_steps).__name__}")
        if not 1 <= (max_steps := operator.index(max_steps)) < 2**53:
            raise SetupError(f"max_steps must be from 1 to {2**53 - 1}")
        self.moves = tuple(_encoder(game).moves())
        self.game = game(players, **options)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{self.game.view().game.replace('-', '_')}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._options, self._max_steps, self._steps = options, max_steps, 0
        self._chance = random.Random()
        size = len(self._observe(0)["observation"])
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def render(self) -> str | None:
        """The spectator's view: returned in the mode "ansi", and printed in "human"."""
        if self.render_mode == "human":
            print(self.game.view())
        return str(self.game.view()) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _deal(self, seed: int | None) -> None:
        """A seed gives the same deal as the game's own class, and fixes the episodes after it."""
        deal = self._chance.getrandbits(63) if seed is None else seed
        self.game = type(self.game)(self.game.players, seed=deal, **self._options)
        if seed is not None:
            self._chance.seed(operator.index(seed))
        self.agents, self._steps = self.possible_agents.copy(), 0

    def _observe(self, seat: int) -> Observation:
        features, mask = _encoder(type(self.game)).observe(self.game, seat)
        return {
            "observation": np.frombuffer(features, FLOAT32),
            "action_mask": np.frombuffer(mask, INT8),
        }

    def _move(self, action: Any) -> Move | None:
        number = operator.index(action)
        if not 0 <= number < len(self.moves):
            raise SetupError(f"an action must be from 0 to {len(self.moves) - 1}, not {number}")
        return self.moves[number]

    def _count_step(self) -> bool:
        """Returns whether that was the last step allowed, and stopped the game."""
        self._steps += 1
        if self._steps < self._max_steps or self.game.is_over:
            return False
        self.game.stop()
        return True

    def _final_rewards(self) -> dict[str, float]:
        return dict(zip(self.possible_agents, map(float, self.game.scores), strict=True))
