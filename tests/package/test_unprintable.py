"""A wrong argument gets its own short error, however deep, large or unprintable it is."""

import inspect
import re
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial, reduce
from types import SimpleNamespace

import pytest

import cardrules
from cardrules import (
    Card,
    CardRulesError,
    Client,
    Match,
    Move,
    RacingDemon,
    Table,
    bots,
    env,
    testing,
)
from cardrules.testing._mismatch import difference


class Touchy:
    def __repr__(self):
        raise ZeroDivisionError


def nested(wrap, depth=5000):
    return reduce(lambda inner, _: wrap(inner), range(depth), None)


AWKWARD = {
    "list": nested(lambda inner: [inner]),
    "tuple": nested(lambda inner: (inner,)),
    "dict": nested(lambda inner: {"a": inner}),
    "object": nested(lambda inner: SimpleNamespace(a=inner), 2000),
    "vast": nested(lambda inner: [inner, inner], 60),
    "vast deque": deque([nested(lambda inner: [inner, inner], 60)]),
    "long": "x" * 100_000,
    "huge": -(10**5000),
    "touchy": Touchy(),
}
SHORT = 600
# The list of the names that an argument allows is of fixed length, whatever was given.
ALLOWED_NAMES = re.compile(r"([a-z_]{3,}, ){10,60}")


def calls():
    """Public functions, each with the fewest arguments for a quick call that works."""
    game = RacingDemon(2, seed=1)
    view = game.view(0)
    yield cardrules.simulate, [RacingDemon], {"games": 1, "threads": 1}
    yield partial(cardrules.simulate, executor=ThreadPoolExecutor(1)), [RacingDemon], {"games": 1}
    yield cardrules.fuzz, [RacingDemon], {"games": 1, "threads": 1}
    yield cardrules.check, [RacingDemon, lambda message: {}], {"games": 1}
    yield cardrules.arbitrary_game, [b""], {}
    yield cardrules.describe, [{"type": "shifted"}], {}
    yield cardrules.from_json, [game.to_json()], {}
    yield Card, ["Ah"], {}
    yield Move, ["turn"], {}
    yield RacingDemon, [], {"penalty": 1}
    yield RacingDemon.from_position, [{}], {}
    yield Match, [RacingDemon], {"games": 1}
    yield Table, [game], {"now": 0}
    yield Client, [], {}
    yield bots.search, [], {}
    yield bots.greedy().choose, [game, 0], {}
    yield game.why_illegal, [0, "turn"], {}
    yield game.events, [], {}
    yield view.after, [[]], {}
    yield view.to_text, [], {}
    yield view.to_svg, [], {}
    yield env.aec, [RacingDemon], {}
    yield env.parallel, [RacingDemon], {}
    yield env.vector, [RacingDemon, 1], {}
    yield env.single, [RacingDemon], {}
    yield env.observe, [game, 0], {}
    yield testing.games, [RacingDemon], {"penalty": 1}
    yield testing.options, [RacingDemon], {}
    yield testing.legal_moves, [game], {}
    yield testing.illegal_moves, [game], {}
    yield testing.check_network, [game], {"moves": 1}


def with_one_argument_replaced(value):
    for function, given, keywords in calls():
        for at in range(len(given)):
            yield (
                (function, at),
                partial(function, *given[:at], value, *given[at + 1 :], **keywords),
            )
        rest = [*inspect.signature(function).parameters.values()][len(given) :]
        named = {p.name for p in rest if p.kind in (p.KEYWORD_ONLY, p.POSITIONAL_OR_KEYWORD)}
        for name in sorted(named | keywords.keys()):
            yield (function, name), partial(function, *given, **{**keywords, name: value})


# By name, since pytest would print an argument of a test that fails.
@pytest.mark.parametrize("kind", AWKWARD)
def test_no_argument_upsets_the_message_that_names_it(kind):
    refused, wrong = 0, []
    for place, call in with_one_argument_replaced(AWKWARD[kind]):
        try:
            made = call()
            # A strategy may check its arguments only now.
            getattr(made, "validate", int)()
        except Exception as error:
            refused += 1
            words = ALLOWED_NAMES.sub("", str(error), count=1)
            if not isinstance(error, TypeError | CardRulesError) or len(words) > SHORT:
                wrong.append((place, type(error), str(error)[:100]))
    assert wrong == []
    assert refused > 100


@pytest.mark.parametrize("kind", ["list", "object", "vast", "touchy"])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (lambda value: {"bots": [value]}, "a bot must be a name or an object"),
        (lambda value: {"bots": {0: value}}, "bots must be a list"),
        (lambda value: {"progress": value}, "progress must be a function"),
        (lambda value: {"executor": value}, "executor must be"),
        (lambda value: {"penalty": value}, "penalty must be"),
        (lambda value: {"bots": [SimpleNamespace(choose=lambda *_: value)]}, "in seat 0 chose"),
    ],
)
def test_simulate_raises_a_type_error(arguments, message, kind):
    with pytest.raises(TypeError, match=message):
        cardrules.simulate(RacingDemon, 1, **arguments(AWKWARD[kind]))


def test_a_value_that_cannot_be_printed_is_named_by_its_class():
    with pytest.raises(TypeError, match="progress must be a function, not an unprintable Touchy"):
        cardrules.simulate(RacingDemon, progress=Touchy())


@pytest.mark.parametrize("kind", ["list", "object", "touchy"])
def test_what_a_program_gives_or_raises_is_still_reported(kind):
    value = AWKWARD[kind]
    with suppress(RecursionError, ZeroDivisionError):
        repr(value)
        pytest.skip("from 3.14, Python can print a value this deep")

    def failing(*_):
        raise KeyError(value)

    class Failing:
        view, connect, receive, play = None, failing, failing, failing

    class Babbling(Failing):
        def connect(self, now):
            return [value]

    assert "raised an unprintable KeyError" in cardrules.check(RacingDemon, failing, games=1).fault
    with pytest.raises(testing.Mismatch, match="raised an unprintable KeyError in connect"):
        testing.check_network(client=Failing, moves=1)
    with pytest.raises(TypeError, match="which is no JSON"):
        testing.check_network(client=Babbling, moves=1)
    assert difference({"a": value}, {"a": 1}).endswith("at ['a'] instead of 1")
