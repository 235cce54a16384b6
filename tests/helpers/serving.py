"""The web example's real server, on a free port of the loopback address, and visits to it."""

import asyncio
import json
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from cardrules import Match

EXAMPLE = Path(__file__).parents[2] / "examples" / "web"
sys.path.append(str(EXAMPLE))

import choices  # noqa: E402
import guests  # noqa: E402
import rooms  # noqa: E402
import server  # noqa: E402
import store  # noqa: E402

__all__ = ["choices", "guests", "rooms", "server", "store"]

FORM = "/tables?game=nerts&players=3&length=hundred&level=expert&clock=minute"
PATIENCE = 30


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def rigged(hosted, name=None, **settings):
    """Choices that give this very game or match, with bots that never move and no clocks."""
    view = getattr(hosted, "game", hosted).view()
    settings = {"bot_delay": 1000, "move_time": None, "idle_time": None, "seed": 1, **settings}

    class Rigged(choices.Choices):
        has_table = False

        def new_match(self):
            """A table refuses to play a deal twice, so a rematch is an ordinary one."""
            return super().new_match() if self.has_table else hosted

        def new_table(self, now):
            table = super().new_table(now)
            self.has_table = True
            return table

        def settings(self):
            return {**super().settings(), **settings}

    name = name or (view.game if view.game == "racing-demon" else f"lottery-{view.options.variant}")
    length = "hundred" if isinstance(hosted, Match) and hosted.target_score else "one"
    return Rigged(name, view.players, length, "expert", "off")


class Served:
    def __init__(self, address, loop, store):
        self.address = address
        self.loop = loop
        self.store = store

    def call(self, function):
        """Calls it in the server's thread."""

        async def call():
            return function()

        return asyncio.run_coroutine_threadsafe(call(), self.loop).result(PATIENCE)

    def open_room(self, hosted, name=None, **settings):
        """The key of a new room for this very game or match."""
        return self.call(lambda: self.store.add(rigged(hosted, name, **settings)))

    def game(self, key):
        return self.call(lambda: self.store.rooms[key].table.game)

    def moves(self, key, seat):
        return [str(move) for mover, move in self.game(key).history if mover == seat]

    def play(self, key, seat, move):
        """Moves for a seat that has no visitor."""

        def play():
            room, now = self.store.rooms[key], time.monotonic()
            [(_, snapshot), _] = room.table.receive(seat, {"type": "sync"}, now)
            snapshot = json.loads(snapshot)
            request = {"id": snapshot["next_id"], "game_number": snapshot["game_number"]}
            room.publish(room.table.receive(seat, {"type": "move", "move": move, **request}, now))

        count = self.game(key).move_count
        self.call(play)
        wait_until(lambda: self.game(key).move_count > count)


@contextmanager
def running_server(database):
    """In a thread, so that a test can rig its games and look into them."""
    served = Future()

    async def serve():
        with closing(store.Store(database)) as kept:
            running = server.make_server(kept, host, port, [])
            served.set_result((running, Served(f"{host}:{port}", asyncio.get_running_loop(), kept)))
            await running.serve([listener])

    with socket.create_server(("127.0.0.1", 0)) as listener:
        host, port = listener.getsockname()
        thread = threading.Thread(target=lambda: asyncio.run(serve()))
        thread.start()
        running, result = served.result(PATIENCE)
        try:
            yield result
        finally:
            running.should_exit = True
            thread.join()


class Program:
    """The server as its user runs it, with one port and one database for all its runs."""

    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self.folder = folder
        self.process = None

    def start(self):
        command = [sys.executable, EXAMPLE / "server.py", "--port", str(self.port)]
        # A test run in the background ignores Ctrl-C, and so would its children.
        heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        self.process = subprocess.Popen(
            command, cwd=self.folder, preexec_fn=None if sys.platform == "win32" else heed
        )
        wait_until(self.is_listening)

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)

    def close(self):
        if self.process:
            self.process.kill()
            self.process.wait(PATIENCE)


def fetch(address, method, path, **headers):
    with closing(HTTPConnection(address)) as connection:
        connection.request(method, path, headers={"Origin": f"http://{address}", **headers})
        response = connection.getresponse()
        response.body = response.read()
        return response


def post_form(address, form=FORM):
    return json.loads(fetch(address, "POST", form).body)["key"]


def ask(socket, wanted, **message):
    """Sends the message, if any, and returns the next one of the type wanted."""
    if message:
        socket.send(json.dumps(message))
    while (answer := json.loads(socket.recv(timeout=PATIENCE)))["type"] != wanted:
        pass
    return answer


def hello(socket, name="", token=""):
    return ask(socket, "room", type="hello", name=name, token=token)


def await_room(socket, **fields):
    """The next announcement of the room that has these fields."""
    while not fields.items() <= (room := ask(socket, "room")).items():
        pass
    return room
