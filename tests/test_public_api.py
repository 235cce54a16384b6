"""Whatever is public stays, and nothing becomes public by accident."""

import re
from importlib import import_module
from pathlib import Path

import pytest

import public_api


def test_no_public_name_or_argument_has_gone():
    assert sorted(public_api.pinned() - public_api.facts()) == []


def test_everything_public_is_meant_to_be():
    assert sorted(public_api.facts() - public_api.pinned()) == [], "if so, run `make generate`"


@pytest.mark.parametrize("module", public_api.public_modules())
def test_the_reference_names_all_that_a_module_exports(module):
    reference = (Path(__file__).parent.parent / "docs" / "api.md").read_text("utf-8")
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", reference))))
    assert sorted(set(import_module(module).__all__) - documented) == []
