"""Every way to keep a game and get it back."""

import copy
import json
import pickle

import cardrules


def as_javascript_would(text):
    """`JSON.stringify(JSON.parse(text))`: every number is a double, and text is not escaped."""

    def number(digits):
        return int(value) if (value := float(digits)).is_integer() else value

    return json.dumps(json.loads(text, parse_int=number, parse_float=number), ensure_ascii=False)


TRIPS = {
    "save": lambda game: cardrules.from_json(game.to_json()),
    "record": lambda game: cardrules.from_record(game.to_record()),
    "javascript": lambda game: type(game).from_json(as_javascript_would(game.to_json())),
    "pickle": lambda game: pickle.loads(pickle.dumps(game)),
    "method": lambda game: game.copy(),
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
}
METADATA = {"names": ["Аня", 'B"o]b # 🂡\n'], "table": {"id": 2**53 - 1, "rake": 0.1, "7": None}}
