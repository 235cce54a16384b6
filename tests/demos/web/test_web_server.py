"""The web example's server, over real sockets: its routes and its limits."""

import json
import mimetypes
from itertools import product

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from cardrules import RacingDemon
from serving import (
    FORM,
    ask,
    choices,
    fetch,
    guests,
    hello,
    post_form,
    running_server,
    server,
    store,
    wait_until,
)


def test_a_form_opens_a_table(served, dial):
    key = post_form(served.address)
    socket = dial(served, key)
    assert hello(socket)["choices"]["game"] == "nerts"
    ask(socket, "room", type="start")
    view, status = ask(socket, "snapshot", type="sync")["view"], ask(socket, "status")
    assert view["options"] == RacingDemon.nerts().view().to_dict()["options"]
    assert (view["players"], status["target_score"], status["move_time"]) == (3, 100, 60)


def test_all_that_the_page_offers_makes_a_table():
    for game, *rest in product(choices.GAMES, *choices.MENU.values()):
        if not (game.startswith("lottery") and "hundred" in rest):
            assert choices.Choices(game, *rest).new_table(0).game.players == rest[0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("game=chess", b"game must be"),
        ("players=7", b"players must be"),
        ("players=x", b"'x'"),
        ("length=2", b"length must be"),
        ("level=", b"level must be"),
        ("clock=9", b"clock must be"),
        ("game=lottery-tricks", b"target_score"),
    ],
)
def test_a_bad_form_is_refused(served, change, cause):
    response = fetch(served.address, "POST", f"{FORM}&{change}")
    assert response.status == 400
    assert cause in response.body


def test_the_pages_are_served_with_their_policy(served):
    for path in ("/", "/table.html?room=any"):
        response = fetch(served.address, "GET", path)
        assert response.status == 200
        assert "default-src 'self'" in response.headers["content-security-policy"]
    assert json.loads(fetch(served.address, "GET", "/site.json").body) == {"has_server": True}


def test_other_sites_are_refused(served, dial):
    key = post_form(served.address)
    for origin in ("http://other.example", "null", "http://[", None):
        with pytest.raises(InvalidStatus, match="403"):
            dial(served, key, origin=origin)
    assert fetch(served.address, "POST", FORM, Origin="http://other.example").status == 403
    assert fetch(served.address, "GET", "/", Host="other.example").status == 400


def test_tables_are_bounded_and_only_empty_ones_make_way(dial, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "MAX_ROOMS", 2)
    with running_server(tmp_path / "two.sqlite") as served:
        taken = post_form(served.address)
        hello(dial(served, taken))
        empty = post_form(served.address)
        assert fetch(served.address, "POST", FORM).status == 503
        monkeypatch.setattr(store, "EMPTY_ROOM_SECONDS", 0)
        assert fetch(served.address, "POST", FORM).status == 201
        assert ask(dial(served, empty), "closed")["why"] == "closed"
        assert hello(dial(served, taken))["seat"] == 1


def test_guests_and_messages_are_bounded(served, dial, monkeypatch):
    monkeypatch.setattr(server, "MAX_GUESTS", 1)
    key = post_form(served.address)
    socket = dial(served, key)
    hello(socket)
    assert ask(dial(served, key), "closed")["why"] == "crowded"
    socket.send(" " * 1025)
    with pytest.raises(ConnectionClosed, match="1009"):
        ask(socket, "nothing")


def test_a_guest_who_falls_far_behind_is_let_go(served, dial):
    key = post_form(served.address)
    hello(dial(served, key))
    room = served.store.rooms[key]
    served.call(lambda: [room.guests[0].send("{}") for _ in range(guests.MAX_UNSENT + 1)])
    wait_until(lambda: not room.guests)


def test_rubbish_is_refused_and_the_socket_lives_on(served, dial):
    socket = dial(served, served.open_room(RacingDemon()))
    hello(socket)
    ask(socket, "room", type="start")
    for rubbish in ("[" * 1024, b"\xff", "7", '{"type": "name", "name": 7}', '{"type": []}'):
        socket.send(rubbish)
        assert ask(socket, "refused")["code"] == "malformed"


def test_a_file_keeps_its_type_whatever_the_system_calls_it(tmp_path):
    for suffix in (".js", ".css"):
        mimetypes.add_type("text/plain", suffix)
    with running_server(tmp_path / "tables.sqlite") as served:
        for path, file_type in [("/home.js", "text/javascript"), ("/styles/page.css", "text/css")]:
            assert fetch(served.address, "GET", path).headers.get_content_type() == file_type


def test_a_save_waits_for_the_disk(served):
    def setting(name):
        return served.call(lambda: served.store.database.execute(f"PRAGMA {name}").fetchone()[0])

    full = 2
    assert (setting("synchronous"), setting("fullfsync")) == (full, 1)
