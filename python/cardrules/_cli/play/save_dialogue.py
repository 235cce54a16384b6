"""The questions round a save: where, whether to replace a file, and whether to save on leaving."""

import errno
import os
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cardrules import Game
from cardrules._cli.play import reading
from cardrules._cli.play.autosave import Autosave
from cardrules._cli.play.catalogue import Catalogue
from cardrules._cli.play.console import Console
from cardrules._cli.play.saving import Saves
from cardrules._cli.shell import command_line

FAULTS = {errno.ENOENT: "no-folder", errno.EACCES: "no-permission", errno.ENOSPC: "disk-full"}


@dataclass
class SaveDialogue:
    saves: Saves
    autosave: Autosave
    console: Console
    words: Catalogue
    _last_notice: str = ""

    def tell_of_left_over(self) -> None:
        for path in self.autosave.left_over():
            self._tell_saved(path, "autosave-found")

    def keep(self, game: Game) -> None:
        """Brings the autosave up to date, and says where it is whenever that changes."""
        path = self.autosave.keep(game)
        notice = self.words("autosave", path=path) if path else self.words("autosave-failed")
        if notice != self._last_notice:
            self._last_notice = notice
            self.console.say(notice)

    def save(self, game: Game, name: str) -> bool:
        """Saves under a typed name, or the usual one if that is empty. Says whether it did."""
        is_quoted = len(name) > 2 and name[0] == name[-1] and name[0] in "\"'"
        name = name[1:-1] if is_quoted else name
        # A name with a null byte in it is refused later, when the file is written.
        with suppress(ValueError):
            name = os.path.expanduser(name)
        path = Path(name) if name else self.saves.usual_file()
        if name.endswith(("/", os.sep)) or (os.path.exists(path) and not path.is_file()):
            return self._failed(path, self.words("not-a-file"))
        if self.saves.is_another_file(path):
            self.console.say(self.words("replace", path=path))
            if not reading.is_word("yes", self.console.ask()):
                self.console.say(self.words("not-saved"))
                return False
        return self._write(game, path)

    def offer(self, game: Game) -> bool:
        """Offers the save on leaving. False if the game is lost against the person's will."""
        if self.saves.is_up_to_date(game):
            self._tell_saved(self.saves.usual_file())
            return True
        try:
            while True:
                self.console.say(self.words("offer", path=self.saves.usual_file()))
                answer = self.console.ask()
                command, name = reading.command(answer)
                if reading.is_word("no", answer):
                    self.console.say(self.words("not-saved"))
                    return True
                agrees = not answer or command == "save" or reading.is_word("yes", answer)
                if agrees and self.save(game, name):
                    return True
        except (KeyboardInterrupt, EOFError):
            return self._rescue(game)

    def _rescue(self, game: Game) -> bool:
        """Without an answer, a new file loses neither this game nor an earlier save."""
        if self._write(game, self.saves.new_file()):
            return True
        with suppress(OSError):
            return self._write(game, self.saves.new_file(Path(tempfile.gettempdir())))
        return False

    def _write(self, game: Game, path: Path) -> bool:
        try:
            self.saves.write(game, path)
        except OSError as error:
            known = FAULTS.get(error.errno or 0)
            return self._failed(path, self.words(known) if known else error.strerror or str(error))
        except ValueError:
            return self._failed(path, self.words("not-a-file"))
        self.autosave.release(path)
        self._tell_saved(path)
        return True

    def _tell_saved(self, path: Path, key: str = "saved") -> None:
        self.console.say(self.words(key))
        name = os.path.join(os.curdir, path) if str(path).startswith("-") else str(path)
        self.console.show(f"  {command_line(['cardrules', 'resume', name])}")

    def _failed(self, path: Path, reason: str) -> bool:
        self.console.say(self.words("save-failed", path=path, reason=reason))
        return False
