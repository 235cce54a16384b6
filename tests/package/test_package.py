"""The package's top level, some of which is imported on first use."""

import pickle
import subprocess
import sys

import pytest

import cardrules


def printed_by(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True).split()


def test_importing_loads_only_what_a_game_needs():
    loaded = printed_by(
        "import sys; before = {*sys.modules}; import cardrules; print(*{*sys.modules} - before)"
    )
    on_first_use = (
        "_check",
        "_cli",
        "_drawing",
        "_fuzz",
        "_pydantic",
        "_simulate",
        "env",
        "messages",
        "testing",
    )
    assert "cardrules.views" in loaded
    assert {f"cardrules.{name}" for name in on_first_use}.isdisjoint(loaded)
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"cardrules"}


@pytest.mark.parametrize("name", ["bots", "events", "messages", "setups", "views"])
def test_public_modules_are_attributes(name):
    assert printed_by(f"import cardrules; print(cardrules.{name}.__name__)") == [
        f"cardrules.{name}"
    ]


@pytest.mark.parametrize("name", sorted(set(cardrules.__all__) - {"Game"}))
def test_everything_pickles_under_its_public_name(name):
    assert name in dir(cardrules)
    assert pickle.dumps(getattr(cardrules, name), 0).startswith(f"ccardrules\n{name}\n".encode())


def test_a_result_has_its_public_name_before_anyone_asks_for_its_class():
    code = "import cardrules as c; print(type(c.simulate(c.RacingDemon, 1)).__module__)"
    assert printed_by(code) == ["cardrules"]


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'Tabel'"):
        cardrules.Tabel  # noqa: B018
