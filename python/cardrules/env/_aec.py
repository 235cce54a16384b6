"""The environment in which one agent acts at a time."""

from bisect import bisect_right
from typing import Any

import pettingzoo

from cardrules import CardLottery, SetupError
from cardrules.env._episodes import Observation, _Episodes


class AECEnv(_Episodes, pettingzoo.AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
    """Made by `aec`."""

    agent_selection: str
    terminations: dict[str, bool]
    truncations: dict[str, bool]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._deal(seed)
        self.rewards: dict[str, float] = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        # Going first is an advantage in the race, so it falls to any seat.
        self.agent_selection = self.possible_agents[self._chance.choice(self.game.to_move)]

    def observe(self, agent: str) -> Observation:
        return self._observe(self._seats[agent])

    def step(self, action: Any) -> None:
        game, seat = self.game, self._seats[self.agent_selection]
        if game.is_over:
            self._was_dead_step(action)
            return
        move = self._move(action)
        if move is not None:
            game.play(seat, move)
        elif not game._IS_RACE:
            where = "the lottery" if isinstance(game, CardLottery) else "this game"
            raise SetupError(f"action 0, to wait, is masked: in {where} a seat must move")
        is_truncated = self._count_step()
        if seats := game.to_move:
            next_seat = seats[bisect_right(seats, seat) % len(seats)]
            self.agent_selection = self.possible_agents[next_seat]
        else:
            self.rewards = self._final_rewards()
            self._cumulative_rewards = self.rewards.copy()
            self.terminations = dict.fromkeys(self.agents, not is_truncated)
            self.truncations = dict.fromkeys(self.agents, is_truncated)
        if self.render_mode == "human":
            self.render()
