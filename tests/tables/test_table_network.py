"""A table under `check_network`, with clients that follow the manual and a clock that jumps."""

import json
import re
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from cardrules import CardLottery, Match, RacingDemon, Table
from cardrules.testing import check_network
from damage import through_javascript
from frontend import frontend
from hosting import Host, validator
from profiles import scaled_examples

MATCH_SEED = 2**200 + 12345


class Client:
    """Follows the protocol as the manual gives it, and knows only what it is sent."""

    def __init__(self, random):
        self.random = random
        self.game = None
        self.frontend = None
        self.status = {"revision": -1}
        self.requests = []
        self.answers = {}

    @property
    def view(self):
        return self.frontend and self.frontend.view()

    def connect(self, now):
        seen = self.frontend and self.frontend.state["move_count"]
        again = self.requests[-20:] if self.random.random() < 0.1 else []
        return [{"type": "sync", "game_number": self.game, "seen": seen}, *again]

    def receive(self, text, now):
        match message := json.loads(text):
            case {"type": "snapshot"}:
                self.game = message["game_number"]
                self.frontend = frontend(message["view"])
            case {"type": "status"} if message["revision"] > self.status["revision"]:
                self.status = message
            case {"type": "events"} if message["game_number"] >= (self.game or 0):
                seen = self.frontend and self.frontend.state["move_count"]
                if message["game_number"] != self.game or message["since"] > seen:
                    return [{"type": "sync", "game_number": self.game, "seen": seen}]
                for event in message["events"]:
                    if event["move_number"] > seen:
                        self.frontend.receive(event)
            case {"type": "ack" | "refused"} if message.get("code") != "too_fast":
                assert self.answers.setdefault(message["id"], message) == message
        return []

    def play(self, move, now):
        return self.ask(type="move", move=move)

    def stuck(self, now):
        return self.ask(type="stuck")

    def ask(self, **fields):
        where = {"game_number": self.game, "seen": self.frontend.state["move_count"]}
        self.requests.append({"id": len(self.requests) + 1, **fields, **where})
        return self.requests[-1:]


class Server:
    """Its clock slips back now and then, and after a restart may read anything."""

    def __init__(self, table, random, opened):
        self.table = table
        self.random = random
        self.opened = opened
        self.offset = 0
        opened.append(self)

    game = property(lambda self: self.table.game)

    @property
    def wake_at(self):
        return None if self.table.wake_at is None else self.table.wake_at - self.offset

    def receive(self, seat, text, now):
        self.offset -= 0.5 * (self.random.random() < 0.01)
        return self.call("receive", seat, text, now, round_trip=self.random.random() / 5)

    def tick(self, now):
        return self.call("tick", now)

    def join(self, seat, now):
        return self.call("join", seat, now)

    def leave(self, seat, now):
        return self.call("leave", seat, now)

    def to_json(self):
        return self, through_javascript(self.table.to_json())

    @classmethod
    def from_json(cls, save, now):
        old, text = save
        clock = old.random.choice([None, 0, 1e9])
        server = cls(Table.from_json(text, clock), old.random, old.opened)
        server.offset = old.offset if clock is None else clock - now
        return server

    def call(self, method, *arguments, **keywords):
        *arguments, now = arguments
        mail = getattr(self.table, method)(*arguments, now + self.offset, **keywords)
        for seat, message in mail:
            assert_nothing_extra(self.game, seat, message)
        return mail


def assert_nothing_extra(game, seat, message):
    """Stricter than `check_network`, which lets a server add fields and leave some out."""
    rest = dict(message)
    if (view := rest.pop("view", None)) is not None:
        assert view == game.view(seat).to_dict()
    if (events := rest.pop("events", None)) is not None:
        assert events == [event.to_dict() for event in game.events(seat, message["since"])]
    assert not re.search(r"\d{20}", json.dumps(message))
    assert rest["type"] == "refused" or not re.search(r"\b[A2-9TJQK][cdhs]\b", json.dumps(rest))


@scaled_examples(1 / 2)
@given(
    game=st.sampled_from(["race", "beating", "tricks"]),
    players=st.integers(2, 3),
    seed=st.integers(0, 99),
    rate=st.sampled_from([0, 0.1, 0.4]),
    window=st.sampled_from([0, 0.15]),
    move_time=st.sampled_from([2, 8]),
    with_views=st.booleans(),
)
def test_a_table_survives_the_network(game, players, seed, rate, **pace):
    options = {"demon_size": 3} if game == "race" else {"variant": game, "max_stake": 5}
    options |= {} if game == "race" else {"rounds": 2}
    kind = RacingDemon if game == "race" else CardLottery
    match = Match(kind, 2, players=players, seed=MATCH_SEED + seed, **options)
    pace |= {"bot_delay": 0.5, "idle_time": 6, "pause": 1}
    random, servers, clients, seats = Random(seed), [], [], [*range(players), None]

    def server(match, now, seed):
        return Server(Table(match, now, seed=seed, **pace), random, servers)

    def client():
        clients.append(Client(random))
        return clients[-1]

    faults = {"loss": rate, "repeats": rate, "reordering": rate, "client_restarts": 0}
    ends = {"server": server, "client": client, "seats": seats, "as_text": True}
    check_network(match, seed=seed, moves=50, **ends, **faults)
    finish_alone(servers[-1], dict(zip(seats, clients[-len(seats) :], strict=True)))


def finish_alone(server, clients):
    """Left alone, the table finishes, and the stream alone keeps those present up to date."""
    table = server.table

    def post(mail):
        for seat, message in mail:
            assert clients[seat].receive(json.dumps(message), 0) == []

    while server.wake_at is not None:
        post(server.tick(server.wake_at + 1e-6))
    assert table.is_over
    for seat, client in clients.items():
        assert client.game == table.match.game_number
        assert client.view == table.game.view(seat).to_dict()
        assert client.status["winners"] == list(table.match.winners)


def test_every_kind_of_message_fits_the_schema():
    host = Host(Match(RacingDemon, 2, players=2, seed=1), with_views=True)
    for move in ("ready", "ready", "jump"):
        host.play(0, move)
    host.send(0, "stuck")
    host.call("stop")
    host.wait(10)
    assert len({message["type"] for _, message in host.mail}) == 5
    for _, message in host.mail:
        validator("TableMessage").validate(message)
        assert not validator("TableMessage").is_valid({**message, "id": "x", "game_number": "x"})
