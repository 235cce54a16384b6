"""Every way to damage one part of a JSON document."""

import json

ODD_VALUES = [None, True, -1, 0, 3, 2**70, 0.5, float("nan"), "", "\ud800", [], [[]], {}, {"a": 1}]


def variants(value):
    """The value with one part of it replaced, removed or added. Long lists give a sample."""
    yield from ODD_VALUES
    if isinstance(value, dict):
        yield {**value, "surplus": 1}
        for key, item in value.items():
            yield {name: kept for name, kept in value.items() if name != key}
            yield from ({**value, key: changed} for changed in variants(item))
    elif isinstance(value, list):
        yield [*value, *value[-1:]]
        for at, item in enumerate(value[:2]):
            yield value[:at] + value[at + 1 :]
            yield from ([*value[:at], changed, *value[at + 1 :]] for changed in variants(item))


def damaged(text):
    yield from (text[:length] for length in range(0, len(text), len(text) // 40))
    yield from ("[" * 100_000, "9" * 5000, b"\xff\xfe\xfd")
    yield from map(json.dumps, variants(json.loads(text)))


def through_javascript(text):
    """What `JSON.stringify(JSON.parse(text))` keeps: doubles, and numeric keys in their order."""

    def number(digits):
        value = float(digits)
        return int(value) if value.is_integer() and abs(value) < 1e21 else value

    def place(pair):
        return int(pair[0]) if pair[0].isascii() and pair[0].isdigit() else 1e99

    def ordered(pairs):
        return dict(sorted(pairs, key=place))

    parsed = json.loads(text, parse_int=number, parse_float=number, object_pairs_hook=ordered)
    return json.dumps(parsed, ensure_ascii=False)


def _with_floats(text):
    return json.dumps(json.loads(text, parse_int=float))


RESPELLINGS = {
    "floats": _with_floats,
    "no-break spaces": lambda text: text.replace(',"', ',\xa0\u200b"'),
    "bytearray": lambda text: bytearray(text, "utf-16"),
    "fence": lambda text: f"\ufeff```json\r\n{text}\r\n```\r\n",
}
"""What editors and other languages do to a save, without changing its meaning."""
