"""Go on with a saved game in the terminal."""

import argparse
from pathlib import Path

from cardrules import _native
from cardrules._cli.play import seating
from cardrules._cli.play.session import play
from cardrules._cli.replay import read_file


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a save or a record")
    seating.add_flags(parser)
    parser.epilog = "The seat, the bots and the language in the file come before these defaults."


def run(arguments: argparse.Namespace) -> int:
    # An absolute path is never "-": the person's moves come from standard input.
    game = _native.from_either(read_file(str(arguments.file.absolute())))
    saved = seating.kept_in(game)
    chosen = (saved or seating.usual(None)).with_flags(arguments, game.players)
    return play(game, chosen, arguments.step, source=arguments.file if saved else None)
