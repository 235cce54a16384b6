"""A small frontend for both games, with three faults that can be switched on.

As in most real ones, each screen is drawn once from a view and then kept up to date from events.
It shows the columns, the centre piles and the cards known to be in each hand.
"""

from enum import StrEnum

from cardrules import Area, Game, IllegalMove, Move, RacingDemon
from cardrules.events import Refilled, Transfer
from cardrules.views import CardLotteryView, Place, RacingDemonView, View

Screen = dict[str, list[str]]
"""The cards in each place that has any, by the place's label."""


class Fault(StrEnum):
    CARD_SHOWN_TWICE = "card_shown_twice"
    LEAKED_HAND = "leaked_hand"
    MISSED_REFILL = "missed_refill"


def label(place: Place) -> str:
    owner = "" if place.seat is None else f"seat {place.seat} "
    return f"{owner}{place.area}{'' if place.index is None else f' {place.index}'}"


def draw(view: View) -> Screen:
    """A screen drawn from nothing."""
    screen: Screen = {}
    if isinstance(view, RacingDemonView):
        piles = {Place(Area.CENTRE, None, index): pile for index, pile in enumerate(view.centre)}
        for seat, own in enumerate(view.seats):
            piles |= {Place(Area.COLUMN, seat, i): column for i, column in enumerate(own.columns)}
        screen = {label(place): [str(each.card) for each in pile] for place, pile in piles.items()}
    elif isinstance(view, CardLotteryView):
        for seat, known in enumerate(view.seats):
            hand = view.hand if seat == view.seat else known.shown
            screen[label(Place(Area.HAND, seat, None))] = sorted(map(str, hand))
    return {name: cards for name, cards in screen.items() if cards}


class Frontend:
    def __init__(self, game: Game, fault: Fault | None = None) -> None:
        self.game = game
        self.fault = fault
        self.screens = {seat: draw(game.view(seat)) for seat in [*range(game.players), None]}

    def submit(self, seat: int, move: str, seen: int | None = None) -> str | None:
        """Makes a seat's move, or returns the code of its refusal."""
        try:
            self.game.play(seat, move, seen=seen)
        except IllegalMove as refusal:
            return refusal.code
        self._show_last_move()
        return None

    def host(self, move: Move) -> None:
        if move.kind == "shift" and isinstance(self.game, RacingDemon):
            self.game.shift()
        else:
            self.game.stop()
        self._show_last_move()

    def _show_last_move(self) -> None:
        for seat, screen in self.screens.items():
            # The fault takes the spectator, None, for seat 0.
            viewer = (seat or 0) if self.fault is Fault.LEAKED_HAND else seat
            for event in self.game.events(viewer, since=self.game.move_count - 1):
                if self.fault is Fault.MISSED_REFILL and isinstance(event, Refilled):
                    continue
                for transfer in event.transfers:
                    self._move_cards(screen, transfer)

    def _move_cards(self, screen: Screen, transfer: Transfer) -> None:
        cards = [str(each.card) for each in transfer.cards]
        source, target = label(transfer.source), label(transfer.target)
        lifted = cards
        is_between_columns = transfer.source.area is transfer.target.area is Area.COLUMN
        if self.fault is Fault.CARD_SHOWN_TWICE and is_between_columns:
            # The fault copies the cards to their new column, and leaves them in the old one.
            lifted = []
        if left := [card for card in screen.pop(source, []) if card not in lifted]:
            screen[source] = left
        if cards and transfer.target.area in (Area.COLUMN, Area.CENTRE, Area.HAND):
            screen.setdefault(target, []).extend(cards)
            if transfer.target.area is Area.HAND:
                screen[target].sort()
