"""`check_network` finds planted faults, passes sound programs, and refuses what it cannot use."""

import json
import pickle
import re
from functools import partial
from itertools import cycle
from random import Random

import pytest

import network_chaos
from cardrules import CardLottery, Client, Match, RacingDemon, SetupError, Table, from_record
from cardrules.testing import Mismatch, check_network
from planted_network import (
    FAULTS,
    Plain,
    Resending,
    Server,
    adding,
    in_demon,
    names,
    others,
    seed_of,
)

RACE, LOTTERY = RacingDemon(3, seed=7), CardLottery(3, seed=7, rounds=2)
SHORT_MATCH = Match(CardLottery, 2, players=3, seed=2**70, rounds=1, variant="tricks")
briefly = partial(check_network, moves=40)


def failure(*games, **arguments):
    with pytest.raises(Mismatch) as raised:
        check_network(*games, **arguments)
    return raised.value


@pytest.mark.parametrize("name", FAULTS)
def test_a_default_run_finds_each_planted_fault(name):
    arguments, told = FAULTS[name]
    mismatch = failure(**arguments)
    assert re.match(
        rf"with seed 0, after \d+\.\d\d s at table \d \(\w+\), .*({told})", str(mismatch)
    )
    assert from_record(mismatch.record).players == 3


def test_the_example_passes_one_server_and_fails_two(capsys):
    network_chaos.main()
    sound, leaky, repeating = capsys.readouterr().out.strip().split("\n\n")
    assert sound.startswith("Room passes. No fault with seed 0.")
    assert re.search(r"was sent the hidden card .*\['hand'\].* in {\"type\": \"snapshot\"", leaky)
    assert "a request acted twice" in repeating


def test_the_record_shows_that_the_card_was_hidden():
    mismatch = pickle.loads(pickle.dumps(failure(LOTTERY, server=network_chaos.LeakyRoom)))
    told = re.search(r"(?:seat (\d)|a spectator) was sent the hidden card (\w\w)", str(mismatch))
    seat, card, game = told[1] and int(told[1]), told[2], from_record(mismatch.record)
    assert card in [str(card) for holder in range(3) for card in game.view(holder).hand]
    assert card not in str(game.view(seat))


def test_a_seed_decides_the_run():
    assert briefly(RACE, seed=3) == briefly(RACE, seed=3)
    assert briefly(RACE, seed=3).messages != briefly(RACE, seed=4).messages
    first, second = (failure(server=network_chaos.RenumberingRoom) for _ in range(2))
    assert (str(first), first.record) == (str(second), second.record)
    assert RACE.move_count == 0


COUNTS = {
    "loss": "lost",
    "repeats": "repeated",
    "reordering": "reordered",
    "drops": "drops",
    "client_restarts": "client_restarts",
    "server_restarts": "server_restarts",
}


@pytest.mark.parametrize("fault", [None, *COUNTS])
def test_only_the_faults_asked_for_happen(fault):
    rates = {name: 0.4 * (name == fault) for name in COUNTS}
    report = briefly(RACE, **rates)
    happened = {count for count in COUNTS.values() if getattr(report, count)}
    if fault in ("drops", "client_restarts", "server_restarts"):
        happened.discard("lost")
    assert happened == ({COUNTS[fault]} if fault else set())
    assert report.moves >= 40
    assert f"moves: {report.moves}, messages: {report.messages} ({report.lost} lost" in str(report)


class Least:
    """The least that is asked of a server."""

    def __init__(self, game, now):
        self.table = Table(game, now)

    game = property(lambda self: self.table.game)

    def receive(self, seat, request, now):
        return self.table.receive(seat, request, now)


class InText(Server):
    def receive(self, seat, text, now):
        return super().receive(seat, json.loads(text), now)

    def edit(self, seat, message):
        return json.dumps(message, indent=1).encode()


class Chatty(Server):
    """All that it adds is harmless, though much of it looks like cards."""

    random = Random(1)

    def post(self, mail):
        number = self.random.randint(2, 9)
        notices = [
            "ping",
            {"type": "notice", "text": f"As ever, the next hand starts in {number}s. Ah, well."},
            {"type": "help", "text": "Type a card such as Qh or Kd.", "players": ["Js", "Al"]},
            {
                "type": "ping",
                "retry": f"{number}s",
                "up": f"{number}h",
                "hash": f"{number}c:{number}d",
            },
            {
                "type": "nonce",
                "value": f"x{number}Zq-{self.random.choice('TJQK')}d_9aB7",
                "seed": 12,
            },
        ]
        return [
            *super().post(mail),
            (self.random.choice([0, 1, None]), self.random.choice(notices)),
        ]

    def edit(self, seat, message):
        message = {**message, "mine": str(self.game.view(seat)), "all": self.game.view().to_dict()}
        if self.game.is_over:
            message["record"] = self.game.to_record()
        if message["type"] == "snapshot":
            message["view"] = {**message["view"], "theme": "green"}
            message["sprites"] = {f"{rank}{suit}": 0 for rank in "A23456789TJQK" for suit in "cdhs"}
        elif message["type"] == "events":
            told = self.game.events(seat, message["since"])
            message["log"] = [f"{event} That took 5s." for event in told]
            message["events"] = [{**event, "sound": "tap"} for event in message["events"]]
            message["events"] += [{"type": "fanfare", "move_number": message["move_count"]}]
        return message


class Summarising(Server):
    """It sends the saves of the match's finished games."""

    def edit(self, seat, message):
        return {**message, "earlier": json.loads(self.match.to_json())["dealt"][:-1]}


class OwnBot(Server):
    """It makes seat 1's moves whenever it can, whatever that seat's client does."""

    def receive(self, seat, request, now):
        mail = super().receive(seat, request, now)
        if moves := self.game.legal_moves(1):
            snapshot = self.table.receive(1, {"type": "sync"}, now)[0][1]
            own = {"type": "move", "id": snapshot["next_id"], "client": "host", "game_number": 1}
            mail += self.table.receive(1, {**own, "move": str(moves[0])}, now)
        return mail


class Heartbeat(Resending):
    def tick(self, now):
        requests, self.wake_at = super().tick(now), now + 1
        return [*requests, {"type": "ping"}]


SOUND = {
    "the least server": ([RACE, LOTTERY], {"server": Least}),
    "the least client": ([RACE, SHORT_MATCH], {"client": Plain}),
    "a client that resends": ([RACE, LOTTERY], {"client": Resending}),
    "a heartbeat": ([RACE], {"client": Heartbeat}),
    "text": ([RACE], {"server": InText, "as_text": True}),
    "harmless additions": ([RACE, LOTTERY], {"server": Chatty}),
    "harmless additions to one deal": ([LOTTERY], {"server": Chatty}),
    "earlier games": ([SHORT_MATCH], {"server": Summarising, "moves": 80}),
    "a bot of its own": ([RACE], {"server": OwnBot}),
    "no pause": ([SHORT_MATCH], {"server": partial(Table, pause=0, bot_delay=0.1), "moves": 80}),
    "hasty clocks": ([RACE], {"server": partial(Table, move_time=0.5, window=0.3, bot_delay=0.1)}),
    "bots alone": ([RACE], {"seats": [None, None]}),
    "a crowded seat": ([LOTTERY], {"seats": [1, 1, 1, 0, 2]}),
    "one player": ([RacingDemon(1, seed=1, hidden_start=True)], {}),
    "a position": ([CardLottery.from_position({"lookers": [0]}, 4, seed=1)], {}),
    "the worst network": ([RACE], {**dict.fromkeys(COUNTS, 1), "loss": 0.9, "delay": 10}),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_program_passes(name):
    games, arguments = SOUND[name]
    assert briefly(*games, **arguments).moves >= 40


@pytest.mark.parametrize("source", ["its own generator", "the server's seed"])
@pytest.mark.parametrize("names", ["6C 7H 2D 9S 3C", "KD QH JS TC KS QC JD TH"])
def test_a_random_room_name_is_no_leak(names, source):
    unseeded = cycle(names.split())

    class Named(Server):
        def __init__(self, game, now, seed=None):
            super().__init__(game, now, seed)
            is_seeded = source == "the server's seed"
            self.room = Random(seed).choice(names.split()) if is_seeded else next(unseeded)

        def edit(self, seat, message):
            return {**message, "room": f"Table {self.room}", "room_code": self.room}

    assert briefly(LOTTERY, LOTTERY, server=Named, server_restarts=0).tables >= 2


def test_a_hidden_card_that_is_picked_at_random_is_a_leak():
    random = Random(1)

    def fields(table, seat):
        return {"x": str(random.choice(others(table, seat) or [None]))}

    assert "the hidden card" in str(failure(LOTTERY, server=adding("status", fields), moves=40))


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("name", ["`after` dropped", "refusals forgotten"])
def test_faults_that_need_a_rare_order_of_messages_are_found_with_other_seeds(name, seed):
    arguments, told = FAULTS[name]
    assert re.search(told, str(failure(seed=seed, **arguments)))


def test_the_report_says_what_was_not_tried():
    report = briefly(RACE, server=Least)
    assert report.server_restarts == 0
    assert re.findall(r"Not tried: (\w+ \w+)", str(report)) == [
        "restarts of",
        "giving seats",
        "the server",
    ]
    assert briefly(RACE).skipped == ()


def seen_elsewhere(table):
    """A hidden card of the race whose name shows in another deck, and the seat that has it."""
    found = in_demon(table)
    return found if found["card"] and found["card"] in str(table.game.view()) else None


@pytest.mark.parametrize(
    "tell",
    [
        lambda card, owner: {"card": card, "owner": owner},
        lambda card, owner: json.dumps({"card": card, "owner": owner}),
        lambda card, owner: {"seat": owner, "under_demon": [card]},
        lambda card, owner: {"demons": {owner: card}},
    ],
)
def test_a_card_is_hidden_though_another_deck_shows_its_name(tell):
    def fields(table, seat):
        return {"x": tell(**found)} if (found := seen_elsewhere(table)) else {}

    mismatch = failure(RacingDemon(6, seed=2), server=adding("ack", fields), moves=100)
    assert re.search(r"the hidden card \w\w of seat \d's deck", str(mismatch))


@pytest.mark.parametrize(
    "tell",
    [
        "{rank}{suit}",
        "/static/cards/{rank}{suit}.svg",
        "{rank}{suit}{rank}{suit}",
        "next:\n{rank}{upper}!",
        "the {name} of {suits}",
    ],
)
def test_a_card_is_found_however_it_is_written(tell):
    def fields(table, seat):
        card = max(others(table, seat), default=None)
        if not card or card.rank < 11:
            return {}
        suits = {"c": "Clubs", "d": "Diamonds", "h": "Hearts", "s": "Spades"}[card.suit]
        name, (rank, suit) = ["jack", "queen", "king"][card.rank - 11], str(card)
        text = tell.format(rank=rank, suit=suit, upper=suit.upper(), name=name, suits=suits)
        return {"x": text}

    assert "the hidden card" in str(failure(LOTTERY, server=adding("status", fields), moves=30))


def test_a_leak_that_waits_for_the_second_game_is_found():
    def fields(table, seat):
        return {"x": names(others(table, seat))} if table.match.game_number == 2 else {}

    mismatch = failure(SHORT_MATCH, server=adding("events", fields), moves=80)
    assert re.search(r'the hidden card .*"game_number": 2', str(mismatch))


def next_seed(table, seat):
    match = table.match
    match.game.stop()
    return {"x": seed_of(match.next_game())}


@pytest.mark.parametrize(
    ("game", "fields"),
    [
        (RACE, lambda table, seat: {"x": table.game.to_record()}),
        (RACE, lambda table, seat: {"deal_seed": 7}),
        (RACE, lambda table, seat: {"x": json.loads(table.to_json())["seed"]}),
        (SHORT_MATCH, next_seed),
    ],
    ids=["a short one in a record", "a short one by name", "the table's", "the next game's"],
)
def test_every_seed_is_secret(game, fields):
    assert "a secret seed" in str(failure(game, server=adding("status", fields)))


def changed(**members):
    return type("Mine", (Least,), members)


class Mute(Plain):
    def play(self, move, now):
        return []


class Nagging(Plain):
    def receive(self, message, now):
        return [] if message["type"] != "status" else [{"type": "sync"}]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"client": Mute}, "no client's move was acknowledged, so the run has checked nothing"),
        ({"server": Least, "seats": [None]}, "no move was made, so the run has checked nothing"),
        ({"server": Least, "seats": [0, 1]}, "stands still: .* at move 2 for seat 2"),
        ({"server": changed(receive=lambda *_: [])}, "client of seat 0 has no view; .* nothing"),
        ({"server": InText}, r"raised TypeError.* in receive on .*given as a dict \(see as_text\)"),
        ({"client": Nagging, "seats": [0]}, "answer each other without end"),
    ],
)
def test_a_run_that_gets_nowhere_fails(arguments, told):
    assert re.search(told, str(failure(RACE, **arguments)))


def test_games_that_bots_alone_have_finished_check_nothing():
    hasty = partial(Table, move_time=0.1, bot_delay=0.01)
    mismatch = failure(SHORT_MATCH.game, server=hasty, client=Mute)
    assert re.search("at table 5 .* checked nothing", str(mismatch))


async def later(*arguments):
    return []


async def stream(*arguments):
    yield


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"loss": "0.1"}, "loss must be a number"),
        ({"drops": None}, "drops must be a number"),
        ({"seed": None}, "seed must be a whole number"),
        ({"seats": 3}, "seats must list"),
        ({"server": Table(RACE, 0)}, "server must be a class or a function"),
        ({"server": lambda game: None}, r"function of \(game, now\)"),
        ({"client": Client()}, "client must be a class or a function"),
        ({"server": lambda game, now: 1}, r"int \(the server\) has no game and no receive"),
        ({"client": lambda: 1}, "has no view and no connect and no receive and no play"),
        ({"server": changed(tick=lambda *_: [])}, "has no wake_at"),
        ({"server": changed(tick=lambda *_: [], wake_at="soon")}, "must be a time or None"),
        ({"server": changed(game=lambda self: RACE)}, "Mine.game .* not a method"),
        ({"server": changed(game=None)}, "must be the game in play"),
        ({"server": changed(to_json=str)}, "to restart Mine, it needs"),
        ({"server": Least, "server_restarts": 0.1}, "to restart Least, it needs"),
        ({"server": changed(to_json=str, from_json=lambda *_: 1)}, "from_json must return a Mine"),
        ({"server": changed(receive=lambda *_: None)}, "Mine.receive .* must return a list"),
        ({"server": changed(receive=lambda *_: [{"type": "ack"}])}, r"\(seat, message\) pairs"),
        ({"server": changed(receive=lambda *_: [(3, {})])}, "a seat at the table"),
        ({"server": changed(receive=lambda *_: [(0, {"x": RACE})])}, "which is no JSON"),
        ({"client": type("Mine", (Plain,), {"view": {}})}, "view must be None, a view, or a dict"),
        ({"server": later}, "what makes the server is async"),
        ({"server": changed(receive=later)}, "Mine.receive .* is async"),
        ({"server": changed(receive=stream)}, "Mine.receive .* is async"),
        ({"server": changed(receive=lambda *_: later())}, "Mine.receive .* is async"),
        ({"server": changed(leave=later)}, "Mine.leave .* is async"),
        ({"server": changed(to_json=str, from_json=later)}, "Mine.from_json .* is async"),
        ({"server": changed(game=property(later))}, "Mine.game .* is async"),
        ({"client": type("Mine", (Resending,), {"tick": later})}, "Mine.tick .* is async"),
    ],
)
def test_what_is_of_the_wrong_shape_is_named(arguments, told):
    with pytest.raises(TypeError, match=told):
        check_network(RACE, **arguments)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"loss": 1}, "loss must be below 1"),
        ({"repeats": 10}, "repeats must be a chance from 0 to 1, not 10"),
        ({"server_restarts": -0.1}, "server_restarts must be a chance"),
        ({"reordering": float("nan")}, "reordering must be a chance"),
        ({"delay": 200}, "delay must be 0 to 10 seconds"),
        ({"moves": 0}, "moves must be 1 or more"),
        ({"seats": []}, "at least one client"),
        ({"seats": [0, 3]}, "numbers from 0 to 2, or None for a spectator, not 3"),
    ],
)
def test_a_bad_value_is_named(arguments, told):
    with pytest.raises(SetupError, match=told):
        check_network(**arguments)


def test_only_a_game_that_can_go_on_is_played():
    with pytest.raises(TypeError, match="a server goes in server="):
        check_network(Table)
    over = RACE.copy()
    over.stop()
    with pytest.raises(SetupError, match="is over"):
        check_network(over)
