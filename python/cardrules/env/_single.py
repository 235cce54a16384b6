"""The plain Gymnasium environment: one learner against built-in bots."""

from bisect import bisect_right
from dataclasses import replace
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from cardrules import CardRulesError, End, Game, IllegalMove, Move, _native
from cardrules.env._base import Observation, observe
from cardrules.env._one_game import EPISODE_OVER, NOT_DEALT, RENDER_MODES, _OneGame

Info = dict[str, Any]

LEARNER = 0


def gymnasium_id(game: type[Game]) -> str:
    return f"cardrules/{game.__name__}-v0"


class SingleEnv(_OneGame, gymnasium.Env[Observation, SupportsIndex]):
    """Made by `single`."""

    def __init__(
        self,
        game: type[Game],
        players: int,
        options: dict[str, Any],
        opponents: object,
        compact: bool,
        max_steps: int,
        render_mode: str | None,
    ) -> None:
        super().__init__(game, players, options, max_steps, render_mode)
        self._compact = compact
        self._opponents = _native.check_opponents(opponents, self.game.players)
        self._is_dealt = False
        self._has_ended = False
        size = len(self._observe()["observation"])
        self.observation_space = self._observation_space(size, compact)
        self.action_space = spaces.Discrete(len(self.moves))
        # Gymnasium warns if an environment that draws has no frame rate.
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": 1}

        # With a spec, Gymnasium can make more of the same, as its checker does.
        registered = gymnasium.spec(gymnasium_id(game))
        keywords = {
            "players": players,
            "opponents": opponents,
            "compact": compact,
            "max_steps": max_steps,
            "render_mode": render_mode,
        }
        self.spec = replace(registered, kwargs=registered.kwargs | keywords | options)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Deals a game, and lets the opponents move until it is the learner's turn."""
        self._deal(seed)
        if seed is not None:
            super().reset(seed=self._np_random_seed)
        self._is_dealt = True
        self._has_ended = False
        self._bots_seed = self._chance.getrandbits(63)
        # Going first is an advantage in the race, so it falls to any seat.
        self._play_opponents(self._chance.choice(self.game.to_move))
        if self.render_mode == "human":
            self.render()
        return self._observe(), {}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Makes the learner's move, and then the opponents'.

        A masked action makes no move, and `info["refusal"]` says why. It cannot be an error,
        because Gymnasium's checker and many trainers pick without the mask.
        """
        self._check_dealt()
        if self._has_ended:
            raise CardRulesError(EPISODE_OVER)
        game, move = self.game, self._move(action)
        info: Info = {}
        # The opponents may have ended the game before the learner's first turn.
        if not game.is_over:
            if refusal := self._play(move):
                info["refusal"] = refusal
            self._play_opponents(self._mover_after(LEARNER))
        self._count_step()
        if self.render_mode == "human":
            self.render()
        if not game.is_over:
            return self._observe(), 0.0, False, False, info

        self._has_ended = True
        info["scores"] = np.array(game.scores, np.int64)
        info["winners"] = np.isin(range(game.players), game.winners)
        is_stopped = game.end is End.STOPPED
        return self._observe(), float(game.scores[LEARNER]), not is_stopped, is_stopped, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is allowed now, under the name that MaskablePPO looks for."""
        self._check_dealt()
        return self._observe()["action_mask"].astype(bool)

    def _check_dealt(self) -> None:
        if not self._is_dealt:
            raise CardRulesError(NOT_DEALT)

    def _observe(self) -> Observation:
        return observe(self.game, LEARNER, self._compact)

    def _play(self, move: Move | None) -> str | None:
        """Makes the learner's move, or returns the code of its refusal."""
        if move is None:
            return None if self.action_masks()[0] else "must_move"
        try:
            self.game.play(LEARNER, move)
        except IllegalMove as refusal:
            return refusal.code.value
        return None

    def _mover_after(self, seat: int) -> int | None:
        """In a race the seats that have a move take turns."""
        seats = self.game.to_move
        return seats[bisect_right(seats, seat) % len(seats)] if seats else None

    def _play_opponents(self, seat: int | None) -> None:
        game = self.game
        while seat is not None and seat != LEARNER:
            bot = self._opponents[seat - 1]
            game.play(seat, _native.bot_move(game, seat, bot, self._bots_seed, game.move_count))
            seat = self._mover_after(seat)
