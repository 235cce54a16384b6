"""Testing another implementation of the rules against the engine."""

import inspect
import os
import secrets
from collections.abc import Callable, Mapping, Sequence
from math import inf
from time import monotonic
from typing import Any, Unpack

from cardrules import _native, setups
from cardrules._check.programs import BreakdownError, Command, Function
from cardrules._check.report import CheckReport
from cardrules._errors import SetupError
from cardrules._games import Game

__all__ = ["CheckReport", "check"]

DEFAULT_PLAYERS = range(2, 5)
DEFAULT_SECONDS = 10.0
DEFAULT_TIMEOUT = 10.0
MIN_SHRINKING_SECONDS = 5.0
MAX_WAIT = 1e6


def check(
    game: type[Game],
    program: Callable[[dict[str, Any]], object] | Sequence[str | os.PathLike[str]],
    /,
    *,
    players: int | range = DEFAULT_PLAYERS,
    seconds: float | None = None,
    games: int | None = None,
    seed: int | None = None,
    replay: str | bytes | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    progress: Callable[[int], object] | None = None,
    any_options: bool = False,
    positions: bool = False,
    any_moves: bool = False,
    pile_numbers: bool = False,
    host_moves: bool = False,
    **options: Unpack[setups._AnyKeywords],
) -> CheckReport:
    """Tests another implementation of the rules, by comparing its answers with the engine's.

    `program` is a function that takes a message and returns its answer, both as dicts. Or it is a
    command, as a list of words, that reads and writes them as lines of JSON; `timeout` is how many
    seconds it has for each answer.

    The test games are chosen to reach rare situations. The search ends after `seconds` or `games`,
    whichever comes first (by default, 10 seconds), or at the first fault, whose game is then made
    as short as possible. With `replay`, a record, only that game is played. `progress` is called
    with the number of moves checked.

    By default the games start from decks, with the given `options`, and the moves are legal or
    nearly so. These flags add more:

    - `any_options`: any value of the options that are not given.
    - `positions`: games that start from a position.
    - `any_moves`: any move that can be written.
    - `pile_numbers`: centre moves that name a pile.
    - `host_moves`: the host's `stop` and `shift`.
    """
    breadth = {
        "any_options": any_options,
        "positions": positions,
        "any_moves": any_moves,
        "pile_numbers": pile_numbers,
        "host_moves": host_moves,
    }
    seed = secrets.randbits(32) if seed is None else seed
    test_games = _native.search(game, players, dict(options), breadth, seed)
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not a {type(progress).__name__}")
    if seconds is not None:
        seconds = _checked_seconds("seconds", seconds)
    elif games is None and replay is None:
        seconds = DEFAULT_SECONDS
    count = _native.MAX_GAMES if games is None else _native.game_count(games)
    checker = _native.Checker(test_games if replay is None else _replayed(game, replay), count)
    subject = _subject(program, _checked_seconds("timeout", timeout))
    try:
        found, errors = _converse(checker, subject, seconds or inf, progress)
    finally:
        subject.stop()
    return CheckReport._of(found, seed, errors)


def _checked_seconds(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise TypeError(f"{name} must be a number, not a {type(value).__name__}")
    if not 0 < value <= MAX_WAIT:
        raise SetupError(f"{name} must be above 0 and at most a million")
    return value


def _replayed(game: type[Game], record: str | bytes) -> Game:
    replayed = _native.from_either(record)
    if type(replayed) is not game:
        raise SetupError(f"the record is of {type(replayed).__name__}, not of {game.__name__}")
    return replayed


def _subject(program: object, timeout: float) -> Command | Function:
    if callable(program):
        if inspect.iscoroutinefunction(program) or inspect.iscoroutinefunction(program.__call__):
            raise TypeError("program must not be async: wrap it in asyncio.Runner().run")
        return Function(program)
    words = [*program] if isinstance(program, list | tuple) else []
    if words and all(isinstance(word, str | os.PathLike) for word in words):
        return Command(words, timeout)
    raise TypeError("program must be a function, or a command as a list of words")


def _converse(
    checker: _native.Checker,
    program: Command | Function,
    seconds: float,
    progress: Callable[[int], object] | None,
) -> tuple[Mapping[str, Any], str]:
    """Carries out the checker's instructions. Returns its report, and the fault's error output."""
    deadline, findings, moves, errors = None, 0, 0, ""
    while (instruction := checker.next_instruction()) != "done":
        if instruction == "restart":
            program.stop()
            continue
        try:
            checker.receive(program.ask(instruction))
            if checker.findings and not findings:
                # If the program printed an extra line, the difference may only mean that its
                # answers are out of step with the messages.
                program.check_silence()
        except BreakdownError as breakdown:
            checker.broke_down(str(breakdown), breakdown.is_quick)
        # The clock starts at the first answer, since a program may be slow to start.
        deadline = deadline or monotonic() + seconds
        if checker.findings > findings:
            if not findings:
                deadline = monotonic() + max(seconds / 2, MIN_SHRINKING_SECONDS)
            findings, errors = checker.findings, program.errors()
        if monotonic() > deadline:
            checker.move_on()
        if progress and checker.moves > moves:
            progress(moves := checker.moves)
    return checker.report(), errors
