"""What a typed line means: a command, a move, or a mistake and its reason."""

import difflib
import re

from cardrules import Card, Game, Move, NotationError
from cardrules._cli.flags import LANGUAGES
from cardrules._cli.play.catalogue import Catalogue
from cardrules._cli.play.game_ui import parse, ui_of

COMMANDS = ("hint", "undo", "wait", "table", "save", "quit", "help")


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
    if re.fullmatch(r"[-+]?[0-9]+(?:[.,][0-9]+)?[.)]?", line):
        if ui.takes_stake(game):
            if stake := parse(f"stake {line}"):
                return stake
            raise Mistake(words("no-stake", text=_short(line)))
        if move := menu.get(line.rstrip(".)").lstrip("0")):
            return move
        key = "no-item" if menu else "no-choice"
        raise Mistake(words(key, text=_short(line), count=len(menu)))
    try:
        return Move(line)
    except NotationError as error:
        if error.moves:
            raise Mistake(error.describe(words.language)) from None
    if move := ui.shorthand(line, game):
        return move
    # Any verb that takes one card or two would serve to read them.
    if lead := parse(f"lead {line}"):
        fitting = {number: move for number, move in menu.items() if move.cards == lead.cards}
        if len(fitting) > 1:
            items = (f"{n}) {move.describe(words.language)}" for n, move in fitting.items())
            raise Mistake(words("ambiguous", moves="; ".join(items)))
        if fitting:
            return fitting.popitem()[1]
        if move := ui.attempt(line, game):
            return move
    raise Mistake(_fault(line, game, words))


def _is_card(text: str) -> bool:
    try:
        Card(text)
    except NotationError:
        return False
    return True


def _short(text: str) -> str:
    return text if len(text) <= 30 else f"{text[:27]}..."


def _verb(text: str) -> Move | None:
    """A move with this verb, in any spelling that notation knows."""
    moves = (parse(text + parts) for parts in ("", " 2h", " 2h 0", " 1"))
    return next(filter(None, moves), None)


def _fault(line: str, game: Game, words: Catalogue) -> str:
    """Why a line is neither a move nor a command."""
    parts = line.replace(",", " ").split() or [line]
    for length in (1, 2):
        move = _verb(" ".join(parts[:length]))
        if move and (example := words.get(f"move-{move.kind}")):
            wrong = [part for part in parts[length:] if not (part.isdigit() or _is_card(part))]
            if move.cards and wrong:
                return f"{words('bad-card', text=_short(wrong[0]))} {words('card-form')}"
            return words("bad-parts", example=example)
    verbs = ui_of(game).verbs(game)
    keys = [f"word-{name}" for name in COMMANDS] + [f"move-{verb}" for verb in verbs]
    known = [words.first_word(key) for key in keys]
    nearest = difflib.get_close_matches(_short(parts[0]).casefold(), known, n=1)
    if not nearest and len(line) <= 3 and line.isalnum():
        return f"{words('bad-card', text=line)} {words('card-form')}"
    advice = words("suggestion", word=nearest[0]) if nearest else words("see-help")
    return f"{words('unknown', text=_short(line))} {advice}"
