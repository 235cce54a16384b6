"""The pages of the manual, and their fenced blocks."""

import doctest
import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("examples/*/README.md")),
]
FENCED = re.compile(r"^( *)(`{3,}|~{3,})([^\n]*)\n(.*?)^\1\2$", re.DOTALL | re.MULTILINE)
# Printed between the samples of a page, to tell whose output is whose.
DIVIDER = "<next sample>"


class Block(NamedTuple):
    kind: str
    """All that follows the opening fence, such as `python` or `text layout`."""
    text: str
    output: str | None = None
    """The `text output` block that comes next, if one does."""


def name(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, *kinds):
    """A page's blocks of these kinds, or of any."""
    found = []
    for indent, _, kind, text in FENCED.findall(page.read_text("utf-8")):
        text = re.sub(f"(?m)^{indent}", "", text)
        if kind == "text output" and found and found[-1].output is None:
            found[-1] = found[-1]._replace(output=text)
        else:
            found.append(Block(kind, text))
    return [block for block in found if not kinds or block.kind in kinds]


def pages_with(*kinds):
    return [page for page in PAGES if blocks(page, *kinds)]


def matches(shown, printed):
    """Lines may be wrapped differently, and `...` stands for any text."""
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    return doctest.OutputChecker().check_output(shown, printed, flags)


def check_outputs(samples, printed):
    for sample, output in zip(samples, printed.split(DIVIDER), strict=True):
        assert sample.output is None or matches(sample.output, output), output
