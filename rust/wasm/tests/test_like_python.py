"""The package gives what Python gives, call for call."""

import json
from itertools import islice
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from twins import Twin, plain

import cardrules
from cardrules import CardLottery, Client, IllegalMove, RacingDemon, Table, bots, testing
from profiles import scaled_examples
from transcripts import GAMES, SCENES, match_calls, table_calls

FIXTURES = Path(__file__).parents[3] / "tests" / "fixtures"
# Shrinking through a pipe would take minutes.
NO_SHRINKING = settings(phases=[Phase.generate])
NAMES = ["Ann", None, "Борис <b>"]
MISTAKES = [
    "out",
    "take",
    "centre 2h",
    "stake 3",
    "column 9s 0",
    "fly",
    "lead K",
    "в центр туз пик",
]
GAME_FACTS = [
    "players",
    "options",
    "to_move",
    "phase",
    "is_over",
    "end",
    "scores",
    "winners",
    "move_count",
]


@pytest.fixture(scope="module")
def package(node):
    return Twin(cardrules, node)


def assert_told_alike(node, subject):
    for language in ("en", "ru"):
        told = node.call("describe", subject, language, NAMES)
        assert told == subject.describe(language, NAMES)


def play_a_move(node, game, chance):
    seat, before = chance.choice(game.get("to_move")), game.python.move_count
    mistake, seen = chance.choice(MISTAKES), chance.randint(max(before - 3, 0), before)
    if isinstance(refusal := game.call("why_illegal", seat, mistake, seen=seen), IllegalMove):
        assert_told_alike(node, refusal)
        game.call("play", seat, mistake, seen=seen)
    move, view = chance.choice(game.call("legal_moves", seat)), game.call("view", seat)
    assert game.call("is_legal", seat, move)
    assert node.call("describe", move, "ru") == move.describe("ru")
    assert game.call("parse", seat, str(move)) == move
    game.call("parse", seat, mistake)
    game.call("play", seat, move)
    game.get("last_move_revealed")
    events = game.call("events", seat, before)
    assert node.call("view_after", view, events) == game.python.view(seat).to_dict()
    assert_told_alike(node, chance.choice([view, *events]))


@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
@scaled_examples(12 / 60, NO_SHRINKING)
@given(data=st.data(), players=st.integers(2, 6), seed=st.integers(0, 2**256 - 1))
def test_random_games(package, node, kind, data, players, seed):
    options, chance = data.draw(testing.options(kind, players=players)), Random(seed)
    game = package.call(kind.__name__, players=players, seed=seed, **options)
    for _ in range(120):
        if not game.python.is_over:
            play_a_move(node, game, chance)
    game.call("undo")
    game.call("stop")
    for fact in [*GAME_FACTS, "history", "decks"]:
        game.get(fact)
    assert_told_alike(node, game.call("view"))
    for call in ("events", "to_position", "check_invariants", "stop"):
        game.call(call)
    game.python.metadata = {"names": NAMES, "depth": [[{"half": 0.5}]]}
    game.remote.set("metadata", game.python.metadata)
    for form in ("json", "record"):
        loaded = node.get("Game").call(f"from_{form}", game.call(f"to_{form}"))
        assert loaded.call("equals", game.remote)
        assert loaded.get("metadata") == game.python.metadata


@scaled_examples(25 / 60, NO_SHRINKING)
@given(start=testing.games(), seed=st.integers(0, 2**64))
def test_positions_samples_races_and_bots(node, start, seed):
    kind = Twin(type(start), node.get(type(start).__name__))
    game = kind.call("from_position", start.to_position(), seed=seed, **start.options)
    game.call("sample", 0, seed=seed).call("to_json")
    assert kind.call("sort_key", "Ah") == game.call("sort_key", "Ah")
    careless = {"oversight": 0.5}
    for name, more in [("random", {}), ("greedy", careless), ("search", {"playouts": 20})]:
        bot = Twin(
            getattr(bots, name)(seed, **more), node.get("bots").call(name, seed=seed, **more)
        )
        for seat in (0, *start.to_move[:2]):
            bot.call("choose", game, seat)
    moves = {seat: start.legal_moves(seat)[0] for seat in start.to_move} | {0: "centre Ks"}
    settled = game.python.play_together(moves, seed=seed)
    assert game.remote.call("play_together", moves, seed=seed) == plain([*settled.items()])
    game.call("to_record")


def test_the_other_ways_to_start(package, node):
    race = Twin(RacingDemon, node.get("RacingDemon"))
    game = race.call("nerts", players=255, seed=1, call_out="auto")
    game.call("view", 254)
    game.call("shift")
    package.call("CardLottery", decks=plain(CardLottery(seed=1).decks)).call("to_json")
    for keywords in [{"decks": [["Ah"]]}, {"decks": [["zz"]]}, {"decks": [], "seed": 1}]:
        assert isinstance(package.call("RacingDemon", **keywords), cardrules.SetupError)
    assert len(race.call("from_position", {"seats": [{"demon": ["Ah"] * 60}]}).faults) > 1
    assert isinstance(race.call("from_json", CardLottery().to_json()), cardrules.LoadError)


def test_a_long_games_events_come_whole(package):
    game = package.call("RacingDemon", players=1, seed=1)
    for move in ["ready", *["turn"] * 2050]:
        game.call("play", 0, move)
    for since in (0, 3, 1027, 2051):
        game.call("events", 0, since)


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("v1/*.*.*")), ids=lambda path: path.name)
def test_the_first_releases_files_open_and_their_damage_is_named_alike(node, path):
    form = "json" if path.suffix == ".json" else "record"
    games, text, chance = Twin(cardrules, node.get("Game")), path.read_text("utf-8"), Random(0)
    games.call(f"from_{form}", text).call("view", 0)
    for _ in range(40):
        at = chance.randrange(len(text))
        games.call(f"from_{form}", text[:at] + chance.choice(["", "7", '"', "\n"]) + text[at + 1 :])


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("[0-9]*/*.json")), ids=lambda path: path.name)
def test_later_releases_saves_open_alike(node, path):
    name = {"match": "Match", "table": "Table"}.get(path.name[:5])
    kind = Twin(getattr(cardrules, name) if name else cardrules, node.get(name or "Game"))
    kind.call("from_json", path.read_text("utf-8")).call("to_json")


def open_scene(package, opening):
    kind, options = GAMES[opening["game"]], opening["options"]
    if opening["match"]:
        both = Twin(kind, package.remote.get(kind.__name__))
        return package.call("Match", both, **opening["match"], **options)
    return package.call(kind.__name__, **options)


def swap_saves(twin, *arguments):
    """Each language goes on from the save that the other wrote, which is the same text."""
    kind = type(twin.python)
    both = Twin(kind, twin.remote.node.get(kind.__name__))
    twin.call("to_json", brief=True)
    return both.call("from_json", twin.call("to_json"), *arguments)


@pytest.mark.parametrize("as_text", [False, True])
@pytest.mark.parametrize("scene", [scene for scene in SCENES if "table" in SCENES[scene][0]])
def test_table_transcripts(package, scene, as_text):
    opening, chances = SCENES[scene]
    given = dict(opening["table"])
    now, seated = given.pop("now"), {int(seat): bot for seat, bot in given.pop("bots", {}).items()}
    hosted = open_scene(package, opening)
    table = package.call("Table", hosted, now, bots=seated, as_text=as_text, **given)
    stage = SimpleNamespace(subject=table.python)
    for name, *arguments in islice(table_calls(stage, Random(as_text), now, **chances), 400):
        if name in ("save", "restart"):
            table = swap_saves(table, *arguments)
            stage.subject = table.python
        elif name == "receive":
            table.call(name, *arguments[:3], round_trip=arguments[3])
        else:
            table.call(name, *arguments)
        table.get("wake_at")
        table.get("game_number")
    for name in ("suspend", "resume", "finish"):
        table.call(name, 10**6)
        table.get("is_suspended")
    assert table.get("is_over")
    table.call("rematch", hosted, 10**6)
    table.get("game_number")
    table.call("status_at", 10**6 + 1)
    table.get("game").call("to_json")
    table.get("match")


def played_at_a_table(package, kind):
    """A match of two games between careless bots, loaded in both languages."""
    match = cardrules.Match(kind, games=2, players=3, seed=7)
    table = Table(match, 0, bots=dict.fromkeys(range(3), bots.greedy(oversight=0.5)), seed=1)
    while table.wake_at is not None:
        table.tick(table.wake_at)
    return Twin(cardrules.Match, package.remote.get("Match")).call(
        "from_json", table.match.to_json()
    )


@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_replay(package, kind):
    match = played_at_a_table(package, kind)
    for number in (1, 2):
        game = match.call("get_game", number)
        for count in (0, 1, 20, game.python.move_count):
            earlier = game.call("at", count)
            earlier.call("to_record")
            assert len(earlier.get("times")) == len(earlier.get("by_bot")) == count
    loader = Twin(cardrules.Match, package.remote.get("Match"))
    brief = loader.call("from_json", match.call("to_json", brief=True))
    assert isinstance(brief.call("get_game", 1), cardrules.SetupError)
    fresh = package.call(kind.__name__)
    assert (fresh.get("times"), fresh.get("by_bot")) == (None, None)


@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_hints_and_reviews(package, node, kind):
    game = played_at_a_table(package, kind).get("game")
    seats = package.call("review", game, seed=1).seats
    misses = [miss for seat in seats for miss in seat.missed]
    assert misses
    for subject in [*seats, *misses]:
        assert_told_alike(node, subject)
    earlier, seat = game.call("at", misses[-1].move_count), misses[-1].seat
    assert isinstance(package.call("review", earlier), cardrules.CardRulesError)
    assert len(package.call("analyse", earlier, seat, playouts=100, seed=2)) > 1
    assert isinstance(package.call("analyse", earlier, 3), cardrules.SetupError)
    for viewer in (seat, None):
        view = earlier.python.view(viewer)
        assert node.call("view_sample", view, seed=3).call("to_json") == view.sample(3).to_json()


@pytest.mark.parametrize("settings", [{}, {"window": None}, {"window": 0.1}])
def test_stand_ins_statuses_and_the_window(package, settings):
    game = package.call("RacingDemon", players=3, seed=1)
    table = package.call("Table", game, 0, seed=1, **settings)
    first = table.call("status_at", 0)
    for seat, round_trip in enumerate([0.02, 0.25, 0.1]):
        ready = {"type": "move", "id": 1, "game_number": 1, "move": "ready"}
        table.call("receive", seat, ready, 0, round_trip=round_trip)
    table.call("receive", 0, {**ready, "id": 2, "move": "turn"}, 1, round_trip=0.02)
    table.get("wake_at")
    table.call("leave", 1, 2, bot="random")
    careless = package.remote.get("bots").call("greedy", oversight=0.5)
    left = table.python.leave(2, 2, bot=bots.greedy(oversight=0.5))
    assert table.remote.call("leave", 2, 2, bot=careless) == plain(left)
    assert isinstance(table.call("leave", 0, 2, bot="clever"), cardrules.SetupError)
    second = table.call("status_at", 2.5)
    for language in ("en", "ru"):
        assert len(package.call("describe_seats", first, second, language, NAMES)) == 2
    assert isinstance(package.call("describe_seats", {}, second), cardrules.SetupError)
    table.call("tick", 20)
    table.call("to_json")


@pytest.mark.parametrize("number", [2**31, 2**32, 2**32 + 1, 2**53 - 1])
def test_a_requests_numbers_are_not_cut_to_32_bits(package, number):
    table = package.call("Table", package.call("RacingDemon", players=1, seed=1), 0, seed=1)
    move = {"type": "move", "id": 1, "game_number": 1, "move": "ready"}
    for request in [
        {"type": "sync", "game_number": 1, "seen": number},
        {"type": "sync", "game_number": number, "seen": 0},
        {**move, "seen": number},
        {**move, "id": 2, "game_number": number},
        {**move, "id": 3, "after": number},
        {**move, "id": number},
        {"type": "sync"},
    ]:
        table.call("receive", 0, request, 0)


@pytest.mark.parametrize("scene", [scene for scene in SCENES if "table" not in SCENES[scene][0]])
def test_match_transcripts(package, scene):
    match = open_scene(package, SCENES[scene][0])
    stage = SimpleNamespace(subject=match.python)
    for name, *arguments in islice(match_calls(stage, Random(1)), 600):
        if name in ("save", "restart"):
            match = swap_saves(match)
            stage.subject = match.python
        else:
            (match if name == "next_game" else match.get("game")).call(name, *arguments)
        for fact in ("game_number", "results", "totals", "is_over", "winners"):
            match.get(fact)
    for fact in ("games", "target_score", "team_totals"):
        match.call("copy").get(fact)


@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_a_client_follows_the_other_languages_table(node, kind):
    """Seat 0 is in JavaScript and seat 1 in Python, and the table moves from one to the other."""
    table, chance = Table(kind(2, seed=3), 0, move_time=None, idle_time=None), Random(0)
    remote, local, updates = node.call("Client"), Client(), []
    clients = [remote.call, lambda name, *arguments: getattr(local, name)(*arguments)]
    host = table.receive

    def send(seat, requests):
        for request in requests:
            for to, message in host(seat, json.dumps(request), 0):
                if to is not None:
                    send(to, clients[to]("receive", message, 0))

    for seat in (0, 1):
        send(seat, clients[seat]("connect", 0))
    for turn in range(60):
        if turn == 30:
            moved = node.get("Table").call("from_json", table.to_json())
            host = lambda *arguments, moved=moved: moved.call("receive", *arguments)  # noqa: E731
        seat = chance.choice(local.view.to_move)
        view = local.view.to_dict() if seat else remote.get("view")
        requests = clients[seat]("play", chance.choice(view["legal_moves"])["move"], 0)
        if seat == 0:
            assert remote.get("predicted")["move_count"] == view["move_count"] + 1
        send(seat, requests)
        updates += remote.call("take_updates")
    game = cardrules.from_json(moved.get("game").call("to_json"))
    assert (remote.get("view"), local.view) == (game.view(0).to_dict(), game.view(1))
    assert updates[1:] == plain(game.events(0))
    assert (remote.get("status")["revision"], remote.get("wake_at")) == (
        local.status["revision"],
        None,
    )
