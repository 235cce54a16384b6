"""Turns the choices on the home page into a match and a table, as the page does too."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardrules import CardLottery, Game, Match, RacingDemon, Table, bots

MENU = json.loads((Path(__file__).parent / "static" / "choices.json").read_text("utf-8"))
GAMES: dict[str, tuple[type[Game], dict[str, Any]]] = {
    "racing-demon": (RacingDemon, {}),
    "nerts": (RacingDemon, dict(RacingDemon.nerts().options)),
    "lottery-beating": (CardLottery, {"variant": "beating"}),
    "lottery-tricks": (CardLottery, {"variant": "tricks"}),
}


@dataclass
class Choices:
    """Making one raises `ValueError` unless the page offers it and the rules allow it."""

    game: str
    players: int
    length: str
    level: str
    clock: str

    def __post_init__(self) -> None:
        for name, offered in {"game": GAMES, **MENU}.items():
            if getattr(self, name) not in offered:
                raise ValueError(f"{name} must be one of {', '.join(map(str, offered))}")
        self.new_match()

    def new_match(self) -> Match[Game]:
        game, options = GAMES[self.game]
        return Match(game, players=self.players, **MENU["length"][self.length], **options)

    def settings(self) -> dict[str, Any]:
        """Every seat starts with a bot, which also stands in whenever its person is away."""
        level = MENU["level"][self.level]
        return {
            "bots": dict.fromkeys(range(self.players), bots.greedy(oversight=level["oversight"])),
            "bot_delay": level["bot_delay"],
            **MENU["clock"][self.clock],
        }

    def new_table(self, now: float) -> Table[Game, str]:
        settings = self.settings()
        return Table(self.new_match(), now, as_text=True, suspend_when_empty=True, **settings)
