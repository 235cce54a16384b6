"""The vector environment plays the games that `env.aec` and the bots would."""

import copy
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers import vector as wrappers
from hypothesis import example, given
from hypothesis import strategies as st

from cardrules import CardLottery, CardRulesError, RacingDemon, bots, env, testing
from observing import observation
from profiles import scaled_examples

BOTH = pytest.mark.parametrize("game", [RacingDemon, CardLottery])


@st.composite
def setups(draw):
    game = draw(st.sampled_from([RacingDemon, CardLottery]))
    players = draw(st.integers(1 if game is RacingDemon else 2, 6))
    return game, players, draw(testing.options(game, players=players))


def row(seen, at=0):
    return {name: array[at] for name, array in seen.items()}


def run(envs, steps, seed=1):
    """All that some random steps return."""
    results = [envs.reset(seed=seed)]
    return results + [envs.step(envs.random_actions()) for _ in range(steps)]


def check_ending(game, seat, results):
    _, (reward,), (is_terminated,), (is_truncated,), info = results
    assert (is_terminated, is_truncated) == (
        game.end not in (None, "stopped"),
        game.end == "stopped",
    )
    assert info["_scores"][0] == info["_winners"][0] == game.is_over
    assert tuple(info["scores"][0]) == (game.scores if game.is_over else (0,) * game.players)
    assert tuple(np.flatnonzero(info["winners"][0])) == game.winners
    assert reward == info["scores"][0, seat]


HOUSE = {"hidden_start": True, "teams": [0, 1, 0], "handicaps": [-2, 0, 3], "demon_size": 3}


@given(setups(), st.integers(0, 2**256 - 1), st.integers(1, 250))
@example((RacingDemon, 3, HOUSE), 1, 1000)
@example((RacingDemon, 1, {"turn_size": 1, "columns": 8, "king_bonus": 5}), 2, 1000)
@example((RacingDemon, 255, {"hidden_start": True}), 3, 3)
@example((CardLottery, 52, {"variant": "tricks", "pot": 10**12}), 4, 70)
@scaled_examples(2 / 3)
def test_it_agrees_with_aec_and_shows_only_what_the_seat_may_know(table, seed, max_steps):
    game, players, options = table
    turns = env.aec(game, players, max_steps=max_steps, **options)
    full, small = (
        env.vector(game, 1, players, max_steps=max_steps, compact=compact, **options)
        for compact in (False, True)
    )
    turns.reset(seed=seed)
    (seen, info), (bytes_seen, _) = full.reset(seed=seed), small.reset(seed=seed)
    # Each draws the race's first seat in its own way.
    turns.agent_selection = f"player_{info['seat'][0]}"
    while True:
        seat, expected = info["seat"][0], turns.last()[0]
        assert turns.agent_selection == f"player_{seat}"
        np.testing.assert_equal(row(seen), expected)
        assert np.array_equal(expected["observation"], np.float32(observation(turns.game, seat)))
        assert list(bytes_seen["observation"][0]) == observation(turns.game, seat, compact=True)
        assert np.array_equal(bytes_seen["action_mask"], seen["action_mask"])
        np.testing.assert_equal(env.observe(turns.game, seat, compact=True), row(bytes_seen))
        if turns.game.is_over:
            break
        actions = full.random_actions()
        turns.step(actions[0])
        seen, *_, info = results = full.step(actions)
        bytes_seen, *_ = small.step(actions)
        check_ending(turns.game, seat, results)
    assert full.observation_space.contains(seen)
    assert small.observation_space.contains(bytes_seen)


def test_the_compact_observation_remembers_the_stock_cards_that_have_shown_and_no_others():
    envs, game = env.vector(RacingDemon, 1, 1, compact=True), RacingDemon(1, seed=3)
    envs.reset(seed=3)
    known = []
    for move in ["ready", *["turn"] * 13]:
        game.play(0, move)
        seen, *_ = envs.step([envs.action_of(move)])
        known.append(
            [place for place, code in enumerate(seen["observation"][0, 53:105], 1) if code]
        )
    assert game.view().seats[0].stock_size == 35
    assert (known[0], known[2], known[-1]) == ([], [1, 2, 3, 4, 5, 6], [*range(1, 36)])


def play_greedily(game, seat):
    """Gives the turns after this seat's to `greedy`, until seat 0 has one."""
    while seats := game.to_move:
        if not (seat := next((later for later in seats if later > seat), seats[0])):
            return
        game.play(seat, bots.greedy().choose(game, seat))


@given(setups(), st.integers(0, 2**64))
@scaled_examples(1 / 2)
def test_opponents_take_their_turns_inside_the_step(table, seed):
    kind, players, options = table
    envs = env.vector(kind, 1, players, opponents="greedy", max_steps=60, **options)
    seen, info = envs.reset(seed=seed)
    for before_first in range(-1, players - 1):
        play_greedily(game := kind(players, seed=seed, **options), before_first)
        if np.array_equal(seen["observation"][0], np.float32(observation(game, 0))):
            break
    for step in range(1, 61):
        (action,) = envs.random_actions()
        if move := envs.moves[action]:
            game.play(0, move)
        play_greedily(game, 0)
        if step == 60 and not game.is_over:
            game.stop()
        seen, *_, info = results = envs.step([action])
        assert info["seat"] == [0]
        assert np.array_equal(seen["observation"][0], np.float32(observation(game, 0)))
        check_ending(game, 0, results)
        if game.is_over:
            break


def test_each_opponent_has_its_own_seat():
    opponents = ["random", bots.greedy(), bots.greedy(oversight=0.9)]
    envs = env.vector(RacingDemon, 64, opponents=opponents, compact=True)
    wins = sum(info["winners"].sum(0) for *_, info in run(envs, 400))
    assert wins[2] > 0.8 * wins.sum() > 50


def test_a_game_that_ends_before_the_learner_has_moved_is_reported_by_the_first_step():
    options = {"variant": "tricks", "play_until": "first_out", "dealer": 2, "rounds": 1}
    envs = env.vector(CardLottery, 50, 30, opponents="random", **options)
    (seen, info), (_, rewards, terminations, _, last) = run(envs, 1)
    is_over = seen["observation"][:, 6] == 1
    assert is_over.any()
    assert not info["_scores"].any()
    assert {*np.nonzero(seen["action_mask"][is_over])[1]} == {0}
    assert terminations[is_over].all()
    assert list(rewards[is_over]) == list(last["scores"][is_over, 0])
    assert list(rewards[is_over]) == list(seen["observation"][is_over, 391])


@BOTH
def test_the_step_after_an_ending_ignores_its_action_and_deals_anew(game):
    envs = env.vector(game, 3, max_steps=2)
    first, *_, (_, _, _, truncations, _) = run(envs, 2)
    assert truncations.all()
    seen, rewards, terminations, truncations, info = envs.step([-1, 0, 10**6])
    assert not any(array.any() for array in (rewards, terminations, truncations, info["_scores"]))
    assert seen["observation"][:, 0].all()
    assert game is CardLottery or (seen["observation"] != first[0]["observation"]).any(1).all()
    assert [envs.step(envs.random_actions())[3].all() for _ in range(2)] == [False, True]


@BOTH
@pytest.mark.parametrize(
    "settings",
    [{}, {"compact": True, "opponents": "random"}, {"opponents": bots.search(playouts=4)}],
)
def test_results_do_not_depend_on_the_threads_or_on_the_other_games(game, settings):
    def results(count=37, seed=5, **more):
        return run(env.vector(game, count, 2, max_steps=15, **settings, **more), 40, seed)

    expected = results()
    for threads in (2, 3, 64, None):
        np.testing.assert_equal(results(threads=threads), expected)
    for (alone, *_), (together, *_) in zip(results(1, 5 + 36), expected, strict=True):
        np.testing.assert_equal(row(alone), row(together, 36))


def test_asking_for_random_actions_changes_no_game():
    asked, told = (env.vector(RacingDemon, 8, opponents="random", max_steps=9) for _ in range(2))
    np.testing.assert_equal(asked.reset(seed=1), told.reset(seed=1))
    for _ in range(30):
        actions = asked.random_actions()
        np.testing.assert_equal(asked.step(actions), told.step(actions))


@BOTH
@pytest.mark.parametrize("steps", [0, 40])
def test_random_actions_are_uniform_over_the_mask(game, steps):
    envs = env.vector(game, 20)
    seen, *_ = run(envs, steps)[-1]
    picks = np.transpose([envs.random_actions() for _ in range(3000)])
    for mask, picked in zip(seen["action_mask"], picks, strict=True):
        counts, mean = Counter(picked), 3000 / mask.sum()
        assert sorted(counts) == list(np.flatnonzero(mask))
        assert all(abs(count - mean) < 5 * mean**0.5 for count in counts.values())


def test_every_action_of_a_long_mask_is_picked_and_accepted():
    envs = env.vector(CardLottery, 70, max_stake=70, ante=100)
    seen, _ = envs.reset(seed=1)
    stakes = np.flatnonzero(seen["action_mask"][0])
    assert [str(envs.moves[action]) for action in stakes] == [f"stake {n + 1}" for n in range(70)]
    counts = Counter(np.concatenate([envs.random_actions() for _ in range(300)]))
    assert sorted(counts) == list(stakes)
    assert all(abs(count - 300) < 5 * 300**0.5 for count in counts.values())
    seen, *_ = envs.step(stakes)
    assert not seen["action_mask"][range(70), stakes].any()


def test_any_seat_may_go_first_in_a_race():
    _, info = env.vector(RacingDemon, 400, compact=True).reset(seed=1)
    assert all(70 < count < 130 for count in np.bincount(info["seat"], minlength=4))


def test_seeds_follow_gymnasiums_conventions():
    def deals(envs, **arguments):
        return [numbers.tobytes() for numbers in envs.reset(**arguments)[0]["observation"]]

    one, other = env.vector(RacingDemon, 3), env.vector(RacingDemon, 3)
    assert len({*deals(one), *deals(other)}) == 6
    first = deals(one, seed=7)
    assert (one.np_random_seed, one.np_random.random()) == (7, np.random.default_rng(7).random())
    assert deals(other, seed=[7, 8, 9]) == deals(other, seed=np.arange(7, 10)) == first
    assert deals(one) == deals(other) != first
    assert deals(other, seed=[None, 7, None])[1] == first[0]
    assert deals(one, seed=np.int8(127)) == deals(one, seed=127)


def test_a_reset_mask_deals_only_some_games_anew():
    envs, options = env.vector(RacingDemon, 3), {"reset_mask": np.array([False, True, False])}
    with pytest.raises(CardRulesError, match="the first reset is of every game"):
        envs.reset(options=options)
    (first, _), *_, (before, *_) = run(envs, 30)
    after, _ = envs.reset(seed=1, options=options)
    for at, expected in enumerate([before, first, before]):
        np.testing.assert_equal(row(after, at), row(expected, at))


def test_a_reset_does_not_report_an_ending_again():
    envs = env.vector(RacingDemon, 3, max_steps=2)
    *_, (final, *_, info) = run(envs, 2)
    assert info["_scores"].all()
    seen, info = envs.reset(options={"reset_mask": np.array([False, True, False])})
    assert not any(info[key].any() for key in ("scores", "_scores", "winners", "_winners"))
    np.testing.assert_equal(row(seen), row(final))
    truncations = [list(envs.step(envs.random_actions())[3]) for _ in range(3)]
    assert truncations == [[False] * 3, [False, True, False], [True, False, True]]


def test_setting_np_random_seeds_the_games():
    def seeded(seed, steps):
        envs = env.vector(RacingDemon, 3, opponents="random", max_steps=4)
        if steps:
            run(envs, steps, seed=None)
        envs.np_random = np.random.default_rng(seed)
        return envs

    expected = run(seeded(1, 0), 12, seed=None)
    assert len({numbers.tobytes() for numbers in expected[0][0]["observation"]}) == 3
    for envs in (seeded(1, 0), seeded(1, 7), copy.deepcopy(seeded(1, 0))):
        generator = envs.np_random
        np.testing.assert_equal(run(envs, 12, seed=None), expected)
        assert (envs.np_random, envs.np_random_seed) == (generator, -1)
    assert (seeded(2, 0).reset()[0]["observation"] != expected[0][0]["observation"]).any(1).all()


class OneOfABatch(gymnasium.Env):
    """A batch of one game as a plain environment, so that Gymnasium can do the autoreset."""

    def __init__(self, game, **settings):
        self.metadata = {}
        self.envs = env.vector(game, 1, **settings)
        self.observation_space = self.envs.single_observation_space
        self.action_space = self.envs.single_action_space

    def reset(self, *, seed=None, options=None):
        seen, info = self.envs.reset(seed=seed)
        return row(seen), self.info(info)

    def step(self, action):
        seen, *outcome, info = self.envs.step([action])
        return row(seen), *(array[0] for array in outcome), self.info(info)

    def info(self, info):
        return {key: info[key][0] for key in ("seat", "scores", "winners") if info[f"_{key}"][0]}


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("sharing", [{}, {"threads": 2, "copy": False, "compact": True}])
@pytest.mark.parametrize(
    ("game", "settings"),
    [
        (RacingDemon, {"demon_size": 1, "max_steps": 15, "opponents": "greedy"}),
        (CardLottery, {"players": 2, "variant": "tricks", "rounds": 1, "max_steps": 9}),
    ],
)
def test_each_autoreset_mode_does_what_gymnasiums_own_does(game, settings, sharing, mode):
    ours = env.vector(game, 9, autoreset_mode=mode, **settings, **sharing)
    compact = sharing.get("compact", False)
    makers = [lambda: OneOfABatch(game, compact=compact, **settings)] * 9
    theirs = SyncVectorEnv(makers, autoreset_mode=mode)
    assert ours.metadata["autoreset_mode"] is mode
    np.testing.assert_equal(ours.reset(seed=1)[0], theirs.reset(seed=1)[0])
    endings = 0
    for _ in range(60):
        actions = ours.random_actions()
        *results, info = ours.step(actions)
        *expected, their_info = theirs.step(actions)
        np.testing.assert_equal(results, expected)
        ended = results[2] | results[3]
        endings += ended.sum()
        assert np.array_equal(info["_scores"], ended)
        assert info.keys() - their_info.keys() <= {"scores", "_scores", "winners", "_winners"}
        if "final_obs" in info:
            np.testing.assert_equal(list(info.pop("final_obs")), list(their_info.pop("final_obs")))
            assert np.array_equal(info["scores"], their_info["final_info"]["scores"])
        np.testing.assert_equal({key: info[key] for key in their_info}, their_info)
        if mode is AutoresetMode.DISABLED and ended.any():
            seen = [envs.reset(options={"reset_mask": ended})[0] for envs in (ours, theirs)]
            np.testing.assert_equal(*seen)
    assert endings > 20


def test_without_autoreset_a_game_that_is_over_must_be_reset():
    envs = env.vector(RacingDemon, 3, max_steps=2, autoreset_mode="Disabled")
    run(envs, 2)
    envs.reset(options={"reset_mask": np.array([True, False, True])})
    for _ in range(3):
        with pytest.raises(CardRulesError, match=r"^game 1 of the batch is over.* call reset"):
            envs.step([0, 0, 0])
    envs.reset(options={"reset_mask": np.array([False, True, False])})
    assert [list(envs.step([0, 0, 0])[3]) for _ in range(2)] == [[False] * 3, [True] * 3]


@BOTH
def test_gymnasiums_wrappers_accept_it(game):
    inner, twin = (
        env.vector(game, 5, opponents="greedy", copy=False, max_steps=20) for _ in range(2)
    )
    assert isinstance(inner, gymnasium.vector.VectorEnv)
    assert inner.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    envs = wrappers.DictInfoToList(wrappers.ClipReward(inner, -1, 1))
    # In Gymnasium 1.1, DictInfoToList fails on this wrapper's statistics, for any environment.
    recorder = wrappers.RecordEpisodeStatistics(twin)
    recorder.reset(seed=1)
    seen, infos = envs.reset(seed=1)
    assert infos == [{"seat": 0}] * 5
    for _ in range(50):
        assert envs.observation_space.contains(seen)
        assert envs.action_space.contains(inner.random_actions())
        actions = envs.action_space.sample(tuple(seen["action_mask"]))
        seen, _, terminations, truncations, infos = envs.step(actions)
        *_, recorded = recorder.step(actions)
        for at, info in enumerate(infos):
            has_ended = terminations[at] or truncations[at]
            assert set(info) == ({"seat", "scores", "winners"} if has_ended else {"seat"})
            assert not has_ended or recorded["episode"]["r"][at] == info["scores"][0]
            assert not truncations[at] or recorded["episode"]["l"][at] == 20
    assert recorder.episode_count >= 10
    envs.close()
    assert inner.closed
