"""Flags that several commands share."""

import argparse
from typing import Any

from cardrules import Game, RacingDemon, SetupError, _native

GAMES = _native.game_classes()
# Other names for a game with some options set.
PRESETS = {"nerts": RacingDemon.nerts}
LANGUAGES = ("en", "ru")
DEFAULT_PLAYERS = 4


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
    parser.add_argument("game", choices=[*GAMES, *PRESETS])
    parser.add_argument("--players", type=int, help="default: as the bots imply, or 4")
    add_options(parser)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--option",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule, such as variant=tricks or teams=0,1,0,1; may be repeated",
    )


def game_and_options(arguments: argparse.Namespace) -> tuple[type[Game], dict[str, Any]]:
    options: dict[str, Any] = {}
    if arguments.game in PRESETS:
        preset = PRESETS[arguments.game](seed=0)
        game: type[Game] = type(preset)
        options.update(preset.options)
    else:
        game = GAMES[arguments.game]
    specs = {spec["name"]: spec for spec in _native.option_specs(game)[2]}
    for option in arguments.option:
        given = _native.read_options(option) if "=" in option else {}
        if not given or given.keys() & {"players", "seed", "decks"}:
            raise SetupError(f"an option is NAME=VALUE, not {option!r}; see {', '.join(specs)}")
        for name, value in given.items():
            is_null = value == "none" and specs.get(name, {}).get("nullable")
            options[name] = None if is_null else value
    return game, options


def table(
    arguments: argparse.Namespace, implied_players: int | None
) -> tuple[type[Game], int, dict[str, Any]]:
    """The game's class, the number of players and the options, which are known to make a game."""
    game, options = game_and_options(arguments)
    players = arguments.players
    if players is None:
        players = implied_players or DEFAULT_PLAYERS
    try:
        game(players, seed=0, **options)
    except TypeError as error:
        raise SetupError(str(error)) from None
    return game, players, options
