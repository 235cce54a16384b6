"""What the environments of one game share: dealing, counting steps and drawing."""

import operator
import random
from typing import Any

from cardrules import Game, Move, SetupError, _native
from cardrules.env._base import _BaseEnv

# Stands in for a seeded generator. It has no state, so copies of an environment deal differently.
ENTROPY = random.SystemRandom()
RENDER_MODES = ["ansi", "human"]

NOT_DEALT = "no game has been dealt: call reset first"
EPISODE_OVER = "the episode is over: call reset first"


class _OneGame(_BaseEnv):
    render_mode: str | None
    game: Game
    """The game being played. It holds every secret, so it is for the host, not for agents."""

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
        self._steps = 0
        self._chance_from_seed: random.Random | None = None

    def render(self) -> str | None:
        """The spectator's view: returned in the mode "ansi", and printed in "human"."""
        if self.render_mode == "human":
            print(self.game.view())
        return str(self.game.view()) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _seed_episodes(self, seed: int) -> None:
        self._chance_from_seed = random.Random(seed)

    @property
    def _chance(self) -> random.Random:
        return self._chance_from_seed or ENTROPY

    def _deal(self, seed: int | None) -> None:
        """A seed gives the same deal as the game's own class, and fixes the episodes after it."""
        deal = self._chance.getrandbits(63) if seed is None else seed
        self.game = type(self.game)(self.game.players, seed=deal, **self._options)
        if seed is not None:
            self._seed_episodes(operator.index(seed))
        self._reset_np_random(seed)
        self._steps = 0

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
