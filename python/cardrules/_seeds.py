"""The seeds of matches and tables, and the numbers that follow from them."""

import hashlib
import secrets

from cardrules._arguments import whole
from cardrules._errors import SetupError


def given_or_fresh(seed: object) -> int:
    return secrets.randbits(256) if seed is None else whole("seed", seed, 0, 2**256 - 1)


def from_text(text: str) -> int:
    """Saves write a seed as text, because JavaScript rounds big numbers."""
    if not (text.isascii() and text.isdecimal() and len(text) <= 78):
        raise SetupError("seed must be written in up to 78 digits")
    return given_or_fresh(int(text))


def derive(purpose: bytes, seed: int, number: int) -> int:
    """One of a family of seeds, none of which tells of another. Saves depend on every detail."""
    digest = hashlib.sha256(purpose + seed.to_bytes(32, "little") + number.to_bytes(8, "little"))
    return int.from_bytes(digest.digest(), "little")
