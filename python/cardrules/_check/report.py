"""What a check reached and found."""

import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from cardrules._enums import End, RefusalCode
from cardrules._native import from_record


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
    fault: str | None
    """What is wrong with the program, in one sentence, if anything was found."""
    broke_down: bool
    """Whether that is a crash, a hang or output that is no answer, rather than a difference."""
    errors: str
    """The end of the program's standard error, or its traceback, at the fault."""
    record: str | None
    """A shrunk game that shows the fault at its end."""
    table: str | None
    """The engine's table at the fault, drawn as text."""

    def __str__(self) -> str:
        return "\n\n".join(self._paragraphs())

    def _paragraphs(self) -> Iterator[str]:
        moves, games = _counted(self.moves, "move"), _counted(self.games, "game")
        lines = [f"{moves} checked in {games}, seed {self.seed}"]
        lines += [f"Compared: {', '.join(self.compared)}"] * bool(self.compared)
        lines += [f"Not in the protocol: {', '.join(self.ignored)}"] * bool(self.ignored)
        yield "\n".join(lines)
        for title, cells in [
            ("Moments", [f"{name}={times:,}" for name, times in self.moments.items() if times]),
            ("Refusals", [f"{code}={times:,}" for code, times in self.refusals.items()]),
            ("Endings", [f"{end}={times:,}" for end, times in self.endings.items()]),
            (
                "Moments not reached (some need other options or flags)",
                [name for name, times in self.moments.items() if not (times or self.fault)],
            ),
        ]:
            if cells:
                yield f"{title}\n{textwrap.indent(textwrap.fill(' '.join(cells), 77), '  ')}"
        if self.fault is None:
            yield "No difference found."
            return
        yield f"{self.table}"
        if self.errors:
            yield f"The end of its standard error:\n{textwrap.indent(self.errors, '  | ')}"
        yield f"{'BREAKDOWN' if self.broke_down else 'DIFFERENCE'}: {self.fault}"

    @classmethod
    def _of(cls, found: Mapping[str, Any], seed: int, errors: str) -> Self:
        table = None
        if found["record"]:
            game = from_record(found["record"]).at(found["shown_after"])
            drawn = game.view(found["shown_to"]).to_text()
            when = f"after move {game.move_count}" if game.move_count else "at the start"
            table = f"The engine's table {when}:\n{drawn}"
        return cls(
            seed=seed,
            games=found["games"],
            moves=found["moves"],
            moments=dict(found["moments"]),
            refusals={RefusalCode(code): times for code, times in found["refusals"].items()},
            endings={End(end): times for end, times in found["endings"].items()},
            compared=tuple(found["compared"]),
            ignored=tuple(found["ignored"]),
            fault=found["fault"],
            broke_down=found["broke_down"],
            errors="\n".join(map(_printable, errors.rstrip().splitlines())),
            record=found["record"],
            table=table,
        )


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _printable(line: str) -> str:
    """Escapes control characters, so that a program's output cannot control the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in line.expandtabs())
