"""Writes every mutant into the source at once, each behind a switch."""

import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

ROOT = Path(__file__).parents[2]
# This relies on rustfmt: a body ends at the first brace that is indented as its `fn` is.
FUNCTION = re.compile(
    r"^(?P<indent> *)(?:pub\S* )?fn (?P<head>(?:(?![;}]\n).)*?)\{\n(?P<body>.*?)^(?P=indent)\}",
    re.MULTILINE | re.DOTALL,
)
ITERATOR = re.compile(r"-> impl Iterator<Item = ([^>]*)>")


@dataclass(frozen=True)
class Mutant:
    """One change to a file: the text from `start` to `end` becomes `replacement`."""

    number: int
    name: str
    file: str
    start: int
    end: int
    replacement: str


@dataclass(frozen=True)
class Function:
    """A function whose body runs from `start` to `end`, and the mutants in that body."""

    number: int
    file: str
    head: str
    start: int
    end: int
    mutants: list[Mutant]


def read(file: str) -> str:
    return (ROOT / file).read_text("utf-8")


def list_mutants() -> list[Mutant]:
    command = ["cargo", "mutants", "--package=cardrules", "--list", "--json"]
    listed = json.loads(subprocess.check_output(command, cwd=ROOT))
    mutants = []
    for number, entry in enumerate(listed, 1):
        lines = [0, *accumulate(len(line) + 1 for line in read(entry["file"]).split("\n"))]
        places = entry["span"]["start"], entry["span"]["end"]
        start, end = (lines[place["line"] - 1] + place["column"] - 1 for place in places)
        name, file, replacement = entry["name"], entry["file"], entry["replacement"]
        if entry["genre"] == "StructField":
            end += 1  # Its comma goes with it.
        mutants.append(Mutant(number, name, file, start, end, replacement))
    return mutants


def list_functions(mutants: list[Mutant]) -> list[Function]:
    """The functions that hold mutants. A mutant in a constant is in none: it can have no switch."""
    functions: list[Function] = []
    for file in sorted({mutant.file for mutant in mutants}):
        for found in FUNCTION.finditer(read(file)):
            start, end = found.span("body")
            inside = [m for m in mutants if m.file == file and start <= m.start < end]
            if inside:
                number = len(functions) + 1
                functions.append(Function(number, file, found["head"], start, end, inside))
    return functions


def switched(text: str, function: Function, left_out: set[str]) -> Iterator[tuple[str, str]]:
    """The pieces of a body that holds a copy for each mutant, with the name of any mutant."""
    # The copies of a function that returns `impl Iterator` each have a type of their own.
    item = ITERATOR.search(function.head)
    wrap = "{{\n{}\n}}"
    if item:
        wrap = f"either::Left(crate::switch::items::<{item[1]}, _>({wrap}))"
    mutants = [mutant for mutant in function.mutants if mutant.name not in left_out]
    yield f"let switched_on = crate::switch::enter({function.number});\n", ""
    for mutant in mutants:
        before, after = text[function.start : mutant.start], text[mutant.end : function.end]
        body = wrap.format(f"{before}{mutant.replacement} {after}")
        yield f"if switched_on == {mutant.number} {{ {body} }}\n", mutant.name
        yield "else { either::Right({\n" if item else "else { ({\n", ""
    yield text[function.start : function.end] + "})}" * len(mutants) + "\n", ""


def weave(file: str, functions: list[Function], left_out: set[str]) -> tuple[str, list[str]]:
    """A file with its mutants in it, and for each line the name of its mutant, or ""."""
    text, done = read(file), 0
    pieces = []
    for function in functions:
        if function.file == file:
            pieces += [(text[done : function.start], ""), *switched(text, function, left_out)]
            done = function.end
    pieces.append((text[done:], ""))
    # Forced inlining would multiply the copies.
    woven = "".join(piece for piece, _ in pieces).replace("inline(always)", "inline(never)")
    owners = [name for piece, name in pieces for _ in range(piece.count("\n"))]
    return woven.replace("#[inline]", ""), owners
