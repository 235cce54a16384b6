"""The `terminal-` entries of the core's catalogue."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cardrules import SetupError, _native
from cardrules._cli.play.console import printable


@dataclass(frozen=True)
class Catalogue:
    language: str

    def __call__(self, key: str, **fields: object) -> str:
        # A typed line or a file's name need not be valid Unicode.
        plain = {k: v if isinstance(v, int) else printable(str(v)) for k, v in fields.items()}
        return _native.phrase(f"terminal-{key}", plain, self.language, None)

    def get(
        self, key: str, fields: Mapping[str, Any] | None = None, names: Sequence[str] | None = None
    ) -> str | None:
        """An entry that need not be there."""
        try:
            return _native.phrase(f"terminal-{key}", fields or {}, self.language, names)
        except SetupError:
            return None

    def first_word(self, key: str) -> str:
        return self(key).split()[0]
