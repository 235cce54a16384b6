"""`cardrules.check` on programs with conventions of their own, and with several faults at once."""

import re

import pytest

import cardrules
from cardrules import CardLottery, RacingDemon, SetupError, check
from mirror import Mirror
from planted import CONVENTIONS, Program

NERTS = RacingDemon.nerts().options
USUAL = ["ready", "stall", "whole_column_to_space", "nothing_to_turn"]
STATE = ["legal_moves", "scores", "end"]


def nerts(program, **settings):
    return check(RacingDemon, program, **{"games": 120, "seed": 1, **NERTS, **settings})


def names_of_conventions(report):
    return sorted(fault.ignore for fault in report.faults if fault.convention)


def bugs(report):
    return [fault for fault in report.faults if not fault.convention]


@pytest.mark.parametrize(
    ("name", "tell"),
    [
        *((name, []) for name in CONVENTIONS),
        *((name, [*STATE, "views"]) for name in ["ready", "stall", "turn_over_and_show"]),
        *((name, STATE) for name in ["space_limits", "whole_column_to_space"]),
    ],
)
def test_a_convention_is_named_and_its_name_passes_over_it(name, tell):
    # These two change what counts as a stall.
    also = ["stall"] if name in ("turn_over_and_show", "one_pile_per_suit") else []
    program = Program(conventions=[name, *also], tell=tell)
    report = nerts(program, games=300, ignore=also)
    assert names_of_conventions(report) == [name]
    assert "A known convention: The program" in str(report)
    assert str(report).endswith(f"To pass over it: --ignore {name}")
    assert nerts(program, replay=report.record, ignore=[name]).faults == ()
    passed = nerts(program, games=12, ignore=[name, *also])
    assert (passed.faults, passed.games, passed.passed_over) == ((), 12, (name, *also))
    assert f"Passed over: {name}" in str(passed)


@pytest.mark.parametrize("answer_to_ready", ["accepts it", "crashes"])
def test_a_program_with_no_ready_is_known_however_it_takes_one(answer_to_ready):
    racing = Program(conventions=["ready"], tell=[])

    def program(message):
        if message.get("move") != "ready":
            return racing(message)
        return {"accepts it": {"accepted": True}}[answer_to_ready]

    report = nerts(program)
    assert (names_of_conventions(report), report.broke_down) == (["ready"], False)


def test_what_is_ignored_is_never_sent_and_the_rest_still_is():
    heard, program = [], Program(conventions=USUAL, tell=[])

    def listener(message):
        heard.append(message.get("move"))
        return program(message)

    report = nerts(listener, games=200, ignore=[*USUAL, "card_covered"])
    assert (report.faults, "ready" in heard) == ((), False)
    assert report.moves == len(heard) - report.games
    assert report.refusals.keys().isdisjoint(["card_covered", "race_not_started", *USUAL])
    assert (report.moments["stall"], [*report.endings]) == (0, ["out"])
    assert all(report.moments[name] for name in ["pile_finished", "stock_used_up", "space_filled"])


def test_a_lottery_is_cut_short_of_its_stall_limit():
    report = check(CardLottery, Mirror(tell=[]), games=30, seed=1, stall_limit=2, ignore=["stall"])
    assert (report.faults, "blocked" in report.endings) == ((), False)


def test_ignoring_goes_with_every_other_flag():
    mirror = Mirror()

    def program(message):
        answer = mirror(message)
        if mirror.game.phase == "ready":
            for seat in mirror.game.to_move:
                answer = mirror({"type": "move", "seat": seat, "move": "ready"})
        return answer

    flags = ["any_options", "positions", "any_moves", "pile_numbers", "host_moves"]
    report = check(
        RacingDemon, program, games=30, seed=1, ignore=USUAL, **dict.fromkeys(flags, True)
    )
    assert (report.faults, report.games) == ((), 30)


@pytest.mark.parametrize(
    ("ignore", "error", "words"),
    [
        (["redy"], SetupError, r"'redy' \(did you mean 'ready'\?\).* stall, .* card_covered, "),
        ("ready", TypeError, "a list of names"),
        ([1], TypeError, "a list of names"),
    ],
)
def test_a_bad_name_is_refused(ignore, error, words):
    with pytest.raises(error, match=words):
        check(RacingDemon, Mirror(), ignore=ignore)


@pytest.mark.parametrize("tell", [["scores"], STATE])
def test_keeping_going_lists_each_convention_and_each_fault_once(tell):
    faults = ["covered_card_to_centre", "long_run_refused", "ace_not_on_column", "out_seat_wins"]
    program = Program(*faults, conventions=USUAL, tell=[*tell, "winners"])
    report = nerts(program, games=350, keep_going=True)
    assert names_of_conventions(report) == sorted(USUAL)
    assert sorted(str(fault.ignore) for fault in bugs(report)) == ["None"] * 3 + ["card_covered"]
    assert report.fault == bugs(report)[0].fault
    assert str(report).index("--- 4 conventions ---") < str(report).index("--- 4 faults ---")
    # Each record shows on a program with that fault alone, and on no other.
    alone = [Program(fault, conventions=USUAL, tell=[*tell, "winners"]) for fault in faults]
    shown = [[bool(nerts(p, replay=bug.record).faults) for p in alone] for bug in bugs(report)]
    assert sorted(shown) == sorted([row == at for at in range(4)] for row in range(4))


def with_options(program, **fixed):
    """The program, but deaf to these options."""
    return lambda m: program(m | {"options": m["options"] | fixed} if "options" in m else m)


def test_options_that_a_program_has_fixed_are_found():
    fixed = {"penalty": 1, "call_out": "auto", "columns": 5}
    program = with_options(Program(conventions=USUAL[:2], tell=STATE), **fixed)
    report = nerts(program, games=150, keep_going=True)
    assert {name: at.options[name] for at in report.faults for name in at.options} == fixed
    assert (bugs(report), "To pass over it: -o call_out=auto" in str(report)) == ([], True)


@pytest.mark.parametrize(("option", "values"), [("columns", {2: 6, 3: 5}), ("turn_size", {2: 1})])
def test_an_option_that_goes_by_the_number_of_seats_is_a_convention(option, values):
    sound = Program(tell=["views"])

    def program(message):
        own = values.get(message.get("players"), NERTS[option])
        return with_options(sound, **{option: own})(message)

    report = nerts(program, games=20, keep_going=True)
    assert {fault.players: fault.options.get(option) for fault in report.faults} == values
    assert f"To pass over it: -o {option}={values[2]} --players 2" in str(report)


def test_an_option_that_is_followed_wrongly_is_a_fault():
    sound = Program(tell=["scores"])

    def program(message):
        penalty = message.get("options", {}).get("penalty", 0)
        return with_options(sound, penalty=penalty + 1)(message)

    [fault] = nerts(program, games=30, keep_going=True).faults
    assert (fault.convention, fault.options, "for scores[0]" in fault.fault) == (None, {}, True)


def test_a_fault_in_every_answer_does_not_hide_the_others():
    planted = Program("king_on_ace", tell=[])
    report = nerts(lambda message: planted(message) | {"scores": "none"}, keep_going=True)
    assert [fault.ignore for fault in report.faults] == [None, "column_mismatch"]
    assert (report.muted, "No longer compared" in str(report)) == (("scores",), True)
    second = report.faults[1]
    again = nerts(lambda message: planted(message) | {"scores": "none"}, replay=second.record)
    assert again.fault == second.fault


def test_a_crash_is_set_aside_like_any_other_fault():
    planted = Program("king_on_ace", tell=["code"])

    def program(message):
        answer = planted(message)
        assert answer.get("code") != "no_such_column", "out of range"
        return answer

    faults = {fault.ignore: fault for fault in nerts(program, keep_going=True).faults}
    assert {name: fault.broke_down for name, fault in faults.items()} == {
        "no_such_column": True,
        "column_mismatch": False,
    }
    assert "out of range" in faults["no_such_column"].errors
    assert faults["column_mismatch"].errors == ""


@pytest.mark.parametrize(
    ("fault", "name"),
    [
        ("one_shift_only", "stall"),
        ("turn_before_start", "race_not_started"),
        ("twelve_piles", None),
        ("long_run_refused", None),
        ("last_refill_not_out", None),
        ("stock_of_two_swapped", None),
    ],
)
def test_a_fault_that_is_like_a_convention_is_not_taken_for_one(fault, name):
    [found] = check(RacingDemon, Program(fault, tell=STATE), games=400, seed=1).faults
    assert (found.convention, found.ignore) == (None, name)


@pytest.mark.parametrize("seed", range(3))
def test_shrinking_keeps_the_fault_that_was_found(seed):
    planted, mirror, wrong = Program("covered_card_to_centre", tell=["end"]), Mirror(["end"]), []

    def program(message):
        answer, right = planted(message), mirror(message)
        if answer["end"] == "blocked":
            answer["end"] = None
        if answer.get("accepted") != right.get("accepted"):
            wrong.append("card_covered")
        elif answer["end"] != right["end"]:
            wrong.append("stall")
        return answer

    [fault] = check(RacingDemon, program, games=100, seed=seed).faults
    assert (fault.ignore, len(set(wrong))) == (wrong[0], 2 if wrong[0] == "card_covered" else 1)
    assert cardrules.from_record(fault.record).move_count <= 5


@pytest.mark.parametrize(
    ("tell", "words"),
    [
        (["views"], "which was rightly refused .* but changed the program's state: for views"),
        ([], "The program's state was changed by '.*' by seat ., which was rightly refused"),
    ],
)
def test_a_refused_move_that_changed_the_state_is_named(tell, words):
    [fault] = check(
        RacingDemon, Program("refused_card_buried", tell=tell), games=200, seed=1
    ).faults
    assert re.search(words, fault.fault)
    assert f"refused ({fault.ignore})" in fault.fault
