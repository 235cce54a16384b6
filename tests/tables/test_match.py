import copy
import hashlib
import json
import pickle
from pathlib import Path
from random import Random

import pytest

from cardrules import CardLottery, CardRulesError, LoadError, Match, RacingDemon, SetupError
from damage import RESPELLINGS, damaged, through_javascript
from hosting import begin

FIXTURES = Path(__file__).parents[1] / "fixtures" / "v1-match"


def step(match):
    """One move or deal, which follows from the position alone."""
    game = match.game
    if game.is_over:
        match.next_game()
        return
    random = Random(game.move_count)
    seat = random.choice(game.to_move)
    moves = game.legal_moves(seat)
    game.play(seat, moves[0] if moves[0].kind == "centre" else random.choice(moves))


def advanced(match, steps=10**6):
    for _ in range(steps):
        if match.is_over:
            break
        step(match)
    return match


def finish_game(match):
    while not match.game.is_over:
        step(match)


def test_a_match_plays_its_number_of_games():
    match = Match(RacingDemon, 3, players=2, seed=1, demon_size=5, king_bonus=2)
    assert (match.results, match.totals, match.winners) == ((), (0, 0), ())
    scores = []
    for number in (1, 2, 3):
        assert (match.game_number, match.is_over, match.winners) == (number, False, ())
        assert match.game.options == RacingDemon(demon_size=5, king_bonus=2).options
        finish_game(match)
        scores.append(match.game.scores)
        if number < 3:
            assert match.next_game() is match.game
    assert match.is_over
    assert match.results == tuple(scores)
    assert match.totals == tuple(sum(game[seat] for game in scores) for seat in range(2))


def test_the_highest_total_wins_when_several_pass_the_target():
    finished = (advanced(Match(RacingDemon, target_score=5, seed=seed)) for seed in range(30))
    close = [match for match in finished if 5 <= match.totals[0] < max(match.totals)]
    assert close
    for match in close:
        assert {match.totals[seat] for seat in match.winners} == {max(match.totals)}


def test_a_target_ends_the_match_with_the_game_that_reaches_it():
    match = advanced(Match(RacingDemon, target_score=60, players=2, seed=2))
    assert match.game_number > 1
    assert max(match.totals) >= 60 > max(map(sum, zip(*match.results[:-1], strict=True)))
    exact = advanced(Match(RacingDemon, target_score=max(match.totals), players=2, seed=2))
    assert exact.results == match.results


def test_games_cap_a_match_to_a_target():
    assert advanced(Match(RacingDemon, 2, target_score=10_000, seed=1)).game_number == 2


def test_a_stopped_game_counts_and_a_tie_is_shared():
    match = Match(RacingDemon, 1, players=3)
    begin(match.game).stop()
    assert (match.totals, match.winners) == ((-13, -13, -13), (0, 1, 2))


def test_the_lottery_passes_left_carries_the_pot_and_takes_no_ante_after_the_end():
    match = Match(CardLottery, 4, players=3, seed=3, pot=7, dealer=2, banker=0, variant="tricks")
    pot = 7
    for number in range(4):
        options = match.game.options
        assert (options.dealer, options.banker) == ((2 + number) % 3, number % 3)
        assert (options.pot, options.variant) == (pot, "tricks")
        finish_game(match)
        pot = match.game.view().pot
        assert sum(match.totals) + pot == 7
        if not match.is_over:
            match.next_game()
    assert match.is_over
    assert len(match.results) == 4


def test_a_pot_too_small_for_another_game_ends_the_match():
    match = advanced(Match(CardLottery, 50, seed=1, ante=0, pot=10, renewal=0))
    assert match.game_number < 50
    assert match.game.view().pot < 10
    assert match.winners


def test_next_game_needs_a_finished_game_and_an_unfinished_match():
    match = Match(RacingDemon, 1)
    with pytest.raises(CardRulesError, match="game 1 is not over"):
        match.next_game()
    match.game.stop()
    with pytest.raises(CardRulesError, match="the match is over"):
        match.next_game()


def test_undo_reopens_the_last_game_but_cannot_reach_an_earlier_one():
    match = Match(RacingDemon, 2, players=1)
    first = match.game
    begin(first).stop()
    begin(match.next_game()).stop()
    first.undo()
    assert (match.totals, match.is_over) == ((-26,), True)
    match.game.undo()
    assert (match.totals, match.is_over) == ((-13,), False)


@pytest.mark.parametrize("seed", [0, 7, 2**256 - 1])
def test_deals_follow_from_the_seed_as_documented(seed):
    match = Match(RacingDemon, 3, seed=seed)
    for number in (1, 2):
        text = b"cardrules-match" + seed.to_bytes(32, "little") + number.to_bytes(8, "little")
        derived = int.from_bytes(hashlib.sha256(text).digest(), "little")
        assert match.game == RacingDemon(seed=derived)
        match.game.stop()
        match.next_game()


def test_matches_without_a_seed_differ():
    assert Match(RacingDemon, 1).game != Match(RacingDemon, 1).game


@pytest.mark.parametrize(
    ("game", "keywords", "error", "words"),
    [
        (RacingDemon, {}, SetupError, "games or a target"),
        (RacingDemon(), {"games": 1}, TypeError, "not a RacingDemon object"),
        (RacingDemon, {"games": 0}, SetupError, "games must be from 1"),
        (RacingDemon, {"games": 1.0}, TypeError, "games must be an int"),
        (RacingDemon, {"target_score": True}, TypeError, "target_score must be an int"),
        (CardLottery, {"target_score": 50}, SetupError, "only Racing Demon"),
        (RacingDemon, {"games": 1, "seed": 10**5000}, SetupError, "seed must be from 0 to 2"),
        (RacingDemon, {"games": 1, "decks": []}, SetupError, "no decks"),
        (RacingDemon, {"games": 1, "columns": 9}, SetupError, "columns"),
        (CardLottery, {"games": 1, "players": 1}, SetupError, "players"),
    ],
)
def test_bad_arguments_are_named(game, keywords, error, words):
    with pytest.raises(error, match=words):
        Match(game, **keywords)


RESTORERS = {
    "json": lambda match: Match.from_json(match.to_json()),
    "javascript": lambda match: Match.from_json(through_javascript(match.to_json())),
    "utf-16": lambda match: Match.from_json(match.to_json().encode("utf-16")),
    "pickle": lambda match: pickle.loads(pickle.dumps(match)),
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
}


@pytest.mark.parametrize("restore", RESTORERS.values(), ids=RESTORERS)
@pytest.mark.parametrize("game", [RacingDemon, CardLottery])
def test_a_restored_match_goes_on_with_the_same_deals(game, restore):
    match = Match(game, 3, players=2, seed=2**200 + 1)
    match.game.metadata = {"room": "Дача"}
    whole = advanced(match.copy())
    while not match.is_over:
        for prepare in (finish_game, lambda match: advanced(match, 9)):
            twin = restore(match)
            assert twin == match
            assert advanced(twin).to_json() == whole.to_json()
            assert twin != match or match.is_over
            prepare(match)
    assert restore(match).winners == whole.winners


def test_a_damaged_save_is_a_load_error_or_a_whole_match():
    match = Match(CardLottery, 3, players=2, seed=1, rounds=1)
    finish_game(match)
    refusals = 0
    for text in damaged(advanced(match, 3).to_json()):
        try:
            loaded = Match.from_json(text)
        except LoadError:
            refusals += 1
        else:
            assert advanced(loaded).winners
    assert refusals > 900


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda save: save.update(version=3, more=1), "newer than this release"),
        (lambda save: save.update(games=2.5), "games must be a whole number"),
        (lambda save: save.update(seed="2"), "game 1 that this match did not deal"),
        (lambda save: save.update(games=1), "game 2 that cannot follow"),
        (lambda save: save["dealt"][0]["moves"].pop(), "game 2 that cannot follow"),
        (lambda save: save["dealt"][1]["options"].update(pot=999), "game 2 that this match did"),
        (lambda save: save.update(save.pop("dealt")[0]), "format 'cardrules-match'"),
    ],
)
def test_a_save_must_hang_together(change, words):
    match = Match(CardLottery, 2, seed=1)
    match.game.stop()
    match.next_game()
    save = json.loads(match.to_json())
    change(save)
    with pytest.raises(LoadError, match=words):
        Match.from_json(json.dumps(save))


def test_a_long_match_loads_with_its_totals():
    match = Match(RacingDemon, target_score=1000, players=1, seed=1)
    for _ in range(20_000):
        begin(match.game).stop()
        match.next_game()
    loaded = Match.from_json(match.to_json())
    assert loaded.totals == (sum(score for (score,) in match.results),) == (-13 * 20_000,)


@pytest.mark.parametrize("respell", RESPELLINGS.values(), ids=RESPELLINGS)
def test_a_save_may_be_respelt_as_a_games_may(respell):
    match = Match(RacingDemon, 2, target_score=50, seed=1)
    match.game.metadata = {"room": 'a "b", c', "rate": 2.0}
    assert RacingDemon.from_json(respell(match.game.to_json())) == match.game
    assert Match.from_json(respell(match.to_json())).to_json() == match.to_json()


def test_spaces_within_a_saves_strings_are_kept():
    match = Match(RacingDemon, 1)
    match.game.metadata = {"room": '"\xa0\t\\'}
    text = match.to_json().replace("\\u00a0\\t", "\xa0\t")
    assert Match.from_json(text).game.metadata == match.game.metadata


def test_repr_keeps_the_seed_secret():
    assert repr(Match(RacingDemon, 1, players=1)) == (
        "<Match of RacingDemon game_number=1 totals=(0,)>"
    )


@pytest.mark.parametrize("name", ["racing-demon", "card-lottery"])
def test_version_1_saves_load_and_deal_as_they_did(name):
    expected = json.loads((FIXTURES / "expected.json").read_text())[name]
    match = Match.from_json((FIXTURES / f"{name}.json").read_bytes())
    assert pickle.loads((FIXTURES / f"{name}.pickle").read_bytes()) == match
    assert (match.game_number, list(match.totals)) == (2, expected["totals"])
    match.game.stop()
    assert json.loads(match.next_game().to_json())["start"] == expected["third_start"]
