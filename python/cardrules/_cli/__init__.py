"""The `cardrules` command. Each subcommand is a module with `configure` and `run`."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence

import cardrules
from cardrules._cli import check, demo, fuzz, play, replay, schema, simulate
from cardrules._cli.play import resume

COMMANDS = {
    "demo": demo,
    "play": play,
    "resume": resume,
    "simulate": simulate,
    "fuzz": fuzz,
    "check": check,
    "replay": replay,
    "schema": schema,
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="cardrules", description=cardrules.__doc__)
    parser.add_argument("--version", action="version", version=cardrules.__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        # An abbreviation that works today could stop working when a flag is added.
        command = commands.add_parser(
            name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        module.configure(command)
        command.set_defaults(run=module.run)
    return parser


def _parse(words: list[str]) -> argparse.Namespace:
    if words[:1] != ["check"] or "--" not in words:
        return _parser().parse_args(words)
    # argparse would drop a second "--", which belongs to the other program.
    split = words.index("--")
    arguments = _parser().parse_args(words[:split])
    arguments.command = words[split + 1 :]
    return arguments


def _is_broken_pipe(error: Exception) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        # Windows has this number for a bad file name too.
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parse(list(sys.argv[1:] if argv is None else argv))
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except (cardrules.CardRulesError, OSError) as error:
        if _is_broken_pipe(error):
            # Otherwise Python complains again as it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        print(f"cardrules: {error}", file=sys.stderr)
        return getattr(arguments, "failure_status", 1)
    except KeyboardInterrupt:
        return 130
    return status
