"""Clients under `check_network`, at a table whose host stops, suspends, finishes and rematches."""

import json
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from cardrules import CardLottery, Client, Match, RacingDemon, Table
from cardrules.testing import check_network
from damage import through_javascript
from profiles import scaled_examples

GAMES = {
    "race": (RacingDemon, {"demon_size": 4}),
    "nerts": (RacingDemon, {"demon_size": 4, "refill": "any", "call_out": "manual"}),
    "beating": (CardLottery, {"max_stake": 4, "rounds": 1}),
    "tricks": (CardLottery, {"max_stake": 4, "rounds": 1, "variant": "tricks"}),
}
SEATS = [0, 0, 1, None]


@dataclass
class Run:
    """What outlasts a restart."""

    game: str
    random: Random
    server: object = None
    connected: list = field(default_factory=list)
    asked: dict = field(default_factory=dict)
    acknowledged: set = field(default_factory=set)
    made: dict = field(default_factory=dict)

    def match(self):
        kind, options = GAMES[self.game]
        return Match(kind, 2, players=2, seed=self.random.getrandbits(64), **options)


class Frontend:
    """Draws only from the updates, so that one which is missed or repeated shows."""

    def __init__(self, run):
        self.run = run
        self.client = Client()
        self.view = None
        self.refused = set()

    def __getattr__(self, name):
        return getattr(self.client, name)

    def connect(self, now):
        self.run.connected.append(self)
        return self.client.connect(now)

    def stuck(self, now):
        return self.client.stuck(now, withdraw=self.run.random.random() < 0.5)

    def receive(self, message, now):
        requests, events = self.client.receive(message, now), []
        for update in self.client.take_updates():
            if isinstance(update, dict):
                assert update["id"] not in self.refused
                self.refused.add(update["id"])
            elif hasattr(update, "move_number"):
                events.append(update)
            else:
                self.view, events = update, []
        self.view = self.view.after(events) if events else self.view
        assert self.view == self.client.view
        return requests


class Server:
    """It has no bots, so every move is a client's. Its host steps in every few seconds."""

    def __init__(self, run, table, now):
        self.run = run
        self.table = table
        self.meddles_at = now + run.random.uniform(0, 8)
        run.server = self

    game = property(lambda self: self.table.game)
    is_over = False

    @property
    def wake_at(self):
        return min(due for due in (self.table.wake_at, self.meddles_at) if due is not None)

    def receive(self, seat, request, now):
        if request["type"] == "move":
            move = (request["game_number"], seat, request["move"])
            assert self.run.asked.setdefault((request["client"], request["id"]), move) == move
        trip = self.run.random.random() / 5
        return self.post(self.table.receive(seat, json.dumps(request), now, round_trip=trip), now)

    def tick(self, now):
        table, random = self.table, self.run.random
        mail = table.tick(now)
        # In a call of its own, so that the end of a game is seen before the next is dealt.
        if now >= self.meddles_at and not mail:
            if table.is_over:
                mail = table.rematch(self.run.match(), now)
            elif table.is_suspended:
                mail = table.resume(now)
            else:
                mail = getattr(table, random.choice(["stop", "finish", "suspend"]))(now)
            self.meddles_at = now + random.uniform(
                0, 2 if table.is_over or table.is_suspended else 20
            )
        return self.post(mail, now)

    def post(self, mail, now):
        self.now = now
        for _, message in mail:
            if message["type"] == "ack":
                self.run.acknowledged.add((message["client"], message["id"]))
            for event in message.get("events", []):
                if event["type"] == "played" and event["seat"] is not None:
                    number = message["game_number"]
                    self.run.made[number, event["move_number"]] = (
                        number,
                        event["seat"],
                        event["move"],
                    )
        return mail

    def to_json(self):
        brief = self.run.random.random() < 0.5
        return self.run, through_javascript(self.table.to_json(brief=brief))

    @classmethod
    def from_json(cls, save, now):
        return cls(save[0], Table.from_json(save[1], now), now)


@scaled_examples(1 / 2)
@given(
    game=st.sampled_from(list(GAMES)),
    seed=st.integers(0, 99),
    rate=st.sampled_from([0, 0.1, 0.4]),
    window=st.sampled_from([0, 0.15]),
    hold=st.sampled_from(["all", "centre"]),
    with_views=st.booleans(),
)
def test_clients_survive_the_network(game, seed, rate, **pace):
    run = Run(game, Random(seed))

    def server(match, now, seed):
        return Server(run, Table(match, now, seed=seed, move_time=None, pause=1, **pace), now)

    faults = {"loss": rate, "repeats": rate, "reordering": rate}
    ends = {"server": server, "client": lambda: Frontend(run), "seats": SEATS}
    check_network(run.match(), seed=seed, moves=60, **ends, **faults)
    come_to_rest(run.server, list(dict.fromkeys(reversed(run.connected)))[: len(SEATS)])
    wanted = Counter(run.asked[key] for key in run.acknowledged if key in run.asked)
    assert wanted == Counter(run.made.values())


def come_to_rest(server, frontends):
    """`check_network` asks no other client to stop its timer, or to keep the newest status."""
    table, now = server.table, server.now

    def post(mail):
        for seat, message in server.post(mail, now):
            for frontend in frontends:
                if frontend.view.seat == seat:
                    send(seat, frontend.receive(message, now))

    def send(seat, requests):
        for request in requests:
            post(server.receive(seat, request, now))

    for _ in range(60):
        now += 1
        post(table.tick(now))
        for frontend in frontends:
            send(frontend.view.seat, frontend.tick(now))
        if all(frontend.wake_at is None for frontend in frontends):
            break
    [_, (_, status)] = table.receive(None, {"type": "sync"}, now)
    for frontend in frontends:
        assert frontend.wake_at is None
        assert frontend.view == frontend.predicted == table.game.view(frontend.view.seat)
        assert frontend.status["revision"] == status["revision"]
