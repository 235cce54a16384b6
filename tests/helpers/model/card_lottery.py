"""The Card Lottery: the play that follows the draw, and the game as a whole."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import ClassVar

from .cards import ACE, RANK, Move, in_order, suit
from .game import Json
from .lottery_draw import Draw, Prize

Cards = tuple[str, ...]
SUIT_PRICE = {"h": 4, "c": 3, "d": 2, "s": 1}
ANSWERS = {"beating": ("beat", "undercut", "take"), "tricks": ("follow", "pass", "discard")}
PHASE_OF = (
    {verb: verb for verb in ("stake", "deal", "reveal", "lead")}
    | dict.fromkeys(ANSWERS["beating"], "answer")
    | dict.fromkeys(ANSWERS["tricks"], "follow")
)


class CardLottery(Draw):
    name = "card-lottery"
    verbs = tuple(PHASE_OF)
    host_verbs = ("stop",)
    defaults: ClassVar[Json] = {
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

    def set_up(self, decks: list[list[str]]) -> None:
        super().set_up(decks)
        self.is_tricks: bool = self.options["variant"] == "tricks"
        self.is_first_lead = True
        self.leader: int | None = None
        self.unbeaten = 0
        self.table: dict[int, Cards] = {}
        self.ever_played: set[str] = set()  # so all know who has them, if they are picked up

    @property
    def led(self) -> Cards:
        assert self.leader is not None
        return self.table[self.leader]

    def strength(self, card: str) -> int:
        return 14 if RANK[card] == ACE else RANK[card]

    def of_suit(self, seat: int, wanted: str) -> list[str]:
        return [card for card in self.hands[seat] if suit(card) == wanted]

    def next_holder(self, start: int) -> int:
        """The first seat with cards, going left from `start` itself."""
        seats = ((start + step) % self.players for step in range(self.players))
        return next(seat for seat in seats if self.hands[seat])

    def neighbour(self, seat: int) -> int:
        return self.next_holder(seat + 1)

    # What is legal

    def candidates(self, seat: int) -> Iterator[Move]:
        if seat != self.mover:
            return
        hand = sorted(self.hands[seat], key=suit)
        if self.phase == "stake":
            highest = min(self.pot, self.options["max_stake"])
            yield from (Move("stake", (), amount) for amount in range(1, highest + 1))
        elif self.phase == "lead":
            yield from (Move("lead", (card,)) for card in hand)
            yield from (Move("lead", (a, b)) for a, b in combinations(hand, 2) if a[0] == b[0])
        elif self.phase == "answer":
            for cards in product(*(self.of_suit(seat, suit(card)) for card in self.led)):
                yield from (Move("beat", cards), Move("undercut", cards))
            yield Move("take")
        elif self.phase == "follow":
            yield from (Move(verb, (card,)) for verb in ("follow", "discard") for card in hand)
            yield Move("pass")
        else:
            yield Move(self.phase)

    def check_seat(self, seat: int, move: Move) -> str | None:
        if seat != self.mover:
            return "not_your_turn"
        if move.verb in ANSWERS["beating" if self.is_tricks else "tricks"]:
            return "wrong_variant"
        if PHASE_OF[move.verb] != self.phase:
            return "wrong_phase"
        if not self.holds(seat, move.cards):
            return "card_not_available"
        if self.phase == "stake":
            return self.check_stake(move.number or 0)
        if self.phase == "lead":
            return self.check_lead(seat, move.cards)
        if self.phase == "answer":
            return self.check_answer(seat, move)
        return self.check_follow(seat, move) if self.phase == "follow" else None

    def holds(self, seat: int, cards: Cards) -> bool:
        return len(set(cards).intersection(self.hands[seat])) == len(cards)

    def strongest_suit(self, seat: int) -> str:
        held = [name for name in SUIT_PRICE if self.of_suit(seat, name)]  # dearest first
        if self.options["strongest_suit"] == "dearest":
            return held[0]
        return max(held, key=lambda name: len(self.of_suit(seat, name)))

    def check_lead(self, seat: int, cards: Cards) -> str | None:
        if len(cards) == 2:
            return self.check_pair(seat, cards)
        if self.is_tricks and self.is_first_lead:
            forced = min(self.of_suit(seat, self.strongest_suit(seat)), key=self.strength)
            return None if cards[0] == forced else "forced_lead"
        return None

    def check_pair(self, seat: int, cards: Cards) -> str | None:
        if self.is_tricks:
            return "wrong_variant"
        if not self.options["pairs"]:
            return "pairs_off"
        if RANK[cards[0]] != RANK[cards[1]]:
            return "not_a_pair"
        return "neighbour_has_one_card" if len(self.hands[self.neighbour(seat)]) < 2 else None

    def beats(self, card: str, led: str) -> bool:
        return suit(card) == suit(led) and self.strength(card) > self.strength(led)

    def can_beat(self, seat: int) -> bool:
        return all(any(self.beats(card, led) for card in self.hands[seat]) for led in self.led)

    def has_right_rank(self, verb: str, card: str, led: str) -> bool:
        return self.beats(card, led) if verb == "beat" else self.beats(led, card)

    def check_answer(self, seat: int, move: Move) -> str | None:
        if move.verb == "take":
            return "must_beat" if self.can_beat(seat) else None
        if move.verb == "undercut" and self.options["undercut"] == "never":
            return "undercut_off"
        if len(move.cards) != len(self.led):
            return "wrong_card_count"
        # The first card led that is badly answered gives the code.
        for led in self.led:
            answers = [card for card in move.cards if suit(card) == suit(led)]
            if not answers:
                return "wrong_suit"
            if not any(self.has_right_rank(move.verb, card, led) for card in answers):
                return "not_higher" if move.verb == "beat" else "not_lower"
        if move.verb == "undercut" and self.options["undercut"] == "when_unable":
            return "must_beat" if self.can_beat(seat) else None
        return None

    def check_follow(self, seat: int, move: Move) -> str | None:
        if move.verb == "follow":
            return None if suit(move.cards[0]) == suit(self.led[0]) else "wrong_suit"
        if self.of_suit(seat, suit(self.led[0])):
            return "must_follow"
        return None if move.verb == self.options["void"] else f"must_{self.options['void']}"

    # Moves

    def apply_host(self, move: Move) -> None:
        self.return_stakes()
        self.finish("stopped")

    def apply(self, seat: int, move: Move) -> None:
        for card in move.cards:
            self.hands[seat].remove(card)
            self.ever_played.add(card)
        if move.cards:
            self.table[seat] = move.cards
        if self.phase == "stake":
            self.stake(move.number or 0)
        elif self.phase == "deal":
            self.deal()
        elif self.phase == "reveal":
            self.reveal()
        elif self.phase == "lead":
            self.lead(seat)
        elif self.phase == "answer":
            self.answer(seat, move.verb)
        else:
            self.follow(seat)

    def lead(self, seat: int) -> None:
        self.is_first_lead = False
        self.wait_for(self.neighbour(seat), "follow" if self.is_tricks else "answer")

    def cards_on_table(self) -> list[str]:
        return [card for cards in self.table.values() for card in cards]

    def pick_up(self, seat: int) -> None:
        self.hands[seat] += self.cards_on_table()

    def count_answer(self, verb: str) -> None:
        self.unbeaten = 0 if verb == "beat" else self.unbeaten + 1

    def next_leader(self, seat: int, verb: str) -> int:
        return seat + 1 if verb == "take" else seat

    def answer(self, seat: int, verb: str) -> None:
        if verb == "beat":
            self.discards += self.cards_on_table()
        else:
            self.pick_up(seat if verb == "take" else self.leader)
        self.count_answer(verb)
        self.give_lead(self.next_leader(seat, verb))

    def trick_winner(self) -> int:
        seats = [seat for seat, (card,) in self.table.items() if suit(card) == suit(self.led[0])]
        return max(seats, key=lambda seat: self.strength(self.table[seat][0]))

    def follow(self, seat: int) -> None:
        while (seat := (seat + 1) % self.players) != self.leader:
            if self.hands[seat]:
                self.mover = seat
                return
        self.discards += self.cards_on_table()
        if self.options["play_until"] == "first_out" and not all(self.hands[s] for s in self.table):
            self.table = {}
            self.finish("first_out")
        else:
            self.give_lead(self.trick_winner())

    # Endings

    def ending(self) -> str | None:
        holders = sum(bool(hand) for hand in self.hands)
        if holders < 2:
            return "last_holder" if holders else "all_played"
        return "blocked" if self.unbeaten >= self.options["stall_limit"] else None

    def give_lead(self, seat: int) -> None:
        self.table = {}
        if end := self.ending():
            self.finish(end)
        else:
            self.leader = self.next_holder(seat)
            self.wait_for(self.leader, "lead")

    def fine(self, seat: int) -> int:
        if (self.options["fine"] or ("suit" if self.is_tricks else "flat")) == "flat":
            return len(self.hands[seat])
        return sum(SUIT_PRICE[suit(card)] for card in self.hands[seat])

    def finish(self, end: str) -> None:
        super().finish(end)
        if end != "stopped":
            for seat in range(self.players):
                self.pay(seat, self.fine(seat))

    # Views

    def prize_view(self, prize: Prize, seat: int | None) -> Json:
        card = prize.card if prize.is_face_up or seat in self.lookers else None
        return {"card": card, "is_face_up": prize.is_face_up, "chips": prize.chips}

    def seat_view(self, seat: int) -> Json:
        hand = self.hands[seat]
        return {
            "hand_size": len(hand),
            "set_aside_size": len(self.set_aside[seat]),
            "shown": in_order(card for card in hand if self.end or card in self.ever_played),
            "played": in_order(self.table.get(seat, ())),
            "won": in_order(self.won[seat]),
        }

    def public_view(self) -> Json:
        is_at_slot = self.phase in ("stake", "reveal") and not self.end
        return super().public_view() | {
            "seats": [self.seat_view(seat) for seat in range(self.players)],
            "pot": self.pot,
            "deals": self.deals,
            "next_slot": self.slot if is_at_slot else None,
            "bankers_deck_size": len(self.bankers_deck),
            "dealers_deck_size": len(self.dealers_deck),
            "leader": self.leader if self.table else None,
            "discards": in_order(self.discards),
            "unbeaten": self.unbeaten,
        }

    def private_view(self, seat: int | None) -> Json:
        return super().private_view(seat) | {
            "hand": [] if seat is None else in_order(self.hands[seat]),
            "set_aside": [] if seat is None else in_order(self.set_aside[seat]),
            "prizes": [prize and self.prize_view(prize, seat) for prize in self.prizes],
            "may_look": self.may_look(seat),
        }
