"""Check a record or a save, tell the game, and show the table."""

import argparse
import sys
from pathlib import Path

from cardrules import Game, SetupError, _native
from cardrules._cli import flags
from cardrules._cli.telling import tell


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a record or a save; - for standard input")
    parser.add_argument("--seat", type=int, help="whose view to take; default: a spectator's")
    parser.add_argument("--move", type=int, metavar="N", help="stop after N moves")
    flags.add_language(parser)


def read_file(file: str) -> bytes:
    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
        # One byte over is enough to be refused, however long the file is.
        return stream.read(_native.MAX_FILE_BYTES + 1)


def load(file: str) -> Game:
    return _native.from_either(read_file(file))


def run(arguments: argparse.Namespace) -> int:
    game = load(arguments.file)
    if arguments.move is not None:
        if not 0 <= arguments.move <= game.move_count:
            raise SetupError(f"--move must be from 0 to {game.move_count}, not {arguments.move}")
        game = game.at(arguments.move)
    view = game.view(arguments.seat)
    for line in tell(game, arguments.seat, arguments.language):
        print(line)
    if game.move_count:
        print()
    print(view.to_text(arguments.language))
    return 0
