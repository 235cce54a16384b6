"""The first half of the Card Lottery: stakes, deals and prizes."""

from abc import abstractmethod
from dataclasses import dataclass

from .game import Game

SLOTS = 4


@dataclass
class Prize:
    card: str
    chips: int = 0
    is_face_up: bool = False


class Draw(Game):
    def set_up(self, decks: list[list[str]]) -> None:
        self.banker: int = self.options["banker"]
        self.dealer: int = self.options["dealer"]
        self.bankers_deck = list(decks[0])  # top card first
        self.dealers_deck = list(decks[1])
        self.chips: list[int] = [-self.options["ante"]] * self.players
        self.pot: int = self.options["pot"] + self.options["ante"] * self.players
        self.prizes: list[Prize | None] = [Prize(self.bankers_deck.pop(0)) for _ in range(SLOTS)]
        self.hands: list[list[str]] = [[] for _ in range(self.players)]
        self.set_aside: list[list[str]] = [[] for _ in range(self.players)]
        self.won: list[list[str]] = [[] for _ in range(self.players)]
        self.discards: list[str] = []  # the dealer's cards that have left the game
        self.deal_size = min(3, 52 // self.players)
        self.stakes: list[int] = []
        self.slot = 0
        self.deals = 0
        self.round_winners: list[int] = []
        self.last_winner: int | None = None
        self.lookers: list[int] = []
        self.wait_for(self.banker, "stake")

    @abstractmethod
    def give_lead(self, seat: int) -> None: ...

    def wait_for(self, seat: int, phase: str) -> None:
        self.mover = seat
        self.phase = phase

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self.chips)

    def pay(self, seat: int, chips: int) -> None:
        self.chips[seat] -= chips
        self.pot += chips

    def reserve(self, amount: int) -> int:
        """The least that the slots left would cost after this stake."""
        free = [n for n in range(1, 2 * SLOTS) if n != amount and n not in self.stakes]
        return sum(free[: SLOTS - 1 - self.slot])

    def check_stake(self, amount: int) -> str | None:
        if not 1 <= amount <= self.options["max_stake"]:
            return "stake_out_of_range"
        if amount in self.stakes:
            return "stake_repeated"
        return "pot_too_small" if amount + self.reserve(amount) > self.pot else None

    def stake(self, amount: int) -> None:
        prize = self.prizes[self.slot]
        assert prize is not None
        prize.chips = amount
        self.pot -= amount
        self.stakes.append(amount)
        self.slot += 1
        if self.slot == SLOTS:
            self.wait_for(self.dealer, "deal")

    def deal_order(self) -> list[int]:
        """The seat that gets each card of a deal."""
        return [(self.dealer + 1 + n) % self.players for n in range(self.players * self.deal_size)]

    def deal(self) -> None:
        for seat in self.deal_order():
            self.hands[seat].append(self.dealers_deck.pop(0))
        self.deals += 1
        self.round_winners = []
        self.slot = 0
        self.wait_for(self.banker, "reveal")

    def holder(self, prize: Prize) -> int | None:
        return next((seat for seat, hand in enumerate(self.hands) if prize.card in hand), None)

    def award(self, seat: int, prize: Prize) -> None:
        self.hands[seat].remove(prize.card)
        self.discards.append(prize.card)
        self.won[seat].append(prize.card)
        self.chips[seat] += prize.chips
        self.prizes[self.slot] = None
        self.round_winners.append(seat)
        self.last_winner = seat

    def reveal(self) -> None:
        prize = self.prizes[self.slot]
        assert prize is not None
        if (seat := self.holder(prize)) is not None:
            self.award(seat, prize)
        prize.is_face_up = True
        self.slot += 1
        if self.slot < SLOTS:
            return
        if self.is_last_round():
            self.close_draw()
        else:
            self.next_round()

    def is_last_round(self) -> bool:
        is_short = len(self.dealers_deck) < self.players * self.deal_size
        return is_short or self.deals == self.options["rounds"]

    def renewal(self, seat: int) -> int:
        if self.options["renewal_by"] == "winners" and seat not in self.round_winners:
            return 0
        return int(self.options["renewal"]) * len(self.hands[seat])

    def shares(self, chips: int, slots: int) -> list[int]:
        return [chips // slots + (n < chips % slots) for n in range(slots)]

    def won_slots(self) -> list[int]:
        return [slot for slot, prize in enumerate(self.prizes) if prize is None]

    def renew(self) -> None:
        slots = self.won_slots()
        if not slots:
            return
        dues = [self.renewal(seat) for seat in range(self.players)]
        for seat, due in enumerate(dues):
            self.pay(seat, due)
        for slot, chips in zip(slots, self.shares(sum(dues), len(slots)), strict=True):
            self.prizes[slot] = Prize(self.bankers_deck.pop(0), chips)
            self.pot -= chips

    def next_round(self) -> None:
        self.renew()
        self.lookers = [seat for seat in range(self.players) if seat not in self.round_winners]
        if self.options["tickets"] == "fresh":
            for hand, aside in zip(self.hands, self.set_aside, strict=True):
                aside += hand
                hand.clear()
        self.wait_for(self.dealer, "deal")

    def return_stakes(self) -> None:
        for prize in self.prizes:
            if prize:
                self.pot += prize.chips
                prize.chips = 0

    def may_look(self, seat: int | None) -> bool:
        return seat in self.lookers and any(prize and not prize.is_face_up for prize in self.prizes)

    def first_leader(self) -> int:
        return (self.dealer + 1) % self.players if self.last_winner is None else self.last_winner

    def close_draw(self) -> None:
        self.return_stakes()
        for hand, aside in zip(self.hands, self.set_aside, strict=True):
            hand += aside
            aside.clear()
        self.give_lead(self.first_leader())
