"""The lists and dicts in `metadata`, which refuse a change because it would be lost.

The native module makes these, so they must have no `__new__` or `__init__` in Python.
"""

from typing import Any, NoReturn

from cardrules._native import register


def _refuse(*arguments: object, **keywords: object) -> NoReturn:
    raise TypeError(
        "metadata is read-only: change a copy from copy.deepcopy(), and then assign that to it"
    )


@register
class ReadOnlyList(list[Any]):
    __slots__ = ()

    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle is an ordinary list."""
        return list, (list(self),)


@register
class ReadOnlyDict(dict[str, Any]):
    __slots__ = ()

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle is an ordinary dict."""
        return dict, (dict(self),)
