"""A slow, literal model of the rules, which shares no code or shortcut with the engine.

The engine is compared with it, and each fault in `planted` overrides one of its small methods.
Cards are strings, and piles are lists. Options and decks are trusted.
"""

from .card_lottery import CardLottery
from .cards import DECK
from .game import Refused
from .racing_demon import RacingDemon

__all__ = ["DECK", "CardLottery", "RacingDemon", "Refused"]
