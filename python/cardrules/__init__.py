"""A rules engine for two card games: Racing Demon (Nerts) and the Russian Card Lottery."""

import typing as _typing

from cardrules import _frozen
from cardrules import _read_only as _read_only
from cardrules import events as events
from cardrules import setups as setups
from cardrules import views as views
from cardrules._enums import Area, End, MoveKind, NotationCode, Payment, Phase, RefusalCode, Suit
from cardrules._errors import (
    CardRulesError,
    IllegalMove,
    InvariantError,
    LoadError,
    NotationError,
    SetupError,
)
from cardrules._games import CardLottery, Game, RacingDemon
from cardrules._native import VERSION as _VERSION
from cardrules._native import (
    Card,
    Client,
    Match,
    Move,
    Table,
    arbitrary_game,
    describe,
    describe_seats,
    from_json,
    from_record,
)

if _typing.TYPE_CHECKING:
    # The native module imports these two, and bundlers such as PyInstaller find them here.
    import json as _json  # noqa: F401
    import numbers as _numbers  # noqa: F401

    from cardrules import bots as bots
    from cardrules import messages as messages
    from cardrules._check import CheckFault, CheckReport, check
    from cardrules._fuzz import FuzzReport, fuzz
    from cardrules._review import Hint, Miss, Review, SeatReview, analyse, review
    from cardrules._simulate import SimulationResult, simulate

__version__: str = _VERSION

__all__ = [
    "Area", "Card", "CardLottery", "CardRulesError", "CheckFault", "CheckReport", "Client", "End",
    "FuzzReport", "Game", "Hint", "IllegalMove", "InvariantError", "LoadError", "Match", "Miss",
    "Move", "MoveKind", "NotationCode", "NotationError", "Payment", "Phase", "RacingDemon",
    "RefusalCode", "Review", "SeatReview", "SetupError", "SimulationResult", "Suit", "Table",
    "analyse", "arbitrary_game", "check", "describe", "describe_seats", "from_json", "from_record",
    "fuzz", "review", "simulate",
]  # fmt: skip

_REVIEW_NAMES = ("Hint", "Miss", "Review", "SeatReview", "analyse", "review")
_LAZY_MODULES = ("bots", "messages")


def _publish(*things: object) -> None:
    for thing in things:
        # Pickles and tracebacks name a thing by its module, which must be the public one.
        thing.__module__ = __name__
        globals()[getattr(thing, "__name__", "")] = thing


def _import_on_first_use(name: str) -> object:
    if name in _LAZY_MODULES:
        __import__(f"{__name__}.{name}")
    elif name in ("CheckFault", "CheckReport", "check"):
        from cardrules import _check

        _publish(_check.CheckFault, _check.CheckReport, _check.check)
    elif name in _REVIEW_NAMES:
        from cardrules import _review

        _publish(*(getattr(_review, each) for each in _REVIEW_NAMES))
    elif name in __all__:
        from cardrules import _fuzz, _simulate

        _publish(_fuzz.FuzzReport, _fuzz.fuzz, _simulate.SimulationResult, _simulate.simulate)
    else:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return globals()[name]


def _pydantic_schema(kind: type, source: object, handler: object) -> object:
    from cardrules._pydantic import schema_of

    return schema_of(kind, source, handler)


def _teach_pydantic(*kinds: _typing.Any) -> None:
    """Lets classes be fields of pydantic models."""
    for kind in kinds:
        kind.__get_pydantic_core_schema__ = classmethod(_pydantic_schema)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, *_LAZY_MODULES})


_publish(*(globals()[name] for name in __all__ if name in globals() and name != "Game"))
_teach_pydantic(
    Card, Move, IllegalMove, RacingDemon, CardLottery, Match, Table, _frozen.FrozenRecord
)
_teach_pydantic(*(getattr(setups, name) for name in setups.__all__))
# Hidden from type checkers, which would otherwise accept any misspelt name.
if not _typing.TYPE_CHECKING:
    __getattr__ = _import_on_first_use
