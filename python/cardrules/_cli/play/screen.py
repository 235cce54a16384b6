"""What the person is shown. It is all drawn from their own seat's view and events."""

import textwrap
from collections.abc import Iterable, Sequence

from cardrules import Phase, events
from cardrules._cli.play import reading
from cardrules._cli.play.catalogue import Catalogue
from cardrules._cli.play.console import Console
from cardrules._cli.play.game_ui import GameUI
from cardrules._cli.play.voice import Voice
from cardrules.views import View

MENU_ROWS = 5
# Under the table come the menu, a line of keys and the prompt; above it, a few lines of news.
LINES_BESIDE_TABLE = 8


def _blocks(text: str, width: int) -> list[list[str]]:
    """Each line that starts at the margin, with the indented ones under it."""
    blocks: list[list[str]] = []
    for line in filter(None, text.splitlines()):
        if not line.startswith(" "):
            blocks.append([])
        # A terminal would break a long hand in the middle of a card.
        blocks[-1] += textwrap.wrap(line, width, subsequent_indent="    ")
    return blocks


class Screen:
    def __init__(
        self, console: Console, words: Catalogue, ui: GameUI, seat: int, players: int
    ) -> None:
        self._console = console
        self._words = words
        self._ui = ui
        self._seat = seat
        self.voice = Voice(words, seat, players)

    def news(self, of_one_move: Iterable[events.Event], *, was_forced: bool) -> None:
        told = [event for event in of_one_move if self._ui.is_news(event, self._seat)]
        # One move can bring many shifts.
        sentences = [*dict.fromkeys(map(self.voice.event, told))]
        first = told[0] if told else None
        if was_forced and isinstance(first, events.Played) and not self._ui.is_routine(first.move):
            sentences.insert(1, self._words("only-move"))
        self._console.say(" ".join(sentences))

    def table(self, view: View, *, in_full: bool) -> None:
        """The other seats, the middle, then the person's own: the nearest to the prompt."""
        text = view.to_text(self._words.language, self.voice.names)
        title, *body, _status = _blocks(text, self._console.width)
        middle = self._ui.middle(view, body[: -view.players])
        seats = body[-view.players :]
        own = seats[self._seat]
        others = seats[self._seat + 1 :] + seats[: self._seat]
        room = self._console.height - LINES_BESIDE_TABLE - sum(map(len, [title, *middle, own]))
        left_out = 0
        while not in_full and others and sum(map(len, others)) > room:
            del others[0]
            left_out += 1
        if left_out:
            others.insert(0, [self._words("hidden-seats", count=left_out)])
        self._console.show(f"--- {text.splitlines()[0]} ".ljust(min(self._console.width, 79), "-"))
        for block in [*others, *middle, own]:
            for line in block:
                self._console.show(line, bold=block is own)
        if view.phase is Phase.OVER:
            self._console.say(self.voice.ending(view))

    def menu(self, view: View, default: str | None, *, in_full: bool) -> None:
        moves = [legal.move for legal in view.legal_moves]
        if question := self._ui.question(view, self._words):
            self._console.say(question)
        elif menu := self._ui.menu(moves):
            language = self._words.language
            digits = len(str(len(menu)))
            items = [f"{n:>{digits}}) {move.describe(language)}" for n, move in menu.items()]
            self._grid(items, in_full)
        enter = self._words("enter", action=default) if default else ""
        self._console.say(f"{enter} {self._words('commands')}".strip())

    def _grid(self, items: Sequence[str], in_full: bool) -> None:
        cell = max(map(len, items)) + 2
        across = max((self._console.width + 2) // cell, 1)
        shown = items if in_full else items[: across * MENU_ROWS]
        for start in range(0, len(shown), across):
            self._console.show("".join(i.ljust(cell) for i in shown[start:][:across]).rstrip())
        if len(shown) < len(items):
            self._console.show(self._words("hidden-moves", count=len(items) - len(shown)))

    def scores(self, view: View) -> None:
        ranked = sorted(zip(self.voice.names, view.scores, strict=True), key=lambda pair: -pair[1])
        scores = ", ".join(f"{name}: {score}" for name, score in ranked)
        self._console.say(self._words("scores", scores=scores), bold=True)

    def help(self, view: View, verbs: Iterable[str]) -> None:
        words = self._words
        self._console.say(words(f"help-{self._ui.topic(view)}"))
        examples = ", ".join(words(f"move-{verb}") for verb in verbs)
        for text in (words("help-moves"), f"  {examples}", words("card-form")):
            self._console.say(text)
        for name in reading.COMMANDS:
            if name != "help" and (name != "wait" or self._ui.offers_waiting):
                self._console.show(
                    f"  {words.first_word(f'word-{name}'):11}{words(f'help-{name}')}"
                )
