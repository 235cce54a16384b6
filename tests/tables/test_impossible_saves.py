"""A table's save may hold whatever a table can have, up to each limit, and nothing past one."""

import json

import pytest

from cardrules import CardLottery, CardRulesError, LoadError, Match, RacingDemon, Table
from hosting import Host, contest

NOW, WINDOW, BOT_DELAY = 7_000_000, 300_000, 1_500_000
LONGEST = 2**32 * 10**6
WAITING = {"id": 5, "move": "turn", "seen": 2, "due": NOW + WINDOW}
REFUSED = {"type": "refused", "id": 1, "code": "stale", "message": "No.", "refusal": None}
UNKNOWN = {**REFUSED, "code": "unheard_of"}
ACE = {"card": "Ah", "seat": 0}
EARLY = {
    "ticket": {"client": None, "id": 9},
    "after": 8,
    "keep": True,
    "seat_id": None,
    "kind": "turn",
    "game_number": 1,
    "seen": None,
}


def receipts(count, **refused):
    asked = {str(id): "1 turn" for id in range(1, count + 1)}
    return {"asked": asked, "refused": refused, "forgotten": 0}


def clients(count, asked=1):
    known = [{"name": f"tab{number}", "receipts": receipts(asked)} for number in range(count)]
    return {"known": known, "forgotten": 0}


def race():
    """A save after two moves, at the time `NOW`."""
    game = contest()
    game.play(0, "turn")
    game.play(1, "turn")
    host = Host(game, window=0.3)
    host.now = 7
    host.call("tick")
    return json.loads(host.table.to_json())


def load(save, **changes):
    """Each change is to the state, and its name is a path with `__` between the parts."""
    for path, value in changes.items():
        *parents, last = (int(part) if part.isdigit() else part for part in path.split("__"))
        part = save["state"]
        for parent in parents:
            part = part[parent]
        part[last] = value
    return Table.from_json(json.dumps(save))


@pytest.mark.parametrize(
    ("path", "possible", "impossible", "cause"),
    [
        ("shifted_at", 2, 3, "counts shifts that were not made"),
        ("shifts_called", 3, 4, "counts shifts that were not made"),
        ("games_before", 2**52 - 1, 2**52, "more games than can have been played"),
        ("is_cut_short", False, True, "both running and over"),
        ("quiet_since", NOW, NOW + 1, "a time that has not come"),
        ("quiet_since", 0, -1, "a time is negative"),
        ("clock__host", -LONGEST, -LONGEST - 1, "clock.host must be"),
        ("seats__1__awaited_since", NOW, NOW + 1, "a time that has not come"),
        ("seats__1__bot_due", NOW + 2 * BOT_DELAY + 1, NOW + 2 * BOT_DELAY + 2, "waits too long"),
        ("seats__1__waiting", [WAITING] * 16, [WAITING] * 17, "seat 1 too many moves"),
        ("seats__1__waiting", [WAITING], [{**WAITING, "seen": 3}], "from the future"),
        ("seats__1__waiting", [WAITING], [{**WAITING, "due": NOW + WINDOW + 1}], "the future"),
        (
            "seats__1__waiting",
            [{**WAITING, "id": None}, {**WAITING, "move": None}],
            [{**WAITING, "id": None, "move": None}],
            "a bot that is stuck",
        ),
        ("seats__1__receipts", receipts(64), receipts(65), "do not match"),
        (
            "seats__1__receipts",
            receipts(1, **{"1": REFUSED}),
            receipts(0, **{"1": REFUSED}),
            "do not match",
        ),
        ("seats__1__receipts", receipts(2), receipts(2, **{"2": REFUSED}), "do not match"),
        ("seats__1__receipts", receipts(1), receipts(1, **{"1": UNKNOWN}), "do not match"),
        ("seats__1__round_trips", [WINDOW] * 4, [WINDOW] * 5, "round trips that"),
        ("seats__1__round_trips", [0, WINDOW], [0, WINDOW + 1], "round trips that"),
        ("seats__1__early", [EARLY] * 64, [EARLY] * 65, "more requests than"),
        ("new_centre_cards", [{**ACE, "at": NOW}], [{**ACE, "at": NOW + 1}], "has not come"),
        ("seats__1__clients", clients(8), clients(9), "do not match"),
        ("seats__1__clients", clients(1, 64), clients(1, 65), "do not match"),
    ],
)
def test_a_value_loads_up_to_its_limit(path, possible, impossible, cause):
    assert load(race(), **{path: possible}).game.move_count == 2
    with pytest.raises(LoadError, match=cause):
        load(race(), **{path: impossible})


def test_moves_wait_only_in_a_race_with_a_window():
    waiting = [{**WAITING, "seen": 0, "due": 0}]
    with pytest.raises(LoadError, match="too many moves"):
        load(race(), settings__window=0, seats__0__waiting=waiting)
    with pytest.raises(LoadError, match="too many moves"):
        load(json.loads(Table(CardLottery(2), 0, window=1).to_json()), seats__0__waiting=waiting)


def test_only_a_person_in_a_race_is_stuck():
    assert load(race(), seats__0__is_stuck=True).game.move_count == 2
    with pytest.raises(LoadError, match="a claim to be stuck"):
        load(race(), seats__0__is_stuck=True, seats__0__played_by="bot")
    with pytest.raises(LoadError, match="a claim to be stuck"):
        load(json.loads(Table(CardLottery(2), 0).to_json()), seats__0__is_stuck=True)


def test_a_table_that_is_over_may_have_been_cut_short_but_is_not_suspended():
    table = Table(contest(), 0)
    table.finish(0)
    assert Table.from_json(table.to_json()).is_over
    with pytest.raises(LoadError, match="both running and over"):
        load(json.loads(table.to_json()), suspension="by_host")


@pytest.mark.parametrize(("before", "has_room"), [(2**52 - 2, True), (2**52 - 1, False)])
def test_rematches_end_before_the_game_numbers_do(before, has_room):
    table = load(race(), games_before=before)
    table.finish(7)
    if has_room:
        table.rematch(RacingDemon(2), 7)
        assert not Table.from_json(table.to_json()).is_over
    else:
        with pytest.raises(CardRulesError, match="all that it can count"):
            table.rematch(contest(), 7)


def two_games(*moves, **changes):
    match = Match(RacingDemon, 4, players=2, seed=1)
    for seat, move in moves:
        match.game.play(seat, move)
    match.game.stop()
    match.next_game(**changes)
    return match


def test_matches_are_equal_only_if_their_earlier_games_are():
    plain, named = two_games(), Match(RacingDemon, 4, players=2, seed=1)
    named.game.metadata = {"place": "home"}
    named.game.stop()
    named.next_game()
    assert plain == named
    assert plain.results == two_games((0, "ready")).results
    assert plain != two_games((0, "ready"))
    brief = json.loads(plain.to_json(brief=True))
    assert plain == Match.from_json(json.dumps(brief))
    assert plain != Match.from_json(json.dumps({**brief, "results": [[0, 0]]}))


@pytest.mark.parametrize("brief", [False, True])
def test_a_matchs_save_names_the_games_whose_options_were_changed(brief):
    match = two_games(penalty=2)
    for changes in ({}, {"penalty": 3}):
        match.game.stop()
        match.next_game(**changes)
    save = match.to_json(brief=brief)
    assert json.loads(save)["changed"] == [2, 4]
    assert Match.from_json(save).to_json() == save


def test_a_brief_save_may_not_hold_more_results_than_the_match_has_games():
    save = json.loads(two_games().to_json(brief=True))
    assert Match.from_json(json.dumps({**save, "games": 2})).game_number == 2
    with pytest.raises(LoadError, match="game 2 that cannot follow"):
        Match.from_json(json.dumps({**save, "games": 1}))
