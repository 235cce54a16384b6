"""A host for tests, which keeps the time and checks each message against the shipped schema."""

import json
from collections import Counter
from functools import cache
from importlib.resources import files

from jsonschema import Draft202012Validator

from cardrules import RacingDemon, Table

DEFINITIONS = json.loads(files("cardrules").joinpath("schema.json").read_text("utf-8"))["$defs"]


@cache
def validator(name):
    return Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": DEFINITIONS})


def contest(players=2, **options):
    """A race in which every seat has the two of hearts for the one pile, over an ace of spades."""
    seat = {"demon": ["2h", "As", *["Kc", "Kd", "Kh"]], "columns": [["9c"], ["9d"], ["9h"], ["9s"]]}
    if options.pop("last_card", False):
        seat["demon"] = ["2h"]
    position = {"seats": [seat] * players, "centre": [{"top": "Ah"}]}
    return RacingDemon.from_position(position, seed=1, **options)


def blocked(players=2, is_seen=True, **options):
    """A race in which seat 0 has an ace to play, and no other seat can advance."""
    stock = ["Ac", "Ad", "5c", "Ah", "As", "5d"]
    stock += [r + s for r in "3456789TJQK" for s in "cdhs" if r + s not in [*stock, "Kc"]]
    columns = [["2c"], ["2d"], ["2h"], ["2s"]]
    stuck = {"demon": ["Kc"], "columns": columns, "stock": stock, "shown": stock if is_seen else []}
    able = {"demon": ["Ac", "Kc"], "columns": columns, "stock": ["Ad"]}
    seats = [able, *[stuck] * (players - 1)]
    return RacingDemon.from_position({"seats": seats}, seed=1, **options)


def begin(game):
    """Plays the least that makes a game count."""
    while game.phase == "ready":
        game.play(game.to_move[0], "ready")
    if game.phase == "stake" and not game.move_count:
        game.play(game.to_move[0], "stake 1")
    return game


def without_clocks(status):
    seats = [{**seat, "time_left": None} for seat in status["seats"]]
    return {**status, "seats": seats, "next_game_in": None, "idle_time_left": None}


class Host:
    def __init__(self, game, **settings):
        self.table = Table(game, 0, **{"seed": 1, **settings})
        self.now = 0
        self.ids = Counter()
        self.mail = []

    def post(self, mail):
        self.mail += mail
        return mail

    def call(self, method, *arguments):
        return self.post(getattr(self.table, method)(*arguments, self.now))

    def send(self, seat, type, round_trip=0, **fields):
        """Sends a request with the seat's next id, and returns that id."""
        self.ids[seat] += 1
        game = {} if type == "join" else {"game_number": 1}
        request = {"type": type, "id": self.ids[seat], **game, **fields}
        self.post(self.table.receive(seat, json.dumps(request), self.now, round_trip=round_trip))
        return request["id"]

    def play(self, seat, move, **fields):
        return self.verdict(seat, self.send(seat, "move", move=move, **fields))

    def verdict(self, seat, id):
        """The latest answer to a request: "ack", a refusal's code, or None."""
        answers = [message for to, message in self.mail if (to, message.get("id")) == (seat, id)]
        return answers[-1].get("code", "ack") if answers else None

    def wait(self, seconds):
        until = self.now + seconds
        while (wake_at := self.table.wake_at) is not None and wake_at <= until:
            self.now = wake_at
            self.call("tick")
        self.now = until

    @property
    def status(self):
        """What was last announced, which must be what a client would get by asking."""
        status = self.table.status_at(self.now)
        told = [m for to, m in self.mail if to is None and m["type"] == "status"]
        if told:
            assert without_clocks(told[-1]) == without_clocks(status)
        return status

    @property
    def players(self):
        return [seat["played_by"] for seat in self.status["seats"]]

    @property
    def history(self):
        return [(seat, str(move)) for seat, move in self.table.game.history]
