"""Play against bots in the terminal."""

import argparse

from cardrules._cli import flags
from cardrules._cli.play import seating
from cardrules._cli.play.session import play


def configure(parser: argparse.ArgumentParser) -> None:
    flags.add_table(parser)
    flags.add_seed(parser)
    seating.add_flags(parser)
    parser.epilog = (
        "Type help in the game for its commands. `cardrules resume` goes on with a save."
    )


def run(arguments: argparse.Namespace) -> int:
    named = len(arguments.bots or ())
    kind, players, options = flags.table(
        arguments, implied_players=named + 1 if named > 1 else None
    )
    game = kind(players, seed=arguments.seed, **options)
    chosen = seating.usual(arguments.seed).with_flags(arguments, players)
    return play(game, chosen, arguments.step)
