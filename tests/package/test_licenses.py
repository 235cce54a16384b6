"""The wheel carries the notices of the crates in it."""

import shutil
import tomllib
from importlib.metadata import distribution

import pytest

from manual import ROOT
from notices import NOTICES, crates_named_in, crates_used_by


@pytest.mark.skipif(not shutil.which("cargo"), reason="needs Cargo")
def test_the_installed_package_has_a_notice_for_each_crate():
    notices = distribution("cardrules").read_text(f"licenses/rust/python/{NOTICES}")
    settings = tomllib.loads((ROOT / "tools/licenses/about.toml").read_text("utf-8"))
    used = crates_used_by("python", *settings["targets"])
    assert "pyo3" in dict(used)
    assert crates_named_in(notices) == used, "run `make licenses`"
