"""Card Lottery, in both variants."""

from dataclasses import dataclass, field
from itertools import combinations, product
from types import SimpleNamespace

from model import SUITS, Game

DEFAULTS = {
    "variant": "beating",
    "dealer": 0,
    "banker": 1,
    "ante": 10,
    "pot": 0,
    "max_stake": 1000,
    "rounds": None,
    "tickets": "fresh",
    "renewal": 1,
    "renewal_by": "all",
    "pairs": True,
    "undercut": "always",
    "stall_limit": 50,
    "strongest_suit": "longest",
    "void": "pass",
    "play_until": "last_holder",
    "fine": None,
}
SUIT_PRICE = {"h": 4, "c": 3, "d": 2, "s": 1}


def rank(card):
    return "23456789TJQKA".index(card[0])


def write(verb, cards):
    return " ".join([verb, *sorted(cards, key=lambda card: SUITS.index(card[1]))])


@dataclass
class Slot:
    card: str | None  # None from when it is won until it is replaced.
    chips: int = 0
    face_up: bool = False
    may_look: list = field(default_factory=list)  # Seats, while the card is face down.


class CardLottery(Game):
    def __init__(self, players, decks, **options):
        super().__init__(players, SimpleNamespace(**DEFAULTS | options))
        self.bankers_deck, self.dealers_deck = (list(deck) for deck in decks)  # Top card first.
        self.chips = [-self.options.ante] * players
        self.pot = self.options.pot + self.options.ante * players
        self.slots = [Slot(self.bankers_deck.pop(0)) for _ in range(4)]
        self.hands = [[] for _ in range(players)]
        self.set_aside = [[] for _ in range(players)]
        self.table = []  # (card, seat), in the order played.
        self.gone = []  # The dealer's cards that have left the game.
        self.ever_played = set()  # So everyone knows who has them, if they are picked up.
        self.prizes_won = []  # (deal, slot, seat, card, chips), with deals counted from 1.

        self.phase = "stake"  # Then "deal" and "reveal", then "lead" and "answer" or "follow".
        self.turn = self.options.banker
        self.next_slot = 0
        self.deals = 0
        self.leader = None
        self.first_lead = True
        self.to_follow = []
        self.answers_without_beat = 0

    @property
    def scores(self):
        return tuple(self.chips)

    def round_from(self, seat):
        """Every seat once, going left from `seat` itself."""
        return [(seat + step) % self.players for step in range(self.players)]

    def holders_from(self, seat):
        return [holder for holder in self.round_from(seat) if self.hands[holder]]

    def pay(self, seat, chips):
        self.chips[seat] -= chips
        self.pot += chips

    def legal_moves(self, seat):
        if self.is_over or seat != self.turn:
            return []
        match self.phase:
            case "stake":
                return self.stakes()
            case "lead":
                return self.leads(self.hands[seat])
            case "answer":
                return self.answers(self.hands[seat])
            case "follow":
                return self.follows(self.hands[seat])
        return [self.phase]

    def is_legal(self, seat, move):
        match move.split():
            case [verb, first, second] if f"{verb} {second} {first}" in self.legal_moves(seat):
                return True
        return move in self.legal_moves(seat)

    def apply(self, seat, verb, *arguments):
        match verb:
            case "stake":
                self.stake(int(arguments[0]))
            case "deal":
                self.deal()
            case "reveal":
                self.reveal()
            case _:
                for card in arguments:
                    self.hands[seat].remove(card)
                    self.table.append((card, seat))
                    self.ever_played.add(card)
                if self.options.variant == "beating":
                    self.play_beating(seat, verb)
                else:
                    self.play_tricks(seat, verb)

    def stop(self):
        super().stop()
        self.return_stakes()

    # The lottery

    def stakes(self):
        used = [slot.chips for slot in self.slots[: self.next_slot]]
        unused = [amount for amount in range(1, self.options.max_stake + 1) if amount not in used]
        slots_left = 3 - self.next_slot
        moves = []
        for amount in unused:
            smallest = [other for other in unused[:4] if other != amount][:slots_left]
            if amount + sum(smallest) <= self.pot:
                moves.append(f"stake {amount}")
        return moves

    def stake(self, amount):
        self.pot -= amount
        self.slots[self.next_slot].chips = amount
        self.next_slot += 1
        if self.next_slot == 4:
            self.phase, self.turn = "deal", self.options.dealer

    @property
    def deal_size(self):
        return 3 if self.players <= 17 else 52 // self.players

    def deal(self):
        for _ in range(self.deal_size):
            for seat in self.round_from(self.options.dealer + 1):
                self.hands[seat].append(self.dealers_deck.pop(0))
        self.deals += 1
        self.phase, self.turn, self.next_slot = "reveal", self.options.banker, 0

    def reveal(self):
        slot = self.slots[self.next_slot]
        slot.face_up, slot.may_look = True, []
        for seat, hand in enumerate(self.hands):
            if slot.card in hand:
                hand.remove(slot.card)
                self.gone.append(slot.card)
                self.chips[seat] += slot.chips
                self.prizes_won.append((self.deals, self.next_slot, seat, slot.card, slot.chips))
                self.slots[self.next_slot] = Slot(None)
        self.next_slot += 1
        if self.next_slot < 4:
            return
        deck_is_short = len(self.dealers_deck) < self.deal_size * self.players
        if deck_is_short or self.deals == self.options.rounds:
            self.close_lottery()
        else:
            self.next_round()

    def next_round(self):
        winners = [seat for deal, _, seat, _, _ in self.prizes_won if deal == self.deals]
        if winners:
            self.renew(winners)
        if self.options.tickets == "fresh":
            for hand, aside in zip(self.hands, self.set_aside, strict=True):
                aside += hand
                hand.clear()
        self.phase, self.turn = "deal", self.options.dealer

    def renew(self, winners):
        paid = 0
        for seat, hand in enumerate(self.hands):
            if self.options.renewal_by == "all" or seat in winners:
                self.chips[seat] -= self.options.renewal * len(hand)
                paid += self.options.renewal * len(hand)
        won = [slot for slot in self.slots if slot.card is None]
        for slot in won:
            slot.card = self.bankers_deck.pop(0)
            slot.chips = paid // len(won)
            slot.may_look = [seat for seat in range(self.players) if seat not in winners]
        for slot in won[: paid % len(won)]:
            slot.chips += 1

    def return_stakes(self):
        for slot in self.slots:
            self.pot += slot.chips
            slot.chips = 0

    def close_lottery(self):
        self.return_stakes()
        for hand, aside in zip(self.hands, self.set_aside, strict=True):
            hand += aside
            aside.clear()
        winners = [seat for _, _, seat, _, _ in self.prizes_won]
        self.give_lead(winners[-1] if winners else self.options.dealer + 1)

    # The play

    def give_lead(self, seat):
        holders = self.holders_from(seat)
        if not holders:
            self.finish("all_played")
        elif len(holders) == 1:
            self.finish("last_holder")
        else:
            self.phase, self.turn, self.leader = "lead", holders[0], holders[0]

    def leads(self, hand):
        if self.options.variant == "tricks" and self.first_lead:
            return [f"lead {self.forced_lead(hand)}"]
        moves = [f"lead {card}" for card in hand]
        if self.options.variant == "beating" and self.options.pairs:
            neighbour = self.holders_from(self.leader + 1)[0]
            if len(self.hands[neighbour]) >= 2:
                moves += [write("lead", (a, b)) for a, b in combinations(hand, 2) if a[0] == b[0]]
        return moves

    def clear_table(self, pile):
        pile += [card for card, _ in self.table]
        self.table = []

    def finish(self, end):
        self.end = end
        fine = self.options.fine or ("flat" if self.options.variant == "beating" else "suit")
        for seat, hand in enumerate(self.hands):
            for card in hand:
                self.pay(seat, 1 if fine == "flat" else SUIT_PRICE[card[1]])

    # Beating

    def answers(self, hand):
        led = [card for card, _ in self.table]
        higher = [[c for c in hand if c[1] == card[1] and rank(c) > rank(card)] for card in led]
        lower = [[c for c in hand if c[1] == card[1] and rank(c) < rank(card)] for card in led]
        beats = [write("beat", cards) for cards in product(*higher)]
        undercuts = [write("undercut", cards) for cards in product(*lower)]
        if self.options.undercut == "never" or (self.options.undercut == "when_unable" and beats):
            undercuts = []
        return (beats or ["take"]) + undercuts

    def play_beating(self, seat, verb):
        if verb == "lead":
            self.phase, self.turn = "answer", self.holders_from(seat + 1)[0]
            return
        if verb == "beat":
            self.clear_table(self.gone)
            self.give_lead(seat)
        elif verb == "undercut":
            self.clear_table(self.hands[self.leader])
            self.give_lead(seat)
        else:
            self.clear_table(self.hands[seat])
            self.give_lead(seat + 1)
        self.answers_without_beat = 0 if verb == "beat" else self.answers_without_beat + 1
        if not self.is_over and self.answers_without_beat == self.options.stall_limit:
            self.finish("blocked")

    # Tricks

    def forced_lead(self, hand):
        suits = [card[1] for card in hand]
        if self.options.strongest_suit == "longest":
            strongest = max(suits, key=lambda suit: (suits.count(suit), SUIT_PRICE[suit]))
        else:
            strongest = max(suits, key=SUIT_PRICE.get)
        return min((card for card in hand if card[1] == strongest), key=rank)

    @property
    def suit_led(self):
        card, _ = self.table[0]
        return card[1]

    def follows(self, hand):
        if moves := [f"follow {card}" for card in hand if card[1] == self.suit_led]:
            return moves
        return ["pass"] if self.options.void == "pass" else [f"discard {card}" for card in hand]

    def play_tricks(self, seat, verb):
        if verb == "lead":
            self.first_lead = False
            self.to_follow = [holder for holder in self.holders_from(seat) if holder != seat]
        if self.to_follow:
            self.phase, self.turn = "follow", self.to_follow.pop(0)
            return
        _, taker = max((rank(card), by) for card, by in self.table if card[1] == self.suit_led)
        someone_went_out = any(not self.hands[by] for _, by in self.table)
        self.clear_table(self.gone)
        if self.options.play_until == "first_out" and someone_went_out:
            self.finish("first_out")
        else:
            self.give_lead(taker)
