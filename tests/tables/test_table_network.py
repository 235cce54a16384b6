"""Tables behind a network that delays, repeats, reorders and drops, and a host that restarts."""

import json
import re
from collections import Counter
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from cardrules import CardLottery, Match, RacingDemon, Table
from damage import through_javascript
from frontend import frontend
from hosting import Host, validator
from wiring import carry

MATCH_SEED, TABLE_SEED = 2**200 + 12345, 2**201 + 54321


class Client:
    """Follows the protocol as the manual gives it, and knows only what it is sent."""

    def __init__(self, seat):
        self.seat, self.game, self.frontend, self.status = seat, None, None, {"revision": -1}
        self.requests, self.answers = [], {}

    def sync(self):
        seen = self.frontend and self.frontend.state["move_count"]
        return {"type": "sync", "game_number": self.game, "seen": seen}

    def hear(self, message):
        """Returns a request to send, if the message shows a gap."""
        match message["type"]:
            case "snapshot":
                self.game, self.frontend = message["game_number"], frontend(message["view"])
            case "status" if message["revision"] > self.status["revision"]:
                self.status = message
            case "events" if message["game_number"] >= (self.game or 0):
                seen = self.sync()["seen"]
                if message["game_number"] != self.game or message["since"] > seen:
                    return self.sync()
                for event in message["events"]:
                    if event["move_number"] > seen:
                        self.frontend.hear(event)
            case "ack" | "refused" if message.get("code") != "too_fast":
                assert self.answers.setdefault(message["id"], message) == message
        return None

    def ask(self, **fields):
        self.requests.append({"id": len(self.requests) + 1, **fields})
        return self.requests[-1]

    def choose(self, random):
        view = self.frontend and self.frontend.state
        if not view or not view["legal_moves"] or len(self.requests) >= 60:
            return self.sync()
        where = {"game_number": self.game, "seen": view["move_count"]}
        if random.random() < 0.1:
            return self.ask(type="stuck", **where)
        moves = view["legal_moves"]
        move = moves[0] if moves[0]["kind"] == "centre" else random.choice(moves)
        return self.ask(type="move", move=move["move"], **where)


def cards_in(data):
    return set(re.findall(r"\b[A2-9TJQK][cdhs]\b", json.dumps(data)))


class Network(RuleBasedStateMachine):
    @initialize(
        game=st.sampled_from(["race", "beating", "tricks"]),
        players=st.integers(2, 3),
        seed=st.integers(0, 99),
        window=st.sampled_from([0, 0.15]),
        with_views=st.booleans(),
    )
    def open_table(self, game, players, seed, window, with_views):
        options = {"demon_size": 3} if game == "race" else {"variant": game, "max_stake": 5}
        options |= {} if game == "race" else {"rounds": 2}
        kind = RacingDemon if game == "race" else CardLottery
        match = Match(kind, 2, players=players, seed=MATCH_SEED + seed, **options)
        pace = {"bot_delay": 0.5, "move_time": 8, "idle_time": 6, "pause": 1, "window": window}
        self.table = Table(match, 0, seed=TABLE_SEED, with_views=with_views, **pace)
        self.now, self.random = 0, Random(seed)
        self.clients = {seat: Client(seat) for seat in [*range(players), None]}
        self.inbound, self.outbound, self.games = [], [], {}
        self.acknowledged, self.by_bots = set(), False
        self.reconnect()

    def post(self, mail):
        game = self.table.game
        self.games[self.table.match.game_number] = game
        for seat, message in mail:
            text = json.dumps(message, allow_nan=False)
            self.check_secrecy(game, seat, message, text)
            self.outbound.append((seat, text))
            if message["type"] == "ack":
                self.acknowledged.add((seat, message["id"]))
            elif message["type"] == "status":
                self.by_bots |= any(seat["played_by"] != "person" for seat in message["seats"])

    def check_secrecy(self, game, seat, message, text):
        """Each part that holds a card is just what the engine shows that receiver."""
        assert not re.search(r"\d{20}", text)
        rest = dict(message)
        if (view := rest.pop("view", None)) is not None:
            assert view == game.view(seat).to_dict()
        if (events := rest.pop("events", None)) is not None:
            assert events == [event.to_dict() for event in game.events(seat, message["since"])]
        allowed = set()
        if rest["type"] == "refused":
            allowed = cards_in(self.clients[seat].requests[rest["id"] - 1])
            for played in self.games.values():
                allowed |= cards_in(
                    [played.view(seat).to_dict(), [e.to_dict() for e in played.events(seat)]]
                )
        assert cards_in(rest) <= allowed

    def to_table(self, seat, request):
        self.post(
            self.table.receive(
                seat, json.dumps(request), self.now, round_trip=self.random.random() / 5
            )
        )

    def to_client(self, seat, text):
        if request := self.clients[seat].hear(json.loads(text)):
            self.inbound.append((seat, request))

    def exchange(self, fault_rate=0):
        carry(self.inbound, self.to_table, fault_rate, self.random)
        carry(self.outbound, self.to_client, fault_rate, self.random)

    def reconnect(self):
        self.inbound += [(seat, client.sync()) for seat, client in self.clients.items()]
        self.exchange()

    @rule(rounds=st.integers(1, 12), fault_rate=st.sampled_from([0, 0.1, 0.4]))
    def play(self, rounds, fault_rate):
        for _ in range(rounds):
            for seat, client in self.clients.items():
                if seat is not None and self.random.random() < 0.8:
                    self.inbound.append((seat, client.choose(self.random)))
            self.exchange(fault_rate)
            self.wait(self.random.random() / 3)

    @rule(seconds=st.sampled_from([0, 0.1, 1.5, 7, -0.5]))
    def wait(self, seconds):
        self.now += seconds
        self.post(self.table.tick(self.now))

    @rule(seat=st.integers(0, 1))
    def send_everything_again(self, seat):
        self.inbound += [(seat, request) for request in self.clients[seat].requests[-20:]]

    @rule(seat=st.integers(0, 1), call=st.sampled_from(["leave", "join"]))
    def come_or_go(self, seat, call):
        self.post(getattr(self.table, call)(seat, self.now))

    @rule(clock=st.sampled_from([None, 0, 1e9]))
    def restart(self, clock):
        self.table = Table.from_json(through_javascript(self.table.to_json()), clock)
        self.now = self.now if clock is None else clock

    def teardown(self):
        if not hasattr(self, "table"):
            return
        while self.inbound or self.outbound:
            self.exchange()
        self.wait(0.7)
        self.reconnect()
        self.check_views()
        self.check_moves_acted_once()
        # Left alone, the table finishes, and the stream alone keeps those present up to date.
        for seat in range(self.table.game.players):
            self.post(self.table.join(seat, self.now))
        self.reconnect()
        while (wake_at := self.table.wake_at) is not None:
            self.post(self.table.tick(wake_at))
        self.exchange()
        assert self.table.is_over
        assert not self.inbound
        self.check_views()
        for client in self.clients.values():
            assert client.status["winners"] == list(self.table.match.winners)

    def check_views(self):
        for seat, client in self.clients.items():
            assert client.game == self.table.match.game_number
            assert client.frontend.view() == self.table.game.view(seat).to_dict()

    def check_moves_acted_once(self):
        asked = ((seat, self.clients[seat].requests[id - 1]) for seat, id in self.acknowledged)
        wanted = Counter((r["game_number"], seat, r["move"]) for seat, r in asked if "move" in r)
        made = Counter(
            (number, seat, str(move))
            for number, game in self.games.items()
            for seat, move in game.history
            if seat is not None
        )
        assert wanted <= made if self.by_bots else wanted == made


TestNetwork = Network.TestCase
TestNetwork.settings = settings(max_examples=settings().max_examples // 2, stateful_step_count=12)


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
