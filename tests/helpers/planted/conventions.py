"""Ways in which sound engines differ from our rules, by the name that passes over each."""

from model.cards import ACE, RANK, Move, suit
from model.racing_demon import Seat

from .quick_race import QuickRace


class NoReady(QuickRace):
    def set_up(self, decks: list[list[str]]) -> None:
        super().set_up(decks)
        for seat in self.seats:
            self.ready(seat)
        self.settle_stall()


class NoStallTest(QuickRace):
    def settle_stall(self) -> None:
        pass


class TurnOverAndShow(QuickRace):
    def turn(self, seat: Seat) -> None:
        if not seat.stock:
            super().turn(seat)
        super().turn(seat)


class CardUnderColumn(QuickRace):
    def goes_under(self, seat: Seat, card: str, number: int) -> bool:
        is_loose = card in seat.demon[-1:] + seat.waste[-1:]
        base = seat.columns[number][:1] if number < len(seat.columns) else []
        return is_loose and not all(seat.columns) and any(self.fits_column(b, card) for b in base)

    def check_column(self, seat: Seat, card: str, number: int) -> str | None:
        if self.goes_under(seat, card, number):
            return None
        return super().check_column(seat, card, number)

    def to_column(self, seat: Seat, card: str, number: int) -> None:
        if self.goes_under(seat, card, number):
            seat.columns[number][:0] = self.lift(seat, card)
        else:
            super().to_column(seat, card, number)


class SpaceLimits(QuickRace):
    def check_column(self, seat: Seat, card: str, number: int) -> str | None:
        code = super().check_column(seat, card, number)
        if code is None and not seat.columns[number] and card not in seat.demon:
            return "column_mismatch"
        return code


class OnePilePerSuit(QuickRace):
    def pile_for(self, card: str) -> int | None:
        if RANK[card] == ACE and any(suit(pile[0][0]) == suit(card) for pile in self.centre):
            return None
        return super().pile_for(card)


def lenient(waived: str) -> type[QuickRace]:
    """Rules that accept a move which would earn this code."""

    class Lenient(QuickRace):
        def check_race_move(self, seat: Seat, move: Move) -> str | None:
            code = super().check_race_move(seat, move)
            return None if code == waived else code

    return Lenient


CONVENTIONS: dict[str, type[QuickRace]] = {
    "ready": NoReady,
    "stall": NoStallTest,
    "turn_over_and_show": TurnOverAndShow,
    "card_under_column": CardUnderColumn,
    "space_limits": SpaceLimits,
    "one_pile_per_suit": OnePilePerSuit,
    "whole_column_to_space": lenient("whole_column_to_space"),
    "nothing_to_turn": lenient("nothing_to_turn"),
}
