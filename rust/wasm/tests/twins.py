"""Objects in a Node process, and twins that make each call in both languages and compare."""

import json
import re
from collections.abc import Mapping

import cardrules
from cardrules import Card, CardRulesError, Game, IllegalMove, LoadError, Match, Move, Table


def camel_case(name):
    return re.sub(r"_(.)", lambda found: found[1].upper(), name)


def plain(value):
    """A Python value as JavaScript should have it."""
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {key: plain(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return str(value) if isinstance(value, Card | Move) else value


class Thrown(Exception):
    """JavaScript threw. The one argument is the error's fields."""


class Remote:
    """An object in the Node process. Python's names and keywords become JavaScript's."""

    def __init__(self, node, number):
        self.node = node
        self.number = number

    def get(self, name):
        return self.node.ask("get", self, name, None)

    def set(self, name, value):
        self.node.ask("set", self, name, value)

    def call(self, name, /, *arguments, **keywords):
        options = {camel_case(key): value for key, value in keywords.items()}
        given = [*arguments, options] if options else arguments
        return self.node.ask("new" if name[0].isupper() else "call", self, name, given)


class Node(Remote):
    """The package itself."""

    def __init__(self, process):
        super().__init__(self, 0)
        self.process = process

    def ask(self, action, target, name, given):
        request = {"action": action, "target": target, "name": camel_case(name), "given": given}
        print(json.dumps(self._sendable(request)), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline(), object_hook=self._revive)
        if "error" in answer:
            raise Thrown(answer["error"])
        return answer["result"]

    def _sendable(self, value):
        if isinstance(value, Remote):
            return {"$object": value.number}
        if isinstance(value, dict):
            return {key: self._sendable(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return list(map(self._sendable, value))
        return (
            {"$bigint": str(value)} if isinstance(value, int) and value >= 2**53 else plain(value)
        )

    def _revive(self, fields):
        return Remote(self, fields["$object"]) if "$object" in fields else fields


def sides(value):
    if isinstance(value, Twin):
        return value.python, value.remote
    return value, value


def agreed(in_python, in_javascript):
    """What two calls return, or Python's error, which must be the same in both."""
    try:
        ours = in_python()
    except CardRulesError as error:
        assert_throws(in_javascript, error)
        return error
    theirs = in_javascript()
    if isinstance(ours, Game | Match | Table):
        return Twin(ours, theirs)
    assert theirs == plain(ours)
    return ours


def assert_throws(call, error):
    try:
        call()
    except Thrown as thrown:
        [fields] = thrown.args
    else:
        raise AssertionError(f"JavaScript did not throw {error!r}")
    assert (fields["name"], fields["message"]) == (type(error).__name__, str(error))
    facts = {
        IllegalMove: ["code", "seat", "move", "winner", "waiting_for", "against", "limit"],
        cardrules.NotationError: ["code", "cards", "moves"],
        cardrules.SetupError: ["faults"],
        LoadError: ["line"],
    }
    for fact in facts.get(type(error), []):
        assert fields[camel_case(fact)] == plain(getattr(error, fact))


class Twin:
    """The same thing in both languages."""

    def __init__(self, python, remote):
        self.python = python
        self.remote = remote

    def get(self, name):
        return agreed(lambda: getattr(self.python, name), lambda: self.remote.get(name))

    def call(self, name, /, *arguments, **keywords):
        ours, theirs = ([sides(value)[side] for value in arguments] for side in (0, 1))
        return agreed(
            lambda: getattr(self.python, name)(*ours, **keywords),
            lambda: self.remote.call(name, *theirs, **keywords),
        )
