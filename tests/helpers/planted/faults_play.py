"""Faults in the Card Lottery's beating, fines and endings."""

from model.card_lottery import CardLottery, Cards
from model.cards import Move

from .planting import fault


@fault("The ace of clubs is low.")
class AceOfClubsLow(CardLottery):
    def strength(self, card: str) -> int:
        return 1 if card == "Ac" else super().strength(card)


@fault("Only the first card of an answer to a pair has its rank compared.")
class PairHalfCompared(CardLottery):
    def has_right_rank(self, verb: str, card: str, led: str) -> bool:
        return led != self.led[0] or super().has_right_rank(verb, card, led)


@fault("A pair is checked against the seat on the left, even if that seat is out.")
class PairChecksEmptySeat(CardLottery):
    def check_pair(self, seat: int, cards: Cards) -> str | None:
        code = super().check_pair(seat, cards)
        if code in (None, "neighbour_has_one_card"):
            is_single = len(self.hands[(seat + 1) % self.players]) == 1
            return "neighbour_has_one_card" if is_single else None
        return code


@fault("A pair may not be led to a neighbour with exactly two cards.")
class PairNeedsThree(CardLottery):
    def check_pair(self, seat: int, cards: Cards) -> str | None:
        is_short = len(self.hands[self.neighbour(seat)]) <= 2
        return super().check_pair(seat, cards) or ("neighbour_has_one_card" if is_short else None)


@fault("A seat that can beat one card of a pair may not take.")
class HalfBeatBarsTake(CardLottery):
    def can_beat(self, seat: int) -> bool:
        return any(self.beats(card, led) for card in self.hands[seat] for led in self.led)


@fault("A take is accepted, though not listed, from a seat that could beat a pair.")
class TakeBeatablePair(CardLottery):
    def check(self, seat: int | None, move: Move) -> str | None:
        code = super().check(seat, move)
        return None if code == "must_beat" and len(self.led) == 2 else code


@fault("An undercut with a higher card is refused as not_higher.")
class NotLowerCode(CardLottery):
    def check_answer(self, seat: int, move: Move) -> str | None:
        code = super().check_answer(seat, move)
        return "not_higher" if code == "not_lower" else code


@fault("A move after a blocked game is refused as wrong_phase.")
class BlockedCode(CardLottery):
    def check(self, seat: int | None, move: Move) -> str | None:
        return "wrong_phase" if self.end == "blocked" else super().check(seat, move)


@fault("A refused take counts towards the stall limit.")
class RefusedTakeCounts(CardLottery):
    def attempt(self, seat: int | None, move: Move) -> str | None:
        code = super().attempt(seat, move)
        if code == "must_beat":
            self.unbeaten += 1
        return code


@fault("A refused pair of two ranks loses its first card.")
class RefusedPairLosesCard(CardLottery):
    def attempt(self, seat: int | None, move: Move) -> str | None:
        code = super().attempt(seat, move)
        if code == "not_a_pair" and seat is not None:
            self.hands[seat].remove(move.cards[0])
        return code


@fault("After a take by the fourth seat, that seat leads.")
class FourthSeatTakesAndLeads(CardLottery):
    def next_leader(self, seat: int, verb: str) -> int:
        return min(super().next_leader(seat, verb), 3)


@fault("When a seat beats with its last card, the lead goes back to the leader.")
class LeadReturnsAfterLastCard(CardLottery):
    def next_leader(self, seat: int, verb: str) -> int:
        if verb == "beat" and not self.hands[seat]:
            return self.leader
        return super().next_leader(seat, verb)


@fault("A leader whose last two cards are undercut as a pair stays out.")
class UndercutPairStaysOut(CardLottery):
    def pick_up(self, seat: int) -> None:
        if self.hands[seat] or len(self.led) == 1:
            super().pick_up(seat)


@fault("The game is blocked one answer late.")
class StallLimitLate(CardLottery):
    def ending(self) -> str | None:
        end = super().ending()
        return None if end == "blocked" and self.unbeaten == self.options["stall_limit"] else end


@fault("Beating a pair does not restart the count towards the stall limit.")
class PairBeatKeepsCount(CardLottery):
    def count_answer(self, verb: str) -> None:
        if verb != "beat" or len(self.led) == 1:
            super().count_answer(verb)


@fault("The stall limit is tested before the last holder.")
class BlockedBeforeLastHolder(CardLottery):
    def ending(self) -> str | None:
        return "blocked" if self.unbeaten >= self.options["stall_limit"] else super().ending()


@fault("A game in which all cards were played ends as last_holder.")
class AllPlayedMisnamed(CardLottery):
    def ending(self) -> str | None:
        end = super().ending()
        return "last_holder" if end == "all_played" else end


@fault("No fines are paid in a blocked game.")
class BlockedWithoutFines(CardLottery):
    def fine(self, seat: int) -> int:
        return 0 if self.end == "blocked" else super().fine(seat)


@fault("The winners are chosen before the fines are paid.")
class WinnersBeforeFines(CardLottery):
    def standings(self) -> list[int]:
        return [chips + self.fine(seat) for seat, chips in enumerate(self.chips)]


@fault("A tie names two winners at most.")
class TwoWinnersAtMost(CardLottery):
    @property
    def winners(self) -> tuple[int, ...]:
        return super().winners[:2]
