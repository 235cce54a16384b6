"""Racing Demon against bots in a window. Click a card, then one of the places that light up.

Run `pip install pygame-ce`, then `python examples/pygame_race.py`. The window knows no rules: it
draws the view, and offers the view's legal moves.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pygame

from cardrules import Area, Move, RacingDemon, bots
from cardrules.views import OwnedCard, Place, RacingDemonView

YOU = 0
NAMES = ["Ann", "Bot 1", "Bot 2", "Bot 3"]
SIZE = (1000, 700)
BOT_DELAY_MS = 1500
CARD, STEP, FAN = (48, 48), 56, 18  # a card's size, and the gaps between piles and in a column
BUTTON = pygame.Rect(20, 6, 140, 36)  # for a move with no place on the table, such as `ready`


class Sprite(NamedTuple):
    rect: pygame.Rect
    place: Place
    card: OwnedCard | None  # None for the mat under a pile
    label: str


def pile(place: Place, x: int, y: int, cards: Sequence[OwnedCard], label: str = "") -> list[Sprite]:
    sprites = [Sprite(pygame.Rect((x, y), CARD), place, None, label)]
    for depth, card in enumerate(cards):
        sprites.append(Sprite(pygame.Rect((x, y + depth * FAN), CARD), place, card, str(card.card)))
    return sprites


def corner(seat: int) -> tuple[int, int]:
    return 20 + seat % 2 * 500, 134 + seat // 2 * 296


def layout(view: RacingDemonView) -> Iterator[Sprite]:
    """Everything on the table, from the back to the front."""
    for index, cards in enumerate([*view.centre, ()]):  # the last is for the next ace
        yield from pile(Place(Area.CENTRE, index=index), 20 + index * STEP, 48, cards[-1:])
    for seat, piles in enumerate(view.seats):
        x, y = corner(seat)
        demon = [piles.demon_top] if piles.demon_top else []
        yield from pile(Place(Area.DEMON, seat), x, y, demon)
        yield from pile(Place(Area.STOCK, seat), x + STEP, y, [], str(piles.stock_size))
        yield from pile(Place(Area.WASTE, seat), x + 2 * STEP, y, piles.waste)
        for index, cards in enumerate(piles.columns):
            yield from pile(Place(Area.COLUMN, seat, index), x + (4 + index) * STEP, y, cards)


class Race:
    """One person's screen for a game of up to four seats, with up to four columns each."""

    def __init__(self, game: RacingDemon) -> None:
        self.game = game
        self.bot = bots.greedy()
        self.font = pygame.font.Font(None, 26)
        self.held: OwnedCard | None = None

    def offers(self, view: RacingDemonView) -> dict[Place | None, Move]:
        """The move that a click makes at each place, or on the button for None."""
        offers: dict[Place | None, Move] = {}
        for legal in view.legal_moves:
            if not legal.cards:
                offers[legal.source] = legal.move
            elif legal.cards[0] == self.held:
                offers.update({target.place: target.move for target in legal.targets})
        return offers

    def click(self, point: tuple[int, int]) -> None:
        """Make the move offered at a point, or else pick up the card there."""
        view = self.game.view(YOU)
        offers = self.offers(view)
        hits = [sprite for sprite in layout(view) if sprite.rect.collidepoint(point)]
        self.held = None
        if BUTTON.collidepoint(point) and None in offers:
            self.game.play(YOU, offers[None])
        elif hits and hits[-1].place in offers:
            self.game.play(YOU, offers[hits[-1].place])
        elif hits:
            self.held = hits[-1].card

    def move_bots(self) -> None:
        """Give each bot one move. The engine settles any race between them."""
        seats = [seat for seat in self.game.to_move if seat != YOU]
        self.game.play_together({seat: self.bot.choose(self.game, seat) for seat in seats})

    def draw(self, screen: pygame.Surface) -> None:
        def write(text: str, x: int, y: int, colour: str = "white") -> None:
            screen.blit(self.font.render(text, True, colour), (x, y))

        view = self.game.view(YOU)
        offers = self.offers(view)
        screen.fill("darkgreen")
        for rect, place, card, label in layout(view):
            is_lit = place in offers or (card is not None and card == self.held)
            pygame.draw.rect(screen, "white" if card else "seagreen", rect, border_radius=5)
            pygame.draw.rect(screen, "orange" if is_lit else "black", rect, 2, border_radius=5)
            ink = "red" if card and card.card.is_red else "black"
            write(label, rect.x + 6, rect.y + 2, ink)
        for seat, piles in enumerate(view.seats):
            x, y = corner(seat)
            write(f"{NAMES[seat]}: score {view.scores[seat]}, demon {piles.demon_size}", x, y - 26)
        if None in offers:
            pygame.draw.rect(screen, "orange", BUTTON, border_radius=5)
            write(offers[None].describe(), BUTTON.x + 10, BUTTON.y + 10, "black")
        if view.is_over:
            write(view.describe("en", NAMES), BUTTON.x, BUTTON.y + 10)


def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode(SIZE)
    race = Race(RacingDemon(players=len(NAMES)))
    bots_move = pygame.event.custom_type()
    pygame.time.set_timer(bots_move, BOT_DELAY_MS)
    while (event := pygame.event.wait()).type != pygame.QUIT:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            race.click(event.pos)
        elif event.type == bots_move:
            race.move_bots()
        race.draw(screen)
        pygame.display.flip()
    pygame.quit()


if __name__ == "__main__":
    main()
