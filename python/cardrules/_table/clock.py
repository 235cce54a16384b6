"""The table's own time: whole microseconds since it opened.

Whole numbers make a tie exact, and survive any JSON library.
"""

from dataclasses import dataclass
from numbers import Real
from typing import Annotated, Any, TypeAlias

from cardrules._errors import SetupError
from cardrules._reading import Between

SECOND = 1_000_000
# Up to here a float tells microseconds apart, so that a call at `wake_at` is never early.
_MOST_SECONDS = 2**32

Time: TypeAlias = Annotated[int, Between(0)]
Span: TypeAlias = Annotated[int, Between(0, _MOST_SECONDS * SECOND)]
Limit: TypeAlias = Annotated[int, Between(1, _MOST_SECONDS * SECOND)]


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def microseconds(name: str, seconds: Any, least: int = 0) -> int:
    if type(seconds) is not float and not _is_number(seconds):
        raise TypeError(f"{name} must be a number of seconds, not {type(seconds).__name__}")
    if not least <= seconds <= _MOST_SECONDS:  # This refuses NaN too.
        shown = f", not {seconds}" if isinstance(seconds, float) or abs(seconds) < 2**64 else ""
        raise SetupError(f"{name} must be from {least} to {_MOST_SECONDS} seconds{shown}")
    return round(float(seconds) * SECOND)


def host_time(now: object) -> int:
    return microseconds("now", now, -_MOST_SECONDS)


@dataclass(slots=True)
class Clock:
    """Follows the host's clock, but never goes back."""

    host: Annotated[int, Between(-_MOST_SECONDS * SECOND, _MOST_SECONDS * SECOND)]
    now: Time = 0

    def follow(self, host: int) -> None:
        if host > self.host:
            self.now, self.host = self.at(host), host
        elif host < self.host - SECOND:
            # That is no jitter but a clock set back, and waiting for it would freeze the table.
            self.host = host

    def at(self, host: int) -> int:
        """What the time would be, without following the host there."""
        return self.now + max(host - self.host, 0)

    def for_host(self, time: int) -> float:
        return (self.host + max(time - self.now, 0)) / SECOND
