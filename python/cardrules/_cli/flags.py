"""Flags that several commands share."""

import argparse
import json
from typing import Any

from cardrules import Game, SetupError, _native

GAMES = _native.game_classes()
LANGUAGES = ("en", "ru")


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", choices=LANGUAGES, default="en", help="default: en")


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, help="makes the run repeatable")


def add_threads(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", type=int, help="default: one for each core")


def names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def add_table(parser: argparse.ArgumentParser) -> None:
    """The game, the number of players and the options."""
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--players", type=int, help="default: as the bots imply, or 4")
    parser.add_argument(
        "-o",
        "--option",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule, such as variant=tricks; may be repeated",
    )


def usual_players(game: type[Game], wanted: int = 4) -> int:
    """The nearest number that the game allows."""
    fewest, most, _ = _native.option_specs(game)
    return min(max(wanted, fewest), most)


def table(
    arguments: argparse.Namespace, implied_players: int | None
) -> tuple[type[Game], int, dict[str, Any]]:
    """The game's class, the number of players and the options, which are known to make a game."""
    game, players = GAMES[arguments.game], arguments.players
    if players is None:
        players = implied_players or usual_players(game)
    specs = {spec["name"]: spec for spec in _native.option_specs(game)[2]}
    options: dict[str, Any] = {}
    for option in arguments.option:
        name, equals, text = (part.strip() for part in option.lower().partition("="))
        name = name.replace("-", "_")
        if not equals or name in ("players", "seed", "decks"):
            raise SetupError(f"an option is NAME=VALUE, not {option!r}; see {', '.join(specs)}")
        spec = specs.get(name, {"nullable": False, "allowed": {"type": None}})
        is_null = text in ("none", "null") and spec["nullable"]
        if spec["allowed"]["type"] == "by_seat" and not is_null:
            text = f"[{','.join(word.removeprefix('+') for word in names(text.strip('[]()')))}]"
        try:
            options[name] = None if is_null else json.loads(text)
        except (ValueError, RecursionError):
            options[name] = text
    try:
        game(players, seed=0, **options)
    except TypeError as error:
        raise SetupError(str(error)) from None
    return game, players, options
