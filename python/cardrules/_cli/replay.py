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
    parser.add_argument(
        "--review", action="store_true", help="give the places, and everyone's or --seat's misses"
    )
    flags.add_language(parser)


def read_file(file: str) -> bytes:
    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
        # One byte over is enough to be refused, however long the file is.
        return stream.read(_native.MAX_FILE_BYTES + 1)


def choose_game(found: Game | Match[Game], number: int | None) -> Game:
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


def print_game(game: Game, seat: int | None, language: str) -> None:
    view = game.view(seat)
    for line in tell(game, seat, language):
        print(line)
    if game.move_count:
        print()
    print(view.to_text(language))


def print_match(match: Match[Game], shown: int | None, language: str) -> None:
    """Without this, one game's winner would pass for the match's."""
    fields: dict[str, int | str] = {
        "number": shown or match.game_number,
        "games": match.game_number,
        "totals": ", ".join(map(str, match.totals)),
    }
    print(f"\n{_native.phrase('terminal-game-of-match', fields, language, None)}")


def run(arguments: argparse.Namespace) -> int:
    found = _native.from_any_file(read_file(arguments.file))
    game = choose_game(found, arguments.game)
    if arguments.move is not None:
        if not 0 <= arguments.move <= game.move_count:
            raise SetupError(f"--move must be from 0 to {game.move_count}, not {arguments.move}")
        if arguments.review and arguments.move < game.move_count:
            raise SetupError("--review needs the whole game, so leave out --move")
        game = game.at(arguments.move)
    show = print_review if arguments.review else print_game
    show(game, arguments.seat, arguments.language)
    if isinstance(found, Match):
        print_match(found, arguments.game, arguments.language)
    return 0
