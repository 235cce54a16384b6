"""What a typed line means: a command, a move, or a mistake and its reason."""

import difflib
import re
from collections.abc import Mapping

from cardrules import Game, Move, NotationCode, NotationError
from cardrules._cli.flags import LANGUAGES
from cardrules._cli.play.catalogue import Catalogue
from cardrules._cli.play.game_ui import ui_of

COMMANDS = ("hint", "undo", "wait", "table", "save", "quit", "help")
NUMBER = re.compile(r"[-+]?[0-9]+(?:[.,][0-9]+)?[.)]?")


class Mistake(Exception):
    """The reason that a line is no move, in the person's language."""


def is_word(key: str, text: str) -> bool:
    return any(text.casefold() in Catalogue(code)(f"word-{key}").split() for code in LANGUAGES)


def command(line: str) -> tuple[str | None, str]:
    """The command that a line is, if any, and the file's name after `save`."""
    first, *rest = line.split(maxsplit=1) or [""]
    name = next((name for name in COMMANDS if is_word(name, first)), None)
    return (name, "".join(rest)) if name == "save" or (name and not rest) else (None, "")


def read_move(line: str, game: Game, seat: int, words: Catalogue) -> Move:
    """The move that a line means, which may be illegal. Raises `Mistake` if it means none."""
    ui = ui_of(game)
    menu = ui.menu(game.legal_moves(seat))
    if NUMBER.fullmatch(line) and not ui.takes_stake(game):
        if move := menu.get(line.rstrip(".)").lstrip("0")):
            return move
        key = "no-item" if menu else "no-choice"
        raise Mistake(words(key, text=_short(line), count=len(menu)))
    try:
        return game.parse(seat, line)
    except NotationError as error:
        raise Mistake(_reason(error, line, menu, words)) from None


def _short(text: str) -> str:
    return text if len(text) <= 30 else f"{text[:27]}..."


def _reason(error: NotationError, line: str, menu: Mapping[str, Move], words: Catalogue) -> str:
    """Why a line is no move, with the menu's numbers or a command where those help."""
    if NUMBER.fullmatch(line):
        return words("no-stake", text=_short(line))
    choices = [
        f"{number}) {move.describe(words.language)}"
        for number, move in menu.items()
        if move in error.moves
    ]
    if len(choices) > 1:
        return words("ambiguous", moves="; ".join(choices))
    if error.code is not NotationCode.UNKNOWN_VERB:
        return error.describe(words.language)
    commands = [words.first_word(f"word-{name}") for name in COMMANDS]
    if nearest := difflib.get_close_matches(_short(line).casefold(), commands, n=1, cutoff=0.75):
        return f"{words('unknown', text=_short(line))} {words('suggestion', word=nearest[0])}"
    return f"{error.describe(words.language)} {words('see-help')}"
