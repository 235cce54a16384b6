"""Builds a copy of the project that holds every mutant that compiles."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .source import ROOT, Function, read, weave

FOLDER = ROOT / "target" / "mutants"
COPY = FOLDER / "copy"
CORE = "rust/core"


def write(file: str, content: bytes) -> None:
    """Leaves a file that is the same alone, so that cargo does not build it again."""
    path = COPY / file
    if not path.exists() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def copy_project(functions: list[Function], left_out: set[str]) -> dict[str, list[str]]:
    """Returns the mutant that owns each line of each file that has any."""
    woven = {file: weave(file, functions, left_out) for file in {f.file for f in functions}}
    changed = {file: text for file, (text, _) in woven.items()} | {
        "Cargo.toml": read("Cargo.toml").replace('unsafe_code = "forbid"', 'unused = "allow"'),
        f"{CORE}/Cargo.toml": read(f"{CORE}/Cargo.toml").replace(
            "[dependencies]", '[dependencies]\neither = "1"\nmemmap2 = "0.9"'
        ),
        f"{CORE}/src/lib.rs": read(f"{CORE}/src/lib.rs") + "mod switch;\n",
        f"{CORE}/src/switch.rs": read("tools/mutants/switch.rs"),
    }
    command = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for file in {*subprocess.check_output(command, cwd=ROOT, text=True).splitlines(), *changed}:
        write(file, changed[file].encode() if file in changed else (ROOT / file).read_bytes())
    return {file: owners for file, (_, owners) in woven.items()}


def cargo(*arguments: str) -> tuple[list[Any], list[Any]]:
    """Runs cargo in the copy, and returns the compiler's errors and what it built."""
    command = ["cargo", *arguments, "--quiet", "--message-format=json"]
    environment = os.environ | {"PYO3_PYTHON": sys.executable}
    done = subprocess.run(command, cwd=COPY, env=environment, stdout=subprocess.PIPE)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    messages = [line["message"] for line in lines if line["reason"] == "compiler-message"]
    errors = [message for message in messages if message["level"] == "error"]
    if done.returncode and not errors:
        sys.exit("cargo failed")
    return errors, [line for line in lines if line["reason"] == "compiler-artifact"]


def places(error: Any) -> Iterator[tuple[str, int]]:
    """The files and lines of an error, and those of the macro calls that it comes from."""
    for span in error["spans"]:
        while span:
            yield span["file_name"], span["line_start"]
            span = span["expansion"] and span["expansion"]["span"]


def culprits(errors: list[Any], owners: dict[str, list[str]]) -> set[str]:
    """The mutants that have an error in their own lines and in no other mutant's."""
    found: set[str] = set()
    for error in errors:
        names = {owners[file][line - 1] for file, line in places(error) if file in owners} - {""}
        if len(names) == 1:
            found |= names
    if not found:
        sys.exit("".join(error["rendered"] for error in errors))
    return found


def build(functions: list[Function], unviable: set[str]) -> Path:
    """Adds the mutants that do not compile to `unviable`, and returns the Rust tests' program."""
    for step in (["check", "--package=cardrules"], ["build", "--lib", "--test=rules"]):
        while True:
            owners = copy_project(functions, unviable)
            errors, built = cargo(*step)
            if not errors:
                break
            unviable |= culprits(errors, owners)
            print(f"{len(unviable)} mutants do not compile", flush=True)
    products = {product["target"]["name"]: product for product in built}
    shutil.copy(products["_native"]["filenames"][0], COPY / "python/cardrules/_native.abi3.so")
    return Path(products["rules"]["executable"])
