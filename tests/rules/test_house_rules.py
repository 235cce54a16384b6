"""Handicaps, teams and the hidden start, and matches whose options change."""

import json
import pickle

import pytest
from hypothesis import find

import cardrules
from cardrules import Card, CardLottery, LoadError, Match, RacingDemon, SetupError, bots, testing
from cardrules.__main__ import main
from hosting import Host
from playing import played
from wiring import Wired

ALL = {"handicaps": (2, 0, -3), "teams": (0, 2, 0), "hidden_start": True}


def demons(game):
    return [seat.demon_size for seat in game.view().seats]


def finish(game):
    bot = bots.greedy(1)
    while not game.is_over:
        seat = game.to_move[game.move_count % len(game.to_move)]
        game.play(seat, bot.choose(game, seat))
    return game


def test_handicaps_change_each_seats_deal():
    game = RacingDemon(3, seed=1, handicaps=[13, 0, -12])
    assert (demons(game), game.scores) == ([26, 13, 1], (-26, -13, -1))
    assert [seat.stock_size for seat in game.view().seats] == [22, 35, 47]
    assert demons(RacingDemon.from_position({}, 2, seed=1, handicaps=[1, -1])) == [14, 12]
    with pytest.raises(SetupError, match="handicap is 12"):
        RacingDemon.from_position({"seats": [{"demon": [None] * 13}]}, handicaps=[-1])


@pytest.mark.parametrize(
    ("teams", "winners"),
    [(None, (0,)), ([0, 1, 1, 0], (1, 2)), ([3, 3, 1, 1], (0, 1)), ([0] * 4, (0, 1, 2, 3))],
)
def test_the_teams_with_the_highest_sum_win(teams, winners):
    game = RacingDemon(4, seed=1, handicaps=[-5, -1, 0, 9], teams=teams)
    for seat in range(4):
        game.play(seat, "ready")
    game.stop()
    assert (game.scores, game.winners) == ((-8, -12, -13, -22), winners)
    assert Host(game).status["winners"] == list(winners)


def test_a_simulation_shares_a_win_among_a_team():
    rates = cardrules.simulate(RacingDemon, 40, players=4, seed=1, teams=[0, 1, 0, 0]).win_rates
    assert rates[0] == rates[2] == rates[3] != rates[1]


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"handicaps": [0]}, SetupError),
        ({"handicaps": []}, SetupError),
        ({"handicaps": [0, 14]}, SetupError),
        ({"handicaps": [-13, 0]}, SetupError),
        ({"handicaps": [0, 2**70]}, SetupError),
        ({"handicaps": [0] * 1000}, SetupError),
        ({"handicaps": [0, 0.5]}, TypeError),
        ({"handicaps": [True, 0]}, TypeError),
        ({"handicaps": 1}, TypeError),
        ({"teams": [0, 1, 0]}, SetupError),
        ({"teams": [0, 2]}, SetupError),
        ({"teams": [-1, 0]}, SetupError),
        ({"teams": "01"}, TypeError),
        ({"teams": {0, 1}}, TypeError),
        ({"hidden_start": 1}, TypeError),
    ],
)
def test_a_bad_value_is_refused_by_name(options, error):
    with pytest.raises(error, match=next(iter(options))):
        RacingDemon(2, **options)


def test_a_hidden_start_shows_no_demon_until_the_last_ready():
    game, plain = RacingDemon(2, seed=1, hidden_start=True), RacingDemon(2, seed=1)
    game.play(0, "ready")
    assert [seat.demon_top for seat in game.view(0).seats] == [None, None]
    assert not game.last_move_revealed
    assert game.why_illegal(0, f"centre {plain.view().seats[0].demon_top.card}").code == (
        "race_not_started"
    )
    tops = set()
    for seed in range(30):
        sample = game.sample(0, seed=seed)
        sample.check_invariants()
        sample.play(1, "ready")
        tops.add(sample.view().seats[0].demon_top)
    assert len(tops) > 10
    game.play(1, "ready")
    shown = [event.card for event in game.events(None, 1) if event.type == "turned_up"]
    assert shown == [seat.demon_top for seat in plain.view().seats]
    assert game.last_move_revealed


def test_a_client_does_not_invent_the_cards_of_a_hidden_start():
    wired = Wired(RacingDemon(2, seed=1, hidden_start=True))
    wired.play(1, "ready")
    wired.settle()
    wired.play(0, "ready", "turn")
    client = wired.clients[0]
    assert [seat.demon_top for seat in client.predicted.seats] == [None, None]
    assert {place.seat for place in client.unknown if place.area == "demon"} == {0, 1}
    wired.settle()
    wired.assert_in_step()


@pytest.mark.parametrize(
    ("players", "options"), [(3, ALL), (1, {"handicaps": (-2,), "teams": (0,)})]
)
def test_they_are_kept_wherever_a_game_is(players, options):
    game = played(RacingDemon(players, seed=1, **options), 1, 30)
    copies = [cardrules.from_json(game.to_json()), cardrules.from_record(game.to_record())]
    for copy in [*copies, pickle.loads(pickle.dumps(game))]:
        assert copy == game
        assert options.items() <= copy.options.items()
    assert RacingDemon(players, **game.options).options == pickle.loads(pickle.dumps(game.options))


@pytest.mark.parametrize("teams", ["0,2,0", "0, 2, 0", "(0 2 0)", "[0, 2, 0]"])
def test_a_list_reads_as_people_type_it(teams, capsys):
    options = f"handicaps=+2,0,-3; teams = {teams} hidden_start=True"
    record = f'[Game racing-demon]\n[Players 3]\n[Options "{options}"]\n[Seed 1]'
    assert cardrules.from_record(record) == RacingDemon(3, seed=1, **ALL)
    flags = ["simulate", "racing-demon", "--games", "2", "-o", f"teams={teams}"]
    assert main([*flags, "--players", "3", "-o", "handicaps=+2,0,-3"]) == 0
    assert main([*flags, "--players", "4"]) == 1
    assert "teams must have one for each of 4 seats" in capsys.readouterr().err


@pytest.mark.parametrize("name", ALL)
def test_the_strategies_draw_them(name):
    find(testing.games(RacingDemon), lambda game: game.options[name] and game.players > 1)
    fixed = find(testing.games(RacingDemon, **{name: ALL[name]}), lambda game: game.players > 2)
    assert fixed.options[name] == ALL[name]


def reloaded(match):
    return [Match.from_json(match.to_json(brief=brief)) for brief in (False, True)]


def test_a_match_is_won_and_ended_by_the_teams_totals():
    match = Match(RacingDemon, target_score=40, seed=1, teams=[0, 2, 0, 2], demon_size=4)
    while finish(match.game) and not match.is_over:
        assert max(match.team_totals) < 40
        match.next_game()
    first, second, third, fourth = match.totals
    assert match.team_totals == (first + third, 0, second + fourth)
    assert max(match.team_totals) >= 40 > max(match.totals)
    assert match.winners == ((0, 2) if first + third > second + fourth else (1, 3))
    assert reloaded(match) == [match, match]
    assert Match(RacingDemon, 1).team_totals is None


def test_the_demon_of_whoever_went_out_grows():
    match = Match(RacingDemon, 9, players=2, seed=1, demon_size=2, growing_demon=True)
    expected = [2, 2]
    for _ in range(6):
        left = demons(finish(match.game))
        expected = [size + (cards == 0) for size, cards in zip(expected, left, strict=True)]
        assert reloaded(match) == [match, match]
        match = reloaded(match)[0]
        assert demons(match.next_game()) == expected
    match.game.stop()
    assert demons(match.next_game()) == expected != [2, 2]
    with pytest.raises(SetupError, match="growing_demon"):
        Match(CardLottery, 2, growing_demon=True)


def test_a_demon_grows_no_further_than_the_rules_allow():
    match = Match(RacingDemon, 99, players=1, seed=1, demon_size=26, columns=8, growing_demon=True)
    while finish(match.game).end != "out":
        match.next_game()
    assert demons(match.next_game()) == [26]


def test_options_may_change_between_games():
    match = Match(RacingDemon, 5, players=3, seed=1)
    match.game.stop()
    before = match.copy()
    for bad in ({"teams": [0]}, {"players": 2}, {"variant": "tricks"}, {"demon_size": 0}):
        with pytest.raises(SetupError, match=next(iter(bad))):
            match.next_game(**bad)
    assert match == before
    match.next_game(**ALL).stop()
    match.next_game().stop()
    assert match.next_game(teams=None).options.handicaps == ALL["handicaps"]
    assert reloaded(match) == [match, match]
    assert [copy.to_json(brief=True) for copy in reloaded(match)] == [match.to_json(brief=True)] * 2
    with pytest.raises(LoadError, match="game 2 that this match did not deal"):
        Match.from_json(json.dumps({**json.loads(match.to_json()), "changed": [4]}))


def test_each_game_sorts_cards_by_its_own_ranks():
    cards = [Card(text) for text in ("Kc", "As", "2h", "Ac", "2d")]
    assert " ".join(map(str, sorted(cards, key=RacingDemon.sort_key))) == "Ac As 2d 2h Kc"
    assert " ".join(map(str, sorted(cards, key=CardLottery().sort_key))) == "2d 2h Kc Ac As"
    assert CardLottery.sort_key("Ah") == CardLottery.sort_key(Card("Ah"))
