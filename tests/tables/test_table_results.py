"""Which games count, and that a total which has been published stays."""

import json

import pytest

from cardrules import CardLottery, Match, RacingDemon, Table
from hosting import Host, begin

GAMES = [RacingDemon, CardLottery]


def outcome(table):
    status = table.status_at(0)
    return status["totals"], status["winners"], status["is_over"]


@pytest.mark.parametrize("call", ["stop", "finish"])
@pytest.mark.parametrize("is_match", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_a_game_that_ends_before_its_play_began_counts_for_nothing(game, is_match, call):
    table = Table(Match(game, 1, players=2) if is_match else game(2), 0)
    assert outcome(table) == ([0, 0], [], False)
    getattr(table, call)(0)
    assert outcome(table) == outcome(Table.from_json(table.to_json())) == ([0, 0], [], True)


@pytest.mark.parametrize("game", GAMES)
def test_it_counts_for_nothing_in_a_match_away_from_a_table(game):
    match = Match(game, 3, players=2, seed=1)
    match.game.stop()
    assert (match.results, match.totals) == ((), (0, 0))
    played = begin(match.next_game())
    played.stop()
    match.next_game().stop()
    for each in (match, *(Match.from_json(match.to_json(brief=b)) for b in (False, True))):
        assert (each.results, each.totals) == ((played.scores,), played.scores)
        assert (each.game_number, each.is_over, each.winners) == (3, True, (0, 1))


def test_the_antes_of_such_a_lottery_do_not_reach_the_next_pot():
    match = Match(CardLottery, 3, players=2, pot=7)
    match.game.stop()
    assert match.next_game().options.pot == 7
    begin(match.game).stop()
    assert match.next_game().options.pot == 27


@pytest.mark.parametrize("is_begun", [False, True])
def test_finish_leaves_the_totals_that_stop_published(is_begun):
    host = Host(Match(RacingDemon, 3, players=2, seed=1))
    for seat in range(1 + is_begun):
        host.play(seat, "ready")
    host.call("stop")
    totals = host.status["totals"]
    host.call("finish")
    assert host.status["totals"] == totals == [-13 * is_begun] * 2
    assert host.status["winners"] == ([0, 1] if is_begun else [])


def test_undo_after_finish_gives_a_match_whose_save_loads():
    table = Table(Match(RacingDemon, 3, players=2, seed=1), 0)
    table.finish(0)
    match = table.match
    match.game.undo()
    assert Match.from_json(match.to_json()) == match
    assert not Table.from_json(Table(match, 0).to_json()).is_over
    match.game.stop()
    assert match.is_over


def as_version_1(save, **state):
    """Version 1 wrote the same games, and judged them in its own way."""
    save = {**json.loads(save), "version": 1}
    save.pop("version_1_results", None)
    if "state" in save:
        del save["state"]["version_1_results"], save["state"]["identity"]
        save["state"] |= state
        save["state"]["settings"]["window"] = 0
        if save["hosted"]["format"] == "cardrules-match":
            save["hosted"] = json.loads(as_version_1(json.dumps(save["hosted"])))
    return json.dumps(save)


@pytest.mark.parametrize("is_brief", [False, True])
def test_a_version_1_save_keeps_the_totals_that_it_had(is_brief):
    table = Table(Match(RacingDemon, 4, players=2, seed=1), 0, pause=1)
    table.stop(0)
    table.tick(1)
    table.stop(1)
    table = Table.from_json(as_version_1(table.to_json()))
    assert outcome(table) == ([-26, -26], [], False)
    finished = Table.from_json(table.to_json(brief=is_brief))
    finished.finish(1)
    assert outcome(finished) == ([-26, -26], [0, 1], True)
    table.tick(2)
    table.stop(2)
    assert outcome(Table.from_json(table.to_json(brief=is_brief))) == ([-26, -26], [], False)


@pytest.mark.parametrize(("is_cut_short", "total"), [(False, -13), (True, 0)])
def test_a_version_1_save_of_one_game_keeps_its_winners(is_cut_short, total):
    table = Table(RacingDemon(2, seed=1), 0)
    table.stop(0)
    table = Table.from_json(as_version_1(table.to_json(), is_cut_short=is_cut_short))
    assert outcome(Table.from_json(table.to_json())) == ([total] * 2, [0, 1], True)
    table.rematch(RacingDemon(2, seed=2), 0)
    table.stop(0)
    assert outcome(table) == ([0, 0], [], True)


def test_a_version_1_save_keeps_its_lack_of_a_window():
    table = Table.from_json(as_version_1(Table(begin(RacingDemon(2)), 0).to_json()))
    turn = {"type": "move", "id": 1, "game_number": 1, "move": "turn"}
    table.receive(0, turn, 0, round_trip=0.2)
    table.receive(1, turn, 0)
    assert table.game.move_count == 4


def test_a_seat_that_version_1_let_a_client_lock_is_free_again():
    save = json.loads(as_version_1(Table(RacingDemon(2), 0).to_json()))
    save["state"]["seats"][0]["clients"] = {"known": [], "forgotten": 2**53 - 1}
    table = Table.from_json(json.dumps(save))
    assert table.receive(0, {"type": "join", "id": 1, "client": "a"}, 0)[-1][1]["type"] == "ack"
