"""Faults that show only with an option that is not the default."""

from model.card_lottery import CardLottery
from model.cards import SUITS, owned
from model.racing_demon import Seat

from .planting import fault
from .quick_race import QuickRace


@fault("A whole column may move to a space.", refill="any")
class WholeColumnToSpace(QuickRace):
    def check_column(self, seat: Seat, card: str, number: int) -> str | None:
        code = super().check_column(seat, card, number)
        return None if code == "whole_column_to_space" else code


@fault("The bonus for going out is paid to seat 0, whoever went out.", out_bonus=10)
class OutBonusToFirstSeat(QuickRace):
    def finish(self, end: str) -> None:
        if end == "out":
            self.went_out = 0
        super().finish(end)


@fault("A waste shows three cards, whatever the size of a turn.", turn_size=1)
class WasteShowsThree(QuickRace):
    def seat_view(self, seat: Seat) -> dict[str, object]:
        waste = owned(seat.waste[-3:], seat.number)
        return super().seat_view(seat) | {"waste": waste}


@fault("A tie for the longest suit goes to the earlier of c, d, h and s.", variant="tricks")
class LongestSuitTie(CardLottery):
    def strongest_suit(self, seat: int) -> str:
        if self.options["strongest_suit"] == "dearest":
            return super().strongest_suit(seat)
        return max(SUITS, key=lambda name: len(self.of_suit(seat, name)))


@fault("A high discard takes the trick.", variant="tricks", void="discard")
class DiscardTakesTrick(CardLottery):
    def trick_winner(self) -> int:
        return max(self.table, key=lambda seat: self.strength(self.table[seat][0]))


@fault("Renewal is paid for three cards at most.", tickets="all")
class RenewalForThreeCards(CardLottery):
    def renewal(self, seat: int) -> int:
        return min(super().renewal(seat), 3 * int(self.options["renewal"]))
