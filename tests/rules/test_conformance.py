"""Games recorded from a model of the rules written for the purpose, replayed on engine and model.

A step is a seat, its legal moves (sorted as text and joined by commas), and the move it played.
"""

import json
from pathlib import Path

import pytest

import cardrules
from model import CardLottery, RacingDemon

LINES = (Path(__file__).parents[1] / "conformance.jsonl").read_text(encoding="utf-8").splitlines()
RECORDS = [json.loads(line) for line in LINES]
IMPLEMENTATIONS = {
    "engine": {"RacingDemon": cardrules.RacingDemon, "CardLottery": cardrules.CardLottery},
    "model": {"RacingDemon": RacingDemon, "CardLottery": CardLottery},
}


def test_no_recorded_game_is_missing():
    assert len(RECORDS) == 71


@pytest.mark.parametrize("implementation", IMPLEMENTATIONS)
@pytest.mark.parametrize(
    "record", RECORDS, ids=[f"line{n}-{record['game']}" for n, record in enumerate(RECORDS, 1)]
)
def test_recorded_game(record, implementation):
    game = IMPLEMENTATIONS[implementation][record["game"]](
        players=record["players"],
        decks=[deck.split() for deck in record["decks"]],
        **record["options"],
    )
    for step, (seat, legal, move) in enumerate(record["steps"]):
        assert sorted(map(str, game.legal_moves(seat))) == legal.split(","), f"step {step}"
        game.play(seat, move)
    assert game.end == record["end"]
    assert list(game.scores) == record["scores"]
