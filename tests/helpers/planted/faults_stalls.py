"""Faults in Racing Demon's stalls and shifts."""

from model.cards import Move
from model.racing_demon import Seat

from .planting import fault
from .quick_race import QuickRace


@fault("A false stall: a covered twin that could reach the centre is overlooked.")
class StallIgnoresTwins(QuickRace):
    def uncoverable(self, seat: Seat) -> list[str]:
        return [column[-1] for column in seat.columns]


@fault("A false stall: the rest of the present pass is overlooked.")
class StallIgnoresThisPass(QuickRace):
    def in_reach(self, seat: Seat) -> list[str]:
        return seat.waste[-1:] + self.turned_up(seat.waste + seat.stock)


@fault("A false stall: moving a whole column does not count as advancing.")
class StallIgnoresWholeColumns(QuickRace):
    def can_empty_column(self, seat: Seat) -> bool:
        return False


@fault("A false stall: the fourth seat is left out of the test.")
class StallIgnoresFourthSeat(QuickRace):
    def is_stalled(self) -> bool:
        return not any(self.can_advance(seat) for seat in self.seats[:3])


@fault("A missed stall: every covered column card counts as able to reach the centre.")
class StallCountsCoveredCards(QuickRace):
    def uncoverable(self, seat: Seat) -> list[str]:
        return [card for column in seat.columns for card in column]


@fault("A missed stall: there is no test when the race starts.")
class NoStallTestAtStart(QuickRace):
    def after(self, seat: Seat, move: Move) -> None:
        if move.verb != "ready":
            super().after(seat, move)


@fault("A missed stall: there is no test after a turn.")
class NoStallTestAfterTurn(QuickRace):
    def after(self, seat: Seat, move: Move) -> None:
        if move.verb != "turn":
            super().after(seat, move)


@fault("A stall gets one shift, even if that does not end it.")
class OneShiftOnly(QuickRace):
    def shift_until_free(self) -> None:
        self.shift_all()


@fault("The game is blocked if one shift does not end a stall.")
class BlockedAfterOneShift(QuickRace):
    def shift_until_free(self) -> None:
        self.shift_all()
        if self.is_stalled():
            self.finish("blocked")


@fault("A shift puts the waste under the stock, not on it.")
class ShiftWasteUnderStock(QuickRace):
    def shift_stock(self, seat: Seat) -> None:
        seat.stock += seat.waste
        seat.waste = []
        super().shift_stock(seat)


@fault("A blocked game is shifted once before it ends.")
class BlockedGameShifted(QuickRace):
    def finish(self, end: str) -> None:
        if end == "blocked":
            self.shift_all()
        super().finish(end)


@fault("The test of whether shifts would help leaves out the wastes.")
class BlockedIgnoresWaste(QuickRace):
    def shifts_help(self) -> bool:
        return any(self.is_playable(seat, card) for seat in self.seats for card in seat.stock)


@fault("A blocked game is scored without the demon's penalty.")
class BlockedWithoutPenalty(QuickRace):
    def finish(self, end: str) -> None:
        if end == "blocked":
            self.options["penalty"] = 0
        super().finish(end)
