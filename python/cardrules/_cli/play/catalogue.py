"""The `terminal-` entries of the native module's catalogue."""

from dataclasses import dataclass

from cardrules import SetupError, _native
from cardrules._cli.play.console import printable


@dataclass(frozen=True)
class Catalogue:
    language: str

    def __call__(self, key: str, **fields: object) -> str:
        # A typed line or a file's name need not be valid Unicode.
        plain = {k: v if isinstance(v, int) else printable(str(v)) for k, v in fields.items()}
        return _native.phrase(f"terminal-{key}", plain, self.language, None)

    def get(self, key: str) -> str | None:
        """An entry that need not be there."""
        try:
            return self(key)
        except SetupError:
            return None

    def first_word(self, key: str) -> str:
        return self(key).split()[0]
