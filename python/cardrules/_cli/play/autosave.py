"""The file that follows the game move by move, so that a closed window loses nothing."""

import os
import re
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from cardrules import Game
from cardrules._cli.play.saving import Saves
from cardrules._cli.play.seating import METADATA_KEY

# Short enough to leave room for the ending in any file system's names.
MAX_STEM_LENGTH = 50


def _is_named_so(path: Path) -> bool:
    return re.fullmatch(r".+-autosave(-[0-9]+)?\.json", path.name) is not None


def _is_ours(path: Path) -> bool:
    """Outside Windows, everyone shares the temporary folder."""
    return sys.platform == "win32" or path.lstat().st_uid == os.geteuid()


def _latest(paths: Iterable[Path]) -> list[Path]:
    return sorted(paths, key=os.path.getmtime)[-1:]


def is_autosave(game: Game, source: Path) -> bool:
    """A file that the person has saved or renamed is theirs, whatever its name or contents."""
    return _is_named_so(source) and game.metadata[METADATA_KEY].get("is_autosave") is True


def _marked(game: Game) -> Game:
    marked = game.copy()
    metadata = game.metadata
    marked.metadata = {**metadata, METADATA_KEY: {**metadata[METADATA_KEY], "is_autosave": True}}
    return marked


class Autosave:
    """A file of its own, so that the person's saves change only when they say so."""

    def __init__(self, game: Game, source: Path | None = None) -> None:
        """It lies beside the file that the game came from, or is that file if it is an autosave."""
        self._folder = source.parent if source else Path()
        resumed = source if source and is_autosave(game, source) else None
        stem = source.stem[:MAX_STEM_LENGTH] if source and not resumed else game.view().game
        self._stem = f"{stem}-autosave"
        self._file = Saves(game, resumed, self._stem)
        self._as_resumed = (game.copy(), resumed) if resumed and self._file.own_file() else None

    def left_over(self) -> list[Path]:
        """In each folder, the latest autosave of this name that another session has not removed."""
        if self._as_resumed:
            return []
        found: list[Path] = []
        with suppress(OSError):
            found += _latest(self._autosaves_in(self._folder))
        with suppress(OSError):
            temporary = Path(tempfile.gettempdir())
            if temporary.resolve() != self._folder.resolve():
                found += _latest(filter(_is_ours, self._autosaves_in(temporary)))
        return found

    def _autosaves_in(self, folder: Path) -> list[Path]:
        paths = (path for path in folder.iterdir() if path.name.startswith(self._stem))
        return list(filter(_is_named_so, paths))

    def keep(self, game: Game) -> Path | None:
        """Gives the file, or None if there is nowhere to write."""
        game = _marked(game)
        if self._file.is_up_to_date(game):
            return self._file.own_file()
        with suppress(OSError):
            return self._write(game, self._file.own_file() or self._file.new_file(self._folder))
        with suppress(OSError):
            return self._write(game, self._file.new_file(Path(tempfile.gettempdir())))
        return None

    def _write(self, game: Game, path: Path) -> Path:
        # Waiting for the disk would slow every move, and a closed window does not need it.
        self._file.write(game, path, is_synced=False)
        return path

    def end(self, *, is_declined: bool) -> None:
        """Removes the file, or puts a resumed one back as it was if saving is declined."""
        with suppress(OSError):
            if path := self._file.own_file():
                if is_declined and self._as_resumed and self._as_resumed[1] == path:
                    self._file.write(*self._as_resumed)
                else:
                    path.unlink()

    def release(self, path: Path) -> None:
        """Leaves the file for good, if it is the one that the person has just saved to."""
        with suppress(OSError):
            if (own := self._file.own_file()) and own.samefile(path):
                self._file.forget()
