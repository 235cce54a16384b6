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
    reference = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", reference))))
    assert sorted(set(import_module(module).__all__) - documented) == []


@pytest.mark.parametrize(
    "changed",
    [
        lambda game, count=1, *, speed: None,
        lambda game, count=2: None,
        lambda game, count: None,
        lambda game, *, count=1: None,
        lambda game, number=1: None,
        lambda game: None,
    ],
)
def test_a_breaking_change_makes_a_fact_untrue(changed):
    before = set(public_api._arguments("f", lambda game, count=1: None))
    assert before <= set(public_api._arguments("f", lambda game, count=1, *, speed=0: None))
    assert not before <= set(public_api._arguments("f", changed))
