"""Servers and clients for `check_network`: sound ones, and ones with a planted fault each.

Run this file to count the seeds on which a default run finds each fault.
"""

import json
import re
import time
from statistics import median

from cardrules import CardLottery, Client, RacingDemon, Table, bots
from cardrules.testing import Mismatch, check_network


class Server:
    """A sound wrapper, whose subclasses `edit` each message."""

    settings = ()

    def __init__(self, game, now, seed=None):
        self.table = Table(game, now, seed=seed, **dict(self.settings))

    def __getattr__(self, name):
        return getattr(self.table, name)

    @classmethod
    def from_json(cls, save, now):
        server = cls.__new__(cls)
        server.table = Table.from_json(save, now)
        return server

    def receive(self, seat, request, now):
        return self.post(self.table.receive(seat, request, now))

    def tick(self, now):
        return self.post(self.table.tick(now))

    def post(self, mail):
        return [(seat, self.edit(seat, message)) for seat, message in mail]

    def edit(self, seat, message):
        return message


def adding(kind, fields, game=RacingDemon | CardLottery):
    """A server that adds `fields(table, seat)` to one type of message."""

    class Adding(Server):
        def edit(self, seat, message):
            is_chosen = message["type"] == kind and isinstance(self.game, game)
            return {**message, **fields(self.table, seat)} if is_chosen else message

    return Adding


def neighbour(seat):
    return 1 if seat == 0 else 0


def hand(table, seat):
    view = table.game.view(seat)
    return [*view.hand, *view.set_aside]


def others(table, seat):
    return hand(table, neighbour(seat))


def next_shown(table, is_wanted, most=60):
    """The first card that a spectator would be shown in such a transfer, were the game to go on."""
    game = table.game
    for _ in range(most):
        if game.is_over:
            break
        game.play(game.to_move[0], bots.greedy(seed=1).choose(game, game.to_move[0]))
        for event in game.events(None, game.move_count - 1):
            for moved in event.transfers:
                if moved.cards and is_wanted(moved.source.area, moved.target.area):
                    return moved.cards[0].to_dict()
    return {"card": None}


def in_stock(table):
    return next_shown(table, lambda source, _: source == "stock")


def in_demon(table):
    return next_shown(table, lambda *areas: areas == ("demon", "demon"))


def prize(table):
    return next_shown(table, lambda *areas: areas == ("prize", "prize"), 8)["card"]


def seed_of(hosted):
    return int(re.search(r'"seed":"(\d+)"', hosted.to_json())[1]) if hosted else None


class SpectatorAsSeat(Server):
    def edit(self, seat, message):
        if seat is None and message["type"] == "events" and isinstance(self.game, CardLottery):
            events = self.game.events(0, message["since"])
            told = [event.to_dict() for event in events if event.type != "legal_moves_changed"]
            return {**message, "events": told}
        return message


class PrizeInView(Server):
    def edit(self, seat, message):
        if message["type"] == "snapshot" and isinstance(self.game, CardLottery):
            card, prizes = prize(self.table), message["view"]["prizes"]
            seen = [laid and {**laid, "card": laid["card"] or card} for laid in prizes]
            return {**message, "view": {**message["view"], "prizes": seen}}
        return message


class StockInView(Server):
    def edit(self, seat, message):
        if message["type"] == "snapshot" and isinstance(self.game, RacingDemon):
            message = json.loads(json.dumps(message))
            message["view"]["seats"][0]["next"] = in_stock(self.table)["card"]
        return message


class Broadcasting(Server):
    """It sends what is for seat 0 to the spectators too."""

    def post(self, mail):
        return mail + [(None, message) for seat, message in mail if seat == 0]


class Renumbering(Server):
    def receive(self, seat, request, now):
        if "id" not in request:
            return super().receive(seat, request, now)
        own = self.table.receive(seat, {"type": "sync"}, now)[0][1]["next_id"]
        mail = super().receive(seat, {**request, "id": own, "after": None}, now)
        return [(to, {**m, "id": request["id"]} if m.get("id") == own else m) for to, m in mail]


class ForgettingIds(Server):
    @classmethod
    def from_json(cls, save, now):
        save = json.loads(save)
        for seat in save["state"]["seats"]:
            seat["clients"] = {"known": [], "forgotten": 0}
        return super().from_json(json.dumps(save), now)

    def receive(self, seat, request, now):
        """It drops `after`, which would otherwise wait for a forgotten request."""
        return super().receive(seat, {k: v for k, v in request.items() if k != "after"}, now)


class ForgettingIdsButNotOrder(ForgettingIds):
    receive = Server.receive


class DroppingAfter(Server):
    def receive(self, seat, request, now):
        return super().receive(
            seat, {**request, "after": None} if "id" in request else request, now
        )


class ForgettingRefusals(Server):
    """It judges a refused request afresh when it comes again."""

    def receive(self, seat, request, now):
        refused = vars(self).setdefault("refused", set())
        client, number = request.get("client"), request.get("id")
        if (client, number) in refused:
            own = self.table.receive(seat, {"type": "sync"}, now)[0][1]["next_id"]
            again = {**request, "id": own, "client": "again", "after": None}
            mail = super().receive(seat, again, now)
            ticket = {"client": client, "id": number}
            return [(to, m | ticket if m.get("client") == "again" else m) for to, m in mail]
        mail = super().receive(seat, request, now)
        refused |= {(m["client"], m["id"]) for _, m in mail if m.get("refusal")}
        return mail


class WithoutStatus(Server):
    def post(self, mail):
        return [(to, message) for to, message in mail if message["type"] != "status"]


class SavingSeldom(Server):
    """It saves every two seconds."""

    save, saved_at = None, 0

    def receive(self, seat, request, now):
        if now - self.saved_at > 2 or not self.save:
            self.save = self.table.to_json()
            self.saved_at = now
        return super().receive(seat, request, now)

    def to_json(self):
        return self.save or self.table.to_json()


class AcknowledgingAll(Server):
    def edit(self, seat, message):
        if message["type"] == "refused" and message["refusal"]:
            return {"type": "ack", "id": message["id"], "client": message["client"]}
        return message


class IgnoringRepeats(Server):
    """It does not answer a request that it has acknowledged before."""

    def receive(self, seat, request, now):
        done = vars(self).setdefault("done", set())
        if (request.get("client"), request.get("id")) in done:
            return []
        mail = super().receive(seat, request, now)
        done |= {(m["client"], m["id"]) for _, m in mail if m["type"] == "ack"}
        return mail


class NeglectingSpectators(Server):
    def post(self, mail):
        return [(to, m) for to, m in mail if to is not None or m["type"] != "events" or "echo" in m]


class Plain:
    """A sound client with the least that is asked: no name, no timer, and a view as a dict."""

    def __init__(self):
        self.shown = None
        self.number = 0
        self.next_id = 1

    @property
    def view(self):
        return self.shown and self.shown.to_dict()

    def connect(self, now):
        return [{"type": "sync"}]

    def play(self, move, now):
        self.next_id += 1
        where = {"game_number": self.number, "seen": self.shown.move_count}
        return [{"type": "move", "id": self.next_id - 1, "move": move, **where}]

    def receive(self, message, now):
        if message["type"] == "snapshot":
            reader = Client()
            reader.receive(message, now)
            self.shown = reader.view
            self.number = message["game_number"]
            self.next_id = max(self.next_id, message["next_id"])
        elif message["type"] == "events" and message["game_number"] >= self.number:
            if message["game_number"] > self.number or message["since"] > self.shown.move_count:
                return self.at_gap(message, now)
            self.apply([e for e in message["events"] if e["move_number"] > self.shown.move_count])
            self.after_events(message)
        return []

    def at_gap(self, message, now):
        return self.connect(now)

    def apply(self, events):
        self.shown = self.shown.after(events)

    def after_events(self, message):
        pass


class ApplyingRepeats(Plain):
    """It keeps the scores itself, from every event that comes."""

    scores = None

    @property
    def view(self):
        return self.shown and {**self.shown.to_dict(), "scores": self.scores}

    def receive(self, message, now):
        requests = super().receive(message, now)
        if message["type"] == "snapshot":
            self.scores = list(self.shown.scores)
        return requests

    def after_events(self, message):
        for event in message["events"]:
            if event["type"] == "scored":
                self.scores[event["seat"]] += event["points"]
            elif event["type"] == "chips_paid":
                for place, sign in ((event["source"], -1), (event["target"], 1)):
                    if place["area"] == "purse":
                        self.scores[place["seat"]] += sign * event["chips"]


class WaitingAtGap(Plain):
    def at_gap(self, message, now):
        return []


class JumpingGap(Plain):
    def at_gap(self, message, now):
        if message["game_number"] != self.number:
            return self.connect(now)
        self.apply(message["events"])
        return []


class ResendingAsNew(Plain):
    """It has a name, and sends again what is unanswered, but under a new id."""

    made = 0

    def __init__(self):
        super().__init__()
        ResendingAsNew.made += 1
        self.name = f"c{self.made}"
        self.unanswered = {}
        self.wake_at = None

    def play(self, move, now):
        return self.keep(super().play(move, now)[0], now)

    def keep(self, request, now):
        request = {**request, "client": self.name}
        self.unanswered[request["id"]], self.wake_at = request, self.wake_at or now + 1
        return [request]

    def receive(self, message, now):
        if message.get("client") == self.name:
            self.unanswered.pop(message["id"], None)
        return super().receive(message, now)

    def tick(self, now):
        requests, self.unanswered, self.wake_at = self.unanswered.values(), {}, None
        return [sent for request in requests for sent in self.keep(self.again(request), now)]

    def again(self, request):
        self.next_id += 1
        return {**request, "id": self.next_id - 1}


class Resending(ResendingAsNew):
    """The same, but sound."""

    def again(self, request):
        return request


def lottery(kind, fields):
    return adding(kind, fields, CardLottery)


def race(kind, fields):
    return adding(kind, fields, RacingDemon)


def names(cards, language="en"):
    return [card.describe(language) for card in cards]


CARD, SEED, TWICE = "the hidden card", "a secret seed", "(acted|judged) twice"
APART, WRONG = "do not converge", "has a wrong view"
SERVERS = {
    "a hand in a snapshot": (lottery("snapshot", lambda *at: {"x": names(others(*at))}), CARD),
    "a hand as keys": (lottery("status", lambda *at: dict.fromkeys(names(others(*at)))), CARD),
    "a card in prose": (
        lottery("ack", lambda *at: {"tip": f"Beware of {names(others(*at))[:1]}, friend."}),
        CARD,
    ),
    "a hand in Russian": (lottery("events", lambda *at: {"x": names(others(*at), "ru")}), CARD),
    "a hand by rank and suit": (
        lottery(
            "status", lambda *at: {"x": [{"rank": c.rank, "suit": c.suit} for c in others(*at)]}
        ),
        CARD,
    ),
    "a hand in a refusal": (lottery("refused", lambda *at: {"x": names(others(*at))}), CARD),
    "a hand for the spectators": (
        lottery("status", lambda table, seat: {"x": names(hand(table, 0)) * (seat is None)}),
        CARD,
    ),
    "another seat's view": (
        lottery("snapshot", lambda table, seat: {"x": table.game.view(neighbour(seat)).to_dict()}),
        CARD,
    ),
    "another seat's view as text": (
        lottery("snapshot", lambda table, seat: {"x": str(table.game.view(neighbour(seat)))}),
        CARD,
    ),
    "a seat's events for the spectators": (SpectatorAsSeat, CARD),
    "a seat's messages for the spectators": (Broadcasting, "a spectator was sent"),
    "a face-down prize in the view": (PrizeInView, f"{CARD}|where the engine has null"),
    "a face-down prize in a field": (lottery("status", lambda t, _: {"x": prize(t)}), CARD),
    "the stock's next card": (race("ack", lambda t, _: {"x": in_stock(t)}), CARD),
    "the same with no owner": (StockInView, CARD),
    "the card under a demon's top": (race("snapshot", lambda t, _: {"x": in_demon(t)}), CARD),
    "a record": (adding("snapshot", lambda t, _: {"x": t.game.to_record()}), SEED),
    "a save": (adding("refused", lambda t, _: {"x": json.loads(t.to_json())}), SEED),
    "a seed in hexadecimal": (adding("status", lambda t, _: {"x": hex(seed_of(t.game))}), SEED),
    "the match's seed": (adding("status", lambda t, _: {"x": seed_of(t.match)}), SEED),
    "requests numbered afresh": (Renumbering, TWICE),
    "ids forgotten at a restart": (ForgettingIds, f"{TWICE}|out of order"),
    "the same, with `after` kept": (ForgettingIdsButNotOrder, f"{TWICE}|{APART}|without end"),
    "`after` dropped": (DroppingAfter, "moves were made out of order"),
    "refusals forgotten": (ForgettingRefusals, TWICE),
    "no status": (WithoutStatus, "no `status` message"),
    "an old save restored": (SavingSeldom, f"lost what it had told|{TWICE}|{APART}"),
    "a refused move acknowledged": (AcknowledgingAll, "acknowledged move is lost"),
    "no answer to a repeat": (IgnoringRepeats, APART),
    "no news for the spectators": (NeglectingSpectators, APART),
}
CLIENTS = {
    "repeated events applied twice": (ApplyingRepeats, WRONG),
    "a gap that is waited at": (WaitingAtGap, APART),
    "a gap that is jumped": (JumpingGap, "the client of .* raised"),
    "a resend under a new id": (ResendingAsNew, "again under a new id"),
}
FAULTS = {
    **{name: ({"server": server}, told) for name, (server, told) in SERVERS.items()},
    **{name: ({"client": client}, told) for name, (client, told) in CLIENTS.items()},
}


def measure(seeds, faults):
    for name, (arguments, told) in faults.items():
        found, seconds = 0, []
        for seed in range(seeds):
            started = time.process_time()
            try:
                check_network(seed=seed, **arguments)
            except Mismatch as mismatch:
                found += 1
                if not re.search(told, str(mismatch)):
                    print(f"  told otherwise: {mismatch}")
            seconds.append(time.process_time() - started)
        print(f"{name}: {found} of {seeds}, in a median of {median(seconds):.2f} s", flush=True)


if __name__ == "__main__":
    measure(50, {"no fault": ({}, ""), **FAULTS})
