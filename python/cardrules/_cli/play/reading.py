"""What a typed line means: a command, a move, or a mistake and its reason."""

import difflib
import re
from collections.abc import Sequence

from cardrules import Card, Game, Move, NotationError
from cardrules._cli.flags import LANGUAGES
from cardrules._cli.play.catalogue import Catalogue
from cardrules._cli.play.habits import habits_of, parse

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
    habits = habits_of(game)
    menu = habits.menu(game.legal_moves(seat))
    if re.fullmatch(r"[-+]?[0-9]+(?:[.,][0-9]+)?[.)]?", line):
        if habits.takes_stake(game):
            if stake := parse(f"stake {line}"):
                return stake
            raise Mistake(words("no-stake", text=_short(line)))
        if move := menu.get(line.rstrip(".)").lstrip("0")):
            return move
        key = "no-item" if menu else "no-choice"
        raise Mistake(words(key, text=_short(line), count=len(menu)))
    if move := parse(line) or _labelled(line, habits.verbs(game), words.language):
        return move
    if move := habits.shorthand(line, game):
        return move
    # Any verb that takes one card or two would serve to read them.
    if lead := parse(f"lead {line}"):
        fitting = {number: move for number, move in menu.items() if move.cards == lead.cards}
        if len(fitting) > 1:
            items = (f"{n}) {move.describe(words.language)}" for n, move in fitting.items())
            raise Mistake(words("ambiguous", moves="; ".join(items)))
        if fitting:
            return fitting.popitem()[1]
        if move := habits.attempt(line, game, seat):
            return move
    raise Mistake(_fault(line, game, words))


def _labelled(line: str, kinds: Sequence[str], language: str) -> Move | None:
    """The move that a menu would word like this, however its cards are spelt."""

    def prose(text: str) -> list[str]:
        return [part for part in text.casefold().replace(":", " ").split() if not _is_card(part)]

    parts = " ".join(part for part in line.split() if _is_card(part) or part.isdigit())
    moves = filter(None, (parse(f"{kind} {parts}") for kind in kinds))
    return next((move for move in moves if prose(move.describe(language)) == prose(line)), None)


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
    """Why a line is not notation. `NotationError` would say it only in English."""
    parts = line.replace(",", " ").split() or [line]
    for length in (1, 2):
        move = _verb(" ".join(parts[:length]))
        if move and (example := words.get(f"move-{move.kind}")):
            wrong = [part for part in parts[length:] if not (part.isdigit() or _is_card(part))]
            if move.cards and wrong:
                return f"{words('bad-card', text=_short(wrong[0]))} {words('card-form')}"
            return words("bad-parts", example=example)
    verbs = habits_of(game).verbs(game)
    keys = [f"word-{name}" for name in COMMANDS] + [f"move-{verb}" for verb in verbs]
    known = [words.first_word(key) for key in keys]
    nearest = difflib.get_close_matches(_short(parts[0]).casefold(), known, n=1)
    if not nearest and len(line) <= 3 and line.isalnum():
        return f"{words('bad-card', text=line)} {words('card-form')}"
    advice = words("suggestion", word=nearest[0]) if nearest else words("see-help")
    return f"{words('unknown', text=_short(line))} {advice}"
