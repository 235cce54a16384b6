"""examples/pygame_race.py, frozen by PyInstaller with no hint about cardrules, and run."""

import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

import cardrules
from pygame_race import SIZE
from screens import assert_shows

EXAMPLE = Path(__file__).parents[2] / "examples" / "pygame_race.py"
# It runs before the example, and imports nothing of cardrules, so it hides no missing module.
PLAYER = """
import sys, pygame

def flip():
    window = sys._getframe(1)
    game, button = window.f_locals["race"].game, window.f_globals["BUTTON"]
    if not game.view().seats[0].is_ready:
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=button.center))
    elif game.move_count > game.players:
        pygame.image.save(pygame.display.get_surface(), "screen.png")
        with open("game.json", "w", encoding="utf-8") as file:
            file.write(game.to_json())
        with open("view.svg", "w", encoding="utf-8") as file:
            file.write(game.view(0).to_svg())
        pygame.event.post(pygame.Event(pygame.QUIT))

pygame.display.flip = flip
"""
# pygame would bring these in only because they are installed here, which takes much longer.
UNUSED = ["numpy", "pkg_resources", "setuptools"]


def test_the_frozen_example_plays_and_draws_its_game(tmp_path):
    pytest.importorskip("PyInstaller")
    (tmp_path / "player.py").write_text(PLAYER, "utf-8")
    freeze = [sys.executable, "-m", "PyInstaller", EXAMPLE, "--runtime-hook=player.py"]
    freeze += [f"--exclude-module={name}" for name in UNUSED]
    built = subprocess.run(freeze, cwd=tmp_path, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    assert [*(tmp_path / "dist").rglob("pydantic*")] == []

    headless = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    program = tmp_path / "dist" / "pygame_race" / "pygame_race"
    ran = subprocess.run([program], cwd=tmp_path, env=headless, capture_output=True, timeout=120)
    assert ran.returncode == 0, ran.stderr.decode()

    view = cardrules.from_json((tmp_path / "game.json").read_bytes()).view(0)
    assert view.phase == "race"
    assert (tmp_path / "view.svg").read_text("utf-8") == view.to_svg()
    pygame.font.init()
    # Text blends a little differently on the file's own format of pixels.
    screen = pygame.Surface(SIZE, depth=32)
    screen.blit(pygame.image.load(tmp_path / "screen.png"))
    assert_shows(screen, view)
