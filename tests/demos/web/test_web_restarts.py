"""The web example's server as a program: stopping it, and starting it again."""

import contextlib
import json
import socket
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from cardrules import Table
from serving import EXAMPLE, PATIENCE, ask, await_room, hello, post_form, running_server, wait_until

LOTTERY = "/tables?game=lottery-tricks&players=2&length=three&level=beginner&clock=minute"
with_ctrl_c = pytest.mark.skipif(sys.platform == "win32", reason="cannot send one child Ctrl-C")


@pytest.mark.parametrize(
    "how", [pytest.param("stop", marks=with_ctrl_c), "close"], ids=["ctrl-c", "killed"]
)
def test_tables_and_lobbies_outlast_a_restart(program, dial, how):
    playing, waiting = post_form(program.address, LOTTERY), post_form(program.address)
    dealer, banker, early = dial(program, playing), dial(program, playing), dial(program, waiting)
    tokens = [hello(*visit)["token"] for visit in [(dealer, "A"), (banker, "B"), (early, "C")]]
    ask(banker, "room", type="start")
    stake = {"type": "move", "id": 1, "game_number": 1, "move": "stake 5"}
    ask(banker, "ack", **stake)
    view = ask(banker, "snapshot", type="sync")["view"]
    getattr(program, how)()
    program.start()

    banker = dial(program, playing)
    room = hello(banker, token=tokens[1])
    assert (room["seat"], room["names"]) == (1, ["A", "B"])
    ask(banker, "ack", **stake)
    assert ask(banker, "snapshot", type="sync")["view"] == view
    assert ask(banker, "status")["games"] == 3
    assert hello(dial(program, playing))["seat"] is None
    assert hello(dial(program, waiting), token=tokens[2])["names"] == ["C", None, None]


def test_a_seat_whose_visitor_does_not_come_back_after_a_restart_is_freed(
    dial, tmp_path, monkeypatch
):
    with running_server(tmp_path / "tables.sqlite") as served:
        key = post_form(served.address)
        hello(dial(served, key), "Anna")
        token = hello(dial(served, key), "Boris")["token"]
    monkeypatch.setattr("rooms.GRACE_SECONDS", 0)
    with running_server(tmp_path / "tables.sqlite") as served:
        back = dial(served, key)
        back.send(json.dumps({"type": "hello", "name": "Boris", "token": token}))
        while "Anna" in (names := await_room(back)["names"]):
            pass
        assert "Boris" in names


@with_ctrl_c
def test_ctrl_c_stops_the_server_though_a_client_has_stopped_reading(program):
    address = f"ws://{program.address}/tables/{post_form(program.address)}"
    protocol = ClientProtocol(parse_uri(address), origin=f"http://{program.address}")
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", program.port))
        protocol.send_request(protocol.connect())
        deaf.sendall(b"".join(protocol.data_to_send()))
        while not protocol.events_received():
            protocol.receive_data(deaf.recv(1024))
        # The answers are more than the buffers between the two ends can hold.
        greeting = {"type": "hello", "name": "", "token": ""}
        for message in [greeting, {"type": "start"}, *[{"type": "sync"}] * 5000]:
            protocol.send_text(json.dumps(message).encode())
        deaf.sendall(b"".join(protocol.data_to_send()))
        wait_until_bot_has_the_seat(program)
        assert program.stop() == 0


def wait_until_bot_has_the_seat(program):
    """Which shows that the server has given up on writing to its visitor."""
    with contextlib.closing(sqlite3.connect(program.folder / "tables.sqlite")) as database:

        def is_suspended():
            [save] = database.execute("SELECT save FROM rooms").fetchone()
            table = json.loads(save)["table"]
            return table and Table.from_json(table).is_suspended

        wait_until(is_suspended)


@pytest.mark.parametrize("damage", ["", "[]", "{}", "half", "table"])
def test_a_damaged_table_is_closed_and_the_others_go_on(dial, tmp_path, damage):
    path = tmp_path / "tables.sqlite"
    with running_server(path) as served:
        damaged, whole = post_form(served.address), post_form(served.address)
        save = served.store.rooms[damaged].to_json()
    texts = {"half": save[:40], "table": json.dumps({**json.loads(save), "table": "{}"})}
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        row = [texts.get(damage, damage), damaged]
        database.execute("UPDATE rooms SET save = ? WHERE key = ?", row)
    with running_server(path) as served:
        assert ask(dial(served, damaged), "closed")["why"] == "closed"
        assert hello(dial(served, whole))["seat"] == 0


@pytest.mark.parametrize("name", ["notes.txt", "missing/tables.sqlite"])
def test_a_file_that_cannot_be_the_database_is_named_and_left_alone(tmp_path, name):
    (tmp_path / "notes.txt").write_text("Not a database. " * 20)
    command = [sys.executable, EXAMPLE / "server.py", "--port", "0", "--database", name]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 1
    assert result.stderr.startswith(f"The tables cannot be kept in {Path(name)}: ")
    assert (tmp_path / "notes.txt").read_text() == "Not a database. " * 20
