"""Who sits where: taken from the flags, and kept in a save's metadata."""

import argparse
import random
from dataclasses import asdict, dataclass, fields, replace
from typing import Self

from cardrules import Game, LoadError, SetupError, _native, bots
from cardrules._cli import flags

BOTS = {"random": bots.random, "greedy": bots.greedy, "search": bots.search}
METADATA_KEY = "terminal"
SEEDS = 2**32


@dataclass(frozen=True)
class Seating:
    seat: int
    bots: list[str]
    """One name for all the other seats, or one for each in the order of their numbers."""
    language: str
    bot_seed: int

    def with_flags(self, arguments: argparse.Namespace, players: int) -> Self:
        given = {name: getattr(arguments, name) for name in ("seat", "bots", "language")}
        chosen = replace(self, **{name: flag for name, flag in given.items() if flag is not None})
        chosen.check(players)
        return chosen

    def check(self, players: int) -> None:
        """Types are checked too, since a save may hold anything."""
        if type(self.seat) is not int or not 0 <= self.seat < players:
            raise SetupError(f"the seat must be from 0 to {players - 1}, not {self.seat!r:.40}")
        if not isinstance(self.bots, list) or not all(isinstance(n, str) for n in self.bots):
            raise SetupError(f"the bots must be a list of names, not {self.bots!r:.40}")
        for name in self.bots:
            _native.check_bot((name, None, 0), 0)
        if len(self.bots) not in (1, players - 1):
            raise SetupError(
                f"name one bot for all the other seats, or one for each of the {players - 1}, "
                f"not {len(self.bots)}"
            )
        if self.language not in flags.LANGUAGES:
            raise SetupError(f"the language must be en or ru, not {self.language!r:.40}")
        if type(self.bot_seed) is not int or not 0 <= self.bot_seed < SEEDS:
            raise SetupError(f"bot_seed must be from 0 to {SEEDS - 1}, not {self.bot_seed!r:.40}")

    def bot_name(self, seat: int) -> str:
        if len(self.bots) == 1:
            return self.bots[0]
        return self.bots[seat - 1 if seat > self.seat else seat]

    def keep_in(self, game: Game) -> None:
        game.metadata = {**game.metadata, METADATA_KEY: asdict(self)}


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seat", type=int, help="yours; default: 0")
    parser.add_argument(
        "--bots",
        type=flags.names,
        metavar="BOT,BOT,...",
        help="random, greedy or search, for all the other seats or for each; default: greedy",
    )
    flags.add_language(parser)
    parser.set_defaults(language=None)
    parser.add_argument("--step", action="store_true", help="ask before forced moves too")


def usual(seed: int | None) -> Seating:
    return Seating(0, ["greedy"], "en", random.Random(seed).randrange(SEEDS))


def kept_in(game: Game) -> Seating | None:
    """The seating in a game's metadata; None if the game was not saved from the terminal."""
    if METADATA_KEY not in game.metadata:
        return None
    kept = game.metadata[METADATA_KEY]
    names = [field.name for field in fields(Seating)]
    try:
        if not isinstance(kept, dict) or not kept.keys() >= set(names):
            raise SetupError(f"it must be an object with {', '.join(names)}")
        seating = Seating(*(kept[name] for name in names))
        seating.check(game.players)
    except SetupError as error:
        raise LoadError(f"the metadata under {METADATA_KEY!r} is damaged: {error}") from None
    return seating
