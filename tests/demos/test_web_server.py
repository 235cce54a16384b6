"""The web example's server, over real sockets. Its page is tested by `make test-web`."""

import json
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from cardrules import CardLottery, Match, RacingDemon
from serving import open_room, rooms, running_server, server

FORM = "/tables?game=nerts&players=3&games=2&bots=brisk"


@pytest.fixture(scope="module")
def address():
    with running_server() as address:
        yield address


@pytest.fixture
def visit(address):
    def visit(path, origin=f"http://{address}"):
        return sockets.enter_context(connect(f"ws://{address}{path}", origin=origin, proxy=None))

    with ExitStack() as sockets:
        yield visit


def fetch(address, method, path, **headers):
    with closing(HTTPConnection(address)) as connection:
        connection.request(method, path, headers={"Origin": f"http://{address}", **headers})
        response = connection.getresponse()
        response.read()
        return response


def ask(socket, wanted, **message):
    """Sends the message, if any, and returns the next one of the type wanted."""
    if message:
        socket.send(json.dumps(message))
    while (answer := json.loads(socket.recv(timeout=10)))["type"] != wanted:
        pass
    return answer


def hello(socket, name="", token=""):
    return ask(socket, "room", type="hello", name=name, token=token)


def test_a_form_opens_a_table(address):
    path = fetch(address, "POST", FORM).headers["location"]
    assert "default-src 'self'" in fetch(address, "GET", path).headers["content-security-policy"]
    match = server.rooms[path.rpartition("/")[2]].match
    assert (match.games, match.game.players, match.game.options.penalty) == (2, 3, 2)
    assert fetch(address, "GET", "/tables/unknown").headers["location"] == "/#closed"


@pytest.mark.parametrize("change", ["game=chess", "players=0", "games=x", "bots="])
def test_a_bad_form_is_refused(address, change):
    assert fetch(address, "POST", f"{FORM}&{change}").status == 400


def test_other_sites_are_refused(address, visit):
    path, _ = open_room(Match(RacingDemon, 1))
    for origin in ("http://other.example", "null", "http://[", None):
        with pytest.raises(InvalidStatus, match="403"):
            visit(path, origin)
    assert fetch(address, "POST", FORM, Origin="http://other.example").status == 403
    assert fetch(address, "GET", "/", Host="other.example").status == 400


def test_tables_are_bounded_and_empty_ones_make_way(address, monkeypatch):
    open_room(Match(RacingDemon, 1))
    monkeypatch.setattr(server, "MOST_ROOMS", len(server.rooms))
    assert fetch(address, "POST", FORM).status == 503
    monkeypatch.setattr(server, "EMPTY_ROOM_SECONDS", 0)
    assert fetch(address, "POST", FORM).status == 303


def test_guests_and_messages_are_bounded(visit, monkeypatch):
    monkeypatch.setattr(server, "MOST_GUESTS", 1)
    path, _ = open_room(Match(RacingDemon, 1))
    socket = visit(path)
    with pytest.raises(InvalidStatus, match="403"):
        visit(path)
    socket.send(" " * 1025)
    with pytest.raises(ConnectionClosed, match="1009"):
        socket.recv(timeout=10)


def test_only_its_token_gets_a_seat_and_the_rest_see_no_hand(visit):
    path, _ = open_room(Match(CardLottery, 1, players=2, seed=1))
    dealer, banker, watcher, again = (visit(path) for _ in range(4))
    token = hello(dealer, " Anna\n\ud800" + "a" * 50)["token"]
    assert hello(banker)["token"] != token
    room = hello(watcher, token="é" + token)
    assert (room["seat"], room["token"]) == (None, None)
    assert room["names"] == ["Anna" + "a" * 12, "Player 2"]
    assert hello(again, token=token)["seat"] == 0
    dealer.send('{"type": "start"}')
    while not ask(banker, "room")["has_started"]:
        pass
    for chips in (1, 2, 3, 4):
        ask(banker, "ack", type="move", id=chips, game_number=1, move=f"stake {chips}")
    assert (
        ask(watcher, "refused", type="move", id=1, game_number=1, move="deal")["code"]
        == "spectator"
    )
    early = ask(banker, "refused", type="move", id=5, game_number=1, move="deal")
    assert early["message"] == "@0 is to move, not @1."
    ask(dealer, "ack", type="move", id=1, game_number=1, move="deal")
    hand = ask(again, "snapshot", type="sync")["view"]["hand"]
    news = ask(watcher, "events")
    assert len(hand) == 3
    assert "@1 is dealt 3 cards." in news["lines"]
    assert not any(card in json.dumps(news) for card in hand)


def test_rubbish_is_refused_and_the_socket_lives_on(visit):
    socket = visit(open_room(Match(RacingDemon, 1))[0])
    hello(socket)
    ask(socket, "room", type="start")
    for rubbish in ("[" * 1024, b"\xff", "7", '{"type": "name", "name": 7}', '{"type": "start"}'):
        socket.send(rubbish)
        assert ask(socket, "refused")["code"] == "malformed"


def test_a_seat_goes_to_a_bot_and_comes_back_with_its_token(visit, monkeypatch):
    monkeypatch.setattr(rooms, "GRACE_SECONDS", 0)
    path, _ = open_room(Match(RacingDemon, 1, players=2))
    stayer, leaver = visit(path), visit(path)
    hello(stayer)
    token = hello(leaver)["token"]
    ask(leaver, "room", type="start")
    leaver.close()
    assert ask(stayer, "status")["seats"][1]["played_by"] == "bot"
    assert hello(visit(path), token=token)["seat"] == 1
    assert ask(stayer, "status")["seats"][1]["played_by"] == "person"
