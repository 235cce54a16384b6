"""A case for each refusal code, with its sentence."""

import pickle

import pytest

from cardrules import CardLottery, CardRulesError, IllegalMove, Move, RacingDemon, RefusalCode


def race(**options):
    seat = {
        "demon": ["8s", "Ad", "3d"],
        "columns": [["9h"], ["6c", "5h"], ["Ah"], ["6s"]],
        "waste": ["2h"],
        "stock": ["Kc"],
    }
    position = {"seats": [seat, {"demon": ["2h", None]}], "centre": [{"top": "Ah"}]}
    return RacingDemon.from_position(position, 3, seed=1, **options)


def race_with_a_space():
    seat = {"columns": [["9h", "8s"], []]}
    return RacingDemon.from_position({"seats": [seat]}, seed=1, refill="any")


def race_with_no_stock():
    centre = [{"top": f"K{suit}"} for suit in "cds"] + [{"top": "Jh"}]
    seat = {"demon": ["Qh"], "columns": [["Kh"]]}
    return RacingDemon.from_position({"seats": [seat], "centre": centre}, seed=1, columns=1)


def play(*, neighbour=("9h", "3h", "Qc"), **options):
    seats = [{"hand": ["7h", "7c", "2s", "4s"]}, {"hand": list(neighbour)}, {"hand": ["Kd"]}]
    position = {"seats": seats, "leader": 0, "is_first_lead": options.pop("first", False)}
    return CardLottery.from_position(position, seed=1, **options)


def tricks(**options):
    return play(variant="tricks", **options)


def new_race():
    return RacingDemon(2, seed=1)


def new_lottery():
    return CardLottery(4, seed=1)


def case(make, earlier, seat, move, sentence, seen=None, **options):
    return lambda: make(**options), earlier, seat, move, seen, sentence


CASES = {
    "game_over": case(race_with_no_stock, ["0 centre Qh"], 0, "turn", "The game is over"),
    "wrong_game": case(race, [], 0, "deal", "not a move of this game"),
    "host_only": case(race, [], 0, "stop", "Only the host"),
    "card_not_available": case(race, [], 0, "centre Ad", "does not have Ad to play"),
    "race_not_started": case(new_race, ["0 ready"], 0, "turn", "when everyone is ready"),
    "already_ready": case(new_race, ["0 ready"], 0, "ready", "already said"),
    "card_covered": case(race, [], 0, "centre 6c", "6c is covered"),
    "no_pile_accepts": case(race, [], 0, "centre 8s", "waiting for 8s"),
    "no_such_pile": case(race, [], 0, "centre 2h 1", "no 2nd centre pile"),
    "pile_mismatch": case(race, [], 0, "centre 8s 0", "8s cannot go on Ah"),
    "ace_starts_pile": case(race, [], 0, "centre Ah 1", "starts a new pile"),
    "no_such_column": case(race, [], 0, "column 8s 4", "no 5th column"),
    "column_mismatch": case(race, [], 0, "column 8s 1", "8s cannot go on 5h"),
    "same_column": case(race, [], 0, "column 5h 1", "already in the 2nd column"),
    "column_moves_off": case(race, [], 0, "column 5h 3", "between columns", column_moves="none"),
    "whole_columns_only": case(race, [], 0, "column 5h 3", "entire column", column_moves="whole"),
    "whole_column_to_space": case(race_with_a_space, [], 0, "column 9h 1", "to a space"),
    "nothing_to_turn": case(race_with_no_stock, [], 0, "turn", "both empty"),
    "out_is_automatic": case(race, [], 0, "out", "nobody calls"),
    "demon_not_empty": case(race, [], 0, "out", "still in the demon", call_out="manual"),
    "lost_race": case(race, ["1 centre 2h"], 0, "centre 2h", "2nd player got there first", seen=0),
    "stale": case(new_lottery, ["1 stake 1"], 1, "stake 2", "moved on", seen=0),
    "not_your_turn": case(new_lottery, [], 2, "stake 1", "2nd player is to move"),
    "wrong_phase": case(new_lottery, [], 1, "reveal", "not the moment"),
    "wrong_variant": case(tricks, [], 0, "lead 7c 7h", "this variant"),
    "stake_out_of_range": case(new_lottery, [], 1, "stake 0", "from 1 to 1000"),
    "stake_repeated": case(new_lottery, ["1 stake 5"], 1, "stake 5", "must differ"),
    "pot_too_small": case(new_lottery, [], 1, "stake 35", "the most is 34"),
    "pairs_off": case(play, [], 0, "lead 7c 7h", "pairs cannot be led", pairs=False),
    "not_a_pair": case(play, [], 0, "lead 7c 2s", "one rank"),
    "neighbour_has_one_card": case(play, [], 0, "lead 7c 7h", "only one card", neighbour=["9h"]),
    "wrong_card_count": case(play, ["0 lead 7c 7h"], 1, "beat 9h", "two cards"),
    "wrong_suit": case(play, ["0 lead 7h"], 1, "beat Qc", "its own suit"),
    "not_higher": case(play, ["0 lead 7h"], 1, "beat 3h", "a higher card"),
    "not_lower": case(play, ["0 lead 7h"], 1, "undercut 9h", "a lower card"),
    "undercut_off": case(play, ["0 lead 7h"], 1, "undercut 3h", "no undercuts", undercut="never"),
    "must_beat": case(play, ["0 lead 7h"], 1, "take", "cannot beat"),
    "forced_lead": case(tricks, [], 0, "lead 7h", "must be 2s", first=True),
    "must_follow": case(tricks, ["0 lead 7h"], 1, "pass", "can follow suit"),
    "must_pass": case(tricks, ["0 lead 2s"], 1, "discard 9h", "passes"),
    "must_discard": case(tricks, ["0 lead 2s"], 1, "pass", "discards", void="discard"),
}


def test_every_code_has_a_case():
    assert {*CASES, "nothing_to_undo"} == set(RefusalCode)


@pytest.mark.parametrize("code", CASES)
def test_a_refusal_names_its_cause_and_changes_nothing(code):
    make, earlier, seat, move, seen, sentence = CASES[code]
    game = make()
    for entry in earlier:
        game.play(int(entry[0]), entry[2:])
    before = game.copy()
    with pytest.raises(IllegalMove, match=sentence) as raised:
        game.play(seat, move, seen=seen)
    refusal = raised.value
    assert (refusal.code, refusal.seat, refusal.move) == (code, seat, Move(move))
    assert game == before
    assert game.view(seat) == before.view(seat)
    assert not game.is_legal(seat, move, seen=seen)
    assert game.why_illegal(seat, move, seen=seen).to_dict() == refusal.to_dict()
    assert pickle.loads(pickle.dumps(refusal)).to_dict() == refusal.to_dict()


def test_nothing_to_undo():
    with pytest.raises(IllegalMove, match="no move to undo") as raised:
        new_race().undo()
    assert (raised.value.code, raised.value.move) == ("nothing_to_undo", None)


def test_a_hidden_card_is_refused_alike_wherever_it_lies():
    def refusal(seat):
        game = RacingDemon.from_position({"seats": [seat]}, seed=1)
        return game.why_illegal(0, "centre Ad").to_dict()

    in_demon = {"demon": [None, "Ad"]}
    in_stock = {"stock": ["Ad"]}
    deep_in_waste = {"waste": ["Ad", None, None, None]}
    assert refusal(in_demon) == refusal(in_stock) == refusal(deep_in_waste)


def test_an_illegal_move_is_a_value_error_of_this_package():
    assert issubclass(IllegalMove, CardRulesError)
    assert issubclass(IllegalMove, ValueError)
