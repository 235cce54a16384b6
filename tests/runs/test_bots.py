import pickle
import random
from functools import partial

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from test_samples import GAMES

from cardrules import CardLottery, Move, RacingDemon, SetupError, bots, simulate
from strategies import specs

MAKERS = {
    "random": bots.random,
    "greedy": bots.greedy,
    "search": lambda seed: bots.search(seed, playouts=24),
    "careless greedy": partial(bots.greedy, oversight=0.5),
    "blind greedy": partial(bots.greedy, oversight=1),
    "careless search": partial(bots.search, playouts=8, oversight=0.5),
}


@pytest.mark.parametrize("name", MAKERS)
@given(GAMES, st.integers(0, 2**64))
def test_a_choice_is_legal_and_the_same_when_unseen_cards_are_redealt(name, game, seed):
    if game.is_over:
        assume(game.move_count)
        game.undo()
    seat, before = random.Random(seed).choice(game.to_move), game.copy()
    choice = MAKERS[name](seed).choose(game, seat)
    assert choice in game.legal_moves(seat)
    assert game == before
    for other in range(3):
        assert MAKERS[name](seed).choose(game.sample(seat, seed=other), seat) == choice


@given(specs(), st.sampled_from(list(MAKERS)), st.integers(0, 2**32))
def test_games_between_bots_end(table, name, seed):
    game = table.engine()
    if game.players > 8 or game.options.get("stall_limit", 0) > 200:
        name = "greedy"
    players = [MAKERS[name](seed)] * game.players
    result = simulate(type(game), 2, bots=players, seed=seed, threads=1, **game.options)
    assert sum(result.endings.values()) == 2
    assert "stopped" not in result.endings


@pytest.mark.parametrize("make", [bots.greedy, bots.search])
def test_a_run_moves_between_twins_only_to_uncover_a_card_for_the_centre(make):
    def choices(centre):
        seat = {
            "demon": ["Kc", None],
            "columns": [["3h", "2s"], ["3d"]],
            "stock": [None, None, "As"],
        }
        game = RacingDemon.from_position({"seats": [seat], "centre": centre}, seed=1, columns=2)
        assert Move("column 2s 1") in game.legal_moves(0)
        return {str(make(seed).choose(game, 0)) for seed in range(10)}

    assert choices([]) == {"turn"}
    assert "column 2s 1" in choices([{"top": "2h"}])


@pytest.mark.parametrize("make", [bots.greedy, bots.search])
def test_the_only_card_that_advances_is_played(make):
    others = [rank + suit for rank in "56789TJQK" for suit in "cdhs"]
    seat = {"demon": others[:15], "columns": [["3h"]]}
    seat["stock"] = [*others[15:17], "2s", "Ac", "Ad", others[17], "Ah", "As", others[18]]
    seat["stock"] += ["2c", "2d", others[19]]
    game = RacingDemon.from_position({"seats": [seat]}, seed=1, columns=1, demon_size=15)
    bot = make(1)
    for _ in range(400):
        game.play(0, move := bot.choose(game, 0))
        if move.kind != "turn":
            break
    assert move == Move("column 2s 0")


def test_a_run_does_not_go_to_and_fro_while_going_out_is_put_off():
    seat = {"demon": ["Kc"], "columns": [["3h", "2s"], ["3d"]]}
    centre = [{"top": top, "owners": [1, 1]} for top in ("2h", "2d")]
    position = {"seats": [seat, {"demon": ["Kc"]}], "centre": centre}
    game, bot = RacingDemon.from_position(position, seed=1, columns=2), bots.greedy()
    moves = []
    while game.to_move and len(moves) < 500:
        game.play(0, move := bot.choose(game, 0))
        moves.append(str(move))
    assert game.is_over, moves[-4:]


def test_a_bot_is_repeatable_and_keeps_its_place_when_pickled():
    game, bot = CardLottery(4, seed=1), bots.random(5)
    first = [bot.choose(game, 1) for _ in range(5)]
    restored, again = pickle.loads(pickle.dumps(bot)), bots.random(5)
    assert [again.choose(game, 1) for _ in range(5)] == first
    assert len(set(first)) > 1
    assert restored.choose(game, 1) == bot.choose(game, 1)
    assert isinstance(bot, bots.Bot)


def test_bad_arguments_are_named():
    with pytest.raises(SetupError, match=r"playouts must be from 1 to .*, not 0"):
        bots.search(playouts=0)
    with pytest.raises(SetupError, match=r"seed must be .*, not -1"):
        bots.greedy(-1)
    with pytest.raises(SetupError, match="seat 0 has no legal move"):
        bots.greedy().choose(CardLottery(), 0)
    with pytest.raises(TypeError, match="game must be a RacingDemon or a CardLottery, not 'x'"):
        bots.greedy().choose("x", 0)


@pytest.mark.parametrize(
    ("game", "options"),
    [(RacingDemon, {}), (CardLottery, {}), (CardLottery, {"variant": "tricks"})],
)
def test_greedy_outscores_random(game, options):
    def interval(bot):
        seated = [bot, "random", "random", "random"]
        games = 500 if game is RacingDemon else 40_000
        return simulate(game, games, bots=seated, seed=1, **options).mean_score_intervals[0]

    assert interval("greedy")[0] > interval("random")[1]


@pytest.mark.parametrize("undercut", ["always", "when_unable", "never"])
@pytest.mark.parametrize("pairs", [True, False])
@pytest.mark.parametrize("players", range(2, 7))
def test_greedy_does_not_go_round_in_circles(players, pairs, undercut):
    seated = ["greedy"] * players
    result = simulate(CardLottery, 1000, bots=seated, seed=1, pairs=pairs, undercut=undercut)
    assert result.endings.get("blocked", 0) < 50


def test_greedy_leads_high_before_low_to_a_neighbour_without_the_suit():
    seats = [{"hand": ["2h", "Kh"]}, {"hand": ["5s"], "shown": ["5s"]}]
    game = CardLottery.from_position({"seats": seats, "leader": 0}, seed=1)
    assert bots.greedy().choose(game, 0) == Move("lead Kh")


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_a_pickled_bot_goes_on_as_it_would_have(make):
    game, bot = CardLottery(3, seed=1), make(1)
    bot.choose(game, 1)
    stored = pickle.dumps(bot)
    twin = pickle.loads(stored)
    assert b"_BuiltIn" not in stored
    assert [twin.choose(game, 1) for _ in range(9)] == [bot.choose(game, 1) for _ in range(9)]
