"""examples/pygame_race.py, driven by clicks with no display, and frozen by PyInstaller."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Area, MoveKind, RacingDemon, bots, from_json
from cardrules.testing import games
from cardrules.views import LegalMove, Place, Target
from profiles import scaled_examples
from pygame_race import BUTTON, SIZE, YOU, Race, layout, main
from screens import assert_shows, lit_places

RACES = games(RacingDemon, players=range(1, 5), columns=4)


@pytest.fixture(autouse=True, scope="module")
def headless() -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_VIDEODRIVER", "dummy")
        patch.setenv("SDL_AUDIODRIVER", "dummy")
        yield
    pygame.quit()


def open_race(game: RacingDemon) -> Race:
    pygame.init()
    return Race(game)


def click_move(race: Race, legal: LegalMove, target: Target | None) -> None:
    """Click as a person would: on the top edge of a card, which no other card covers."""
    sprites = list(layout(race.game.view(YOU)))
    if legal.cards and target:
        race.click(next(s.rect.midtop for s in sprites if s.card == legal.cards[0]))
        race.click(next(s.rect.midtop for s in sprites if s.place == target.place))
    elif legal.move.kind == MoveKind.TURN:
        race.click(next(s.rect.midtop for s in sprites if s.place == Place(Area.STOCK, YOU)))
    else:
        race.click(BUTTON.center)


@scaled_examples(5 / 6)
@given(RACES)
def test_every_legal_move_can_be_clicked(game: RacingDemon) -> None:
    for legal in game.view(YOU).legal_moves:
        for target in legal.targets or (None,):
            race, expected = open_race(game.copy()), game.copy()
            click_move(race, legal, target)
            expected.play(YOU, (target or legal).move)
            assert race.game == expected


@scaled_examples(1 / 3)
@given(RACES, st.data())
def test_any_clicks_are_safe_while_bots_move(game: RacingDemon, data: st.DataObject) -> None:
    race, screen = open_race(game), pygame.Surface(SIZE)
    for _ in range(5):
        points = [(0, 0), BUTTON.center, *(s.rect.midtop for s in layout(game.view(YOU)))]
        race.click(data.draw(st.sampled_from(points)))
        race.move_bots()
        race.draw(screen)
    assert_shows(screen, game.view(YOU))


def test_the_places_that_take_the_held_card_light_up() -> None:
    seat = {"demon": ["8h", "Kc"], "columns": [["9s"], ["9d"], ["9c"], ["2d"]]}
    game = RacingDemon.from_position({"seats": [seat], "centre": [{"top": "7h"}]}, seed=1)
    race, screen, view = open_race(game), pygame.Surface(SIZE), game.view(YOU)
    stock, demon = Place(Area.STOCK, YOU), Place(Area.DEMON, YOU)
    race.draw(screen)
    assert lit_places(screen, view) == {stock}
    race.click(next(s.rect.midtop for s in layout(view) if s.place == demon))
    race.draw(screen)
    takers = {Place(Area.CENTRE, index=0), Place(Area.COLUMN, YOU, 0), Place(Area.COLUMN, YOU, 2)}
    assert lit_places(screen, view) == {stock, demon, *takers}


def test_a_waste_card_can_be_picked_up_when_the_stock_is_empty() -> None:
    race = open_race(RacingDemon(players=1, seed=1))
    race.click(BUTTON.center)
    while race.game.view().seats[YOU].stock_size:
        race.game.play(YOU, "turn")
    view = race.game.view(YOU)
    top = view.seats[YOU].waste[-1]
    race.click(next(s.rect.midtop for s in layout(view) if s.card == top))
    assert (race.held, race.game.view(YOU)) == (top, view)


def test_a_whole_game_by_clicks() -> None:
    game, adviser = RacingDemon(players=4, seed=1), bots.greedy(1)
    race = open_race(game)
    while not game.is_over:
        if YOU in game.to_move:
            move, count = adviser.choose(game, YOU), game.move_count
            [legal] = [legal for legal in game.view(YOU).legal_moves if legal.move == move]
            click_move(race, legal, next(iter(legal.targets), None))
            assert game.move_count == count + 1
        race.move_bots()
    screen = pygame.Surface(SIZE)
    race.draw(screen)
    assert_shows(screen, game.view(YOU))


def test_main_takes_clicks_until_the_window_closes(monkeypatch: pytest.MonkeyPatch) -> None:
    race = open_race(RacingDemon(players=4, seed=1))

    def this_race(game: RacingDemon) -> Race:
        return race

    monkeypatch.setattr("pygame_race.Race", this_race)
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=BUTTON.center))
    pygame.event.post(pygame.Event(pygame.QUIT))
    main()
    assert race.game.view().seats[YOU].is_ready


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


def test_the_frozen_example_plays_and_draws_its_game(tmp_path: Path) -> None:
    """PyInstaller is given no hint about cardrules."""
    pytest.importorskip("PyInstaller")
    (tmp_path / "player.py").write_text(PLAYER, "utf-8")
    freeze = [sys.executable, "-m", "PyInstaller", EXAMPLE, "--runtime-hook=player.py"]
    freeze += [f"--exclude-module={name}" for name in UNUSED]
    built = subprocess.run(freeze, cwd=tmp_path, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    assert [*(tmp_path / "dist").rglob("pydantic*")] == []

    program = tmp_path / "dist" / "pygame_race" / "pygame_race"
    ran = subprocess.run([program], cwd=tmp_path, capture_output=True, timeout=120)
    assert ran.returncode == 0, ran.stderr.decode()

    view = from_json((tmp_path / "game.json").read_bytes()).view(0)
    assert view.phase == "race"
    assert (tmp_path / "view.svg").read_text("utf-8") == view.to_svg()
    pygame.init()
    # Text blends a little differently on the file's own format of pixels.
    screen = pygame.Surface(SIZE, depth=32)
    screen.blit(pygame.image.load(tmp_path / "screen.png"))
    assert_shows(screen, view)
