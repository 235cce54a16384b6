"""Faults in the Card Lottery's stakes, deals and prizes."""

from model.card_lottery import CardLottery
from model.cards import Move
from model.lottery_draw import SLOTS, Prize

from .planting import fault


@fault("Each seat is dealt its three cards together.")
class DealInPackets(CardLottery):
    def deal_order(self) -> list[int]:
        order = super().deal_order()
        return sorted(order, key=order.index)


@fault("A deal needs twelve cards at any table, so two seats lose their last deal.")
class DealNeedsTwelve(CardLottery):
    def is_last_round(self) -> bool:
        return len(self.dealers_deck) < 12 or super().is_last_round()


@fault("The last stake may repeat the first.")
class LastStakeRepeatsFirst(CardLottery):
    def check_stake(self, amount: int) -> str | None:
        if self.slot == SLOTS - 1 and amount == self.stakes[0] and amount <= self.pot:
            return None
        return super().check_stake(amount)


@fault("The chips kept for later slots are reckoned as if no amount were taken.")
class ReserveIgnoresTaken(CardLottery):
    def reserve(self, amount: int) -> int:
        return sum(range(SLOTS - self.slot))


@fault("A stake of 0 is accepted, though it is not listed.")
class StakeOfZero(CardLottery):
    def check_stake(self, amount: int) -> str | None:
        return None if amount == 0 else super().check_stake(amount)


@fault("The last stake may not empty the pot.")
class LastStakeKeepsAChip(CardLottery):
    def check_stake(self, amount: int) -> str | None:
        return super().check_stake(amount) or ("pot_too_small" if amount == self.pot else None)


@fault("A stake that the pot cannot pay is refused as stake_out_of_range.")
class PotTooSmallCode(CardLottery):
    def check_stake(self, amount: int) -> str | None:
        code = super().check_stake(amount)
        return "stake_out_of_range" if code == "pot_too_small" else code


@fault("A reveal by the wrong seat is refused, but turns the prize face up.")
class RefusedRevealShows(CardLottery):
    def attempt(self, seat: int | None, move: Move) -> str | None:
        code = super().attempt(seat, move)
        is_reveal = move.verb == self.phase == "reveal" and not self.end
        if code and is_reveal and (prize := self.prizes[self.slot]):
            prize.is_face_up = True
        return code


@fault("The pot of a finished game is carried into the next.")
class PotCarriedOver(CardLottery):
    def inherit(self, previous: CardLottery) -> None:
        if previous.end:
            self.pot += previous.pot


@fault("The last winner of a prize is remembered from the game before.")
class LastWinnerCarriedOver(CardLottery):
    def inherit(self, previous: CardLottery) -> None:
        self.last_winner = previous.last_winner


@fault("Set-aside cards can win in the last round.")
class SetAsideWinsLastRound(CardLottery):
    def deal(self) -> None:
        super().deal()
        if self.is_last_round():
            for hand, aside in zip(self.hands, self.set_aside, strict=True):
                hand += aside
                aside.clear()


@fault("A seat cannot win a third prize in one round.")
class TwoPrizesAtMost(CardLottery):
    def holder(self, prize: Prize) -> int | None:
        seat = super().holder(prize)
        return None if seat is None or self.round_winners.count(seat) == 2 else seat


@fault("A seat that won twice pays renewal as if it had won once.")
class DoubleWinnerRenewal(CardLottery):
    def renewal(self, seat: int) -> int:
        return super().renewal(seat) + (self.round_winners.count(seat) > 1)


@fault("The odd chips of a renewal all go to the lowest slot.")
class OddChipsTogether(CardLottery):
    def shares(self, chips: int, slots: int) -> list[int]:
        return [chips // slots + chips % slots] + [chips // slots] * (slots - 1)


@fault("When all four prizes are won in a round, the lottery ends.")
class AllPrizesWonEndsDraw(CardLottery):
    def is_last_round(self) -> bool:
        return not any(self.prizes) or super().is_last_round()


@fault("Only the round's last winner is kept from looking at the new prizes.")
class EarlierWinnerMayLook(CardLottery):
    def next_round(self) -> None:
        super().next_round()
        self.lookers = [seat for seat in range(self.players) if seat != self.last_winner]


@fault("Winning a prize of 0 chips does not earn the lead.")
class EmptyPrizeNoLead(CardLottery):
    def award(self, seat: int, prize: Prize) -> None:
        before = self.last_winner
        super().award(seat, prize)
        if not prize.chips:
            self.last_winner = before


@fault("If nobody won a prize, the dealer leads.")
class DealerLeadsUnwon(CardLottery):
    def first_leader(self) -> int:
        return self.dealer if self.last_winner is None else self.last_winner
