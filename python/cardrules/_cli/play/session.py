"""One session: the bots' moves, the person's prompts, and the way out."""

import signal
from pathlib import Path

from cardrules import Game, Move
from cardrules._cli.play import reading, turns
from cardrules._cli.play.autosave import Autosave, is_autosave
from cardrules._cli.play.catalogue import Catalogue
from cardrules._cli.play.console import Console, can_print
from cardrules._cli.play.game_ui import ui_of
from cardrules._cli.play.save_dialogue import SaveDialogue
from cardrules._cli.play.saving import Saves
from cardrules._cli.play.screen import Screen
from cardrules._cli.play.seating import Seating

SIGNALLED = 128


class _Quit(Exception):
    pass


def play(game: Game, seating: Seating, asks_always: bool, source: Path | None = None) -> int:
    """Plays until the game ends or the person leaves, and returns the exit status.

    `source` is the file that the game came from, if the terminal saved it.
    """
    saves = Saves(game, None if source and is_autosave(game, source) else source)
    autosave = Autosave(game, source)
    seating.keep_in(game)
    console = Console()
    words = Catalogue(seating.language)
    if not can_print(words("person")):
        words = Catalogue("en")
        console.say(words("no-cyrillic"))
    dialogue = SaveDialogue(saves, autosave, console, words)
    dialogue.tell_of_left_over()
    session = _Session(game, turns.Turns(seating, asks_always), console, words, dialogue)
    with console.holding_interrupts():
        try:
            session.play_to_end()
        except (_Quit, EOFError, KeyboardInterrupt) as reason:
            if not dialogue.offer(session.game):
                return 1
            autosave.end(is_declined=not saves.is_up_to_date(session.game))
            if console.is_terminated or isinstance(reason, KeyboardInterrupt):
                return SIGNALLED + (signal.SIGTERM if console.is_terminated else signal.SIGINT)
        else:
            autosave.end(is_declined=False)
    return 0


class _Session:
    def __init__(
        self,
        game: Game,
        order: turns.Turns,
        console: Console,
        words: Catalogue,
        saves: SaveDialogue,
    ) -> None:
        self.game = game
        self._turns = order
        self._console = console
        self._words = words
        self._saves = saves
        self._seat = order.seating.seat
        self._ui = ui_of(game)
        self._screen = Screen(console, words, self._ui, self._seat, game.players)
        self._unasked_turns = 0

    def play_to_end(self) -> None:
        while not self.game.is_over:
            self._console.check_interrupt()
            if self._turns.is_decision(self.game) or self._ui.is_fresh_deal(self.game):
                self._prompt()
            else:
                self._move_unasked(after=turns.last_mover(self.game))
        self._show_table(in_full=True)
        self._screen.scores(self.game.view(self._seat))

    def _move_unasked(self, after: int | None) -> None:
        seat = turns.next_mover(self.game, after)
        if seat != self._seat:
            self._play(seat, self._turns.bot_move(self.game, seat))
        elif move := self._turns.forced_move(self.game):
            if self._ui.is_idling(move):
                self._unasked_turns += 1
            self._play(seat, move, was_forced=True)

    def _play(self, seat: int, move: Move, *, was_forced: bool = False) -> None:
        since = self.game.move_count
        self.game.play(seat, move)
        self._screen.news(self.game.events(self._seat, since), was_forced=was_forced)

    def _show_table(self, *, in_full: bool) -> None:
        if self._unasked_turns:
            self._console.say(self._words("turned", count=self._unasked_turns))
            self._unasked_turns = 0
        self._screen.table(self.game.view(self._seat), in_full=in_full)

    def _show_choice(self, *, in_full: bool) -> None:
        self._show_table(in_full=in_full)
        default = self._default()
        label = default.describe(self._words.language) if default else None
        if self._ui.is_fresh_deal(self.game):
            label = self._words("go-on")
        elif not default and self._can_wait():
            label = self._words("wait")
        self._screen.menu(self.game.view(self._seat), label, in_full=in_full)

    def _default(self) -> Move | None:
        """The move that Enter makes."""
        moves = self.game.legal_moves(self._seat)
        if moves and self._ui.takes_stake(self.game):
            return self._turns.hint(self.game)
        return self._ui.default(moves)

    def _can_wait(self) -> bool:
        return any(seat != self._seat for seat in self.game.to_move)

    def _prompt(self) -> None:
        """Asks until the game has changed."""
        self._saves.keep(self.game)
        self._show_choice(in_full=False)
        before = self.game.move_count
        while self.game.move_count == before:
            try:
                self._obey(self._console.ask())
            except reading.Mistake as mistake:
                self._console.say(str(mistake))
        # The bots may think for a while, and would make the same moves again.
        self._saves.keep(self.game)

    def _obey(self, line: str) -> None:
        command, file = reading.command(line)
        match command:
            case "hint":
                self._hint()
            case "undo":
                self._undo()
            case "wait":
                self._wait("no-waiting")
            case "table":
                self._show_choice(in_full=True)
            case "help":
                self._screen.help(self.game.view(self._seat), self._ui.verbs(self.game))
            case "save":
                self._saves.save(self.game, file)
            case "quit":
                raise _Quit
            case _ if line:
                self._try(reading.read_move(line, self.game, self._seat, self._words))
            case _ if default := self._default():
                self._play(self._seat, default)
            case _:
                self._wait("no-default")

    def _try(self, move: Move) -> None:
        if refusal := self.game.why_illegal(self._seat, move):
            raise reading.Mistake(self._screen.voice.refusal(refusal))
        self._play(self._seat, move)

    def _wait(self, otherwise: str) -> None:
        if not self._can_wait():
            raise reading.Mistake(self._words(otherwise))
        self._move_unasked(after=self._seat)

    def _hint(self) -> None:
        if self._seat not in self.game.to_move:
            raise reading.Mistake(self._words("no-choice"))
        move = self._turns.hint(self.game)
        menu = self._ui.menu(self.game.legal_moves(self._seat))
        number = "".join(f"{number}) " for number, item in menu.items() if item == move)
        self._console.say(self._words("hint", label=number + move.describe(self._words.language)))

    def _undo(self) -> None:
        taken_back = self._turns.taken_back(self.game)
        if taken_back is None:
            raise reading.Mistake(self._words("no-undo"))
        self.game, had_look = taken_back
        self._console.say(self._words("undone"))
        if had_look:
            self._console.say(self._words("free-look"))
