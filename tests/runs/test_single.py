"""The plain Gymnasium environment."""

import copy
import pickle
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from hypothesis import strategies as st
from test_vector import BOTH, play_greedily, setups

import processes
from cardrules import CardLottery, CardRulesError, RacingDemon, SetupError, bots, env
from profiles import scaled_examples


def finish(table):
    """All that random steps return, up to the end of the episode."""
    rng, results = np.random.default_rng(1), []
    while not results or not any(results[-1][2:4]):
        results.append(table.step(rng.choice(np.flatnonzero(table.action_masks()))))
    return results


@BOTH
@pytest.mark.parametrize(
    "settings", [{}, {"players": 2, "compact": True, "opponents": bots.random()}]
)
def test_gymnasiums_checker_accepts_it(game, settings, capsys):
    check_env(env.single(game, **settings))
    check_env(gymnasium.make(f"cardrules/{game.__name__}-v0", **settings).unwrapped)
    # The checker tries each render mode.
    assert capsys.readouterr().out


@given(setups(), st.integers(0, 2**256 - 1), st.booleans())
@scaled_examples(1 / 2)
def test_it_plays_the_game_that_the_seed_deals_against_the_bots(setup, seed, compact):
    kind, players, options = setup
    table = env.single(kind, players, compact=compact, max_steps=60, **options)
    seen, info = table.reset(seed=seed)
    for before_first in range(-1, players - 1):
        play_greedily(game := kind(players, seed=seed, **options), before_first)
        if game.history == table.game.history:
            break
    rng = np.random.default_rng(seed)
    for step in range(1, 61):
        np.testing.assert_equal(seen, env.observe(game, 0, compact=compact))
        assert table.observation_space.contains(seen)
        assert (info, table.action_masks().dtype) == ({}, bool)
        assert np.array_equal(table.action_masks(), seen["action_mask"])
        action = rng.choice(np.flatnonzero(table.action_masks()))
        if move := table.moves[action]:
            game.play(0, move)
        play_greedily(game, 0)
        if step == 60 and not game.is_over:
            game.stop()
        seen, reward, is_terminated, is_truncated, info = table.step(action)
        assert table.game == game
        assert reward == (game.scores[0] if game.is_over else 0)
        assert is_terminated == (game.end not in (None, "stopped"))
        assert is_truncated == (game.end == "stopped")
        if game.is_over:
            break
    assert tuple(info["scores"]) == game.scores
    assert tuple(np.flatnonzero(info["winners"])) == game.winners


def test_each_opponent_has_its_own_seat_and_any_seat_may_go_first():
    table = env.single(RacingDemon, opponents=["random", "greedy", bots.greedy(oversight=0.9)])
    wins, firsts = 0, set()
    for seed in range(20):
        table.reset(seed=seed)
        firsts.add(table.game.history[0][0] if table.game.history else 0)
        wins += finish(table)[-1][4]["winners"]
    assert wins[2] > 0.7 * wins.sum()
    assert firsts == {0, 1, 2, 3}


@BOTH
@pytest.mark.parametrize("opponents", ["random", bots.search(playouts=2)])
def test_a_seed_fixes_the_opponents_and_a_copy_goes_on_alike(game, opponents):
    table, other = (env.single(game, 2, opponents=opponents, max_steps=20) for _ in range(2))
    np.testing.assert_equal(table.reset(seed=3), other.reset(seed=3))
    twins = [other, copy.deepcopy(table), pickle.loads(pickle.dumps(table))]
    expected = finish(table)
    for twin in twins:
        np.testing.assert_equal(finish(twin), expected)
    assert table.np_random_seed == 3


def test_a_masked_action_makes_no_move_but_counts_as_a_step():
    table = env.single(CardLottery, max_steps=3)
    first, _ = table.reset(seed=1)
    take = table.action_of("take")
    code = table.game.why_illegal(0, "take").code.value
    np.testing.assert_equal(table.step(take), (first, 0, False, False, {"refusal": code}))
    np.testing.assert_equal(table.step(0), (first, 0, False, False, {"refusal": "must_move"}))
    assert table.step(0)[2:4] == (False, True)

    masked, waiting = env.single(RacingDemon), env.single(RacingDemon)
    masked.reset(seed=1), waiting.reset(seed=1)
    assert masked.step(masked.action_of("turn"))[4] == {"refusal": "race_not_started"}
    assert waiting.step(0)[4] == {}
    assert masked.game == waiting.game
    assert masked.game.move_count == 3


def test_an_action_that_is_no_action_is_an_error_and_changes_nothing():
    table = env.single(RacingDemon, max_steps=1)
    table.reset(seed=1)
    before = table.game.copy()
    for action, error in [(472, SetupError), (-1, SetupError), (1.0, TypeError), (None, TypeError)]:
        with pytest.raises(error):
            table.step(action)
    assert table.game == before
    # A trainer's `predict` gives an array of no dimensions.
    assert table.step(np.array(1))[3]


def test_a_game_that_ends_outside_a_step_is_reported_by_the_next():
    options = {"variant": "tricks", "play_until": "first_out", "dealer": 2, "rounds": 1}
    table = env.single(CardLottery, 30, opponents="random", **options)
    for seed in range(200):
        table.reset(seed=seed)
        if table.game.is_over:
            break
    assert list(np.flatnonzero(table.action_masks())) == [0]
    assert table.step(0)[1:4] == (table.game.scores[0], True, False)

    table = env.single(RacingDemon)
    table.reset()
    table.game.stop()
    assert table.step(1)[1:4] == (-13, False, True)


def test_it_must_be_reset_before_each_episode():
    table = env.single(RacingDemon, max_steps=1)
    for call in (table.action_masks, partial(table.step, 0)):
        with pytest.raises(CardRulesError, match="no game has been dealt: call reset first"):
            call()
    table.reset()
    table.step(0)
    with pytest.raises(CardRulesError, match="the episode is over: call reset first"):
        table.step(0)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"opponents": "gredy"}, SetupError, "did you mean 'greedy'"),
        ({"opponents": ["greedy"]}, SetupError, "each of the 3 other seats, not 1"),
        ({"opponents": None}, TypeError, "be a built-in one, not None"),
        ({"compact": 1}, TypeError, "compact must be a bool, not int"),
        ({"render_mode": "svg"}, SetupError, "render_mode must be 'ansi', 'human' or None"),
        ({"players": 0}, SetupError, "players must be from 1 to 255, not 0"),
    ],
)
def test_bad_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        env.single(RacingDemon, **arguments)


def test_gymnasium_makes_it_by_its_id():
    made = gymnasium.make("cardrules/RacingDemon-v0", players=2, penalty=2, render_mode="ansi")
    for table in (made, gymnasium.make(EnvSpec.from_json(made.spec.to_json()))):
        seen, _ = table.reset(seed=1)
        assert np.array_equal(table.get_wrapper_attr("action_masks")(), seen["action_mask"])
        game = table.unwrapped.game
        assert (game.players, game.options["penalty"], table.render()) == (2, 2, str(game.view()))
    # Stable-Baselines3 tries this mode first, and relies on the error's class.
    with pytest.raises(TypeError, match="not 'rgb_array'"):
        gymnasium.make("cardrules/RacingDemon-v0", render_mode="rgb_array")

    program = """
        import gymnasium
        envs = gymnasium.make_vec("cardrules.env:cardrules/CardLottery-v0", 2)
        print(envs.reset(seed=1)[0]["action_mask"].shape)
    """
    assert processes.run(program) == "(2, 3371)"
