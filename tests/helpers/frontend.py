"""A frontend that takes one view and then receives only events, all as plain data.

Cards move by transfers alone, and a transfer must find its cards where it says that they are.
A pile is a list, top card last, with None for a card whose face the viewer does not know.
"""

from collections import defaultdict

from model import DECK


def key(place):
    return place["area"], place["seat"], place["index"]


def padded(cards, size):
    return [None] * (size - len(cards)) + list(cards)


class Frontend:
    def __init__(self, view):
        self.state = view
        self.piles = defaultdict(list)

    def receive(self, event):
        for transfer in event["transfers"]:
            cards = transfer["cards"]
            count = transfer["count"]
            assert count > 0
            assert len(cards) in (0, count)
            source, target = key(transfer["source"]), key(transfer["target"])
            assert len(self.piles[source]) >= count
            if source == target:
                self.turn_up(source, cards)
            else:
                self.lift(self.piles[source], cards, count)
                self.piles[target] += padded(cards, count)

        self.state["move_count"] = event["move_number"]
        match event:
            case {"type": "awaiting", "phase": phase, "to_move": to_move}:
                self.state.update(phase=phase, to_move=to_move)
            case {"type": "legal_moves_changed", "legal_moves": legal_moves}:
                self.state.update(legal_moves=legal_moves)
            case {"type": "ended", "end": end, "scores": scores, "winners": winners}:
                assert scores == self.state["scores"]
                self.state.update(phase="over", to_move=[], legal_moves=[])
                self.state.update(is_over=True, end=end, winners=winners)
            case _:
                self.note(event)

    def card_count(self):
        return sum(map(len, self.piles.values()))


class RaceFrontend(Frontend):
    def __init__(self, view):
        super().__init__(view)
        for number, seat in enumerate(view["seats"]):
            top = [seat["demon_top"]] if seat["demon_top"] else []
            self.piles["demon", number, None] = padded(top, seat["demon_size"])
            self.piles["stock", number, None] = padded([], seat["stock_size"])
            self.piles["waste", number, None] = padded(seat["waste"], seat["waste_size"])
            for index, column in enumerate(seat["columns"]):
                self.piles["column", number, index] = list(column)
        for index, pile in enumerate(view["centre"]):
            self.piles["centre", None, index] = list(pile)
        self.turn_size = view["options"]["turn_size"]

    def lift(self, pile, cards, count):
        assert not cards or pile[-count:] in (cards, [None] * count)
        del pile[-count:]

    def turn_up(self, place, cards):
        pile = self.piles[place]
        depth = self.turn_size if place[0] == "waste" else 1
        assert pile[-depth] is None
        (pile[-depth],) = cards

    def note(self, event):
        match event:
            case {"type": "played", "move": "ready", "seat": seat}:
                self.state["seats"][seat]["is_ready"] = True
            case {"type": "played", "move": "turn", "seat": seat}:
                # Covered cards are forgotten, so that an event has to show them again.
                waste = self.piles["waste", seat, None]
                waste[:] = padded(waste[-self.turn_size :], len(waste))
            case {"type": "scored", "seat": seat, "points": points, "score": score}:
                self.state["scores"][seat] += points
                assert self.state["scores"][seat] == score
            case {"type": "refilled", "seat": seat, "column": column, "card": card}:
                assert self.piles["column", seat, column] == [card]
            case {"type": "turned_up", "place": place, "card": card}:
                assert card in self.piles[key(place)]

    def view(self):
        def seat_view(seat, is_ready):
            demon, stock, waste = (self.piles[a, seat, None] for a in ("demon", "stock", "waste"))
            columns = range(self.state["options"]["columns"])
            return {
                "is_ready": is_ready,
                "demon_top": demon[-1] if demon else None,
                "demon_size": len(demon),
                "columns": [self.piles["column", seat, index] for index in columns],
                "stock_size": len(stock),
                "waste": waste[-self.turn_size :],
                "waste_size": len(waste),
            }

        seats = [seat_view(n, seat["is_ready"]) for n, seat in enumerate(self.state["seats"])]
        started = sum(area == "centre" for area, _, _ in self.piles)
        centre = [self.piles["centre", None, index] for index in range(started)]
        return {**self.state, "seats": seats, "centre": centre}


class LotteryFrontend(Frontend):
    def __init__(self, view):
        super().__init__(view)
        self.dealer = view["options"]["dealer"]
        banker = view["options"]["banker"]

        def pile(cards, size=0, owner=self.dealer):
            return padded([{"card": card, "owner": owner} for card in cards], size)

        discards = self.piles["discards", None, None] = pile(view["discards"])
        for number, seat in enumerate(view["seats"]):
            is_own = number == view["seat"]
            hand, aside = (view["hand"], view["set_aside"]) if is_own else (seat["shown"], [])
            self.piles["hand", number, None] = pile(hand, seat["hand_size"])
            self.piles["set_aside", number, None] = pile(aside, seat["set_aside_size"])
            self.piles["table", number, None] = pile(seat["played"])
            discards += pile(seat["won"], owner=banker)
        for deck in ("bankers_deck", "dealers_deck"):
            self.piles[deck, None, None] = pile([], view[f"{deck}_size"])
        for slot, prize in enumerate(view["prizes"]):
            if prize:
                known = [prize["card"]] if prize["card"] else []
                self.piles["prize", None, slot] = pile(known, 1, banker)
        self.slots = [dict(prize or {"is_face_up": False, "chips": 0}) for prize in view["prizes"]]
        self.shown = {card for seat in view["seats"] for card in seat["shown"]}
        self.next_slot = view["next_slot"] or 0

    def lift(self, pile, cards, count):
        for card in padded(cards, count):
            pile.remove(card if card in pile else None)

    def turn_up(self, place, cards):
        self.lift(self.piles[place], cards, len(cards))
        self.piles[place] += cards

    def add_chips(self, place, chips):
        match key(place):
            case "pot", _, _:
                self.state["pot"] += chips
            case "purse", seat, _:
                self.state["scores"][seat] += chips
            case "prize", _, slot:
                self.slots[slot]["chips"] += chips

    def note(self, event):
        match event:
            case {"type": "played", "move": move, "seat": seat}:
                verb = move.split()[0]
                if verb in ("stake", "reveal"):
                    self.next_slot = (self.next_slot + 1) % 4
                elif verb == "deal":
                    self.state["deals"] += 1
                elif verb == "lead":
                    self.state["leader"] = seat
            case {"type": "chips_paid", "chips": chips, "source": source, "target": target}:
                assert chips > 0
                self.add_chips(source, -chips)
                self.add_chips(target, chips)
            case {"type": "prize_called", "slot": slot, "chips": chips}:
                assert self.slots[slot]["chips"] == chips
                self.slots[slot]["is_face_up"] = True
            case {"type": "prize_laid", "slot": slot}:
                self.slots[slot]["is_face_up"] = False
            case {"type": "prize_won", "seat": seat, "card": card}:
                self.state["seats"][seat]["won"].append(card)
            case {"type": "hand_shown", "cards": cards}:
                self.shown.update(cards)
            case {"type": "picked_up", "cards": cards}:
                self.shown.update(cards)
                self.state.update(leader=None, unbeaten=self.state["unbeaten"] + 1)
            case {"type": "beaten" | "trick_won"}:
                self.state.update(leader=None, unbeaten=0)

    def faces(self, area, seat=None):
        """The known cards of the dealer's deck in a pile."""
        known = filter(None, self.piles[area, seat, None])
        return sorted((c["card"] for c in known if c["owner"] == self.dealer), key=DECK.index)

    def view(self):
        def seat_view(seat, won):
            return {
                "hand_size": len(self.piles["hand", seat, None]),
                "set_aside_size": len(self.piles["set_aside", seat, None]),
                "shown": [card for card in self.faces("hand", seat) if card in self.shown],
                "played": self.faces("table", seat),
                "won": sorted(won, key=DECK.index),
            }

        def prize(slot):
            pile = self.piles["prize", None, slot]
            return {**self.slots[slot], "card": pile[0] and pile[0]["card"]} if pile else None

        state = self.state
        prizes = [prize(slot) for slot in range(4)]
        return {
            **state,
            "seats": [seat_view(n, seat["won"]) for n, seat in enumerate(state["seats"])],
            "hand": self.faces("hand", state["seat"]),
            "set_aside": self.faces("set_aside", state["seat"]),
            "prizes": prizes,
            "may_look": any(p and p["card"] and not p["is_face_up"] for p in prizes),
            "next_slot": self.next_slot if state["phase"] in ("stake", "reveal") else None,
            "bankers_deck_size": len(self.piles["bankers_deck", None, None]),
            "dealers_deck_size": len(self.piles["dealers_deck", None, None]),
            "discards": self.faces("discards"),
        }


def frontend(view):
    return (RaceFrontend if "centre" in view else LotteryFrontend)(view)
