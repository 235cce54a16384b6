"""Importing what an extra installs."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turns a failed import into an error that says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f"install cardrules with its '{extra}' extra, as in: pip install \".[{extra}]\""
        raise ModuleNotFoundError(f"{error.name} is missing: {advice}", name=error.name) from None
