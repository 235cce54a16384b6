"""Clients behind a network that delays, repeats, reorders and drops, while either side restarts."""

import json
from collections import Counter
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from cardrules import CardLottery, Client, Match, RacingDemon, Table
from damage import through_javascript
from wiring import carry

GAMES = {
    "race": (RacingDemon, {"demon_size": 4}),
    "nerts": (RacingDemon, {"demon_size": 4, "refill": "any", "call_out": "manual"}),
    "beating": (CardLottery, {"max_stake": 4, "rounds": 1}),
    "tricks": (CardLottery, {"max_stake": 4, "rounds": 1, "variant": "tricks"}),
}
SEATS = [0, 0, 1, None]


class Frontend:
    """Draws only from the updates, so that one which is missed or repeated shows."""

    def __init__(self, seat):
        self.seat, self.client, self.shown, self.refused = seat, Client(), None, set()

    def draw(self):
        events = []
        for update in self.client.take_updates():
            if isinstance(update, dict):
                assert update["id"] not in self.refused
                self.refused.add(update["id"])
            elif hasattr(update, "move_number"):
                events.append(update)
            else:
                self.shown, events = update, []
        self.shown = self.shown.after(events) if events else self.shown
        assert self.shown == self.client.view


class Network(RuleBasedStateMachine):
    @initialize(
        game=st.sampled_from(list(GAMES)),
        seed=st.integers(0, 99),
        window=st.sampled_from([0, 0.15]),
        hold=st.sampled_from(["all", "centre"]),
        with_views=st.booleans(),
    )
    def open_table(self, game, seed, **settings):
        self.now, self.random, self.kind = 0, Random(seed), GAMES[game]
        self.table = Table(self.match(), 0, seed=seed, move_time=None, pause=1, **settings)
        self.frontends = [Frontend(seat) for seat in SEATS]
        self.inbound, self.outbound = [], []
        self.asked, self.acknowledged, self.made = {}, set(), {}
        self.reconnect()

    def match(self):
        kind, options = self.kind
        return Match(kind, 2, players=2, seed=self.random.getrandbits(32), **options)

    def post(self, mail):
        for seat, message in mail:
            self.outbound += [(at, message) for at, own in enumerate(SEATS) if own == seat]
            if message["type"] == "ack":
                self.acknowledged.add((message["client"], message["id"]))
            for event in message.get("events", []):
                if event["type"] == "played" and event["seat"] is not None:
                    number = message["game_number"]
                    self.made[number, event["move_number"]] = (number, event["seat"], event["move"])

    def send(self, at, requests):
        for request in requests:
            self.inbound.append((at, json.dumps(request)))
            if request["type"] == "move":
                move = (request["game_number"], SEATS[at], request["move"])
                assert self.asked.setdefault((request["client"], request["id"]), move) == move

    def to_table(self, at, text):
        self.post(
            self.table.receive(SEATS[at], text, self.now, round_trip=self.random.random() / 5)
        )

    def to_client(self, at, message):
        self.send(at, self.frontends[at].client.receive(message, self.now))

    def exchange(self, fault_rate=0):
        carry(self.inbound, self.to_table, fault_rate, self.random)
        carry(self.outbound, self.to_client, fault_rate, self.random)
        for frontend in self.frontends:
            frontend.draw()

    def reconnect(self):
        for at, frontend in enumerate(self.frontends):
            self.send(at, frontend.client.connect(self.now))

    @rule(rounds=st.integers(1, 15), fault_rate=st.sampled_from([0, 0.1, 0.4]))
    def play(self, rounds, fault_rate):
        for _ in range(rounds):
            for at in self.random.choices(range(3), k=4):
                client = self.frontends[at].client
                if moves := client.predicted and client.predicted.legal_moves:
                    legal = moves[0] if moves[0].kind == "centre" else self.random.choice(moves)
                    self.send(at, client.play(legal.move, self.now))
            self.exchange(fault_rate)
            self.wait(self.random.random() / 2)

    @rule(seconds=st.sampled_from([0, 0.1, 1.5, 9]))
    def wait(self, seconds):
        self.now += seconds
        self.post(self.table.tick(self.now))
        for at, frontend in enumerate(self.frontends):
            self.send(at, frontend.client.tick(self.now))

    @rule(at=st.integers(0, 2), withdraw=st.booleans())
    def be_stuck(self, at, withdraw):
        if (client := self.frontends[at].client).view:
            self.send(at, client.stuck(self.now, withdraw=withdraw))

    @rule(at=st.integers(0, 3))
    def restart_a_client(self, at):
        self.frontends[at] = Frontend(SEATS[at])
        self.send(at, self.frontends[at].client.connect(self.now))

    @rule(brief=st.booleans())
    def restart_the_table(self, brief):
        self.table = Table.from_json(through_javascript(self.table.to_json(brief=brief)), self.now)
        self.outbound.clear()
        self.reconnect()

    @precondition(lambda self: not self.table.is_over)
    @rule(call=st.sampled_from(["stop", "finish", "suspend"]))
    def intervene(self, call):
        self.post(getattr(self.table, "resume" if self.table.is_suspended else call)(self.now))

    @precondition(lambda self: self.table.is_over)
    @rule()
    def rematch(self):
        self.post(self.table.rematch(self.match(), self.now))

    def teardown(self):
        if not hasattr(self, "table"):
            return
        if self.table.is_suspended:
            self.post(self.table.resume(self.now))
        # A last message that was lost leaves no gap to notice.
        self.reconnect()
        for _ in range(60):
            for _ in range(100):
                self.exchange()
                if not self.inbound:
                    break
            assert not self.inbound, "requests go round with no time passing"
            if all(frontend.client.wake_at is None for frontend in self.frontends):
                break
            self.wait(1)
        [_, (_, status)] = self.table.receive(None, {"type": "sync"}, self.now)
        for frontend in self.frontends:
            client = frontend.client
            assert client.wake_at is None
            assert frontend.shown == client.predicted == self.table.game.view(frontend.seat)
            assert client.status["revision"] == status["revision"]
        wanted = Counter(self.asked[key] for key in self.acknowledged if key in self.asked)
        assert wanted == Counter(self.made.values())


TestNetwork = Network.TestCase
TestNetwork.settings = settings(max_examples=settings().max_examples // 2, stateful_step_count=15)
