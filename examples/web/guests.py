"""A guest is one open socket: what waits to be sent to it, and how far away it is."""

import asyncio
import contextlib
import json
import secrets
import statistics
from collections import deque
from dataclasses import dataclass, field
from time import monotonic

from starlette.websockets import WebSocket, WebSocketDisconnect

PING_SECONDS = 2
MAX_UNSENT = 500


@dataclass(eq=False)
class Guest:
    """A person may have several, and a spectator has no seat."""

    name: str = ""
    token: str = ""
    seat: int | None = None
    last_announcement: str = ""
    outbox: asyncio.Queue[str] = field(default_factory=lambda: asyncio.Queue(MAX_UNSENT))
    far_behind: asyncio.Event = field(default_factory=asyncio.Event)
    ping: tuple[str, float] = ("", 0)
    round_trips: deque[float] = field(default_factory=lambda: deque([0.0], maxlen=5))

    @property
    def has_greeted(self) -> bool:
        return bool(self.token)

    @property
    def round_trip(self) -> float:
        return statistics.median_high(self.round_trips)

    def send(self, text: str) -> None:
        if self.outbox.full():
            self.far_behind.set()
        else:
            self.outbox.put_nowait(text)

    def hear_pong(self, nonce: object) -> None:
        if nonce == self.ping[0]:
            self.round_trips.append(monotonic() - self.ping[1])

    async def write(self, socket: WebSocket) -> None:
        with contextlib.suppress(WebSocketDisconnect):
            while True:
                await socket.send_text(await self.outbox.get())
                if monotonic() - self.ping[1] > PING_SECONDS:
                    self.ping = (secrets.token_hex(4), monotonic())
                    self.send(json.dumps({"type": "ping", "nonce": self.ping[0]}))
