"""Every way of keeping a game gives back the same game, with the same future."""

import copy
import json
import pickle
import shutil
import subprocess

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import cardrules
from cardrules import Card, CardLottery, LoadError, Move, RacingDemon, SetupError
from playing import HAND_SET, games, played, varied_games
from round_trips import METADATA, TRIPS
from strategies import seeds


@given(games(), seeds)
def test_a_sample_of_any_game_is_a_position_that_loads(game, seed):
    sample = game.sample(0, seed=seed)
    assert TRIPS["save"](sample) == sample


def extreme_games():
    lottery = CardLottery(52, seed=2**256 - 1, pot=10**12, ante=1000, rounds=2**53 - 1)
    rich = CardLottery.from_position({"seats": [{"score": -(10**13)}]}, seed=0)
    crowd = RacingDemon.from_position({"centre": [{"top": "Ah"}] * 255}, 255, seed=0)
    hand_set = [kind.from_position(setup, seed=0, **options) for kind, setup, options in HAND_SET]
    kept = [played(game, 0, 20) for game in (lottery, rich, crowd, *hand_set)]
    kept[0].metadata = METADATA
    return [*kept, *varied_games()]


@pytest.mark.parametrize("trip", TRIPS)
def test_the_largest_tables_and_numbers_come_back(trip):
    for game in extreme_games():
        assert TRIPS[trip](game).to_json() == game.to_json()


def test_a_store_that_writes_every_number_as_a_float_loses_nothing():
    for game in extreme_games():
        twin = cardrules.from_json(json.dumps(json.loads(game.to_json(), parse_int=float)))
        assert (twin, twin.metadata) == (game, game.metadata)


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_saves_survive_real_javascript():
    originals = extreme_games()
    script = """for (const line of require("fs").readFileSync(0, "utf8").split("\\n"))
        console.log(JSON.stringify(JSON.parse(line)))"""
    saves = "\n".join(game.to_json() for game in originals).encode()
    node = subprocess.run(["node", "-e", script], input=saves, capture_output=True, check=True)
    for game, save in zip(originals, node.stdout.splitlines(), strict=True):
        twin = cardrules.from_json(save)
        assert (twin, twin.metadata) == (game, game.metadata)


def test_games_are_equal_by_options_start_and_history_and_have_no_hash():
    game = RacingDemon(2, seed=1)
    named = game.copy()
    named.metadata = METADATA
    assert game == named
    assert game.metadata == {}
    others = [RacingDemon(2, seed=2), RacingDemon(3, seed=1), RacingDemon(2, seed=1, penalty=2)]
    assert game not in [*others, played(game.copy(), 0, 1), CardLottery(2, seed=1), None]
    with pytest.raises(TypeError, match="unhashable"):
        hash(game)


numbers = st.integers(-(2**53) + 1, 2**53 - 1) | st.floats(-1e15, 1e15)
json_values = st.recursive(
    st.none() | st.booleans() | numbers | st.text(),
    lambda values: st.lists(values) | st.dictionaries(st.text(), values),
    max_leaves=10,
)


@given(st.dictionaries(st.text(), json_values, max_size=4))
@example({"wins": {"$serde_json::private::RawValue": "1"}, "__proto__": {"a": "\u2028\xa0\ufeff"}})
def test_any_metadata_comes_back_whole(metadata):
    game = RacingDemon(1, seed=0)
    game.metadata = metadata
    assert (game.to_json() + game.to_record()).isascii()
    for name, trip in TRIPS.items():
        assert trip(game).metadata == metadata, name


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 0


def test_the_deepest_and_the_largest_metadata_come_back():
    game = RacingDemon(1, seed=0)
    for metadata in (nested(64), {"a": "x" * (2**20 - 8)}):
        game.metadata = metadata
        assert TRIPS["save"](game).metadata == TRIPS["record"](game).metadata == metadata


@pytest.mark.parametrize(
    ("metadata", "error", "message"),
    [
        (["Ann"], TypeError, "metadata must be a dict"),
        ({0: "Ann"}, TypeError, "a key in metadata must be a str"),
        ({"card": Card("2h")}, TypeError, "a value in metadata"),
        ({"id": 2**53}, SetupError, "JavaScript rounds"),
        ({"id": 10**400}, SetupError, "JavaScript rounds"),
        ({"rate": float("nan")}, SetupError, "finite"),
        ({"name": "\ud800"}, SetupError, "valid Unicode"),
        (nested(65), SetupError, "64"),
        ({"a": "x" * 2**20}, SetupError, "over the limit of 1 MiB"),
    ],
)
def test_metadata_that_would_not_come_back_is_refused_at_once(metadata, error, message):
    game = RacingDemon(1, seed=0)
    game.metadata = {"kept": True}
    with pytest.raises(error, match=message):
        game.metadata = metadata
    assert game.metadata == {"kept": True}


def test_metadata_changes_only_by_assignment():
    game, names = RacingDemon(1, seed=0), ["Ann"]
    game.metadata = {"names": names}
    names.append("Bob")
    with pytest.raises(TypeError):
        game.metadata["table"] = 1
    game.metadata = {**game.metadata, "table": 1}
    assert game.metadata == {"names": ["Ann"], "table": 1}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3, "moves": 0, "new": 0}, "save format version 3 is newer"),
        ({"rules": 7}, "rules version 7 is newer"),
        ({"format": "pgn"}, "the format is 'pgn'"),
        ({"game": "chess"}, "the game is 'chess'"),
        ({"players": 0}, "players must be from 1 to 255"),
        ({"options": {"colums": 4}}, "did you mean 'columns'"),
        ({"players": 2.5}, "players must be a whole number"),
        ({"options": []}, "options must be a JSON object"),
        ({"start": {"seed": 7}}, "seed must be a string"),
        ({"start": {"seed": "7", "decks": []}}, "start must be an object with one key"),
        ({"start": {"decks": ["2h 2h"]}}, "2h appears more than once"),
        ({"start": {"position": {"end": "out"}}}, "impossible position"),
        ({"moves": ["0: ready", "0: ready"]}, r"move 2, '0: ready', is refused \(already_ready\)"),
        ({"moves": ["2: ready"]}, "seat must be from 0 to 1, not 2"),
        ({"moves": ["ready"]}, "seat: move"),
        ({"score": 9}, "unknown field `score`"),
    ],
)
def test_a_bad_save_names_its_fault(change, message):
    save = json.loads(RacingDemon(2, seed=7).to_json())
    with pytest.raises(LoadError, match=message):
        cardrules.from_json(json.dumps(save | change))


def test_a_save_has_every_option_and_one_of_version_1_may_lack_some():
    game = RacingDemon(2, seed=7)
    save = json.loads(game.to_json())
    assert (save["version"], save["options"]) == (2, dict(game.options))
    for name in ("handicaps", "teams", "hidden_start"):
        del save["options"][name]
    assert cardrules.from_json(json.dumps(save | {"version": 1})) == game


def test_metadata_that_looks_like_the_rest_of_a_save_stays_metadata():
    game = RacingDemon(1, seed=0)
    game.metadata = {"metadata": None, "moves": None, 'a"]}\\': ['"moves":null', "\\"]}
    assert json.loads(game.to_json())["metadata"] == TRIPS["save"](game).metadata == game.metadata


def test_an_option_given_twice_is_not_guessed_at():
    save = CardLottery(seed=0).to_json().replace('"ante":10', '"ante":10,"ante":20')
    with pytest.raises(LoadError, match="'ante' is given twice"):
        cardrules.from_json(save)


def test_each_reader_refuses_what_is_meant_for_another():
    game = RacingDemon(seed=0)
    for read, text, message in [
        (CardLottery.from_json, game.to_json(), "is 'racing-demon', not 'card-lottery'"),
        (CardLottery.from_record, game.to_record(), "is 'racing-demon', not 'card-lottery'"),
        (cardrules.from_json, game.to_record(), "not a save"),
        (cardrules.from_record, game.to_json(), "looks like a JSON save"),
    ]:
        with pytest.raises(LoadError, match=message):
            read(text)
        with pytest.raises(TypeError, match="a str or bytes"):
            read({})


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_games_cards_and_moves_pickle_under_every_protocol(protocol):
    values = [varied_games()[0], Card("Th"), Move("lead 7c 7h"), Move("centre 2h 900")]
    assert pickle.loads(pickle.dumps(values, protocol)) == copy.deepcopy(values) == values
