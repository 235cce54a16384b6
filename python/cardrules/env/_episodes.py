"""What both PettingZoo environments share: spaces, seeding, observing and drawing."""

import operator
import random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from cardrules import End, Game, Move, SetupError, _native
from cardrules.env._numbering import ENCODERS, Observation, _Numbered, floats

# Stands in for a seeded generator. It has no state, so copies of an environment deal differently.
ENTROPY = random.SystemRandom()
RENDER_MODES = ["ansi", "human"]


class _Episodes(_Numbered):
    agents: list[str]
    possible_agents: list[str]
    metadata: dict[str, Any]
    render_mode: str | None
    game: Game
    """The game being played. It holds every secret, so it is for the host, not for agents."""
    state_space: spaces.Box
    _np_random: np.random.Generator | None

    def __init__(
        self,
        game: type[Game],
        players: int,
        options: dict[str, Any],
        max_steps: int,
        render_mode: str | None,
    ) -> None:
        if render_mode not in [None, *RENDER_MODES]:
            given = _native.show(render_mode)
            raise SetupError(f"render_mode must be 'ansi', 'human' or None, not {given}")
        super().__init__(game, options, max_steps)
        self.game = game(players, **options)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{self.game.view().game.replace('-', '_')}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._steps = 0
        self._seed(None)
        size = len(self._observe("player_0")["observation"])
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: self._with_mask(floats(size)) for agent in self.possible_agents
        }
        self.state_space = floats(len(self.state()))
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def np_random(self) -> np.random.Generator:
        """A generator for wrappers, which `reset` seeds. Setting one seeds the episodes from it."""
        if self._np_random is None:
            self._np_random = np.random.default_rng(self._latest_seed)
        return self._np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        self._seed(int.from_bytes(generator.bytes(16)))
        self._np_random = generator

    def state(self) -> NDArray[np.float32]:
        """The whole game, hidden cards included, as for a central critic. It is not for agents."""
        state: NDArray[np.float32] = ENCODERS[self._kind].state(self.game)
        return state

    def render(self) -> str | None:
        """The spectator's view: returned in the mode "ansi", and printed in "human"."""
        if self.render_mode == "human":
            print(self.game.view())
        return str(self.game.view()) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _seed(self, seed: int | None) -> None:
        self._latest_seed, self._np_random = seed, None
        self._seeded_chance = None if seed is None else random.Random(seed)

    @property
    def _chance(self) -> random.Random:
        return self._seeded_chance or ENTROPY

    def _deal(self, seed: int | None) -> None:
        """A seed gives the same deal as the game's own class, and fixes the episodes after it."""
        if seed is None and self._latest_seed is None:
            # Copies of one unseeded environment must not share a generator's state either.
            self._np_random = None
        deal = self._chance.getrandbits(63) if seed is None else seed
        self.game = type(self.game)(self.game.players, seed=deal, **self._options)
        if seed is not None:
            self._seed(operator.index(seed))
        self.agents, self._steps = self.possible_agents.copy(), 0

    def _observe(self, agent: str) -> Observation:
        return ENCODERS[self._kind].observe(self.game, self._seats[agent])

    def _move(self, action: Any) -> Move | None:
        number = operator.index(action)
        if not 0 <= number < len(self.moves):
            given = _native.show(number)
            raise SetupError(f"an action must be from 0 to {len(self.moves) - 1}, not {given}")
        return self.moves[number]

    def _count_step(self) -> None:
        self._steps += 1
        if self._steps >= self._max_steps and not self.game.is_over:
            self.game.stop()

    def _outcome(self) -> tuple[dict[str, float], dict[str, bool], dict[str, bool]]:
        """The rewards, terminations and truncations of the agents that are left."""
        end, scores = self.game.end, self.game.scores
        return (
            {agent: float(scores[self._seats[agent]]) if end else 0.0 for agent in self.agents},
            dict.fromkeys(self.agents, end not in (None, End.STOPPED)),
            dict.fromkeys(self.agents, end is End.STOPPED),
        )
