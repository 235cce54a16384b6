"""`cardrules.check`, on programs in this process."""

import pickle
import re

import pytest

import cardrules
from cardrules import CardLottery, End, RacingDemon, RefusalCode, SetupError, check
from mirror import Mirror
from planted import FAULTS, Program
from planted_machine import CLASSES

WIDE = dict.fromkeys(["any_options", "positions", "any_moves", "pile_numbers", "host_moves"], True)
STATE = ["legal_moves", "scores", "end"]


def found(game, program, **settings):
    report = check(game, program, **{"games": 150, "seed": 1, **settings})
    assert report.fault is not None
    return report, cardrules.from_record(report.record)


def spoilt(change, **settings):
    """The engine, with each answer changed."""
    mirror = Mirror(**settings)
    return lambda message: change(mirror(message), mirror.game)


@pytest.mark.parametrize("game", [RacingDemon, CardLottery])
def test_an_implementation_written_from_the_rules_alone_passes(game):
    report = check(game, Program(), games=15, seed=1)
    assert (report.fault, report.record, report.table, report.games) == (None, None, None, 15)
    assert set(report.compared) == {*STATE, "accepted", "code", "winners", "views"}
    assert str(report).endswith("No difference found.")


@pytest.mark.parametrize(
    ("game", "unreached", "codes", "endings"),
    [
        (RacingDemon, "space_filled pile_named host_shift", 11, {End.OUT, End.BLOCKED}),
        (
            CardLottery,
            "forced_lead longest_suits_tied follow pass discard trick_won",
            15,
            {End.ALL_PLAYED, End.LAST_HOLDER, End.BLOCKED},
        ),
    ],
)
def test_the_default_search_reaches_all_that_the_default_rules_have(
    game, unreached, codes, endings
):
    mirror = Mirror(tell=[])
    report = check(game, mirror, games=400, seed=3)
    assert [name for name, times in report.moments.items() if not times] == unreached.split()
    assert (len(report.refusals), set(report.endings)) == (codes, endings)
    starts = [message for message in mirror.heard if message["type"] == "start"]
    assert {start["players"] for start in starts} == {2, 3, 4}
    assert all(start["options"] == game().options and "decks" in start for start in starts)
    moves = [message for message in mirror.heard if message["type"] == "move"]
    assert report.moves == len(moves)
    assert all(move["seat"] is not None for move in moves)
    assert not any(re.fullmatch(r"centre \w+ \d+|stop|shift", move["move"]) for move in moves)


@pytest.mark.parametrize("game", [RacingDemon, CardLottery])
def test_each_flag_widens_the_search_and_the_engine_agrees_with_itself(game):
    mirror = Mirror()
    report = check(game, mirror, games=24, seed=1, players=range(2, 8), **WIDE)
    assert report.fault is None
    starts = [message for message in mirror.heard if message["type"] == "start"]
    assert any("position" in start for start in starts)
    assert any(start["options"] != game().options for start in starts)
    assert End.STOPPED in report.endings
    assert {RefusalCode.WRONG_GAME, RefusalCode.HOST_ONLY} <= report.refusals.keys()
    assert game is CardLottery or report.moments["pile_named"]


def test_fixed_options_and_seats_hold_in_the_search_and_in_shrinking():
    mirror = Mirror()

    def program(message):
        return mirror(message) | ({"end": "out"} if mirror.game.move_count > 8 else {})

    _, game = found(RacingDemon, program, players=range(5, 7), columns=2, any_options=True)
    assert (game.players, game.move_count, game.options) == (5, 9, RacingDemon(columns=2).options)
    starts = [message for message in mirror.heard if message["type"] == "start"]
    assert all(start["players"] in (5, 6) and start["options"]["columns"] == 2 for start in starts)


def test_every_number_of_seats_is_dealt_early_and_reported():
    def change(answer, game):
        return answer | ({"scores": []} if game.players == 26 and game.phase == "lead" else {})

    wide = {"players": range(2, 53), "games": 110, "seed": 1}
    report = check(CardLottery, Mirror(tell=[]), **wide)
    assert ([*report.players], sum(report.players.values())) == ([*range(2, 53)], 110)
    assert "Seats: 2-52\n" in str(report)
    assert found(CardLottery, spoilt(change, tell=[]), **wide)[1].players == 26


@pytest.mark.parametrize("seed", range(3))
def test_a_centre_with_room_for_sixteen_piles_is_found(seed):
    def change(answer, game):
        return answer | ({"accepted": False} if len(game.view().centre) > 16 else {})

    report, game = found(RacingDemon, spoilt(change, tell=[]), players=range(2, 7), seed=seed)
    assert (len(game.view().centre), report.faults[0].convention) == (17, None)


@pytest.mark.parametrize("seed", range(3))
def test_a_fault_that_needs_two_options_and_a_stop_is_found(seed):
    def change(answer, game):
        for number, seat in enumerate(game.view().seats if game.end == "stopped" else []):
            answer["scores"][number] += 0 if seat.demon_size else game.options["out_bonus"]
        return answer

    flags = {"any_options": True, "host_moves": True, "games": 400, "seed": seed}
    report, game = found(RacingDemon, spoilt(change, tell=["scores"]), **flags)
    assert (game.end, game.options["call_out"]) == ("stopped", "manual")
    assert sorted(report.options["call_out"]) == ["auto", "manual"]
    assert "call_out=auto|manual" in str(report)


def test_a_seed_repeats_the_check():
    first, second, other = Mirror(tell=[]), Mirror(tell=[]), Mirror(tell=[])
    report = check(RacingDemon, first, games=2)
    assert check(RacingDemon, second, games=2, seed=report.seed) == report
    check(RacingDemon, other, games=2, seed=report.seed + 1)
    assert first.heard == second.heard != other.heard
    assert pickle.loads(pickle.dumps(report)) == report


@pytest.mark.parametrize(
    ("fault", "tell", "most_moves"),
    [
        ("no_stall_test_at_start", STATE, 2),
        ("last_refill_not_out", STATE, 15),
        ("finished_pile_cleared", STATE, 15),
        ("stall_ignores_twins", STATE, 11),
        ("king_on_ace", [], 2),
        ("turn_before_start", [], 1),
        ("refused_ready_toggles", STATE, 1),
        ("odd_chips_together", ["views"], 9),
        ("pair_half_compared", STATE, 25),
        ("whole_column_to_space", STATE, 3),
    ],
)
def test_a_planted_fault_shrinks_to_a_short_record_that_replays(fault, tell, most_moves):
    kind = CLASSES[FAULTS[fault].game]
    report, game = found(kind, Program(fault, tell=tell), **FAULTS[fault].options)
    assert game.move_count <= most_moves
    assert kind is CardLottery or game.players == 2
    assert not report.broke_down
    assert check(kind, Program(fault, tell=tell), replay=report.record).fault == report.fault
    assert check(kind, Program(tell=tell), replay=report.record).fault is None


def test_a_wrong_score_after_the_last_refill_shows_in_fifteen_moves():
    def change(answer, game):
        events = game.events(since=max(game.move_count - 1, 0))
        answer["scores"][0] += game.end == "out" and any(
            event.type == "refilled" for event in events
        )
        return answer

    report, game = found(RacingDemon, spoilt(change))
    assert (game.players, game.move_count) == (2, 15)
    seat, move = game.history[-1]
    given, expected = game.scores[0] + 1, game.scores[0]
    assert report.fault == (
        f"At move 15 ('{move}' by seat {seat}), "
        f"for scores[0] the program gave {given} and the engine {expected}."
    )
    assert game.view(seat).to_text() in str(report)


def test_from_a_position_a_late_fault_shows_in_one_move():
    def change(answer, game):
        return answer | ({"winners": []} if game.end == "out" and game.move_count else {})

    _, game = found(RacingDemon, spoilt(change), positions=True)
    assert (game.decks, game.move_count) == (None, 1)


def test_a_fault_that_needs_an_earlier_game_keeps_that_game():
    report, _ = found(CardLottery, Program("pot_carried_over"))
    assert "only after another game" in report.fault
    assert check(CardLottery, Program("pot_carried_over"), replay=report.record).fault


def test_a_fault_that_never_comes_again_is_still_reported():
    answers = iter(range(10**6))
    report, _ = found(RacingDemon, spoilt(lambda a, _: a | {"end": 1} if next(answers) == 9 else a))
    assert "did not show again" in report.fault


def test_lists_with_no_order_and_fields_left_out_make_no_difference():
    def change(answer, game):
        for moves in answer["legal_moves"]:
            moves[:] = [" ".join([verb, *rest[::-1]]) for verb, *rest in map(str.split, moves)][
                ::-1
            ]
        views = [
            {"hand": view["hand"][::-1], "seats": [{}] * game.players, "pot": float(view["pot"])}
            | {"legal_moves": [{"move": legal["move"]} for legal in view["legal_moves"][::-1]]}
            for view in answer["views"]
        ]
        return answer | {"views": views, "view": game.view(), "winners": {*game.winners}, "x": 1}

    report = check(CardLottery, spoilt(change), games=2, seed=1)
    assert (report.fault, report.ignored) == (None, ("x",))
    assert "Not in the protocol: x" in str(report)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"scores": [-13]}, "for scores the program gave [-13] and the engine [-13,-13]."),
        ({"scores": ["-13", -13]}, 'for scores[0] the program gave "-13" and the engine -13.'),
        ({"end": "\x1b[2J\u202e"}, r'gave "\u001b[2J\u{202e}" and the engine null.'),
        ({"legal_moves": [["ready"], []]}, "[] and the engine [\"ready\"]: 'ready' is missing."),
        ({"legal_moves": [["ready", "turn"], []]}, "'turn' is illegal (race_not_started)."),
        ({"legal_moves": [["ready", "ready"], []]}, "'ready' is listed twice."),
        ({"legal_moves": [["jump"], []]}, '"jump" is no move.'),
        ({"legal_moves": ["ready", "ready"]}, 'legal_moves[0] the program gave "ready" and'),
        ({"view": {"deck": ["Ah"]}}, 'view.deck the program gave ["Ah"] and the engine no'),
        ({"views": [{}, {"seats": [{}, {"is_ready": 0}]}]}, "views[1].seats[1].is_ready the"),
    ],
)  # fmt: skip
def test_a_difference_names_the_field_and_both_values(given, words):
    report, game = found(RacingDemon, lambda _: given, players=2)
    assert report.fault.startswith("At the start, for ")
    assert words in report.fault
    assert game.move_count == 0


def test_an_exception_is_a_breakdown_whose_game_is_shrunk():
    def change(answer, game):
        return answer if len(game.view().centre) < 3 else {}["third pile"]

    report, game = found(RacingDemon, spoilt(change))
    assert (report.broke_down, game.move_count) == (True, 5)
    assert report.fault.endswith("the program raised KeyError('third pile').")
    assert "in change" in report.errors


@pytest.mark.parametrize(
    ("answer", "words"),
    [({}, 'no "accepted"'), (None, "not a JSON object"), ({"end": object()}, "is not JSON")],
)
def test_what_is_no_answer_is_a_breakdown(answer, words):
    report, _ = found(RacingDemon, lambda _: answer)
    assert report.broke_down
    assert words in report.fault


async def asynchronous(message):
    return {}


@pytest.mark.parametrize(
    ("program", "settings", "error", "words"),
    [
        ("node adapter.js", {}, TypeError, "a list of words"),
        ([], {}, TypeError, "a list of words"),
        (asynchronous, {}, TypeError, "must not be async"),
        (print, {"players": 0}, SetupError, "players must be from 1 to 255"),
        (print, {"players": range(0)}, SetupError, "players must include"),
        (print, {"seconds": float("nan")}, SetupError, "seconds must be above 0"),
        (print, {"timeout": "1"}, TypeError, "timeout must be a number"),
        (print, {"games": 0}, SetupError, "games must be"),
        (print, {"host_moves": 1}, TypeError, "host_moves must be"),
        (print, {"colums": 1}, (SetupError, TypeError), "columns"),
        (print, {"replay": CardLottery().to_record()}, SetupError, "record is of CardLottery"),
    ],
)
def test_bad_arguments_are_named(program, settings, error, words):
    with pytest.raises(error, match=words):
        check(RacingDemon, program, **settings)


@pytest.mark.parametrize("refused", [3, [[0, "9: turn"]], [[0, "jump"]]])
def test_a_damaged_list_of_refused_moves_is_named(refused):
    game = RacingDemon()
    game.metadata = {"check": {"refused": refused}}
    with pytest.raises(cardrules.LoadError, match='"check" is damaged'):
        check(RacingDemon, Mirror(), replay=game.to_record())
