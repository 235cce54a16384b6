"""The command. Its notes are kept in target/mutants, so that a second run tries only survivors."""

import argparse
import gc
import hashlib
import json
from collections import Counter
from dataclasses import dataclass, field, replace

from .build import FOLDER, build
from .source import Function, Mutant, list_functions, list_mutants, read
from .suite import Suite, Test

NOTES = FOLDER / "notes.json"


@dataclass
class Notes:
    """What is known so far of the source that has this digest."""

    digest: str
    unviable: list[str] = field(default_factory=list)
    # For each test, its CPU seconds and the functions that it reaches.
    measured: dict[str, tuple[float, list[int]]] = field(default_factory=dict)
    # For each mutant that was caught, how ("failed" or "timeout") and by which test.
    caught: dict[str, tuple[str, str]] = field(default_factory=dict)
    # For each survivor, the tests that it has passed.
    passed: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def load(cls, mutants: list[Mutant]) -> "Notes":
        texts = [*map(read, sorted({mutant.file for mutant in mutants})), repr(mutants)]
        digest = hashlib.sha256("".join(texts).encode()).hexdigest()
        notes = cls(**json.loads(NOTES.read_bytes())) if NOTES.exists() else cls(digest)
        return notes if notes.digest == digest else cls(digest)

    def save(self) -> None:
        draft = NOTES.with_suffix(".tmp")
        draft.write_text(json.dumps(vars(self)))
        draft.replace(NOTES)


def likeliest(tests: list[Test], function: Function, notes: Notes) -> list[Test]:
    """The tests that reach a function, with the quick, the broad and the successful first."""
    hits = Counter(test for name, (_, test) in notes.caught.items() if function.file in name)
    for mutant in function.mutants:
        if mutant.name in notes.caught:
            hits[notes.caught[mutant.name][1]] += 5
    cases: Counter[str] = Counter()

    def cost(test: Test) -> float:
        # Each further case of one parametrized test is less likely to show anything new.
        family = test.name.partition("[")[0]
        cases[family] += 1
        worth = hits[test.name] + len(test.functions) / 100 / cases[family]
        # A Rust test goes through a whole table of cases.
        return (test.seconds + 0.05) / (worth if ".py::" in test.name else worth + 10)

    return sorted((test for test in tests if function.number in test.functions), key=cost)


def try_mutant(suite: Suite, mutant: Mutant, tests: list[Test], notes: Notes) -> None:
    passed = notes.passed.setdefault(mutant.name, [])
    while tests:
        ending = suite.run(tests, mutant.number)
        # A test catches a mutant only if it does so alone, as it passed alone with none.
        if ending.how != "passed" and ending.last > 0:
            passed += [test.name for test in tests[: ending.last]]
            tests = tests[ending.last :]
        elif ending.how in ("failed", "timeout"):
            notes.caught[mutant.name] = ending.how, tests[0].name
            del notes.passed[mutant.name]
            return
        else:
            passed += [test.name for test in tests[: ending.last + 1]]
            tests = tests[ending.last + 1 :]


def try_all(suite: Suite, functions: list[Function], notes: Notes, seconds: float) -> None:
    # Forks then copy less memory.
    gc.freeze()
    for test in suite.tests:
        if test.name not in notes.measured:
            suite.measure(test)
            notes.measured[test.name] = test.seconds, sorted(test.functions)
        test.seconds, reached = notes.measured[test.name]
        test.functions = set(reached)
    for function in functions:
        notes.save()
        for mutant in function.mutants:
            if mutant.name in notes.caught or mutant.name in notes.unviable:
                continue
            passed, left, tests = set(notes.passed.get(mutant.name, [])), seconds, []
            for test in likeliest(suite.tests, function, notes):
                if test.name not in passed and test.seconds <= left:
                    tests.append(test)
                    left -= test.seconds
            try_mutant(suite, mutant, tests, notes)
            if mutant.name in notes.passed:
                print(f"survived: {mutant.name}")


def report(mutants: set[Mutant], notes: Notes) -> None:
    verdicts = {name: how for name, (how, _) in notes.caught.items()}
    verdicts |= dict.fromkeys(notes.unviable, "unviable") | dict.fromkeys(notes.passed, "survived")
    for part in ("racing_demon", "card_lottery", "hosting", "src"):
        names = [mutant.name for mutant in mutants if f"/{part}/" in mutant.file]
        counts = Counter(verdicts.get(name, "not tried") for name in names)
        print(f"{part}: {len(names)} mutants,", dict(sorted(counts.items())))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.mutants")
    parser.add_argument("--seconds", type=float, default=5, help="of tests for each mutant")
    parser.add_argument(
        "--fifths", type=int, default=5, help="how many of each five mutants to try"
    )
    arguments = parser.parse_args()
    FOLDER.mkdir(parents=True, exist_ok=True)
    mutants = list_mutants()
    functions, notes = list_functions(mutants), Notes.load(mutants)
    wanted = {mutant for mutant in mutants if mutant.number % 5 < arguments.fifths}
    unviable = set(notes.unviable)
    try:
        program = build(functions, unviable)
        suite = Suite(len(functions))
        suite.add_rust_tests(program)
        notes.unviable = sorted(unviable)
        chosen = [
            replace(function, mutants=[mutant for mutant in function.mutants if mutant in wanted])
            for function in functions
        ]
        suite.with_python_tests(lambda: try_all(suite, chosen, notes, arguments.seconds))
    finally:
        notes.unviable = sorted(unviable)
        notes.save()
    report(wanted, notes)


if __name__ == "__main__":
    main()
