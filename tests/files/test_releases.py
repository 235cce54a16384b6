"""What each release since 0.2.0 stored, which every later one must open with the same result.

Never change these fixtures to make a test pass. `tests/helpers/stored.py` writes a release's own.
"""

import json
import pickle
from pathlib import Path

import pytest

import cardrules
from cardrules import Match, Table
from comparing import assert_holds
from stored import shown

FIXTURES = Path(__file__).parents[1] / "fixtures"
FILES = [path for path in sorted(FIXTURES.glob("[0-9]*/*")) if path.suffix != ".shown"]


def load(path):
    if path.suffix == ".json":
        kind = {"match": Match, "table": Table}.get(path.name[:5], cardrules)
        return kind.from_json(path.read_bytes())
    return (cardrules.from_record if path.suffix == ".txt" else pickle.loads)(path.read_bytes())


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_it_opens_with_the_same_result(path):
    expected = path.with_name(f"{path.name.partition('.')[0]}.shown")
    assert_holds(shown(load(path)), json.loads(expected.read_bytes()))


def test_this_release_has_its_fixtures():
    assert FIXTURES / cardrules.__version__ / "table.json" in FILES


def test_the_game_in_a_version_1_table_gets_no_made_up_times():
    table = load(FIXTURES / "0.2.0" / "table.json")
    moves = table.game.move_count
    table.tick(100)
    assert (table.game.move_count > moves, table.game.times, table.game.by_bot) == (
        True,
        None,
        None,
    )
