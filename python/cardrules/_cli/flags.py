"""Flags that several commands share."""

import argparse
import json
from typing import Any

from cardrules import CardLottery, RacingDemon, SetupError, _native

GAMES = _native.game_classes()


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", choices=["en", "ru"], default="en", help="default: en")


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, help="makes the run repeatable")


def add_table(parser: argparse.ArgumentParser) -> None:
    """The game, the number of players and the options."""
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--players", type=int, default=4, help="default: 4")
    parser.add_argument(
        "-o",
        "--option",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule, such as variant=tricks; may be repeated",
    )


def table(
    arguments: argparse.Namespace,
) -> tuple[type[RacingDemon] | type[CardLottery], dict[str, Any]]:
    """The game's class and its options, checked against the number of players."""
    game = GAMES[arguments.game]
    specs = {spec["name"]: spec for spec in _native.option_specs(game)[2]}
    options: dict[str, Any] = {}
    for option in arguments.option:
        name, equals, text = (part.strip() for part in option.lower().partition("="))
        name = name.replace("-", "_")
        if not equals or name in ("players", "seed", "decks"):
            raise SetupError(f"an option is NAME=VALUE, not {option!r}; see {', '.join(specs)}")
        is_null = text == "none" and specs.get(name, {}).get("nullable")
        try:
            options[name] = None if is_null else json.loads(text)
        except (ValueError, RecursionError):
            options[name] = text
    try:
        game(arguments.players, seed=0, **options)
    except TypeError as error:
        raise SetupError(str(error)) from None
    return game, options
