"""The model's race, with the rules' shortcut in place of its search for stalls.

A real program would use the shortcut, so several faults are planted in it. The search would also
slow the program down in just the games that the testing tools favour.
"""

from model.racing_demon import RacingDemon, Seat


def twin(card: str) -> str:
    """The other card of the same rank and colour."""
    return card[0] + {"c": "s", "s": "c", "d": "h", "h": "d"}[card[1]]


class QuickRace(RacingDemon):
    def is_playable(self, seat: Seat, card: str) -> bool:
        return self.pile_for(card) is not None or any(
            self.fits_column(card, column[-1]) for column in seat.columns if column
        )

    def uncoverable(self, seat: Seat) -> list[str]:
        """The cards that are on top of a column, or can come to be."""
        tops = [column[-1] for column in seat.columns]
        if self.options["column_moves"] != "runs":
            return tops
        return tops + [card for column in seat.columns for card in column if twin(card) in tops]

    def can_empty_column(self, seat: Seat) -> bool:
        return self.options["column_moves"] != "none" and any(
            self.fits_column(column[0], other[-1])
            for column in seat.columns
            for other in seat.columns
        )

    def turned_up(self, stock: list[str]) -> list[str]:
        """The cards that come to the top of the waste in one pass."""
        size = self.options["turn_size"]
        return stock[size - 1 :: size] + stock[-1:]

    def in_reach(self, seat: Seat) -> list[str]:
        full_pass = self.turned_up(seat.waste + seat.stock)
        return seat.waste[-1:] + self.turned_up(seat.stock) + full_pass

    def can_advance(self, seat: Seat) -> bool:
        return (
            not seat.demon
            or not all(seat.columns)
            or any(self.is_playable(seat, card) for card in seat.demon[-1:] + self.in_reach(seat))
            or any(self.pile_for(card) is not None for card in self.uncoverable(seat))
            or self.can_empty_column(seat)
        )

    def shifts_help(self) -> bool:
        return any(
            self.is_playable(seat, card) for seat in self.seats for card in seat.waste + seat.stock
        )
