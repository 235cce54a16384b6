"""The web example's real server, on a free port of the loopback address."""

import socket
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "examples" / "web"))

import rooms
import server

__all__ = ["open_room", "rooms", "running_server", "server"]


@contextmanager
def running_server():
    """Yields the address, as host:port."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        host, port = listener.getsockname()
        running = server.make_server(host, port, [])
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        try:
            yield f"{host}:{port}"
        finally:
            running.should_exit = True
            thread.join()
            server.rooms.clear()


def open_room(match, bot_delay=1000, **settings):
    """The path of a new room for this very match, and the room."""
    key = f"room{len(server.rooms)}"
    server.rooms[key] = rooms.Room(match, bot_delay, **settings)
    return f"/tables/{key}", server.rooms[key]
