"""Checks an installed cardrules, in an environment that holds nothing else."""

import json
import random
import subprocess
import sys
import sysconfig
from importlib import import_module
from importlib.metadata import distribution, requires
from importlib.resources import files
from pathlib import Path

import cardrules
from cardrules import CardLottery, Game, RacingDemon

assert Path(cardrules.__file__).is_relative_to(sys.prefix), "this is not the installed package"
assert all("extra ==" in needed for needed in requires("cardrules") or []), "it has a dependency"
for name in ("py.typed", "_native.pyi", "schema.json"):
    assert files("cardrules").joinpath(name).is_file(), f"{name} is not in the package"
notices = distribution("cardrules").read_text("licenses/rust/python/THIRD-PARTY-LICENSES.txt")
assert notices, "the licences of its crates are not in the package"
for name in cardrules.__all__:
    getattr(cardrules, name)

games: list[Game] = [RacingDemon(seed=1), CardLottery(seed=1), CardLottery(variant="tricks")]
for game in games:
    while seats := game.to_move:
        seat = random.choice(seats)
        game.play(seat, random.choice(game.legal_moves(seat)))
    assert game.winners
    assert cardrules.from_record(game.to_record()).view(0) == game.view(0)
    assert game.events(0)[-1].describe("ru") in " ".join(game.view(0).to_text("ru").split())

for module, extra in [("testing", "testing"), ("env", "rl")]:
    try:
        import_module(f"cardrules.{module}")
    except ModuleNotFoundError as error:
        if f"'{extra}' extra" not in str(error):
            raise
    else:
        raise AssertionError(f"cardrules.{module} imports without its extra")

command = Path(sysconfig.get_path("scripts"), "cardrules")
assert "View" in json.loads(subprocess.check_output([command, "schema"]))["$defs"]
assert b"The game is over" in subprocess.check_output([command, "demo"])
print(f"cardrules {cardrules.__version__} works on Python {sys.version.split()[0]}")
