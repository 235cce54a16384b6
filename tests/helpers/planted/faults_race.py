"""Faults in Racing Demon's deal, moves, scores and going out."""

from model.cards import ACE, KING, RANK, Move, suit
from model.racing_demon import Pile, Seat

from .planting import fault
from .quick_race import QuickRace


@fault("The demon is dealt with its last card on top.")
class DemonUpsideDown(QuickRace):
    def deal(self, number: int, deck: list[str]) -> Seat:
        seat = super().deal(number, deck)
        seat.demon.reverse()
        return seat


@fault("The fourth seat's stock lacks its last card.")
class FourthStockShort(QuickRace):
    def deal(self, number: int, deck: list[str]) -> Seat:
        return super().deal(number, deck[:51] if number == 3 else deck)


@fault("A seat that is ready may turn before the race starts, though the move is not listed.")
class TurnBeforeStart(QuickRace):
    def check(self, seat: int | None, move: Move) -> str | None:
        code = super().check(seat, move)
        is_eager = seat is not None and move.verb == "turn" and self.seats[seat].is_ready
        return None if code == "race_not_started" and is_eager else code


@fault("A king may go on an ace of the other colour in a column.")
class KingOnAce(QuickRace):
    def fits_column(self, card: str, top: str) -> bool:
        if RANK[card] == KING and RANK[top] == ACE:
            return super().fits_column(card.replace("K", "A"), top.replace("A", "2"))
        return super().fits_column(card, top)


@fault("A diamond may go on a heart in a column.")
class DiamondOnHeart(QuickRace):
    def fits_column(self, card: str, top: str) -> bool:
        if suit(card) == "d" and suit(top) == "h":
            return RANK[card] + 1 == RANK[top]
        return super().fits_column(card, top)


@fault("A covered column card is accepted for the centre, and the cards on it are lost.")
class CoveredCardToCentre(QuickRace):
    def check(self, seat: int | None, move: Move) -> str | None:
        code = super().check(seat, move)
        if code == "card_covered" and self.pile_for(move.cards[0]) is not None:
            return None
        return code


@fault("A turn is accepted when stock and waste are both empty.")
class TurnWithNothing(QuickRace):
    def check_turn(self, seat: Seat) -> str | None:
        return None


@fault("Turning is still accepted after the game is blocked.")
class TurnAfterBlocked(QuickRace):
    def attempt(self, seat: int | None, move: Move) -> str | None:
        if self.end == "blocked" and seat is not None and move.verb == "turn":
            self.turn(self.seats[seat])
            return None
        return super().attempt(seat, move)


@fault("An ace may not go on a two in a column.")
class AceNotOnColumn(QuickRace):
    def fits_column(self, card: str, top: str) -> bool:
        return RANK[card] != ACE and super().fits_column(card, top)


@fault("A run of five cards or more cannot move.")
class LongRunRefused(QuickRace):
    def check_column(self, seat: Seat, card: str, number: int) -> str | None:
        code = super().check_column(seat, card, number)
        is_long = any(card in column[:-4] for column in seat.columns)
        return code or ("column_mismatch" if is_long else None)


@fault("The centre has room for twelve piles only.")
class TwelvePiles(QuickRace):
    def pile_for(self, card: str) -> int | None:
        number = super().pile_for(card)
        return None if number == 12 else number


@fault("No spade pile accepts its king.")
class KingOfSpadesRefused(QuickRace):
    def fits_pile(self, card: str, pile: Pile) -> bool:
        return card != "Ks" and super().fits_pile(card, pile)


@fault("A waste of one card cannot be turned over.")
class LoneWasteCardStuck(QuickRace):
    def check_turn(self, seat: Seat) -> str | None:
        return None if seat.stock or len(seat.waste) > 1 else "nothing_to_turn"


@fault("A card that fits two columns is listed for the first only.")
class SecondColumnUnlisted(QuickRace):
    def legal_moves(self, seat: int) -> list[Move]:
        moves = reversed(super().legal_moves(seat))
        return list({(move.verb, move.cards): move for move in moves}.values())


@fault("A covered card is refused as card_not_available.")
class CoveredCode(QuickRace):
    def check_centre(self, seat: Seat, card: str, number: int | None) -> str | None:
        code = super().check_centre(seat, card, number)
        return "card_not_available" if code == "card_covered" else code


@fault("A move to the card's own column is refused as column_mismatch.")
class SameColumnCode(QuickRace):
    def check_column(self, seat: Seat, card: str, number: int) -> str | None:
        code = super().check_column(seat, card, number)
        return "column_mismatch" if code == "same_column" else code


@fault("A waste card that a column refuses is put back under the waste.")
class RefusedCardBuried(QuickRace):
    def attempt(self, seat: int | None, move: Move) -> str | None:
        code = super().attempt(seat, move)
        if code == "column_mismatch" and seat is not None:
            waste = self.seats[seat].waste
            if waste and waste[-1] == move.cards[0]:
                waste.insert(0, waste.pop())
        return code


@fault("A second ready, though refused, takes back the first.")
class RefusedReadyToggles(QuickRace):
    def attempt(self, seat: int | None, move: Move) -> str | None:
        code = super().attempt(seat, move)
        if code == "already_ready" and seat is not None and self.phase == "ready":
            self.seats[seat].is_ready = False
        return code


@fault("The centre is not cleared after a blocked game with as many seats.")
class CentreKeptAfterBlocked(QuickRace):
    def inherit(self, previous: QuickRace) -> None:
        if previous.end == "blocked" and previous.players == self.players:
            self.centre = previous.centre


@fault("The seat that went out starts the next game ready.")
class OutSeatStaysReady(QuickRace):
    def inherit(self, previous: QuickRace) -> None:
        if previous.went_out is not None and previous.went_out < self.players:
            self.seats[previous.went_out].is_ready = True


@fault("The last two cards of a stock reach the waste in the wrong order.")
class StockOfTwoSwapped(QuickRace):
    def turn(self, seat: Seat) -> None:
        if len(seat.stock) == 2:
            seat.stock.reverse()
        super().turn(seat)


@fault("With one card in the stock, a turn puts the waste back under it.")
class StockOfOneSkipped(QuickRace):
    def turn(self, seat: Seat) -> None:
        if len(seat.stock) == 1 and seat.waste:
            seat.stock += seat.waste
            seat.waste = []
        else:
            super().turn(seat)


@fault("Turning a stock of exactly three cards also turns the waste over.")
class StockOfThreeRecycled(QuickRace):
    def turn(self, seat: Seat) -> None:
        if len(seat.stock) == 3:
            super().turn(seat)
        super().turn(seat)


@fault("A card that fits several centre piles goes on the highest-numbered.")
class HighestPileChosen(QuickRace):
    def pile_for(self, card: str) -> int | None:
        fitting = [n for n, pile in enumerate(self.centre) if self.fits_pile(card, pile)]
        return fitting[-1] if fitting else super().pile_for(card)


@fault("A pile finished with its king is cleared away, and its cards no longer score.")
class FinishedPileCleared(QuickRace):
    def to_centre(self, seat: Seat, card: str, number: int | None) -> None:
        super().to_centre(seat, card, number)
        self.centre = [pile for pile in self.centre if len(pile) < KING]


@fault("A king scores for the seat that started its pile.")
class KingScoresForStarter(QuickRace):
    def to_centre(self, seat: Seat, card: str, number: int | None) -> None:
        super().to_centre(seat, card, number)
        for pile in self.centre:
            if len(pile) == KING:
                pile[-1] = (pile[-1][0], pile[0][1])


@fault("The seat that goes out wins, whatever the scores.")
class OutSeatWins(QuickRace):
    @property
    def winners(self) -> tuple[int, ...]:
        return super().winners if self.went_out is None else (self.went_out,)


@fault("A tie goes to the seat with the smaller demon.")
class TieToSmallerDemon(QuickRace):
    @property
    def winners(self) -> tuple[int, ...]:
        sizes = {seat: len(self.seats[seat].demon) for seat in super().winners}
        return tuple(seat for seat, size in sizes.items() if size == min(sizes.values()))


@fault("A refill that empties the demon ends the game only at that seat's next move.")
class LastRefillNotOut(QuickRace):
    def after(self, seat: Seat, move: Move) -> None:
        if len(seat.demon) == 1 and not all(seat.columns):
            self.refill(seat)
        else:
            super().after(seat, move)


@fault("The last column is not refilled when it moves whole to another.")
class LastColumnNotRefilled(QuickRace):
    def after(self, seat: Seat, move: Move) -> None:
        if move.verb != "column" or seat.columns[-1]:
            super().after(seat, move)
