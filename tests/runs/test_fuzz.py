"""The native fuzzer from Python. That it finds planted faults is tested beside it, in Rust."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import CardLottery, End, MoveKind, RacingDemon, SetupError, _cli, fuzz


def test_a_run_reports_what_it_reached():
    report = fuzz(games=600, seed=1)
    assert (report.games, report.seed, report.fault, report.record) == (600, 1, None, None)
    assert sum(report.move_kinds.values()) == report.moves
    assert sum(report.endings.values()) == 600
    assert {kind for kind, count in report.move_kinds.items() if count} == set(MoveKind)
    assert {end for end, count in report.endings.items() if count} == set(End)


def test_it_can_keep_to_one_game():
    assert fuzz(CardLottery, games=20, seed=1).move_kinds[MoveKind.READY] == 0
    assert fuzz(RacingDemon, games=20, seed=1).move_kinds[MoveKind.STAKE] == 0


@pytest.mark.parametrize("executor", [None, ThreadPoolExecutor(1)])
def test_it_ends_when_its_time_is_up(executor):
    report = fuzz(seconds=0.2, seed=1, executor=executor)
    assert report.games == sum(report.endings.values()) > 0


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf")])
def test_bad_seconds_are_refused(seconds):
    with pytest.raises(SetupError, match="seconds must be above 0"):
        fuzz(seconds=seconds)


def test_the_command_writes_each_fault_to_a_new_file(monkeypatch, tmp_path, capsys):
    record = RacingDemon(1, seed=1).to_record()
    report = replace(fuzz(games=2), fault="a card is lost", record=record)
    monkeypatch.setattr(_cli.fuzz, "fuzz", lambda *arguments, **keywords: report)
    monkeypatch.chdir(tmp_path)
    assert [_cli.main(["fuzz", "--games", "2"]) for _ in range(2)] == [1, 1]
    assert "FAULT: a card is lost" in capsys.readouterr().out
    assert [path.read_text() for path in tmp_path.iterdir()] == [record, record]


@given(st.binary(max_size=400))
def test_any_bytes_give_a_valid_game(data):
    game = cardrules.arbitrary_game(data)
    game.check_invariants()
    assert (
        cardrules.from_record(game.to_record()) == game == cardrules.arbitrary_game(bytearray(data))
    )


def test_bytes_reach_every_ending_and_more_bytes_only_add_moves():
    inputs = [random.Random(seed).randbytes(1500) for seed in range(500)]
    assert {cardrules.arbitrary_game(data).end for data in inputs} >= set(End)
    for data in inputs[:50]:
        earlier = cardrules.arbitrary_game(data[:200]).history[:-1]
        assert cardrules.arbitrary_game(data).history[: len(earlier)] == earlier
    assert cardrules.arbitrary_game(b"") == RacingDemon(1, seed=0)
