"""What a user's program gave or raised, as a report of a fault quotes it."""

from cardrules._native import show


def in_full(value: object, limit: int = 2000) -> str:
    """Its repr, up to `limit` characters. `show`, which is briefer, stands in if that fails."""
    try:
        text = repr(value)
    except Exception:
        return show(value)
    return text if len(text) <= limit else f"{text[:limit]}..."
