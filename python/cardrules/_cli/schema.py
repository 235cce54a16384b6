"""Print the JSON Schema of views, events, moves, refusals and a table's messages."""

import argparse
from importlib.resources import files


def configure(parser: argparse.ArgumentParser) -> None:
    """It takes no flags."""


def run(arguments: argparse.Namespace) -> int:
    print(files("cardrules").joinpath("schema.json").read_text("utf-8"), end="")
    return 0
