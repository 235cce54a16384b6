"""What the generated classes of `views` and `events` are built on.

Making a dataclass is slow, and the native module must import nothing to build a view. So each class
is `declare`d at import with its slots alone, and its module `completes` it as a dataclass as soon
as anyone imports that module or asks for more than a field.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from cardrules import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self, TypeVar

    from cardrules.events import Event

    _Class = TypeVar("_Class", bound=type)

_FROM_DATACLASS = (
    *("__init__", "__repr__", "__eq__", "__hash__", "__setattr__", "__delattr__", "__replace__"),
    *("__dataclass_fields__", "__dataclass_params__", "__match_args__", "__annotations__"),
)


class _Pending:
    """Stands in for an attribute of a class that is not complete yet."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.owner, self.name = owner, name

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        __import__(self.owner.__module__)
        return getattr(self.owner if instance is None else instance, self.name)

    def items(self) -> Any:
        """`typing.get_type_hints` takes `__annotations__` straight from a class's dict."""
        return self.__get__(None).items()


def declare(module: str, name: str, base: type, fields: str, tag: str | None = None) -> None:
    namespace: dict[str, object] = {attribute: _Pending() for attribute in _FROM_DATACLASS}
    namespace |= {"__module__": f"cardrules.{module}", "__slots__": tuple(fields.split())}
    namespace |= {"type": tag} if base is EventBase else {}
    _native.register(type(base)(name, (base,), namespace), tag)


def completes(written: _Class) -> _Class:
    """Gives the declared class of this name all that this one has, and returns the declared one."""
    declared, attributes = _native.register(written), vars(written)
    for name in (vars(declared).keys() - attributes.keys()).intersection(_FROM_DATACLASS):
        delattr(declared, name)
    for name in attributes.keys() - {*attributes["__slots__"], "_abc_impl"}:
        setattr(declared, name, attributes[name])
    return declared


def _pydantic_schema(kind: type, source: object, handler: object) -> object:
    from cardrules._pydantic import schema_of

    return schema_of(kind, source, handler)


def for_pydantic(kind: _Class) -> _Class:
    """Lets a class be a field of a pydantic model."""
    kind.__get_pydantic_core_schema__ = classmethod(_pydantic_schema)  # type: ignore[attr-defined]
    return kind


@for_pydantic
class Shape:
    __slots__: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The same data as dicts, lists, strings and numbers, as the JSON Schema gives it."""
        return _native.to_dict(self)

    def __reduce__(self) -> tuple[Any, ...]:
        # By name, so that a field can be added anywhere. It will need a default, for old pickles.
        return partial(type(self), **{name: getattr(self, name) for name in self.__slots__}), ()


class OptionsBase(Shape, Mapping[str, "Any"]):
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


class EventBase(Shape):
    __slots__ = ()
    if TYPE_CHECKING:
        type: ClassVar[str]

    def describe(self, language: str = "en", names: Sequence[str | None] | None = None) -> str:
        """The event in English ("en") or Russian ("ru"), with the players' names by seat."""
        return _native.describe_as("event", self.to_dict(), language, names)

    def __str__(self) -> str:
        return self.describe()


class ViewBase(Shape):
    __slots__ = ()

    def after(self, events: Iterable[Event | Mapping[str, Any]]) -> Self:
        """The view once these events have happened. They must follow on from this one."""
        return _native.view_after(self, events)

    def describe(self: Any, language: str = "en", names: Sequence[str | None] | None = None) -> str:
        """A sentence on what the game is waiting for, or on how it ended."""
        told = ("phase", "to_move", "end", "winners")
        fields = {name: getattr(self, name) for name in told}
        return _native.describe_as("view", fields, language, names)

    def to_text(self: Any, language: str = "en", names: Sequence[str | None] | None = None) -> str:
        """The table as plain text, in English ("en") or Russian ("ru")."""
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
