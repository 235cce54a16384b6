"""Both games in a browser, for friends and bots: python examples/web/server.py"""

import argparse
import asyncio
import contextlib
import secrets
import time
from pathlib import Path
from typing import Any

import uvicorn
from rooms import Guest, Room
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from cardrules import CardLottery, Game, Match, RacingDemon

STATIC = Path(__file__).parent / "static"
MOST_ROOMS = 200
MOST_GUESTS = 24
MOST_SEATS = 6
MOST_GAMES = 5
MOST_BYTES = 1024
EMPTY_ROOM_SECONDS = 600
PAGE_HEADERS = {"Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'"}

GAMES: dict[str, tuple[type[Game], dict[str, Any]]] = {
    "racing-demon": (RacingDemon, {}),
    "nerts": (RacingDemon, dict(RacingDemon.nerts().options)),
    "lottery-beating": (CardLottery, {"variant": "beating"}),
    "lottery-tricks": (CardLottery, {"variant": "tricks"}),
}
BOT_DELAYS = {"gentle": 3.0, "brisk": 1.5, "fierce": 0.7}

rooms: dict[str, Room] = {}


def is_from_our_page(connection: Request | WebSocket) -> bool:
    """Browsers let any site open a socket or post a form to us, but they say which site it was."""
    return connection.headers.get("origin", "").partition("://")[2] == connection.headers["host"]


async def home(request: Request) -> Response:
    return FileResponse(STATIC / "index.html", headers=PAGE_HEADERS)


async def open_room(request: Request) -> Response:
    if not is_from_our_page(request):
        return PlainTextResponse("Open a table from this site's own page.", 403)
    for key, room in list(rooms.items()):
        if not room.guests and time.monotonic() - room.last_visit > EMPTY_ROOM_SECONDS:
            rooms.pop(key).cancel_timer()
    if len(rooms) >= MOST_ROOMS:
        return PlainTextResponse("All the tables are taken. Try again later.", 503)
    query = request.query_params
    try:
        game, options = GAMES[query["game"]]
        players, games = (
            min(int(query["players"]), MOST_SEATS),
            min(int(query["games"]), MOST_GAMES),
        )
        match = Match(game, games, players=players, **options)
        room = Room(match, BOT_DELAYS[query["bots"]])
    except (KeyError, ValueError) as error:
        return PlainTextResponse(f"No such table can be made: {error}", 400)
    key = secrets.token_urlsafe(9)
    rooms[key] = room
    return RedirectResponse(f"/tables/{key}", 303)


async def table_page(request: Request) -> Response:
    if request.path_params["key"] not in rooms:
        return RedirectResponse("/#closed")
    return FileResponse(STATIC / "table.html", headers=PAGE_HEADERS)


async def table_socket(socket: WebSocket) -> None:
    room = rooms.get(socket.path_params["key"])
    if room is None or len(room.guests) >= MOST_GUESTS or not is_from_our_page(socket):
        await socket.close()
        return
    guest = Guest()
    room.guests.append(guest)
    try:
        await socket.accept()
        # Whichever ends first, reading or writing, ends the visit.
        jobs = [
            asyncio.create_task(job) for job in (read(socket, room, guest), guest.write(socket))
        ]
        try:
            done, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for job in jobs:
                job.cancel()
    finally:
        room.part(guest)


async def read(socket: WebSocket, room: Room, guest: Guest) -> None:
    while (frame := await socket.receive())["type"] == "websocket.receive":
        room.hear(guest, frame.get("text") or "")
        # Messages that are already here would otherwise keep every other guest waiting.
        await asyncio.sleep(0)


def make_server(host: str, port: int, names: list[str]) -> uvicorn.Server:
    routes = [
        Route("/", home),
        Route("/tables", open_room, methods=["POST"]),
        Route("/tables/{key}", table_page),
        WebSocketRoute("/tables/{key}", table_socket),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    # Without this, a site that points its own name at our address would pass the origin check.
    trusted = Middleware(TrustedHostMiddleware, allowed_hosts=["localhost", host, *names])
    app = Starlette(routes=routes, middleware=[trusted])
    config = uvicorn.Config(app, host, port, ws_max_size=MOST_BYTES, log_level="warning")
    return uvicorn.Server(config)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--name", action="append", default=[], help="a host name that friends use")
    arguments = parser.parse_args()
    print(f"Play at http://{arguments.host}:{arguments.port}/", flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        make_server(arguments.host, arguments.port, arguments.name).run()


if __name__ == "__main__":
    main()
