"""Print the JSON Schema of views, events, moves, refusals and a table's messages."""

import argparse
import json
from importlib.resources import files

from cardrules import _native


def configure(parser: argparse.ArgumentParser) -> None:
    about = "leave room for the events, messages and enum members of later releases"
    parser.add_argument("--open", action="store_true", help=about)


def run(arguments: argparse.Namespace) -> int:
    if arguments.open:
        print(json.dumps(json.loads(_native.open_schema()), indent=1))
    else:
        print(files("cardrules").joinpath("schema.json").read_text("utf-8"), end="")
    return 0
