"""Every way to keep a game and get it back."""

import copy
import pickle

import cardrules
from damage import through_javascript

TRIPS = {
    "save": lambda game: cardrules.from_json(game.to_json()),
    "record": lambda game: cardrules.from_record(game.to_record()),
    "javascript": lambda game: type(game).from_json(through_javascript(game.to_json())),
    "pickle": lambda game: pickle.loads(pickle.dumps(game)),
    "method": lambda game: game.copy(),
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
}
# The numeric key comes first, where JavaScript would put it.
METADATA = {"names": ["Аня", 'B"o]b # 🂡\n'], "table": {"7": None, "rake": 0.1, "id": 2**53 - 1}}
