"""What a check reached and found."""

import json
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from cardrules._enums import End, RefusalCode
from cardrules._native import from_record

_MAX_VALUES_SHOWN = 4
# The fields of its first fault that a report repeats.
_FIRST_FAULT = ("fault", "record", "table", "broke_down", "errors")


@dataclass(frozen=True, kw_only=True)
class CheckFault:
    """One difference between a program and the engine."""

    fault: str
    """What differs."""
    record: str
    """A shrunk game that shows it at its end."""
    ignore: str | None
    """The name that would pass over it, if there is one."""
    convention: str | None
    """If it is a known convention rather than a bug, a sentence that says which."""
    options: Mapping[str, Any]
    """The option that would make the engine agree, if there is one, with its value."""
    players: int | None
    """The number of seats, if the program has that option with no other."""
    broke_down: bool
    """Whether it is a crash, a hang or output that is no answer."""
    errors: str
    """The end of the program's standard error, or its traceback."""
    table: str
    """The engine's table, drawn as text."""

    @classmethod
    def _of(cls, found: Mapping[str, Any], errors: Mapping[int, str]) -> Self:
        game = from_record(found["record"]).at(found["shown_after"])
        when = f"after move {game.move_count}" if game.move_count else "at the start"
        error_lines = errors.get(found["finding"], "").rstrip().splitlines()
        return cls(
            fault=found["fault"],
            record=found["record"],
            ignore=found["ignore"],
            convention=found["convention"],
            options=dict([found["option"]]) if found["option"] else {},
            players=found["players"],
            broke_down=found["broke_down"],
            errors="\n".join(map(_printable, error_lines)),
            table=f"The engine's table {when}:\n{game.view(found['shown_to']).to_text()}",
        )

    def _option_words(self) -> list[str]:
        return [f"{name}={_word(value)}" for name, value in self.options.items()]

    def _paragraphs(self) -> Iterator[str]:
        flags = [f"-o {option}" for option in self._option_words()]
        if self.players:
            flags.append(f"--players {self.players}")
        if self.ignore:
            flags.append(f"--ignore {self.ignore}")
        purpose = "To pass over it" if self.convention else "To look past this fault"
        advice = f"\n  {purpose}: {' '.join(flags)}" if flags else ""
        if self.convention:
            yield f"DIFFERENCE: {self.fault}\n  A known convention: {self.convention}{advice}"
            return
        yield self.table
        if self.errors:
            yield f"The end of its standard error:\n{textwrap.indent(self.errors, '  | ')}"
        yield f"{'BREAKDOWN' if self.broke_down else 'DIFFERENCE'}: {self.fault}{advice}"


@dataclass(frozen=True, kw_only=True)
class CheckReport:
    """What a check of another program covered and found. `str()` gives the whole report."""

    seed: int
    """The seed, which repeats the check."""
    games: int
    """The games played in the search."""
    moves: int
    """The moves sent in them, refused ones too."""
    moments: Mapping[str, int]
    """How often each notable situation, such as a stall or a refill, came up."""
    refusals: Mapping[RefusalCode, int]
    """How often each refusal was met."""
    endings: Mapping[End, int]
    """How many games ended in each way."""
    compared: tuple[str, ...]
    """The fields that the program gave."""
    ignored: tuple[str, ...]
    """Some fields that the program gave and the protocol does not have."""
    players: Mapping[int, int]
    """How many games had each number of seats."""
    options: Mapping[str, tuple[Any, ...]]
    """The values that each option had."""
    passed_over: tuple[str, ...]
    """The names given to `ignore`, and those in a replayed record."""
    muted: tuple[str, ...]
    """Parts of the answers that were no longer compared, since one fault spoilt most games."""
    faults: tuple[CheckFault, ...]
    """Each distinct difference: first the faults, and then the conventions."""
    fault: str | None = None
    """What differs in the first of `faults`, if anything was found."""
    record: str | None = None
    """A shrunk game that shows it at its end."""
    table: str | None = None
    """The engine's table there, drawn as text."""
    broke_down: bool = False
    """Whether it is a crash, a hang or output that is no answer."""
    errors: str = ""
    """The end of the program's standard error, or its traceback, there."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle from 0.2.0 has at most one fault, and no count of seats or options."""
        if "faults" not in state:
            first = {name: state[name] for name in _FIRST_FAULT}
            fault = CheckFault(**first, ignore=None, convention=None, options={}, players=None)
            faults = (fault,) if state["fault"] else ()
            state |= {
                "players": {},
                "options": {},
                "passed_over": (),
                "muted": (),
                "faults": faults,
            }
        vars(self).update(state)

    def __str__(self) -> str:
        return "\n\n".join([self._heading(), *self._coverage(), *self._findings()])

    def _heading(self) -> str:
        moves, games = _counted(self.moves, "move"), _counted(self.games, "game")
        lines = [f"{moves} checked in {games}, seed {self.seed}"]
        for title, names in [
            ("Seats", _ranges(self.players)),
            ("Compared", self.compared),
            ("Not in the protocol", self.ignored),
            ("Passed over", self.passed_over),
            ("No longer compared, since a fault spoils it", self.muted),
        ]:
            if names:
                lines.append(f"{title}: {', '.join(map(_printable, names))}")
        return "\n".join(lines)

    def _coverage(self) -> Iterator[str]:
        is_searched = not self.faults or self.games > len(self.faults)
        unreached = [name for name, times in self.moments.items() if not times and is_searched]
        for title, cells in [
            ("Options", [f"{name}={_values(tried)}" for name, tried in self.options.items()]),
            ("Moments", [f"{name}={times:,}" for name, times in self.moments.items() if times]),
            ("Refusals", [f"{code}={times:,}" for code, times in self.refusals.items()]),
            ("Endings", [f"{end}={times:,}" for end, times in self.endings.items()]),
            ("Moments not reached (some need other options or flags)", unreached),
        ]:
            if cells:
                yield f"{title}\n{textwrap.indent(textwrap.fill(' '.join(cells), 77), '  ')}"

    def _findings(self) -> Iterator[str]:
        if not self.faults:
            yield "No difference found."
        conventions = [fault for fault in self.faults if fault.convention]
        bugs = [fault for fault in self.faults if not fault.convention]
        for noun, faults in [("convention", conventions), ("fault", bugs)]:
            if len(self.faults) > 1:
                yield f"--- {_counted(len(faults), noun)} ---"
            for fault in faults:
                yield from fault._paragraphs()

    @classmethod
    def _of(cls, found: Mapping[str, Any], seed: int, errors: Mapping[int, str]) -> Self:
        faults = [CheckFault._of(fault, errors) for fault in found["faults"]]
        faults.sort(key=lambda fault: fault.convention is not None)
        return cls(
            seed=seed,
            games=found["games"],
            moves=found["moves"],
            moments=dict(found["moments"]),
            refusals={RefusalCode(code): times for code, times in found["refusals"].items()},
            endings={End(end): times for end, times in found["endings"].items()},
            compared=tuple(found["compared"]),
            ignored=tuple(found["ignored"]),
            players=dict(found["players"]),
            options={name: tuple(values) for name, values in found["options"]},
            passed_over=tuple(found["passed_over"]),
            muted=tuple(found["muted"]),
            faults=tuple(faults),
            **{name: getattr(faults[0], name) for name in _FIRST_FAULT if faults},
        )


def _word(value: object) -> str:
    """An option's value as `-o` takes it."""
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def _values(tried: Sequence[Any]) -> str:
    numbers = [value for value in tried if type(value) is int]
    if len(tried) <= _MAX_VALUES_SHOWN:
        return "|".join(sorted(map(_word, tried)))
    span = f"{min(numbers)}..{max(numbers)}" if numbers else "lists"
    return f"{span}({len(tried)})"


def _ranges(numbers: Iterable[int]) -> list[str]:
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _printable(line: str) -> str:
    """Escapes control characters, so that a program's output cannot control the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in line.expandtabs())
