"""A rules engine for two card games: Racing Demon (Nerts) and the Russian Card Lottery."""

from typing import TypeAlias as _TypeAlias

from cardrules._enums import Area, End, MoveKind, Payment, Phase, RefusalCode, Suit
from cardrules._errors import (
    CardRulesError,
    IllegalMove,
    InvariantError,
    LoadError,
    NotationError,
    SetupError,
)
from cardrules._native import VERSION as _VERSION
from cardrules._native import Card, CardLottery, Move, RacingDemon, from_json, from_record
from cardrules._simulate import SimulationResult, simulate

Game: _TypeAlias = RacingDemon | CardLottery
"""Either game, for annotations and `isinstance`."""

__version__: str = _VERSION

__all__ = [
    "Area",
    "Card",
    "CardLottery",
    "CardRulesError",
    "End",
    "Game",
    "IllegalMove",
    "InvariantError",
    "LoadError",
    "Move",
    "MoveKind",
    "NotationError",
    "Payment",
    "Phase",
    "RacingDemon",
    "RefusalCode",
    "SetupError",
    "SimulationResult",
    "Suit",
    "from_json",
    "from_record",
    "simulate",
]

# Pickles and tracebacks name a thing by its module, which must be the public one.
for _name in __all__:
    if _name != "Game":
        globals()[_name].__module__ = __name__
