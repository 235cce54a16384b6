"""The environment that steps a batch of games in one call."""

import threading
from collections.abc import Sequence
from functools import cached_property
from numbers import Integral
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from cardrules import Game, SetupError, _native
from cardrules.env._base import Observation, _BaseEnv, check_flag

Array = NDArray[Any]
Info = dict[str, Any]


def _read_mode(given: object) -> AutoresetMode:
    for mode in AutoresetMode:
        if given is mode or (isinstance(given, str) and given == mode.value):
            return mode
    allowed = "an AutoresetMode, 'NextStep', 'SameStep' or 'Disabled'"
    error = SetupError if isinstance(given, str) else TypeError
    raise error(f"autoreset_mode must be {allowed}, not {_native.show(given)}")


class VectorEnv(_BaseEnv, gymnasium.vector.VectorEnv[Observation, ArrayLike, Array]):
    """Made by `vector`."""

    def __init__(
        self,
        game: type[Game],
        num_envs: int,
        players: int,
        options: dict[str, Any],
        opponents: object,
        threads: int | None,
        copy: bool,
        compact: bool,
        max_steps: int,
        autoreset_mode: AutoresetMode | str,
    ) -> None:
        super().__init__(game, options, max_steps)
        check_flag("copy", copy)
        mode = _read_mode(autoreset_mode)
        self.metadata = {"autoreset_mode": mode}
        self._resets_in_same_step = mode is AutoresetMode.SAME_STEP
        self._never_resets = mode is AutoresetMode.DISABLED
        self._episodes_seed: int | None = None
        self._players = players
        self._settings = num_envs, opponents, self._max_steps, compact, threads
        self._hand_over = np.ndarray.copy if copy else np.ndarray.view
        self._start()
        self.num_envs, size = self._arrays["observations"].shape
        self._every_game = np.ones(self.num_envs, bool)
        self.single_observation_space = self._observation_space(size, compact)
        self.single_action_space = spaces.Discrete(len(self.moves))
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def _start(self) -> None:
        self._batch = _native.Batch(self._kind, self._players, self._options, self._settings)
        self._arrays = {array.name: np.asarray(array) for array in self._batch.arrays()}
        # The batch writes the arrays without the GIL, so each call and each use of them holds this.
        self._lock = threading.RLock()
        self._is_dealt = False

    def _seed_episodes(self, seed: int) -> None:
        with self._lock:
            self._batch.seed(seed)
            # A copy makes a batch of its own, and must seed that too.
            self._episodes_seed = seed

    @cached_property
    def observation_space(self) -> spaces.Space[Any]:  # type: ignore[override]
        """Made when first asked for, since its bounds take more memory than the observations."""
        return batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Deals every game anew, or those that `options["reset_mask"]` picks.

        With an int as the seed, game `i` takes `seed + i`. A list has a seed or None for each game.
        """
        seeds, chosen = self._seeds(seed), self._chosen(options or {})
        with self._lock:
            self._batch.reset(seeds, chosen.tobytes())
            self._is_dealt = True
            self._reset_np_random(seeds[0] if chosen[0] else None)
            return self._observation(), self._info()

    def step(self, actions: ArrayLike) -> tuple[Observation, Array, Array, Array, Info]:
        """Takes an action in each game. `autoreset_mode` says when one that ends is dealt anew.

        An action that is not allowed raises an error that names its game, and changes nothing.
        """
        actions, arrays = self._checked(actions), self._arrays
        with self._lock:
            if self._never_resets:
                self._batch.check_none_ended()
            arrays["actions"][:] = actions
            self._batch.step()
            if self._resets_in_same_step and arrays["ended"].any():
                return self._report_and_deal_ended()
            return (
                self._observation(),
                arrays["rewards"].copy(),
                arrays["terminations"].copy(),
                arrays["truncations"].copy(),
                self._info(),
            )

    def _report_and_deal_ended(self) -> tuple[Observation, Array, Array, Array, Info]:
        """A step's results under the same-step reset, laid out as by Gymnasium's own classes."""
        arrays = self._arrays
        ended = arrays["ended"].copy()
        rewards = arrays["rewards"].copy()
        terminations = arrays["terminations"].copy()
        truncations = arrays["truncations"].copy()
        final_observations = np.full(self.num_envs, None)
        for game in np.flatnonzero(ended):
            final_observations[game] = {
                "observation": arrays["observations"][game].copy(),
                "action_mask": arrays["masks"][game].copy(),
            }
        info = self._info() | {
            "final_obs": final_observations,
            "_final_obs": ended.copy(),
            "final_info": self._info() | {"seat": arrays["seats"] * ended, "_seat": ended.copy()},
            "_final_info": ended,
        }
        self._batch.deal_ended()
        info["seat"] = arrays["seats"].copy()
        return self._observation(), rewards, terminations, truncations, info

    def random_actions(self) -> NDArray[np.int64]:
        """For each game, any action that its mask allows. The seed of `reset` fixes them."""
        with self._lock:
            self._batch.pick()
            return self._arrays["actions"].copy()

    def close_extras(self, **kwargs: Any) -> None:
        """Ends the threads. Arrays that were handed out stay valid."""
        # Some releases of Gymnasium also close an environment whose arguments were refused.
        if hasattr(self, "_batch"):
            self._batch.close()

    def __getstate__(self) -> dict[str, Any]:
        if self._is_dealt:
            raise TypeError("a vector environment can be pickled or copied only before it is reset")
        native = {"_batch", "_arrays", "_lock"}
        return {name: value for name, value in vars(self).items() if name not in native}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._start()
        if self._episodes_seed is not None:
            self._batch.seed(self._episodes_seed)

    def _observation(self) -> Observation:
        return {
            "observation": self._hand_over(self._arrays["observations"]),
            "action_mask": self._hand_over(self._arrays["masks"]),
        }

    def _info(self) -> Info:
        arrays = self._arrays
        return {
            "seat": arrays["seats"].copy(),
            "_seat": self._every_game.copy(),
            "scores": arrays["scores"].copy(),
            "_scores": arrays["ended"].copy(),
            "winners": arrays["winners"].copy(),
            "_winners": arrays["ended"].copy(),
        }

    def _seeds(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, Integral) and not isinstance(seed, bool):
            return [(int(seed) + game) for game in range(self.num_envs)]
        if isinstance(seed, str | bytes) or not isinstance(seed, Sequence | np.ndarray):
            raise TypeError(f"seed must be an int, a list or None, not {type(seed).__name__}")
        if len(seed) != self.num_envs:
            raise SetupError(f"seed must have {self._one_for_each}, not {len(seed)}")
        return list(seed)

    def _chosen(self, options: dict[str, Any]) -> Array:
        if unknown := [name for name in options if name != "reset_mask"]:
            given = _native.show(unknown[0])
            raise SetupError(f"the only option of reset is 'reset_mask', not {given}")
        mask = np.asarray(options.get("reset_mask", self._every_game))
        if mask.dtype != bool:
            raise TypeError(f"reset_mask must hold bools, not {mask.dtype}")
        if mask.shape != (self.num_envs,):
            raise SetupError(f"reset_mask must have {self._one_for_each}, not shape {mask.shape}")
        return mask

    def _checked(self, actions: Any) -> Array:
        try:
            array = np.asarray(actions)
        except ValueError:
            # Some item is a list among numbers.
            array = np.fromiter(actions, object)
        if array.shape != (self.num_envs,):
            if array.ndim == 0 and array.dtype.kind not in "iu":
                raise TypeError(f"actions must be an array or a list, not {type(actions).__name__}")
            raise SetupError(f"actions must have {self._one_for_each}, not shape {array.shape}")
        if array.dtype.kind == "i":
            return array
        # Only now is each looked at, to name the game. Unsigned numbers may be too big for int64.
        if array.dtype.kind == "u" and array.max() < 2**63:
            return array
        for game, action in enumerate(actions):
            if isinstance(action, bool) or not isinstance(action, Integral):
                kind = type(action).__name__
                raise TypeError(f"game {game} of the batch: an action must be an int, not {kind}")
            if not -(2**63) <= int(action) < 2**63:
                allowed = f"from 0 to {len(self.moves) - 1}"
                raise SetupError(f"game {game} of the batch: an action must be {allowed}")
        return array

    @property
    def _one_for_each(self) -> str:
        return f"one item for each of the batch's {self.num_envs} games"
