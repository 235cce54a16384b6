"""The environment in which one agent acts at a time."""

import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

import pettingzoo

from cardrules import CardLottery, CardRulesError, SetupError
from cardrules.env._multi_agent import NeedsReset, _MultiAgent, _SetByReset
from cardrules.env._one_game import EPISODE_OVER, NOT_DEALT

T = TypeVar("T")


class _Current(Generic[T]):
    """An attribute that keeps up with the game, which the host may stop or play between steps.

    PettingZoo's wrappers read these attributes, and never call the environment's own `last`.
    """

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = sys.intern(f"_current_{name.lstrip('_')}")

    def __get__(self, env: "AECEnv | None", owner: type) -> T:
        if env is not None and env.game.to_move is not env._movers:
            env._follow_game()
        value: T = self if env is None else getattr(env, self._name)  # type: ignore[assignment]
        return value

    def __set__(self, env: "AECEnv", value: T) -> None:
        setattr(env, self._name, value)


class _Agents:
    """What `agent_iter` gives: PettingZoo's own, but as a generator, which is quicker."""

    def __init__(self, env: "AECEnv", max_iter: int) -> None:
        self._env = env
        self._max_iter = max_iter

    def __iter__(self) -> Iterator[str]:
        env = self._env
        left = self._max_iter
        while env.agents and left > 0:
            left -= 1
            if env.game.to_move is not env._movers:
                env._follow_game()
            yield env._current_agent_selection


class AECEnv(_MultiAgent, pettingzoo.AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
    """Made by `aec`."""

    observe = _MultiAgent._observe

    agent_selection = _Current[str]()
    rewards = _Current[dict[str, float]]()
    _cumulative_rewards = _Current[dict[str, float]]()
    terminations = _Current[dict[str, bool]]()
    truncations = _Current[dict[str, bool]]()
    infos: dict[str, dict[str, Any]] = _SetByReset()  # type: ignore[assignment]

    # The seats that were to move at the last look; None before the first reset.
    _movers: tuple[int, ...] | None = None

    # A loop of steps reads these directly, to spare a call for each.
    _current_agent_selection: str
    _current_cumulative_rewards: dict[str, float]
    _current_terminations: dict[str, bool]
    _current_truncations: dict[str, bool]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._deal(seed)
        self._movers = self.game.to_move
        self._note_outcome()
        self.infos = {agent: {} for agent in self.agents}
        # Going first is an advantage in the race, so it falls to any seat.
        self.agent_selection = self.possible_agents[self._chance.choice(self._movers)]

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        """The selected agent, again and again, until none is left."""
        self._follow_game()
        return _Agents(self, max_iter)

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """The selected agent's observation, reward, termination, truncation and info."""
        if self.game.to_move is not self._movers:
            self._follow_game()
        agent = self._current_agent_selection
        if agent not in self._current_terminations:
            raise CardRulesError(EPISODE_OVER)
        return (
            self.observe(agent) if observe else None,
            self._current_cumulative_rewards[agent],
            self._current_terminations[agent],
            self._current_truncations[agent],
            self.infos[agent],
        )

    def step(self, action: Any) -> None:
        game = self.game
        if game.to_move is not self._movers:
            self._follow_game()
        if not self._movers:
            if not self.agents:
                raise CardRulesError(EPISODE_OVER)
            self._was_dead_step(action)
            return
        seat, moves = self._seats[self._current_agent_selection], self.moves
        is_plain = type(action) is int and 0 <= action < len(moves)
        move = moves[action] if is_plain else self._move(action)
        if move is not None:
            game.play(seat, move)
        elif isinstance(game, CardLottery):
            raise SetupError("action 0, to wait, is masked: in the lottery a seat must move")
        self._count_step()
        self._movers = seats = game.to_move
        if seats:
            next_seat = seats[0] if seat >= seats[-1] else seats[bisect_right(seats, seat)]
            self._current_agent_selection = self.possible_agents[next_seat]
        else:
            self._note_outcome()
        if self.render_mode == "human":
            self.render()

    def _note_outcome(self) -> None:
        rewards, self.terminations, self.truncations = self._outcome()
        self.rewards = rewards
        self._cumulative_rewards = rewards.copy()

    def _follow_game(self) -> None:
        """Catches up with what was done to the game itself.

        Callers first compare the seats to move by identity, which is quick and usually enough.
        """
        if self._movers is None:
            raise NeedsReset(NOT_DEALT)
        if (seats := self.game.to_move) == self._movers:
            return
        self._movers = seats
        self._note_outcome()
        if seats:
            seat = self._seats[self._current_agent_selection]
            self.agent_selection = self.possible_agents[
                seats[bisect_left(seats, seat) % len(seats)]
            ]
