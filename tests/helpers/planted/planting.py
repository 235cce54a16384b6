"""Turns a subclass of a sound game into a named fault."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from model.game import Game, Json

G = TypeVar("G", bound=Game)


class Fault(NamedTuple):
    game: str
    description: str
    options: Json  # the options that it needs; empty if it shows with the defaults
    rules: type[Game]


PLANTED: dict[str, Fault] = {}


def fault(description: str, **options: object) -> Callable[[type[G]], type[G]]:
    """Plants a class such as `KingOnAce` under the name `king_on_ace`."""

    def plant(rules: type[G]) -> type[G]:
        name = re.sub(r"(?<!^)(?=[A-Z])", "_", rules.__name__).lower()
        assert name not in PLANTED, name
        PLANTED[name] = Fault(rules.name, description, options, rules)
        return rules

    return plant
