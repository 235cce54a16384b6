"""Any moment of a game, any game of a match, and when each move was made."""

import copy
import json
import pickle

import pytest

import cardrules
from cardrules import CardLottery, LoadError, Match, RacingDemon, SetupError, Table
from hosting import Host, begin, contest
from playing import played


@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_at_gives_the_game_after_that_many_moves(kind):
    game = played(kind(4, seed=1), 1, 700)
    game.metadata = {"room": 1}
    earlier = game.copy()
    for count in range(game.move_count, -1, -1):
        found = game.at(count)
        assert (found, found.to_position()) == (earlier, earlier.to_position())
        if count % 256 < 2:
            assert played(found, 2, 300) == played(earlier.copy(), 2, 300)
            assert found.view(0) == cardrules.from_json(found.to_json()).view(0)
        if count:
            earlier.undo()
    assert (found.metadata, game.at(game.move_count)) == ({"room": 1}, game)


@pytest.mark.parametrize(
    ("count", "error"), [(-1, SetupError), (3, SetupError), (2**70, SetupError), (1.0, TypeError)]
)
def test_at_refuses_a_count_that_the_game_has_not_reached(count, error):
    with pytest.raises(error, match="n must be"):
        begin(RacingDemon(2)).at(count)


def three_games():
    match, games = Match(RacingDemon, 5, players=2, seed=1), []
    for _ in range(2):
        begin(match.game).stop()
        games.append(match.game)
        match.next_game()
    return match, [*games, match.game]


def test_a_match_gives_a_copy_of_each_game():
    match, games = three_games()
    for each in (match, Match.from_json(match.to_json())):
        assert [each.get_game(number) for number in (1, 2, 3)] == games
    match.get_game(3).stop()
    assert not match.game.is_over
    for number in (0, 4):
        with pytest.raises(SetupError, match="number must be from 1 to 3"):
            match.get_game(number)


def test_a_game_that_a_brief_save_dropped_is_refused():
    match, games = three_games()
    match = Match.from_json(match.to_json(brief=True))
    match.game.stop()
    match.next_game()
    assert match.get_game(3).at(0) == games[2]
    with pytest.raises(SetupError, match=r"game 2 was dropped by a brief save.*from number 3"):
        match.get_game(2)


def timed_game():
    host = Host(contest(), idle_time=None, move_time=None, bot_delay=1)
    host.now = 1.234
    host.play(0, "turn")
    host.call("suspend")
    host.now += 100
    host.table = Table.from_json(host.table.to_json(brief=True))
    host.call("resume")
    host.call("leave", 1)
    host.now += 2
    host.call("tick")
    host.now += 0.002
    host.call("stop")
    return host.table.game


TIMED = ((1.23, 3.23, 3.24), (False, True, False))


def test_a_game_at_a_table_keeps_when_each_move_was_made_and_by_whom():
    game = timed_game()
    assert (game.times, game.by_bot) == TIMED
    assert (contest().times, contest().by_bot) == (None, None)
    assert "0: turn @ 1.23\n1: centre 2h @ 3.23 bot\nhost: stop @ 3.24\n" in game.to_record()


@pytest.mark.parametrize("moves", [0, 2, 3])
@pytest.mark.parametrize(
    "trip",
    [
        lambda game: cardrules.from_json(game.to_json()),
        lambda game: cardrules.from_record(game.to_record()),
        lambda game: pickle.loads(pickle.dumps(game)),
        copy.deepcopy,
    ],
)
def test_times_survive_every_trip(trip, moves):
    game = trip(timed_game().at(moves))
    assert (game.times, game.by_bot) == tuple(each[:moves] for each in TIMED)


def test_times_follow_undo_and_do_not_count_towards_equality():
    game, plain = timed_game(), contest()
    game.undo()
    game.undo()
    game.play(1, "turn")
    plain.play(0, "turn")
    plain.play(1, "turn")
    assert (game, game.times, game.by_bot) == (plain, (1.23, 1.23), (False, False))


def test_times_go_on_at_another_table_and_start_again_with_each_deal():
    game = timed_game()
    game.undo()
    table = Table(game, 500)
    table.stop(501)
    assert table.game.times == (1.23, 3.23, 4.23)
    host = Host(Match(RacingDemon, 2, players=1, seed=1), pause=10)
    for _ in range(2):
        host.wait(3)
        host.call("stop")
        host.wait(10)
    match = Match.from_json(host.table.match.to_json())
    assert [match.get_game(number).times for number in (1, 2)] == [(3,), (3,)]


RECORD = "[Game racing-demon]\n[Players 2]\n[Seed 7]\n0: ready @ 2\n"


@pytest.mark.parametrize(
    ("text", "seconds", "by_bot"),
    [
        ("@2.5", 2.5, False),
        ("@ 2,50 BOT", 2.5, True),
        ("@\u00a02.499 s  bot # quick", 2.5, True),
        ("# mail me @ home", 2, False),
        ("", 2, False),
    ],
)
def test_a_time_is_read_as_people_type_it(text, seconds, by_bot):
    game = cardrules.from_record(f"{RECORD}1: ready {text}")
    assert (game.times, game.by_bot) == ((2, seconds), (False, by_bot))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.99", "runs backwards: 1.99 follows 2.00"),
        *((text, "is not a time") for text in ["", "-3", "1:05", "1e9", "2,500", "3 Ann", "9" * 9]),
    ],
)
def test_a_bad_time_in_a_record_is_refused_with_its_line(text, cause):
    with pytest.raises(LoadError, match=cause) as refused:
        cardrules.from_record(f"{RECORD}1: ready @ {text}")
    assert refused.value.line == 5


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"centiseconds": [5, 4, 6]}, "centiseconds.1 must be no earlier"),
        ({"centiseconds": [1, 2]}, "one for each move"),
        ({"by_bot": None}, "one for each move"),
        ({"by_bot": [0, 2, 0]}, "by_bot.1 must be 0 or 1"),
    ],
)
def test_bad_times_in_a_save_are_refused(change, cause):
    with pytest.raises(LoadError, match=cause):
        cardrules.from_json(json.dumps(json.loads(timed_game().to_json()) | change))


@pytest.mark.parametrize("step", [0.7, 1000])
def test_a_host_that_saves_briefly_sees_every_game_over_after_some_call(step):
    match = Match(RacingDemon, 5, players=2, seed=1, demon_size=2)
    table = Table(match, 0, bots={0: "greedy", 1: "greedy"}, pause=0, seed=1)
    whole, archive, now = copy.copy(table), {}, 0
    while not table.is_over:
        now += step
        table = Table.from_json(table.to_json(brief=True))
        table.tick(now)
        whole.tick(now)
        if table.game.is_over:
            archive.setdefault(table.game_number, table.game.to_json())
    assert archive == {number: whole.match.get_game(number).to_json() for number in range(1, 6)}
