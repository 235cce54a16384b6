"""The strategies of `cardrules.testing`: what they reach, how they shrink and how they print."""

import random
import re
import subprocess
import sys
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import Phase as Stage
from hypothesis import find, given, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample, Unsatisfiable

import cardrules
from cardrules import Card, CardLottery, End, Phase, RacingDemon, RefusalCode, SetupError, _native
from cardrules.events import Shifted
from cardrules.testing import cards, decks, games, illegal_moves, legal_moves, options
from profiles import scaled_examples

BOTH = pytest.mark.parametrize("game_class", [RacingDemon, CardLottery])


def sample(strategy, count=60):
    drawn = []

    @settings(max_examples=count)
    @given(strategy)
    def collect(value):
        drawn.append(value)

    collect()
    return drawn


def smallest(strategy, condition=lambda _: True):
    stages = [Stage.generate, Stage.shrink]
    return find(strategy, condition, settings=settings(max_examples=1000, phases=stages))


def changed_options(game):
    defaults = type(game)(seed=0).options
    return {name: value for name, value in game.options.items() if value != defaults[name]}


def test_cards_are_all_52_and_shrink_to_the_ace_of_clubs():
    assert len(set(sample(cards(), 200))) == 52
    assert smallest(cards()) == Card("Ac")


@scaled_examples(1 / 6)
@given(decks(), decks())
def test_decks_can_be_dealt(first, second):
    assert len(set(first)) == len(first) == 52
    RacingDemon(2, decks=[first, second]).check_invariants()


@BOTH
def test_options_suit_every_table_and_reach_every_word(game_class):
    fewest, most, specs = _native.option_specs(game_class)
    tables = [
        game_class(players, seed=0, **drawn)
        for drawn in sample(options(game_class), 300)
        for players in (fewest, most)
    ]
    # Only a known number of seats can have a number for each.
    tables += [
        game_class(3, seed=0, **drawn) for drawn in sample(options(game_class, players=3), 100)
    ]
    for spec in specs:
        seen = {game.options[spec["name"]] for game in tables}
        assert len(seen) > 1, spec["name"]
        assert seen >= set(spec["allowed"].get("words", ()))


def test_options_keep_what_is_fixed_and_suit_the_players():
    drawn = sample(options(CardLottery, players=9, variant="tricks", ante=0, pot=10))
    tables = [CardLottery(9, seed=0, **each).options for each in drawn]
    assert {(each.variant, each.ante, each.pot) for each in tables} == {("tricks", 0, 10)}
    assert max(each.dealer for each in tables) > 1


@BOTH
def test_options_shrink_to_the_defaults(game_class):
    assert smallest(options(game_class)) == {}


def test_games_reach_every_phase_ending_and_size_unasked():
    drawn = sample(games(), 500)
    assert {game.view().phase for game in drawn} == set(Phase)
    assert {game.end for game in drawn} == {None, *End}
    assert {game.players for game in drawn} > {1, 2, 3, 4, 5, 6}
    assert any((None, cardrules.Move("shift")) in game.history for game in drawn)
    assert len({game.to_record() for game in drawn}) > 450


def test_games_keep_to_the_class_players_and_options_given():
    drawn = sample(games(CardLottery, players=range(3, 6), variant="tricks", dealer=3))
    assert {(type(game), game.options.variant) for game in drawn} == {(CardLottery, "tricks")}
    assert {game.players for game in drawn} == {4, 5}
    assert {game.players for game in sample(games(players=3), 20)} == {3}


@pytest.mark.parametrize(
    ("arguments", "game_class"),
    [({"players": 1}, RacingDemon), ({"columns": 2}, RacingDemon), ({"rounds": 1}, CardLottery)],
)
def test_the_arguments_choose_the_game(arguments, game_class):
    assert {type(game) for game in sample(games(**arguments), 20)} == {game_class}


def loses_a_race(game):
    for seat in game.to_move:
        for move in game.legal_moves(seat):
            after = game.copy()
            after.play(seat, move)
            refusals = (after.why_illegal(s, move, seen=game.move_count) for s in game.to_move)
            if any(refusal and refusal.code == "lost_race" for refusal in refusals):
                return True
    return False


def has_shifted_by_itself(game):
    events = game.events(since=game.move_count - 1)
    return game.history[-1][0] is not None and any(isinstance(e, Shifted) for e in events)


MOMENTS = {
    **{phase: lambda game, phase=phase: game.view().phase == phase for phase in Phase},
    **{end: lambda game, end=end: game.end == end for end in End},
    "shift": has_shifted_by_itself,
    "contested_pile": loses_a_race,
    "pair_undercut": lambda game: re.fullmatch(r"undercut .. ..", str(game.history[-1][1])),
}


@pytest.mark.parametrize("until", MOMENTS)
def test_games_can_be_asked_for_a_moment(until):
    drawn = sample(games(until=until), 25)
    assert all(map(MOMENTS[until], drawn))
    assert len({game.to_record() for game in drawn}) >= 18


@pytest.mark.parametrize(
    ("game_class", "until", "arguments"),
    [
        (RacingDemon, "shift", {"players": 4, **RacingDemon().options}),
        (RacingDemon, "shift", {"players": 20}),
        (RacingDemon, "blocked", {"players": 8}),
        (RacingDemon, "out", {"players": 60}),
        (CardLottery, "blocked", {"players": 4, **CardLottery().options}),
        (CardLottery, "all_played", {"players": 4, "variant": "beating"}),
        (CardLottery, "pair_undercut", {"undercut": "when_unable"}),
    ],
)
def test_a_moment_is_reached_within_fixed_arguments(game_class, until, arguments):
    drawn = sample(games(game_class, until=until, **arguments), 10)
    for game in drawn:
        assert MOMENTS[until](game)
        assert arguments.items() <= {"players": game.players, **game.options}.items()
    assert len({game.to_record() for game in drawn}) >= 5


@BOTH
def test_games_can_be_asked_for_every_moment_that_check_reports(game_class):
    def moments_of(game):
        report = cardrules.check(game_class, accept_all, replay=game.to_record())
        assert report.fault is None
        return report.moments

    # A name that is also a phase's asks for the phase.
    for name in moments_of(game_class(seed=0)).keys() - set(Phase):
        for game in sample(games(game_class, until=name), 3):
            times = moments_of(game)[name]
            game.undo()
            assert times == moments_of(game)[name] + 1, name


def accept_all(message):
    return {"accepted": True}


def test_a_moment_can_be_a_function():
    def has_a_winner(game):
        return any(seat.won for seat in game.view().seats)

    assert all(map(has_a_winner, sample(games(CardLottery, until=has_a_winner), 20)))


@pytest.mark.parametrize(
    ("until", "arguments"),
    [("pair_undercut", {"pairs": False}), ("contested_pile", {"players": 1})],
)
def test_an_unreachable_moment_is_an_error(until, arguments):
    with pytest.raises(SetupError, match=f"found no game that reaches until='{until}'"):
        smallest(games(until=until, **arguments))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: games("racing-demon"), TypeError, "must be the class"),
        (lambda: games(RacingDemon()), TypeError, "must be the class"),
        (lambda: games(players="4"), TypeError, "players"),
        (lambda: games(players=0), SetupError, "players must be from 1 to 255"),
        (lambda: games(CardLottery, players=range(2)), SetupError, "from 2 to 52"),
        (lambda: games(RacingDemon, colums=3), SetupError, "columns"),
        (lambda: games(RacingDemon, columns=9), SetupError, "1 to 8"),
        (lambda: games(seed=1), SetupError, "seed is not an option"),
        (lambda: games(until="draw"), SetupError, "until must be one of .*pair_undercut"),
        (lambda: games(until=3), TypeError, "until must be a str or a function"),
        (lambda: games(RacingDemon, until=End.FIRST_OUT), SetupError, "belongs to CardLottery"),
        (lambda: options(CardLottery, players=2, dealer=2), SetupError, "dealer must be a seat"),
        (lambda: options(CardLottery, players=range(2, 4)), TypeError, "must be an int"),
        (lambda: legal_moves(RacingDemon), TypeError, "must be a RacingDemon or"),
        (lambda: illegal_moves(games()), TypeError, "must be a RacingDemon or"),
    ],
)
def test_bad_arguments_are_refused_at_once(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize(
    ("strategy", "fails", "players", "changes", "most_moves"),
    [
        (games(), lambda game: game.move_count >= 37, 1, {}, 37),
        (games(), lambda game: game.players >= 3, 3, {}, 0),
        (games(RacingDemon), lambda game: game.view().centre, 1, {}, 10),
        (games(RacingDemon), lambda game: game.options.penalty > 6, 1, {"penalty": 7}, 0),
        (games(CardLottery), lambda game: any(s.won for s in game.view().seats), 2, {}, 25),
        (games(CardLottery), lambda game: game.view().discards, 2, {}, 25),
        (games(until="follow"), lambda game: True, 2, {"variant": "tricks"}, 45),
        (games(until="contested_pile"), lambda game: game.move_count > 5, 2, {}, 100),
    ],
)
def test_failures_shrink(strategy, fails, players, changes, most_moves):
    game = smallest(strategy, fails)
    assert (game.players, changed_options(game)) == (players, changes)
    assert game.move_count <= most_moves


def test_a_failure_prints_as_a_record_that_pastes_back():
    failed = []

    @given(games())
    def test(game):
        if game.move_count >= 3:
            failed.append(game.copy())
            game.undo()
            raise AssertionError

    with pytest.raises(AssertionError) as failure:
        test()
    printed = re.search(r"from_record\(\s*'.*',?\s*\)", "\n".join(failure.value.__notes__))
    assert eval(f"cardrules.{printed[0]}") == failed[-1]
    assert failed[-1].move_count == 3


def test_the_global_random_is_left_alone():
    strategy = games() | games(until="shift")

    @st.composite
    def states(draw):
        before = random.getstate()
        draw(strategy)
        return before, random.getstate()

    assert all(before == after for before, after in sample(states(), 15))


def with_move(strategy, moves):
    return strategy.flatmap(lambda game: st.tuples(st.just(game), moves(game)))


def test_legal_moves_are_legal_and_of_every_kind():
    drawn = sample(with_move(games(), legal_moves), 200)
    assert all(move in game.legal_moves(seat) for game, (seat, move) in drawn)
    assert len({move.kind for _, (_, move) in drawn}) >= 10


def test_a_finished_game_has_no_legal_moves_to_draw():
    with pytest.raises(Unsatisfiable):
        sample(with_move(st.just(smallest(games(until="over"))), legal_moves))


@scaled_examples(1 / 6)
@given(st.data())
def test_moves_are_drawn_from_the_game_as_it_stands(data):
    game = CardLottery(3, seed=1)
    legal, illegal = legal_moves(game), illegal_moves(game)
    for _ in range(6):
        assert not game.is_legal(*data.draw(illegal))
        game.play(*data.draw(legal))


def test_illegal_moves_are_mostly_near_misses():
    drawn = sample(with_move(games(until=lambda game: not game.is_over), illegal_moves), 200)
    codes = Counter(game.why_illegal(seat, move).code for game, (seat, move) in drawn)
    assert codes[RefusalCode.WRONG_GAME] < 0.15 * len(drawn)
    assert len(codes) >= 18


def race(seat, **house_rules):
    position = {"seats": [seat], "centre": [{"top": "2h"}]}
    return RacingDemon.from_position(position, 2, seed=0, **house_rules)


def lottery(*seats, **house_rules):
    return CardLottery.from_position({"seats": seats, "leader": 0}, seed=0, **house_rules)


def test_illegal_moves_reach_every_code_that_a_move_in_time_can_get():
    hand, columns = {"hand": ["5c", "5h", "9h"]}, [["9s", "8h"], ["As"], ["4d"], []]
    led, void = {"hand": ["2s"], "played": ["7h"]}, {"hand": ["2s"], "played": ["7d"]}
    staking, tricks, stopped = (
        CardLottery(2, seed=0),
        CardLottery(2, seed=0, variant="tricks"),
        race({}),
    )
    staking.play(1, "stake 3")
    while tricks.view().phase != "lead":
        tricks.play(tricks.to_move[0], tricks.legal_moves(tricks.to_move[0])[0])
    stopped.stop()
    no_stock = {"demon": [None] * 26, "columns": [[f"{rank}s"] for rank in "KQJT"]}
    spent = {"seats": [no_stock], "centre": [{"top": "Jc"}, {"top": "Jd"}]}
    loose = {"refill": "any", "column_moves": "whole", "call_out": "manual"}
    cases = [
        (RacingDemon(2, seed=0), "race_not_started wrong_game host_only"),
        (
            race({"columns": columns}, **loose),
            "already_ready card_not_available card_covered no_pile_accepts no_such_pile "
            "pile_mismatch ace_starts_pile no_such_column column_mismatch same_column "
            "whole_columns_only whole_column_to_space demon_not_empty",
        ),
        (race({}, column_moves="none"), "column_moves_off out_is_automatic"),
        (RacingDemon.from_position(spent, 1, seed=0, demon_size=26), "nothing_to_turn"),
        (staking, "stake_out_of_range stake_repeated pot_too_small not_your_turn wrong_phase"),
        (tricks, "forced_lead wrong_variant"),
        (stopped, "game_over"),
        (lottery(hand, {"hand": ["2s"]}), "not_a_pair neighbour_has_one_card"),
        (lottery(hand, {"hand": ["2s"]}, pairs=False), "pairs_off"),
        (lottery(led, hand), "wrong_card_count wrong_suit not_higher not_lower must_beat"),
        (lottery(led, hand, undercut="never"), "undercut_off"),
        (lottery(led, hand, variant="tricks"), "must_follow"),
        (lottery(void, hand, variant="tricks"), "must_pass"),
        (lottery(void, hand, variant="tricks", void="discard"), "must_discard"),
    ]
    listed = {code for _, codes in cases for code in codes.split()}
    assert set(RefusalCode) - listed == {"lost_race", "stale", "nothing_to_undo"}
    for game, codes in cases:
        assert codes_missed(game, set(codes.split())) == set()


def codes_missed(game, codes):
    def is_the_last(drawn):
        codes.discard(game.why_illegal(*drawn).code)
        return not codes

    with suppress(NoSuchExample):
        search = settings(max_examples=400, phases=[Stage.generate])
        find(illegal_moves(game), is_the_last, settings=search)
    return codes


def test_without_hypothesis_the_import_names_the_extra():
    script = "import sys; sys.modules['hypothesis'] = None; import cardrules.testing"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "with its 'testing' extra" in result.stderr
