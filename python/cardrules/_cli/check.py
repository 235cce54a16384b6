"""Play another program beside the engine, and shrink the first difference."""

import argparse
import signal
import sys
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
    test_games = _native.search(game, arguments.players, options, breadth, arguments.seed or 0)
    count = _native.game_count(EXPORTED_GAMES if arguments.games is None else arguments.games)
    file = sys.stdout.fileno() if arguments.export == "-" else arguments.export
    with (
        open(file, "w", encoding="utf-8", newline="\n", closefd=file == arguments.export) as stream,
        progress_bar(count) as progress,
    ):
        for done in range(1, count + 1):
            print(test_games.next_vectors(arguments.with_views), file=stream)
            if progress:
                progress(done)
    return 0


def _check_command(arguments: argparse.Namespace, game: type[Game], keywords: Any) -> int:
    if arguments.record and (arguments.record.is_dir() or not arguments.record.parent.is_dir()):
        raise SetupError(f"--record must name a file in a folder that exists: {arguments.record}")
    # The program has a session of its own, so no signal to this process would stop it.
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
            timeout=arguments.timeout,
            progress=progress,
            **keywords,
        )
    print(report)
    if report.record is None:
        return 0
    if arguments.record:
        arguments.record.write_text(report.record, encoding="utf-8")
    if arguments.record or not arguments.replay:
        path = arguments.record or write_new_file(report.record)
        again = ["cardrules", "check", arguments.game, f"--replay={path}", "--", *arguments.command]
        print(f"\nThe record is in {path}. To play it again:\n  {command_line(again)}")
    return 2 if report.broke_down else 1
