"""Transcripts of tables and matches, and calls at random to make new ones from."""

import json
import lzma
from collections import Counter

from cardrules import CardLottery, CardRulesError, Match, RacingDemon, Table

GAMES = {"racing-demon": RacingDemon, "card-lottery": CardLottery}
NONSENSE = [
    "[]",
    '{"type": "dance", "id": 1}',
    '{"type": "move", "id": 7}',
    '{"type": "join", "id": 7, "seat": 1}',
    '{"type": "move", "id": 0, "game_number": 1, "move": "turn"}',
    '{"type": "move", "id": 7, "game_number": 1, "move": "fly"}',
    '{"type": "move", "id": 7, "game_number": 1, "move": 7}',
    '{"type": "stuck", "id": 7, "game_number": 1, "seen": NaN}',
    '{"type": "sync", "seen": -1}',
    " " * 1025,
    {"type": "join", "id": True},
    {"type": "move", "id": 7, "game_number": 1, "move": "turn" + " " * 1024},
    None,
]


def read(path):
    return [json.loads(line) for line in lzma.decompress(path.read_bytes()).splitlines()]


class Stage:
    """Makes the calls that a transcript names, and gives what they return as plain data."""

    def __init__(self, opening, **more_settings):
        kind, options = GAMES[opening["game"]], opening["options"]
        hosted = Match(kind, **opening["match"], **options) if opening["match"] else kind(**options)
        self.subject = hosted
        if "table" in opening:
            settings = {**opening["table"], **more_settings}
            settings["bots"] = {int(seat): bot for seat, bot in settings.get("bots", {}).items()}
            self.subject = Table(hosted, **settings)

    def call(self, name, *arguments):
        subject = self.subject
        if name == "save":
            return json.loads(subject.to_json())
        if name == "restart":
            self.subject = subject.from_json(subject.to_json(), *arguments)
            return None
        if isinstance(subject, Match):
            return self._call_match(name, arguments)
        if name == "receive":
            mail = subject.receive(*arguments[:3], round_trip=arguments[3])
        else:
            mail = getattr(subject, name)(*arguments)
        mail = [[to, json.loads(sent) if isinstance(sent, str) else sent] for to, sent in mail]
        return {"mail": mail, "wake_at": subject.wake_at, "is_over": subject.is_over}

    def _call_match(self, name, arguments):
        match, error = self.subject, None
        try:
            getattr(match if name == "next_game" else match.game, name)(*arguments)
        except CardRulesError as raised:
            error = type(raised).__name__
        facts = ("game_number", "results", "totals", "is_over", "winners")
        return json.loads(json.dumps({"error": error, **{f: getattr(match, f) for f in facts}}))


def _some_move(game, seat, chance):
    moves = game.legal_moves(seat)
    if not moves or chance.random() < 0.06:
        return chance.choice(["out", "take", "centre 2h", "stop", "Stake  3", "ready"])
    return str(moves[0] if chance.random() < 0.7 else chance.choice(moves))


def table_calls(stage, chance, now, stuck=0.0, comings=0.0, stops=0.0, gaps=(0, 0.05, 0.3)):
    """A host and its clients, who are late, repeat themselves and make mistakes."""
    ids, sent, lagging = Counter(), [], stage.subject.game
    while True:
        table = stage.subject
        game, number = table.game, table.match.game_number if table.match else 1
        now = round(now + chance.choice(gaps) - 2.5 * (chance.random() < 0.01), 6)
        seat = chance.choice(game.to_move or [0]) if chance.random() < 0.9 else 0
        if chance.random() < 0.6 or lagging.options != game.options:
            lagging = game
        request = {"id": ids[seat] + 1, "game_number": number, "seen": lagging.move_count}
        lag, roll = chance.choice([0, 0.02, 0.12, 1]), chance.random()
        if table.wake_at is not None and table.wake_at <= now and chance.random() < 0.8:
            yield "tick", chance.choice([table.wake_at, now])
        elif chance.random() < comings:
            yield chance.choice(["join", "leave"]), seat, now
        elif chance.random() < stops and game.move_count > 20:
            yield "stop", now
        elif roll < 0.02:
            yield ("save",)
        elif roll < 0.04:
            now += chance.choice([0, 1000])
            yield "restart", now
        elif roll < 0.05:
            yield ("restart",)
        elif roll < 0.08:
            yield "receive", seat, chance.choice(NONSENSE), now, lag
        elif roll < 0.15 and sent:
            seat, again = chance.choice(sent[-chance.choice([3, 3, 400]) :])
            changes = chance.choice([{}, {}, {}, {"game_number": number + 1}])
            yield "receive", seat, {**again, **changes}, now, lag
        elif roll < 0.19:
            seen = chance.choice([None, 0, max(game.move_count - 3, 0), game.move_count + 1])
            sync = {"type": "sync", "game_number": number, "seen": seen}
            yield "receive", chance.choice([seat, None]), sync, now, 0
        else:
            if roll < 0.21:
                request = {"type": "join", "id": request["id"]}
            elif chance.random() < stuck:
                request["type"] = "stuck"
            else:
                request |= {"type": "move", "move": _some_move(lagging, seat, chance)}
                if chance.random() < 0.05:
                    request["game_number"] = max(number + chance.choice([-1, 1]), 1)
            ids[seat] += 1
            sent.append((seat, request))
            sender = None if chance.random() < 0.01 else seat
            yield "receive", sender, json.dumps(request), now, lag


def match_calls(stage, chance):
    while True:
        game, roll = stage.subject.game, chance.random()
        if roll < 0.02:
            yield (chance.choice(["save", "restart", "next_game", "undo"]),)
        elif game.is_over:
            yield (chance.choice(["next_game", "next_game", "undo", "save"]),)
        elif roll < 0.025:
            yield ("stop",)
        else:
            seat = chance.choice(game.to_move)
            yield "play", seat, _some_move(game, seat, chance)


def _opening(game, match=None, table=None, **options):
    opening = {"game": game, "match": match, "options": {"players": 3, "seed": 2**200, **options}}
    return opening if table is None else {**opening, "table": {"now": 100, "seed": 5, **table}}


RACE, LOTTERY = GAMES
PATIENT = {"move_time": None, "pause": 1}
# Bots are free to improve, so the only ones here are random, or stand in for a few moves.
SCENES = {
    "race": (_opening(RACE, table=PATIENT), {}),
    "race-window": (_opening(RACE, table={**PATIENT, "window": 0.15}, demon_size=6), {}),
    "race-flood": (_opening(RACE, table={"window": 1.5}, players=1), {"gaps": [0, 0, 0.1]}),
    "race-stuck": (
        _opening(RACE, {"games": 9}, {**PATIENT, "window": 0.1, "idle_time": 3, "max_shifts": 2}),
        {"stuck": 0.3},
    ),
    "race-bots": (
        _opening(
            RACE,
            {"target_score": 25},
            {**PATIENT, "bots": {"1": "random", "2": "random"}, "window": 0.2, "bot_delay": 0.1},
            demon_size=3,
        ),
        {},
    ),
    "race-time-outs": (
        _opening(RACE, {"games": 3}, {"move_time": 1, "pause": 2, "window": 0.1}, demon_size=4),
        {"comings": 0.03, "gaps": [0, 0.1, 0.9]},
    ),
    "race-views": (
        _opening(RACE, {"games": 4}, {**PATIENT, "with_views": True}, players=2, refill="any"),
        {"stops": 0.02},
    ),
    "lottery": (_opening(LOTTERY, {"games": 3}, {**PATIENT, "window": 0.1}), {"stuck": 0.02}),
    "lottery-time-outs": (
        _opening(LOTTERY, {"games": 4}, {"move_time": 0.8, "bot_delay": 0.2}, variant="tricks"),
        {"comings": 0.03},
    ),
    "lottery-views": (
        _opening(LOTTERY, {"games": 3}, {**PATIENT, "with_views": True, "bots": {"0": "random"}}),
        {"stops": 0.01},
    ),
    "match-race": (_opening(RACE, {"games": 8, "target_score": 12}, demon_size=3), {}),
    "match-lottery": (_opening(LOTTERY, {"games": 6}, variant="tricks", rounds=2, pot=7), {}),
    "match-poor": (_opening(LOTTERY, {"games": 50}, ante=0, pot=30, renewal=0, rounds=2), {}),
}
