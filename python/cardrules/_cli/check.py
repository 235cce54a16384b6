"""Play another program beside the engine, and report where they differ."""

import argparse
import itertools
import signal
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cardrules import Game, SetupError, _check, _native
from cardrules._cli import flags
from cardrules._cli.findings import write_new_file
from cardrules._cli.progress import progress_bar
from cardrules._cli.replay import read_file
from cardrules._cli.shell import command_line

BREADTH = {
    "any_options": "vary the options that -o does not fix",
    "positions": "start some games from a position instead of decks",
    "any_moves": "send any move that can be written, the other game's too",
    "pile_numbers": "send centre moves that name their pile",
    "host_moves": "send the host's stop and shift, with the seat null",
}
EXPORTED_GAMES = 200


def _players(text: str) -> int | range:
    fewest, dash, most = text.partition("-")
    try:
        return range(int(fewest), int(most) + 1) if dash else int(text)
    except ValueError:
        raise argparse.ArgumentTypeError("give a number, or a range such as 2-6") from None


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s GAME [FLAG ...] (-- COMMAND [ARG ...] | --export FILE)"
    parser.epilog = (
        "The exit status is 0 for no difference, 1 for one, and 2 for any other trouble."
    )
    add = parser.add_argument
    add("game", choices=[*flags.GAMES, *flags.PRESETS])
    add("--seconds", type=float, help="how long to search; default: 10, unless --games is given")
    add("--games", type=int, help=f"the most games to play; with --export, {EXPORTED_GAMES}")
    add(
        "--record", type=Path, metavar="FILE", help="where a fault's game goes; default: a new file"
    )
    add("--replay", metavar="FILE", help="play only this record")
    add(
        "--keep-going",
        action="store_true",
        help="list every distinct difference, with conventions apart from faults",
    )
    add(
        "--ignore",
        action="extend",
        type=lambda names: names.split(","),
        default=[],
        metavar="NAME",
        help="pass over a refusal code, or a convention such as ready or stall; may be repeated",
    )
    add("--timeout", type=float, default=_check.DEFAULT_TIMEOUT, help="for an answer; default: 10")
    flags.add_seed(parser)
    add("--players", type=_players, default=_check.DEFAULT_PLAYERS, help="default: 2-4")
    flags.add_options(parser)
    for name, meaning in BREADTH.items():
        add(f"--{name.replace('_', '-')}", action="store_true", help=meaning)
    add("--export", metavar="FILE", help="write test vectors instead; - for standard output")
    add("--with-views", action="store_true", help="put the views in the test vectors too")
    parser.set_defaults(command=[], failure_status=2)


def run(arguments: argparse.Namespace) -> int:
    game, options = flags.game_and_options(arguments)
    breadth = {name: getattr(arguments, name) for name in BREADTH}
    if bool(arguments.command) == bool(arguments.export):
        raise SetupError("give either a command, after --, or --export FILE")
    try:
        if arguments.export:
            return _export(arguments, game, options, breadth)
        return _check_command(arguments, game, {**options, **breadth})
    except TypeError as error:
        raise SetupError(str(error)) from None


def _export(
    arguments: argparse.Namespace,
    game: type[Game],
    options: dict[str, Any],
    breadth: dict[str, bool],
) -> int:
    seed = arguments.seed or 0
    plan = _native.CheckPlan(game, arguments.players, options, breadth, seed, arguments.ignore)
    count = _native.game_count(EXPORTED_GAMES if arguments.games is None else arguments.games)
    file = sys.stdout.fileno() if arguments.export == "-" else arguments.export
    with (
        open(file, "w", encoding="utf-8", newline="\n", closefd=file == arguments.export) as stream,
        progress_bar(count) as progress,
    ):
        for done in range(1, count + 1):
            print(plan.next_vectors(arguments.with_views), file=stream)
            if progress:
                progress(done)
    return 0


def _check_command(arguments: argparse.Namespace, game: type[Game], keywords: Any) -> int:
    if arguments.record and (arguments.record.is_dir() or not arguments.record.parent.is_dir()):
        raise SetupError(f"--record must name a file in a folder that exists: {arguments.record}")
    # Leave by an exception, so that the program is stopped first and the progress bar is cleared.
    for name in {"SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
        if signal.getsignal(signal.Signals[name]) is signal.SIG_DFL:
            signal.signal(signal.Signals[name], lambda number, _: sys.exit(128 + number))
    with progress_bar(None, "moves") as progress:
        report = _check.check(
            game,
            arguments.command,
            players=arguments.players,
            seconds=arguments.seconds,
            games=arguments.games,
            seed=arguments.seed,
            replay=arguments.replay and read_file(arguments.replay),
            ignore=arguments.ignore,
            keep_going=arguments.keep_going,
            timeout=arguments.timeout,
            progress=progress,
            **keywords,
        )
    print(report)
    if report.faults and (arguments.record or not arguments.replay):
        _keep_records(arguments, report.faults)
    if arguments.keep_going and not arguments.replay:
        print(
            "\nFrom now on, check it with:", *_next_commands(arguments, report.faults), sep="\n  "
        )
    if not report.faults:
        return 0
    return 2 if all(fault.broke_down for fault in report.faults) else 1


def _keep_records(arguments: argparse.Namespace, faults: Sequence[_check.CheckFault]) -> None:
    first, *others = faults
    if arguments.record:
        arguments.record.write_text(first.record, encoding="utf-8")
    path = arguments.record or write_new_file(first.record)
    if others:
        paths = [path, *(write_new_file(fault.record, arguments.record) for fault in others)]
        print("\nThe records are:")
        for own, fault in zip(paths, faults, strict=True):
            print(f"  {own}: {fault.convention or textwrap.shorten(fault.fault, 70)}")
        print("To play the first again:")
    else:
        print(f"\nThe record is in {path}. To play it again:")
    again = ["cardrules", "check", arguments.game, f"--replay={path}", "--", *arguments.command]
    print(f"  {command_line(again)}")


def _next_commands(arguments: argparse.Namespace, faults: Sequence[_check.CheckFault]) -> list[str]:
    """The same check with the program's conventions passed over, so that only its faults show.

    A command has one set of options, so a number of seats with its own gets its own command.
    """
    conventions = [fault for fault in faults if fault.convention]
    ignored = [*arguments.ignore, *(fault.ignore for fault in conventions if fault.ignore)]

    def options_for(players: int) -> list[str]:
        found = [fault for fault in conventions if fault.players in (None, players)]
        return [*arguments.option, *(word for fault in found for word in fault._option_words())]

    asked = arguments.players if isinstance(arguments.players, range) else [arguments.players]
    return [
        _command(arguments, ignored, options, list(counts))
        for options, counts in itertools.groupby(asked, options_for)
    ]


def _command(
    arguments: argparse.Namespace, ignored: list[str], options: list[str], counts: list[int]
) -> str:
    words = ["cardrules", "check", arguments.game, "--keep-going"]
    for name in ignored:
        words += ["--ignore", name]
    for option in options:
        words += ["-o", option]
    if counts != list(_check.DEFAULT_PLAYERS):
        words += ["--players", f"{counts[0]}-{counts[-1]}" if len(counts) > 1 else str(counts[0])]
    words += [f"--{name.replace('_', '-')}" for name in BREADTH if getattr(arguments, name)]
    for name, default in [("seconds", None), ("games", None), ("timeout", _check.DEFAULT_TIMEOUT)]:
        if getattr(arguments, name) != default:
            words += [f"--{name}", str(getattr(arguments, name))]
    return command_line([*words, "--", *arguments.command])
