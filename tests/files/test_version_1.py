"""Files and seeds of version 1, which every later release must open with the same result.

Never change or regenerate the fixtures to make a test pass: add a folder for the next version.
"""

import json
import pickle
from pathlib import Path

import pytest

import cardrules
from cardrules import Card, CardLottery, Move, RacingDemon
from comparing import assert_holds

FOLDER = Path(__file__).parents[1] / "fixtures" / "v1"
GAMES = {"racing-demon": RacingDemon, "card-lottery": CardLottery}
READERS = {
    "save.json": cardrules.from_json,
    "record.txt": cardrules.from_record,
    "pickle": pickle.loads,
}


def lines(name):
    return [json.loads(line) for line in (FOLDER / name).read_text("utf-8").splitlines()]


def result(game):
    """How the game stands and last changed, and how it ends if the seats keep to a simple habit."""
    standing = {
        "metadata": dict(game.metadata),
        "view": game.view(1).to_dict(),
        "events": [event.to_dict() for event in game.events(1, max(game.move_count - 2, 0))],
    }
    for step in range(500):
        if not game.is_over:
            seat = game.to_move[step % len(game.to_move)]
            game.play(seat, game.legal_moves(seat)[0])
    return standing | {"future": [game.move_count, game.end, list(game.scores)]}


@pytest.mark.parametrize("form", READERS)
@pytest.mark.parametrize("case", lines("games.jsonl"), ids=lambda case: case["name"])
def test_games_open_with_the_same_result(case, form):
    game = READERS[form]((FOLDER / f"{case['name']}.{form}").read_bytes())
    game.check_invariants()
    assert_holds(result(game), case["result"])


@pytest.mark.parametrize("case", lines("deals.jsonl"), ids=lambda case: case["seed"][:9])
def test_seeds_give_the_same_decks(case):
    seed, decks = int(case["seed"]), [deck.split() for deck in case["decks"]]
    assert RacingDemon(3, seed=seed) == RacingDemon(3, decks=decks)
    assert CardLottery(5, seed=seed) == CardLottery(5, decks=decks[:2])


@pytest.mark.parametrize("case", lines("positions.jsonl"), ids=lambda case: case["game"])
def test_seeds_fill_positions_in_the_same_way(case):
    kind, options = GAMES[case["game"]], case["options"]
    game = kind.from_position(case["position"], seed=case["seed"], **options)
    assert game == kind.from_position(case["filled"], **options)


def test_cards_and_moves_unpickle():
    assert pickle.loads((FOLDER / "values.pickle").read_bytes()) == [
        *map(Card, ["Ac", "Th", "Ks"]),
        *map(Move, ["turn", "centre 2h 3", "column 8s 2", "stake 1000", "lead 7c 7h", "stop"]),
    ]


def test_errors_unpickle():
    illegal, notation, setup, load, invariant = pickle.loads(
        (FOLDER / "errors.pickle").read_bytes()
    )
    assert type(illegal) is cardrules.IllegalMove
    assert (illegal.code, illegal.seat, illegal.winner) == ("lost_race", 1, 0)
    assert illegal.move == Move("centre 2h")
    assert "Ann" in illegal.describe("ru", ["Ann", "Bob"])
    assert (type(notation), "'zz'" in str(notation)) == (cardrules.NotationError, True)
    assert (type(setup), len(setup.faults)) == (cardrules.SetupError, 2)
    assert (type(load), load.line) == (cardrules.LoadError, 2)
    assert (type(invariant), str(invariant)) == (cardrules.InvariantError, "2h is missing")


def test_views_events_results_and_bots_unpickle():
    game = CardLottery(3, seed=1)
    for _ in range(6):
        game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
    view, events, options, result, report, bot = pickle.loads(
        (FOLDER / "shapes.pickle").read_bytes()
    )
    assert (view, events, options) == (game.view(1), game.events(1), game.options)
    assert (type(result), result.games, len(result.win_rates)) == (cardrules.SimulationResult, 5, 4)
    assert (type(report), report.seed, report.fault) == (cardrules.FuzzReport, 1, None)
    assert game.is_legal(1, bot.choose(game, 1))
