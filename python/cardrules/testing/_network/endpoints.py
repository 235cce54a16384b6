"""The user's server and client: what is asked of them, and careful calls to them."""

import inspect
import json
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol

from cardrules import Game, IllegalMove
from cardrules._native import show
from cardrules._quoting import in_full
from cardrules.testing._network.fault import Fault, parse, quote
from cardrules.testing._network.wire import Clock

# A timer that stays due is tried again after this long, as it would be on a real clock.
_TIMER_STEP = 0.01


class TableLike(Protocol):
    """What a server must have for `check_network`.

    These members are optional, and are used as those of a `Table` are: `tick` with `wake_at`;
    `to_json` with the class method `from_json`; `join`; `leave`; and `is_over`.
    """

    @property
    def game(self) -> Game:
        """The game in play, or the one just finished."""

    def receive(
        self, seat: int | None, message: Any, now: float, /
    ) -> Iterable[tuple[int | None, Any]]:
        """Takes a request, and returns `(seat, message)` pairs. A message is a dict or text."""


class ClientLike(Protocol):
    """What a client must have for `check_network`. Each call returns the requests to send.

    These members are optional, and are used as those of a `Client` are: `tick` with `wake_at`;
    `predicted`; and `stuck`.
    """

    @property
    def view(self) -> object:
        """The view that the server has confirmed, or its dict; None before the first."""

    def connect(self, now: float, /) -> Iterable[Any]:
        """Asks the server for everything that was missed. It is called for each new connection."""

    def receive(self, message: Any, now: float, /) -> Iterable[Any]:
        """Takes a message from the server."""

    def play(self, move: str, now: float, /) -> Iterable[Any]:
        """Sends a move, which is given in notation."""


def accepts(maker: Callable[..., object], *arguments: object, **keywords: object) -> bool:
    # `inspect` would put the whole repr of anything else in its error.
    if not callable(maker):
        return False
    try:
        inspect.signature(maker).bind(*arguments, **keywords)
    except (TypeError, ValueError):
        return False
    return True


def refuse_async(value: object, name: str) -> None:
    """Raises for an async function, or for what one returned."""
    is_async_function = inspect.iscoroutinefunction(value) or inspect.isasyncgenfunction(value)
    if is_async_function or inspect.isawaitable(value) or hasattr(value, "__aiter__"):
        if inspect.iscoroutine(value):
            value.close()
        raise TypeError(
            f"{name} is async, but check_network runs on a simulated clock with no event loop: "
            f"give it a plain function that returns its result"
        )


class Endpoint:
    """Wraps a server or a client. Whatever its calls return is passed to `post` to be sent."""

    def __init__(
        self, name: str, clock: Clock, as_text: bool, post: Callable[[list[Any]], None]
    ) -> None:
        self.name = name
        self._clock = clock
        self._as_text = as_text
        self._post = post
        self.program: Any = None
        self._alarm: float | None = None

    def start(self, program: object, attribute: str, methods: list[str], uses: list[str]) -> None:
        """Takes a program that must have the attribute and the methods, and may have `uses`."""
        refuse_async(program, f"what makes {self.name}")
        self.program = program
        self._alarm = None
        timer = ["tick", "wake_at"] if self.has("tick") or self.has("wake_at") else []
        if missing := [name for name in (attribute, *methods, *timer) if not self.has(name)]:
            raise TypeError(f"{self._title()} has no {' and no '.join(missing)}")
        for name in filter(self.has, (*methods, "tick", *uses)):
            refuse_async(method := getattr(program, name), self._title(name))
            if not callable(method):
                raise TypeError(f"{self._title(name)} must be a method, not {show(method)}")
        self._set_alarm(self._clock.now)

    def has(self, name: str) -> bool:
        return hasattr(type(self.program), name) or hasattr(self.program, name)

    def read(self, name: str) -> Any:
        value = self.attempt(lambda: getattr(self.program, name), name)
        if callable(value):
            refuse_async(value, self._title(name))
            raise TypeError(f"{self._title(name)} must be an attribute or a property, not a method")
        return value

    def attempt(self, action: Callable[[], Any], name: str, message: object = None) -> Any:
        """Runs the user's code. What it raises is a fault, with the time and the message."""
        try:
            result = action()
            result = list(result) if inspect.isgenerator(result) else result
        except Exception as error:
            if name == "play" and isinstance(error, IllegalMove):
                return []
            given = "" if message is None else f" on {quote(message)}"
            if given and isinstance(error, TypeError | AttributeError):
                given += f", given as {'text' if self._as_text else 'a dict'} (see as_text)"
            raise Fault(f"{self.name} raised {in_full(error)} in {name}{given}") from error
        if hasattr(result, "__await__") or hasattr(result, "__aiter__"):
            refuse_async(result, self._title(name))
        return result

    def call(self, name: str, *arguments: object, message: object = None) -> None:
        now = self._clock.now
        sent = self.attempt(lambda: getattr(self.program, name)(*arguments, now), name, message)
        if not isinstance(sent, Iterable) or isinstance(sent, str | bytes | Mapping):
            raise TypeError(f"{self._title(name)} must return a list to send, not {quote(sent)}")
        self._post(list(sent))
        self._set_alarm(now + _TIMER_STEP if name == "tick" else now)

    def receive(self, text: str, *seat: int | None) -> Any:
        """Hands over a message, and returns it parsed."""
        message = parse(text)
        self.call("receive", *seat, text if self._as_text else message, message=message)
        return message

    def text_of(self, message: object) -> str:
        try:
            if isinstance(message, bytes):
                return message.decode()
            return message if isinstance(message, str) else json.dumps(message, allow_nan=False)
        except (TypeError, ValueError, RecursionError) as error:
            raise TypeError(f"{self._title()} sent {quote(message)}, which is no JSON") from error

    def wake_at(self) -> float | None:
        due = self.read("wake_at") if self.has("tick") else None
        if due is not None and (not isinstance(due, int | float) or math.isnan(due)):
            raise TypeError(f"{self._title('wake_at')} must be a time or None, not {show(due)}")
        return due

    def _set_alarm(self, soonest: float) -> None:
        due = self.wake_at()
        if due is None:
            self._alarm = None
        elif (time := due if due > self._clock.now else soonest) != self._alarm:
            self._alarm = time
            self._clock.at(time, lambda: self._ring(time))

    def _ring(self, time: float) -> None:
        if time == self._alarm:
            self._alarm = None
            self.call("tick")

    def _title(self, member: str = "") -> str:
        return f"{type(self.program).__name__}{f'.{member}' if member else ''} ({self.name})"
