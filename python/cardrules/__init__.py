"""A rules engine for two card games: Racing Demon (Nerts) and the Russian Card Lottery."""

import importlib as _importlib
import typing as _typing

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
from cardrules._native import (
    Card,
    CardLottery,
    Move,
    RacingDemon,
    arbitrary_game,
    from_json,
    from_record,
)

if _typing.TYPE_CHECKING:
    from cardrules import bots as bots
    from cardrules import events as events
    from cardrules import setups as setups
    from cardrules import views as views
    from cardrules._describe import describe
    from cardrules._fuzz import FuzzReport, fuzz
    from cardrules._match import Match
    from cardrules._simulate import SimulationResult, simulate
    from cardrules._table.table import Table

Game: _typing.TypeAlias = RacingDemon | CardLottery
"""Either game, for annotations and `isinstance`."""

__version__: str = _VERSION

__all__ = [
    "Area",
    "Card",
    "CardLottery",
    "CardRulesError",
    "End",
    "FuzzReport",
    "Game",
    "IllegalMove",
    "InvariantError",
    "LoadError",
    "Match",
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
    "Table",
    "arbitrary_game",
    "describe",
    "from_json",
    "from_record",
    "fuzz",
    "simulate",
]

# These are imported on first use, so that `import cardrules` stays quick.
_LAZY_MODULES = ("bots", "events", "setups", "views")
_LAZY_NAMES = {
    "_describe": ("describe",),
    "_fuzz": ("FuzzReport", "fuzz"),
    "_match": ("Match",),
    "_simulate": ("SimulationResult", "simulate"),
    "_table.table": ("Table",),
}


def _publish(name: str, thing: _typing.Any) -> None:
    # Pickles and tracebacks name a thing by its module, which must be the public one.
    thing.__module__ = __name__
    globals()[name] = thing


for _name in (globals().keys() & __all__) - {"Game"}:
    _publish(_name, globals()[_name])

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _LAZY_MODULES:
            return _importlib.import_module(f"{__name__}.{name}")
        for module, names in _LAZY_NAMES.items():
            if name in names:
                source = _importlib.import_module(f"{__name__}.{module}")
                for each in names:
                    _publish(each, getattr(source, each))
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, *_LAZY_MODULES})
