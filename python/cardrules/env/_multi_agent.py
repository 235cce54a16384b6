"""What both PettingZoo environments share: agents, with their spaces and rewards, and the state."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from cardrules import CardRulesError, End, Game
from cardrules.env._base import ENCODERS, Observation, floats
from cardrules.env._one_game import NOT_DEALT, RENDER_MODES, _OneGame


class NeedsReset(CardRulesError, AttributeError):
    """It is an `AttributeError` too, because wrappers look for attributes with `hasattr`."""


class _SetByReset:
    """Raises a clear error until `reset` hides it with an ordinary attribute."""

    def __get__(self, env: object, owner: type) -> Any:
        if env is None:
            return self
        raise NeedsReset(NOT_DEALT)


class _MultiAgent(_OneGame):
    agents: list[str] = _SetByReset()  # type: ignore[assignment]
    possible_agents: list[str]
    metadata: dict[str, Any]
    state_space: spaces.Box

    def __init__(
        self,
        game: type[Game],
        players: int,
        options: dict[str, Any],
        max_steps: int,
        render_mode: str | None,
    ) -> None:
        super().__init__(game, players, options, max_steps, render_mode)
        self.metadata = {
            "name": f"{self.game.view().game.replace('-', '_')}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        size = len(self._observe("player_0")["observation"])
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: self._observation_space(size, compact=False) for agent in self.possible_agents
        }
        self.state_space = floats(len(self.state()))
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def state(self) -> NDArray[np.float32]:
        """The whole game, hidden cards included, as for a central critic. It is not for agents."""
        state: NDArray[np.float32] = ENCODERS[self._kind].state(self.game)
        return state

    def _deal(self, seed: int | None) -> None:
        super()._deal(seed)
        self.agents = self.possible_agents.copy()

    def _observe(self, agent: str) -> Observation:
        return ENCODERS[self._kind].observe(self.game, self._seats[agent])

    def _outcome(self) -> tuple[dict[str, float], dict[str, bool], dict[str, bool]]:
        """The rewards, terminations and truncations of the agents that are left."""
        end, scores = self.game.end, self.game.scores
        return (
            {agent: float(scores[self._seats[agent]]) if end else 0.0 for agent in self.agents},
            dict.fromkeys(self.agents, end not in (None, End.STOPPED)),
            dict.fromkeys(self.agents, end is End.STOPPED),
        )
