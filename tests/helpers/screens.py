"""Reads the pixels of examples/pygame_race.py's window, and holds them to a view."""

import pygame

from cardrules import Area
from cardrules.views import Place
from pygame_race import BUTTON, NAMES, corner, layout


def has_text(screen, area, text, ink, paper):
    """Whether an area has exactly this text in it, from its top left corner."""
    expected = pygame.Surface(area[2:], 0, screen)
    expected.fill(paper)
    expected.blit(pygame.font.Font(None, 26).render(text, True, ink), (0, 0))
    shown = screen.subsurface(area)
    return pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(expected, "RGB")


def piles_of(view):
    """The cards that should show at each place."""
    piles = {
        Place(Area.CENTRE, index=at): cards[-1:] for at, cards in enumerate([*view.centre, ()])
    }
    for seat, its in enumerate(view.seats):
        piles[Place(Area.DEMON, seat)] = [its.demon_top] if its.demon_top else []
        piles[Place(Area.STOCK, seat)] = []
        piles[Place(Area.WASTE, seat)] = its.waste
        piles |= {Place(Area.COLUMN, seat, at): cards for at, cards in enumerate(its.columns)}
    return piles


def mats(view):
    return {sprite.place: sprite.rect for sprite in layout(view) if sprite.card is None}


def lit_places(screen, view):
    orange = pygame.Color("orange")
    return {place for place, mat in mats(view).items() if screen.get_at(mat.midtop) == orange}


def assert_shows(screen, view):
    piles = piles_of(view)
    places = mats(view)
    assert places.keys() == piles.keys()
    for place, cards in piles.items():
        x, y = places[place].move(6, 2).topleft
        for depth, owned in enumerate(cards):
            ink = "red" if owned.card.suit in "dh" else "black"
            area = (x, y + 18 * depth, 36, 15)
            assert has_text(screen, area, str(owned.card), ink, "white"), (place, owned)
        if not cards:
            count = str(view.seats[place.seat].stock_size) if place.area == Area.STOCK else ""
            assert has_text(screen, (x, y, 36, 15), count, "black", "seagreen"), place
    for seat, its in enumerate(view.seats):
        x, y = corner(seat)
        title = f"{NAMES[seat]}: score {view.scores[seat]}, demon {its.demon_size}"
        assert has_text(screen, (x, y - 26, 400, 20), title, "white", "darkgreen"), title
    words = [legal.move.describe() for legal in view.legal_moves if legal.source is None]
    if words:
        assert has_text(screen, (BUTTON.x + 10, BUTTON.y + 10, 120, 20), *words, "black", "orange")
    else:
        ending = view.describe("en", NAMES) if view.is_over else ""
        assert has_text(screen, (BUTTON.x, BUTTON.y + 10, 900, 20), ending, "white", "darkgreen")
