"""Testing another implementation of the rules against the engine."""

import inspect
import os
import secrets
from collections.abc import Callable, Iterable, Sequence
from math import inf
from time import monotonic
from typing import Any, Unpack

from cardrules import _native, setups
from cardrules._check.programs import BreakdownError, Command, Function
from cardrules._check.report import CheckFault, CheckReport
from cardrules._errors import SetupError
from cardrules._games import Game

__all__ = ["CheckFault", "CheckReport", "check"]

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
    ignore: Iterable[str] = (),
    keep_going: bool = False,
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

    `ignore` names refusal codes and conventions, such as "ready" and "stall", that are to be passed
    over. With `keep_going`, each difference is set aside and the search goes on, so that the
    report's `faults` list them all.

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
    plan = _native.CheckPlan(game, players, dict(options), breadth, seed, _checked_names(ignore))
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not a {type(progress).__name__}")
    if seconds is not None:
        seconds = _checked_seconds("seconds", seconds)
    elif games is None and replay is None:
        seconds = DEFAULT_SECONDS
    count = _native.MAX_GAMES if games is None else _native.game_count(games)
    replayed = None if replay is None else _replayed(game, replay)
    checker = _native.Checker(plan, count, replayed, keep_going)
    subject = _subject(program, _checked_seconds("timeout", timeout))
    try:
        errors = _converse(checker, subject, seconds or inf, progress)
    finally:
        subject.stop()
    return CheckReport._of(checker.report(), seed, errors)


def _checked_names(ignore: object) -> list[str]:
    if isinstance(ignore, Iterable) and not isinstance(ignore, str):
        names = list(ignore)
        if all(isinstance(name, str) for name in names):
            return names
    raise TypeError(
        f'ignore must be a list of names, such as ["ready"], not {_native.show(ignore)}'
    )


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
) -> dict[int, str]:
    """Carries out the checker's instructions. Returns the error output at each of its findings."""
    errors: dict[int, str] = {}
    timer, moves = _Timer(seconds), 0
    while (instruction := checker.next_instruction()) != "done":
        if instruction == "restart":
            program.stop()
            continue
        was_searching, findings = checker.is_searching, checker.findings
        try:
            checker.receive(program.ask(instruction))
            if was_searching and checker.findings > findings:
                # If the program printed an extra line, the difference may only mean that its
                # answers are out of step with the messages.
                program.check_silence()
        except BreakdownError as breakdown:
            checker.broke_down(str(breakdown), breakdown.worth_shrinking)
        if checker.findings > findings:
            errors[checker.findings] = program.errors()
        if timer.is_up(was_searching, checker.is_searching):
            checker.move_on()
        if progress and checker.moves > moves:
            moves = checker.moves
            progress(moves)
    return errors


class _Timer:
    """Shares out the time. Shrinking each fault has its own, which the search does not lose."""

    def __init__(self, seconds: float) -> None:
        self._for_search = seconds
        self._for_each_fault = max(seconds / 2, MIN_SHRINKING_SECONDS)
        self._for_this_fault = self._for_each_fault
        self._last_answer: float | None = None
        self._is_search_running = False

    def is_up(self, was_searching: bool, is_searching: bool) -> bool:
        """Call it after each answer, with the checker's stage before and after that answer."""
        now = monotonic()
        spent = now - (self._last_answer or now)
        self._last_answer = now
        if not was_searching:
            self._is_search_running = False
            self._for_this_fault -= spent
            return self._for_this_fault < 0
        # The search's clock starts at its first answer, since a program may be slow to start.
        if self._is_search_running:
            self._for_search -= spent
        self._is_search_running = True
        self._for_this_fault = self._for_each_fault
        return is_searching and self._for_search < 0
