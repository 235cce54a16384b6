"""The crates that a package is compiled from, and those whose licences it carries."""

import re
import subprocess

from manual import ROOT

NOTICES = "THIRD-PARTY-LICENSES.txt"


def crates_named_in(notices):
    return set(re.findall(r"^\* ([\w-]+) (\d[^,\s]*)", notices, re.M))


def crates_used_by(crate, *targets):
    command = ["cargo", "tree", "--quiet", "--locked", "--edges=normal", "--prefix=none"]
    command += [f"--target={target}" for target in targets]
    listed = subprocess.check_output(command, cwd=ROOT / "rust" / crate, encoding="utf-8")
    used = re.findall(r"^(\S+) v(\S+)", listed, re.M)
    return {(name, version) for name, version in used if not name.startswith("cardrules")}
