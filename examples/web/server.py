"""Both games in a browser, for friends and bots: python examples/web/server.py"""

import argparse
import asyncio
import contextlib
import mimetypes
import sqlite3
from pathlib import Path

import uvicorn
from choices import Choices
from guests import Guest
from rooms import Room
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket
from store import Store

STATIC = Path(__file__).parent / "static"
MAX_GUESTS = 24
MAX_BYTES = 1024
# How long Ctrl-C waits for a client that has stopped reading. Every table is saved already.
SHUTDOWN_SECONDS = 1
POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; frame-ancestors 'none'"
HEADERS = [("Content-Security-Policy", POLICY), ("Cache-Control", "no-cache")]
# Python would ask the Windows registry, which may call a script plain text. A browser refuses that.
FILE_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


def is_from_our_page(connection: Request | WebSocket) -> bool:
    """Browsers let any site open a socket or post a form to us, but they say which site it was."""
    return connection.headers.get("origin", "").partition("://")[2] == connection.headers["host"]


async def site(request: Request) -> Response:
    """Takes the place of static/site.json, so that the page offers to play with friends."""
    return JSONResponse({"has_server": True})


async def open_room(request: Request) -> Response:
    if not is_from_our_page(request):
        return PlainTextResponse("Open a table from this site's own page.", 403)
    query = request.query_params
    try:
        players = int(query["players"])
        choices = Choices(query["game"], players, query["length"], query["level"], query["clock"])
    except (KeyError, ValueError) as error:
        return PlainTextResponse(f"No such table can be made: {error}", 400)
    if key := request.app.state.store.add(choices):
        return JSONResponse({"key": key}, 201)
    return PlainTextResponse("All the tables are taken. Try again later.", 503)


async def visit_room(socket: WebSocket) -> None:
    if not is_from_our_page(socket):
        await socket.close()
        return
    await socket.accept()
    room = socket.app.state.store.find(socket.path_params["key"])
    if room is None or len(room.guests) >= MAX_GUESTS:
        await socket.send_json({"type": "closed", "why": "crowded" if room else "closed"})
        await socket.close()
        return
    guest = Guest()
    room.guests.append(guest)
    # The first to end ends the visit. A page that fell far behind connects again, and catches up.
    work = (read(socket, room, guest), guest.write(socket), guest.far_behind.wait())
    jobs = [asyncio.create_task(job) for job in work]
    try:
        done, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for job in jobs:
            job.cancel()
        room.part(guest)


async def read(socket: WebSocket, room: Room, guest: Guest) -> None:
    while (frame := await socket.receive())["type"] == "websocket.receive":
        room.hear(guest, frame.get("text") or "")
        # Messages that are already here would otherwise keep every other guest waiting.
        await asyncio.sleep(0)


def make_server(store: Store, host: str, port: int, names: list[str]) -> uvicorn.Server:
    for suffix, file_type in FILE_TYPES.items():
        mimetypes.add_type(file_type, suffix)
    routes = [
        Route("/site.json", site),
        Route("/tables", open_room, methods=["POST"]),
        WebSocketRoute("/tables/{key}", visit_room),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    # Without this, a site that points its own name at our address would pass the origin check.
    trusted = Middleware(TrustedHostMiddleware, allowed_hosts=["localhost", host, *names])
    app = Starlette(routes=routes, middleware=[trusted])
    app.state.store = store
    config = uvicorn.Config(
        app,
        host,
        port,
        headers=HEADERS,
        ws_max_size=MAX_BYTES,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        log_level="warning",
    )
    return uvicorn.Server(config)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--name", action="append", default=[], help="a host name that friends use")
    parser.add_argument(
        "--database", type=Path, default="tables.sqlite", help="the file that keeps the tables"
    )
    arguments = parser.parse_args()
    if not (STATIC / "cardrules.js").exists():
        print("The page needs the JavaScript package, which is missing: run `make web-page`.")
    try:
        store = Store(arguments.database)
    except (OSError, sqlite3.Error) as error:
        parser.exit(1, f"The tables cannot be kept in {arguments.database}: {error}\n")
    print(f"Play at http://{arguments.host}:{arguments.port}/", flush=True)
    with contextlib.closing(store), contextlib.suppress(KeyboardInterrupt):
        make_server(store, arguments.host, arguments.port, arguments.name).run()


if __name__ == "__main__":
    main()
