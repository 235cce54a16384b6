"""The environment in which all agents act at once."""

from collections.abc import Mapping
from typing import Any

import pettingzoo

from cardrules.env._base import Observation
from cardrules.env._multi_agent import _MultiAgent

Infos = dict[str, dict[str, Any]]


class ParallelEnv(_MultiAgent, pettingzoo.ParallelEnv):  # type: ignore[misc]  # It ships no types.
    """Made by `parallel`."""

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        self._deal(seed)
        self._order_seed = self._chance.getrandbits(63)
        return self._observe_all(), {agent: {} for agent in self.agents}

    def _observe_all(self) -> dict[str, Observation]:
        return {agent: self._observe(agent) for agent in self.possible_agents}

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        game, agents = self.game, self.possible_agents
        if not self.agents:
            return {}, {}, {}, {}, {}
        infos: Infos = {agent: {} for agent in agents}
        moves = {}
        for agent, action in actions.items():
            seat, move = self._seats[agent], self._move(action)
            # A masked move stays refused, even if another seat's would make room for it.
            if move and (refusal := game.why_illegal(seat, move)):
                infos[agent]["refusal"] = refusal.code.value
            elif move:
                moves[seat] = move
        for seat, refusal in game.play_together(moves, seed=self._order_seed).items():
            if refusal:
                infos[agents[seat]]["refusal"] = refusal.code.value
        self._count_step()
        rewards, terminations, truncations = self._outcome()
        if game.is_over:
            self.agents = []
        if self.render_mode == "human":
            self.render()
        return self._observe_all(), rewards, terminations, truncations, infos
