"""Save files: written whole or not at all, and never over another file unasked."""

import errno
import os
import secrets
import shutil
from itertools import count
from pathlib import Path

from cardrules import Game


def _contents(game: Game) -> bytes:
    return f"{game.to_json()}\n".encode()


def _write_atomically(path: Path, contents: bytes, is_synced: bool) -> None:
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    # Not `tempfile`: on Windows before Python 3.13 it retries for ever in a forbidden folder.
    draft = target.parent / f".cardrules-{secrets.token_hex(8)}"
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    descriptor = os.open(draft, flags, 0o600)
    try:
        with open(descriptor, "wb") as stream:
            stream.write(contents)
            if is_synced:
                stream.flush()
                os.fsync(descriptor)
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


class Saves:
    """Remembers the game's own file, which is the only one that may be replaced unasked."""

    def __init__(self, game: Game, source: Path | None = None, stem: str | None = None) -> None:
        self._stem = stem or game.view().game
        self._path = source
        self._contents = _contents(game)

    def own_file(self) -> Path | None:
        """The file last read or written, unless something else has changed it since."""
        try:
            if self._path and self._path.is_file():
                with self._path.open("rb") as stream:
                    if stream.read(len(self._contents) + 1) == self._contents:
                        return self._path
        except OSError:
            pass
        return None

    def forget(self) -> None:
        self._path = None

    def new_file(self, folder: Path = Path()) -> Path:
        endings = (f"-{number}" if number > 1 else "" for number in count(1))
        paths = (folder / f"{self._stem}{ending}.json" for ending in endings)
        return next(path for path in paths if not os.path.lexists(path))

    def usual_file(self) -> Path:
        return self.own_file() or self.new_file()

    def is_up_to_date(self, game: Game) -> bool:
        return _contents(game) == self._contents and self.own_file() is not None

    def is_another_file(self, path: Path) -> bool:
        own = self.own_file()
        return os.path.exists(path) and not (own and own.samefile(path))

    def write(self, game: Game, path: Path, *, is_synced: bool = True) -> None:
        contents = _contents(game)
        _write_atomically(path, contents, is_synced)
        self._path = path
        self._contents = contents
