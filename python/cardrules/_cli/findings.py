"""Keeping the record of a fault."""

from itertools import count
from pathlib import Path


def write_new_file(text: str, beside: Path | None = None) -> Path:
    """Writes to a numbered file, named after `beside` if given, and never over an earlier one."""
    base = beside or Path("cardrules-fault.txt")
    names = (base.with_stem(f"{base.stem}-{number}") for number in count(1))
    path = next(path for path in names if not path.exists())
    path.write_text(text, encoding="utf-8")
    return path
