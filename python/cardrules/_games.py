"""The games' classes."""

from cardrules._native import CardLottery, RacingDemon

__all__ = ["CardLottery", "Game", "RacingDemon"]
Game = RacingDemon | CardLottery
"""Any game, for annotations and `isinstance`."""
