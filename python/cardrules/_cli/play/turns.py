"""Whose move it is, and whether the person is asked for it.

All of it follows from the game and the seating, so a game that is resumed or taken back goes on
just as it would have.
"""

from dataclasses import dataclass

from cardrules import Game, Move, bots
from cardrules._cli.play.game_ui import ui_of
from cardrules._cli.play.seating import BOTS, Seating
from cardrules.events import Played


def last_mover(game: Game) -> int | None:
    # Reading `history` at every move would take time in proportion to the whole game.
    events = game.events(since=max(game.move_count - 1, 0))
    return next((event.seat for event in events if isinstance(event, Played)), None)


def next_mover(game: Game, after: int | None) -> int:
    """Play goes round to the left, so that all seats in a race move equally often."""
    seats = game.to_move
    return next((seat for seat in seats if after is None or seat > after), seats[0])


@dataclass(frozen=True)
class Turns:
    seating: Seating
    asks_always: bool

    def bot_move(self, game: Game, seat: int) -> Move:
        return BOTS[self.seating.bot_name(seat)](self._seed(game)).choose(game, seat)

    def hint(self, game: Game) -> Move:
        return bots.search(self._seed(game)).choose(game, self.seating.seat)

    def _seed(self, game: Game) -> int:
        return self.seating.bot_seed << 64 | game.move_count

    def forced_move(self, game: Game) -> Move | None:
        """The move to make for the person, who has one; None if there is something to decide."""
        return None if self.asks_always else ui_of(game).forced_move(game, self.seating.seat)

    def is_decision(self, game: Game) -> bool:
        is_own = next_mover(game, last_mover(game)) == self.seating.seat
        return is_own and self.forced_move(game) is None

    def taken_back(self, game: Game) -> tuple[Game, bool] | None:
        """The game at the person's previous decision, and whether they have had a free look."""
        earlier = game.copy()
        had_look = False
        while earlier.move_count:
            revealed = earlier.last_move_revealed
            seat, move = earlier.undo()
            is_own_card = seat == self.seating.seat and ui_of(game).shows_only_own_cards(move)
            had_look |= revealed and not is_own_card
            if self.is_decision(earlier):
                return earlier, had_look
        return None
