"""The PettingZoo environments."""

import copy
import hashlib
import pickle
import random
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_samples import GAMES

from cardrules import (
    Card,
    CardLottery,
    CardRulesError,
    IllegalMove,
    Move,
    RacingDemon,
    SetupError,
    env,
)
from observing import cards, observation, order, plane

TABLES = [
    (RacingDemon, {}),
    (RacingDemon, {"players": 1, "columns": 8, "refill": "any", "call_out": "manual"}),
    (CardLottery, {}),
    (CardLottery, {"players": 9, "variant": "tricks", "void": "discard", "pot": 10**12}),
]
# PettingZoo's advice against dicts of arrays spares only its own card games, by name.
their_tests = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
    "ignore::DeprecationWarning",
)


@their_tests
@pytest.mark.parametrize(("game", "options"), TABLES)
def test_pettingzoo_accepts_the_aec_environment(game, options, capsys):
    from pettingzoo.test import api_test, seed_test

    api_test(env.aec(game, **options), num_cycles=300)
    seed_test(partial(env.aec, game, **options), num_cycles=100)
    assert "Passed API test" in capsys.readouterr().out


@their_tests
@pytest.mark.parametrize(("game", "options"), TABLES[:2])
def test_pettingzoo_accepts_the_parallel_environment(game, options, capsys):
    from pettingzoo.test import parallel_api_test, parallel_seed_test

    parallel_api_test(env.parallel(game, **options), num_cycles=1000)
    parallel_seed_test(partial(env.parallel, game, **options), num_cycles=100)
    assert "Passed Parallel API test" in capsys.readouterr().out


def test_the_actions_are_numbered_as_documented():
    race, lottery = env.aec(RacingDemon).moves, env.aec(CardLottery).moves
    assert (len(race), len(lottery), race[0], lottery[0]) == (472, 3371, None, None)
    assert [str(race[action]) for action in (1, 2, 3, 4, 55, 56, 56 + 52 * 2 + 5, 471)] == [
        *["ready", "turn", "out", "centre Ac", "centre Ks"],
        *["column Ac 0", "column 2d 2", "column Ks 7"],
    ]
    firsts = (1, 2, 3, 4, 5, 57, 109, 161, 239, 291, 1305, 1357, 2371, 3370)
    assert ", ".join(str(lottery[action]) for action in firsts) == (
        "deal, reveal, take, pass, follow Ac, discard Ac, lead Ac, lead Ac Ad, beat Ac, "
        "beat Ac Ad, undercut Ac, undercut Ac Ad, stake 1, stake 1000"
    )


@given(GAMES, st.integers(0, 254))
def test_masks_are_the_legal_moves_and_observations_hold_no_hidden_card(game, seat):
    seat %= game.players
    table = env.aec(type(game), game.players, **game.options)
    table.game = game
    seen = table.observe(agent := f"player_{seat}")
    assert table.observation_space(agent).contains(seen)
    allowed = {table.moves[action] for action in np.flatnonzero(seen["action_mask"])}
    assert allowed - {None} == set(game.legal_moves(seat))
    assert (None in allowed) == (isinstance(game, RacingDemon) or seat not in game.to_move)
    assert np.array_equal(seen["observation"], np.float32(observation(game, seat)))
    table.game = game.sample(seat, seed=1)
    assert np.array_equal(table.observe(agent)["observation"], seen["observation"])

    small = {**seen, "observation": observation(game, seat, compact=True)}
    for alike in (game, table.game):
        np.testing.assert_equal(env.observe(alike, seat), seen)
        np.testing.assert_equal(env.observe(alike, seat, compact=True), small)


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize(
    ("game", "seat", "error", "message"),
    [
        (RacingDemon(2), 2, SetupError, "seat must be .*, not 2"),
        (RacingDemon(2), -1, SetupError, "seat must be .*, not -1"),
        (CardLottery(), None, TypeError, "seat must be an int"),
        (RacingDemon, 0, TypeError, "game must be a RacingDemon or a CardLottery"),
        (RacingDemon().view(), 0, TypeError, "game must be a RacingDemon or a CardLottery"),
    ],
)
def test_observe_names_a_bad_argument(game, seat, compact, error, message):
    with pytest.raises(error, match=message):
        env.observe(game, seat, compact=compact)


def cards_in(plane):
    return [str(Card(index // 4 + 1, "cdhs"[index % 4])) for index in np.flatnonzero(plane[:52])]


def test_observations_are_laid_out_as_documented():
    table = env.aec(RacingDemon, 2)
    table.reset(seed=1)
    numbers = table.observe("player_1")["observation"]
    assert len(numbers) == 55 + 2 * (5 + 52 * (1 + 3 + 4))
    assert (list(numbers[:3]), list(numbers[55:60])) == ([1, 0, 0], [-13, 0, 13, 35, 0])
    assert (cards_in(numbers[60:]), cards_in(numbers[60 + 4 * 52 :])) == (["Ts"], ["9c"])

    table = env.aec(CardLottery, 2)
    table.game = CardLottery.from_position({"seats": [{"hand": ["7h", "As"]}, {}]}, seed=1)
    numbers = table.observe("player_0")["observation"]
    assert len(numbers) == 391 + 2 * 163
    assert (list(numbers[:8]), cards_in(numbers[11:])) == ([0, 0, 0, 1, 0, 0, 0, 20], ["As", "7h"])
    assert list(numbers[391:398]) == [-10, 0, 0, 1, 0, 2, 0]


def play_episode(table, seed):
    chance, digest, rewards = random.Random(seed), hashlib.sha256(), {}
    table.reset(seed=seed)
    for agent in table.agent_iter():
        seen, rewards[agent], is_over, is_truncated, _ = table.last()
        digest.update(seen["observation"].astype("<f4").tobytes() + seen["action_mask"].tobytes())
        actions = np.flatnonzero(seen["action_mask"])
        table.step(
            None if is_over or is_truncated else actions[int(chance.random() * len(actions))]
        )
    return digest.hexdigest()[:12], tuple(rewards[agent] for agent in table.possible_agents)


@pytest.mark.parametrize(
    ("game", "digest"), [(RacingDemon, "54531404cc0e"), (CardLottery, "955c5fd7d5f9")]
)
def test_an_episode_is_pinned_and_rewards_the_final_scores(game, digest):
    table = env.aec(game)
    assert play_episode(table, 7) == (digest, table.game.scores)
    assert table.game.end not in (None, "stopped")


def test_a_masked_action_is_refused_in_turn_and_makes_no_move_in_parallel():
    table = env.aec(CardLottery)
    table.reset(seed=1)
    for action, error in [(1, IllegalMove), (0, SetupError), (-1, SetupError), (None, TypeError)]:
        with pytest.raises(error):
            table.step(action)
    assert (table.game.move_count, table.agent_selection) == (0, "player_1")

    table = env.parallel(RacingDemon, 2)
    table.reset(seed=1)
    *_, infos = table.step({"player_0": 1, "player_1": 2})
    assert infos == {"player_0": {}, "player_1": {"refusal": "race_not_started"}}
    assert table.game.history == ((0, Move("ready")),)


def test_a_contested_card_goes_to_either_seat():
    table, losers = env.parallel(RacingDemon, 2), []
    position = {"seats": [{"demon": ["2h", None]}] * 2, "centre": [{"top": "Ah"}]}
    for seed in range(200):
        table.reset(seed=seed)
        table.game = RacingDemon.from_position(position, seed=1)
        *_, infos = table.step(dict.fromkeys(table.agents, table.moves.index(Move("centre 2h"))))
        losers += [agent for agent, info in infos.items() if info == {"refusal": "lost_race"}]
    assert len(losers) == 200
    assert 75 < losers.count("player_0") < 125


def test_an_episode_of_waiting_is_truncated():
    table = env.parallel(RacingDemon, 1, max_steps=3, render_mode="ansi")
    table.reset()
    *_, (_, rewards, terminations, truncations, _) = (table.step({"player_0": 0}) for _ in range(3))
    assert [*rewards.values(), *terminations.values(), *truncations.values()] == [-13, False, True]
    assert table.agents == []
    assert "the host stopped it" in table.render()


def test_an_environment_can_be_copied_and_pickled():
    table = env.aec(RacingDemon)
    table.reset(seed=1)
    for twin in (copy.deepcopy(table), pickle.loads(pickle.dumps(table))):
        twin.step(1)
        assert (twin.game.move_count, table.game.move_count) == (1, 0)
        assert play_episode(twin, 2) == play_episode(env.aec(RacingDemon), 2)


@pytest.mark.parametrize("make", [env.aec, env.parallel, env.single])
@pytest.mark.parametrize("resets", [0, 1])
def test_copies_of_an_unseeded_environment_deal_different_games(make, resets):
    table = make(RacingDemon)
    for _ in range(resets):
        table.reset()
    table.np_random.random()
    twins = [table, copy.deepcopy(table), *(pickle.loads(pickle.dumps(table)) for _ in range(2))]
    for twin in twins:
        twin.reset()
    assert len({twin.game.to_record() for twin in twins}) == 4
    assert len({twin.np_random.random() for twin in twins}) == 4


@pytest.mark.parametrize("make", [env.aec, env.parallel, env.single])
def test_a_seed_or_a_generator_fixes_the_later_episodes_and_np_random(make):
    table = make(RacingDemon)
    table.reset(seed=7)
    twin = copy.deepcopy(table)
    assert table.np_random.random() == np.random.default_rng(7).random()
    table.reset(), twin.reset()
    assert table.game == twin.game != RacingDemon(seed=7)

    one, other = make(RacingDemon), make(RacingDemon)
    one.np_random, other.np_random = generator, _ = [np.random.default_rng(1) for _ in range(2)]
    one.reset(), other.reset()
    assert (one.game, one.np_random) == (other.game, generator)
    with pytest.raises(TypeError, match="np_random must be a NumPy generator, not int"):
        one.np_random = 1


def test_the_episodes_after_a_seed_are_pinned():
    table, firsts = env.aec(RacingDemon), []
    for seed in (7, None, None, None):
        table.reset(seed=seed)
        firsts.append(f"{table.agent_selection} {table.game.view().seats[0].demon_top.card}")
    assert firsts == ["player_2 Qs", "player_3 9d", "player_0 8d", "player_0 4d"]


@given(GAMES)
def test_the_state_is_seat_0s_observation_and_then_the_hidden_cards(game):
    table = env.aec(type(game), game.players, **game.options)
    table.game = game.sample(0, seed=1)
    position, expected = table.game.to_position(), observation(game, 0)
    if isinstance(game, CardLottery):
        expected += order(position["bankers_deck"]) + order(position["dealers_deck"])
        expected += plane(*enumerate(([each and each["card"]] for each in position["prizes"]), 1))
    for seat in position["seats"]:
        if isinstance(game, CardLottery):
            expected += cards(seat["hand"]) + cards(seat["set_aside"])
        else:
            expected += order(seat["demon"]) + order(seat["waste"] + seat["stock"])
    assert np.array_equal(table.state(), np.float32(expected))
    assert table.state_space.contains(table.state())


@their_tests
@pytest.mark.parametrize(("game", "options"), TABLES)
def test_pettingzoo_accepts_the_state(game, options):
    from pettingzoo.test import state_test
    from pettingzoo.utils import TerminateIllegalWrapper

    race = env.parallel(RacingDemon)
    # This test of PettingZoo's picks without the mask.
    state_test(TerminateIllegalWrapper(env.aec(game, **options), illegal_reward=-100), race)
    assert race.state().shape == (1739 + 4 * 104,)


@their_tests
@pytest.mark.parametrize("game", [RacingDemon, CardLottery])
def test_pettingzoos_wrapper_ends_the_episode_at_a_masked_action(game):
    from pettingzoo.utils import TerminateIllegalWrapper

    table = TerminateIllegalWrapper(env.aec(game), illegal_reward=-100)
    table.reset(seed=1)
    culprit, rewards = table.agent_selection, {}
    table.step(100)
    for agent in table.agent_iter():
        _, rewards[agent], is_over, _, _ = table.last()
        assert is_over
        table.step(None)
    assert rewards == dict.fromkeys(table.possible_agents, 0) | {culprit: -100}
    assert play_episode(table, 7) == play_episode(env.aec(game), 7)


def test_a_call_before_the_first_reset_says_so():
    table, race = env.aec(RacingDemon), env.parallel(RacingDemon)
    for call in (partial(table.step, 0), table.last, table.agent_iter, partial(race.step, {})):
        with pytest.raises(CardRulesError, match="call reset first"):
            call()
    shared = ["agents", "num_agents"]
    own = ["agent_selection", "rewards", "terminations", "truncations", "infos"]
    for environment, names in [(table, shared + own), (race, shared)]:
        for name in names:
            assert not hasattr(environment, name)
            with pytest.raises(CardRulesError, match="call reset first"):
                getattr(environment, name)
        environment.reset()
        assert all(hasattr(environment, name) for name in names)


def test_a_call_after_the_last_agent_has_left_says_so():
    table = env.aec(RacingDemon, max_steps=3)
    play_episode(table, 1)
    for call in (table.last, partial(table.step, None)):
        with pytest.raises(CardRulesError, match="the episode is over: call reset first"):
            call()


@pytest.mark.parametrize(
    "table", [env.aec(CardLottery), env.parallel(RacingDemon), env.vector(RacingDemon, 1)]
)
def test_each_move_leads_back_to_its_action(table):
    assert [table.action_of(move) for move in table.moves] == [*range(len(table.moves))]
    for move in (
        "stop",
        "stake 1001",
        "column 2h 8",
        "turn" if table.moves[1] != Move("ready") else "deal",
    ):
        with pytest.raises(SetupError, match=f"'{move}' has no action"):
            table.action_of(move)


def test_a_move_may_be_text_and_may_name_its_pile():
    table = env.aec(RacingDemon)
    assert table.action_of("centre 2h 3") == table.action_of("centre 2h") == 4 + 6


@their_tests
@pytest.mark.parametrize("game", [RacingDemon, CardLottery])
@pytest.mark.parametrize("is_wrapped", [False, True])
def test_a_game_that_the_host_stops_is_truncated(game, is_wrapped):
    from pettingzoo.utils import OrderEnforcingWrapper

    inner, rewards = env.aec(game, 3), {}
    table = OrderEnforcingWrapper(inner) if is_wrapped else inner
    table.reset(seed=1)
    inner.game.stop()
    for agent in table.agent_iter():
        _, rewards[agent], is_over, is_truncated, _ = table.last(observe=False)
        assert (is_over, is_truncated) == (False, True)
        table.step(None)
    assert tuple(rewards[agent] for agent in table.possible_agents) == inner.game.scores


def test_a_parallel_game_that_the_host_stops_is_truncated():
    table = env.parallel(RacingDemon, 1)
    table.reset(seed=1)
    table.game.stop()
    _, *outcome, _ = table.step({"player_0": 1})
    assert ([each["player_0"] for each in outcome], table.agents) == ([-13, False, True], [])


def test_the_environment_follows_moves_that_are_made_on_its_game():
    table = env.aec(CardLottery)
    table.reset(seed=1)
    game = table.game
    while seats := game.to_move:
        assert table.agent_selection == f"player_{seats[0]}"
        game.play(seats[0], game.legal_moves(seats[0])[0])
    assert all(table.terminations.values())
    assert tuple(table.rewards.values()) == game.scores
    game.undo()
    assert table.last()[1:4] == (0, False, False)


def test_bad_arguments_are_named():
    with pytest.raises(SetupError, match=r"use reset\(seed=...\)"):
        env.aec(RacingDemon, seed=1)
    with pytest.raises(TypeError, match="only the class RacingDemon has simultaneous moves"):
        env.parallel(CardLottery)
    with pytest.raises(SetupError, match="did you mean 'penalty'"):
        env.aec(RacingDemon, penalti=1)


def test_a_missing_extra_is_named():
    code = "import sys; sys.modules['pettingzoo'] = None; import cardrules.env"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "install cardrules with its 'rl' extra" in result.stderr
