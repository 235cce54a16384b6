"""The methods of the generated classes in `views` and `events`."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, cast

from cardrules import _native
from cardrules._native import Card, Move

if TYPE_CHECKING:
    from cardrules.views import View


def _plain(value: object) -> object:
    if isinstance(value, _Shape):
        return value.to_dict()
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, Card | Move | StrEnum) else value


class _Shape:
    __slots__: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The same data as dicts, lists, strings and numbers, as the JSON Schema gives it."""
        return {name: _plain(getattr(self, name)) for name in self.__slots__}

    def __reduce__(self) -> tuple[Any, ...]:
        # By name, so that a field can be added anywhere. It will need a default, for old pickles.
        return partial(type(self), **{name: getattr(self, name) for name in self.__slots__}), ()


class _OptionsBase(_Shape, Mapping[str, Any]):
    __slots__ = ()

    def __getitem__(self, name: str) -> Any:
        if name not in self.__slots__:
            raise KeyError(name)
        return getattr(self, name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.__slots__)

    def __len__(self) -> int:
        return len(self.__slots__)

    def __hash__(self) -> int:
        return hash(tuple(self.values()))


class _EventBase(_Shape):
    __slots__ = ()
    type: ClassVar[str]

    def to_dict(self) -> dict[str, Any]:
        """The event as dicts, lists, strings and numbers, with its kind under "type"."""
        return {"type": self.type, **super().to_dict()}

    def describe(self, language: str = "en", names: Sequence[str | None] | None = None) -> str:
        """The event in English ("en") or Russian ("ru"), with the players' names by seat."""
        return _native.describe(self.to_dict(), language, names)

    def __str__(self) -> str:
        return self.describe()


class _ViewBase(_Shape):
    __slots__ = ()

    def describe(self, language: str = "en", names: Sequence[str | None] | None = None) -> str:
        """A sentence on what the game is waiting for, or on how it ended."""
        view = cast("View", self)
        if view.end is None:
            event = {"type": "awaiting", "phase": view.phase, "to_move": view.to_move}
        else:
            event = {"type": "ended", "end": view.end, "winners": view.winners}
        return _native.describe(event, language, names)

    def to_text(self, language: str = "en", names: Sequence[str | None] | None = None) -> str:
        """The table as plain text, in English ("en") or Russian ("ru")."""
        from cardrules._drawing import text, words

        return text.draw(cast("View", self), words.Words(language, names))

    def to_svg(self, language: str = "en", names: Sequence[str | None] | None = None) -> str:
        """The table as an SVG picture, with the cards that can be played marked."""
        from cardrules._drawing import svg, words

        return svg.draw(cast("View", self), words.Words(language, names))

    def __str__(self) -> str:
        return self.to_text()

    def _repr_svg_(self) -> str:
        return self.to_svg()
