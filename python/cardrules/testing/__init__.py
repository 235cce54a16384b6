"""Hypothesis strategies and a state machine, for testing programs that are built on the engine."""

from cardrules._extras import needs_extra as _needs_extra

with _needs_extra("testing"):
    from cardrules.testing._configs import cards, decks, options
    from cardrules.testing._games import games
    from cardrules.testing._machine import FrontendMachine
    from cardrules.testing._mismatch import Mismatch
    from cardrules.testing._moves import illegal_moves, legal_moves
    from cardrules.testing._network.check import check_network
    from cardrules.testing._network.endpoints import ClientLike, TableLike
    from cardrules.testing._network.report import NetworkReport

__all__ = [
    "ClientLike",
    "FrontendMachine",
    "Mismatch",
    "NetworkReport",
    "TableLike",
    "cards",
    "check_network",
    "decks",
    "games",
    "illegal_moves",
    "legal_moves",
    "options",
]

Mismatch.__module__ = __name__
