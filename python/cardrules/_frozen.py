"""What the generated classes of `views` and `events` are built on."""

import dataclasses
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Self, TypeVar

from cardrules import _native

_Record = TypeVar("_Record", bound="FrozenRecord")


@_native.register
class FrozenRecord:
    __slots__ = ()
    _keys = tuple[str, ...]()
    """The keys of `to_dict()`."""

    def to_dict(self) -> dict[str, Any]:
        """The same data as dicts, lists, strings and numbers, as the JSON Schema gives it."""
        return _native.to_dict(self)

    def __reduce__(self: Any) -> tuple[Any, ...]:
        # By name, so that a field can be added anywhere. It will need a default, for old pickles.
        values = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        kind: Any = type(self)
        return partial(kind, **values), ()


def _refuse_assignment(record: object, name: str, value: object) -> None:
    raise dataclasses.FrozenInstanceError(f"cannot assign to field {name!r}")


def _refuse_deletion(record: object, name: str) -> None:
    raise dataclasses.FrozenInstanceError(f"cannot delete field {name!r}")


def registered(name: str) -> Callable[[type[_Record]], type[_Record]]:
    """Gives a dataclass to the native module, which makes one for each value called `name`."""

    def register(kind: Any) -> Any:
        fields = [field.name for field in dataclasses.fields(kind)]
        kind._keys = ("type", *fields) if issubclass(kind, EventBase) else tuple(fields)
        # With `slots=True`, the dataclass's own methods raise TypeError for a misspelt name.
        kind.__setattr__ = _refuse_assignment
        kind.__delattr__ = _refuse_deletion
        return _native.register_record(kind, name, [sys.intern(field) for field in fields])

    return register


@_native.register
class OptionsBase(FrozenRecord, Mapping[str, Any]):
    __slots__ = ()

    def __getitem__(self, name: str) -> Any:
        if name not in self._keys:
            raise KeyError(name)
        return getattr(self, name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __hash__(self) -> int:
        return hash(tuple(self.values()))


@_native.register
class EventBase(FrozenRecord):
    __slots__ = ()
    type: ClassVar[str]

    def describe(self, language: str = "en", names: Sequence[str | None] | None = None) -> str:
        """The event in English ("en") or Russian ("ru"), with the players' names by seat."""
        return _native.describe_as("event", self.to_dict(), language, names)

    def __str__(self) -> str:
        return self.describe()


@_native.register
class ViewBase(FrozenRecord):
    __slots__ = ()

    def after(self, events: Iterable[EventBase | Mapping[str, Any]]) -> Self:
        """The view once these events have happened. They must follow on from this one."""
        return _native.view_after(self, events)

    def sample(self, seed: int | None = None) -> _native.RacingDemon | _native.CardLottery:
        """A game that looks the same, with the cards that it does not show dealt at random."""
        return _native.view_sample(self, seed)

    def describe(self, language: str = "en", names: Sequence[str | None] | None = None) -> str:
        """A sentence on what the game is waiting for, or on how it ended."""
        told = ("phase", "to_move", "end", "winners")
        fields = {name: getattr(self, name) for name in told}
        return _native.describe_as("view", fields, language, names)

    def to_text(self: Any, language: str = "en", names: Sequence[str | None] | None = None) -> str:
        """The table as plain text, in English ("en") or Russian ("ru")."""
        # Imported here, since most programs never draw.
        from cardrules._drawing import text, words

        return text.draw(self, words.Words(language, names))

    def to_svg(self: Any, language: str = "en", names: Sequence[str | None] | None = None) -> str:
        """The table as an SVG picture, with the cards that can be played marked."""
        from cardrules._drawing import svg, words

        return svg.draw(self, words.Words(language, names))

    def __str__(self) -> str:
        return self.to_text()

    def _repr_svg_(self) -> str:
        return self.to_svg()
