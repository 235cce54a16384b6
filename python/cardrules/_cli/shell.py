"""Commands that are printed for a person to paste into their shell."""

import re
import shlex
import sys
from collections.abc import Sequence


def command_line(words: Sequence[str]) -> str:
    """The words as this platform's shell must be given them: `sh`, or on Windows `cmd.exe`."""
    return " ".join(map(_quote_for_windows if sys.platform == "win32" else shlex.quote, words))


def _quote_for_windows(word: str) -> str:
    """`subprocess.list2cmdline` quotes for the program alone, and would leave `a&b` to cmd.exe."""
    if re.fullmatch(r"[\w+=:./\\-]+", word):
        return word
    # Even between quotes, cmd.exe expands a % and PowerShell a $. So each stands outside the
    # quotes, after cmd.exe's escape.
    return re.sub(r"([%$])|[^%$]+", _quote_piece, word) or '""'


def _quote_piece(piece: re.Match[str]) -> str:
    if piece[1]:
        return f"^{piece[1]}"
    # A program reads a backslash before a quote as an escape, unless it is doubled.
    text = re.sub(r'(\\+)("|\Z)', r"\1\1\2", piece[0]).replace('"', '""')
    return f'"{text}"'
