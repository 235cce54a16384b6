"""Check a record or a save, tell the game, and show the table."""

import argparse
import sys
from pathlib import Path

from cardrules import Game, Match, SetupError, _native, review
from cardrules._cli import flags
from cardrules._cli.telling import tell


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a record, or any save; - for standard input")
    parser.add_argument("--seat", type=int, help="whose view to take; default: a spectator's")
    parser.add_argument("--move", type=int, metavar="N", help="stop after N moves")
    parser.add_argument("--game", type=int, metavar="N", help="a match's game; default: its last")
    parser.add_argument("--review", action="store_true", help="give the places and the misses")
    flags.add_language(parser)


def read_file(file: str) -> bytes:
    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
        # One byte over is enough to be refused, however long the file is.
        return stream.read(_native.MAX_FILE_BYTES + 1)


def load(file: str) -> Game:
    return _native.from_either(read_file(file))


def choose_game(file: str, number: int | None) -> Game:
    found = _native.from_any_file(read_file(file))
    last = found.game_number if isinstance(found, Match) else 1
    if number is not None and not 1 <= number <= last:
        raise SetupError(f"--game must be from 1 to {last}, not {number}")
    return found.get_game(number or last) if isinstance(found, Match) else found


def print_review(game: Game, only_seat: int | None, language: str) -> None:
    game.view(only_seat)  # Refuses a seat that does not exist.
    for seat in sorted(review(game, seed=0).seats, key=lambda seat: seat.place):
        print(seat.describe(language))
        for miss in seat.missed if only_seat in (None, seat.seat) else ():
            print(f"{miss.move_count + 1:6}. {miss.describe(language)}")


def run(arguments: argparse.Namespace) -> int:
    game = choose_game(arguments.file, arguments.game)
    if arguments.move is not None:
        if not 0 <= arguments.move <= game.move_count:
            raise SetupError(f"--move must be from 0 to {game.move_count}, not {arguments.move}")
        game = game.at(arguments.move)
    if arguments.review:
        print_review(game, arguments.seat, arguments.language)
        return 0
    view = game.view(arguments.seat)
    for line in tell(game, arguments.seat, arguments.language):
        print(line)
    if game.move_count:
        print()
    print(view.to_text(arguments.language))
    return 0
