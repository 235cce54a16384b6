"""A client that moves at random, and goes to the next worker whenever its connection breaks."""

import asyncio
import contextlib
import json
import random
from collections.abc import Iterable, Sequence
from itertools import cycle
from time import monotonic

from cardrules import Client

RECONNECT_SECONDS = 0.2
MAX_MESSAGE_BYTES = 2**24


class Player:
    def __init__(self, ticket: str, ports: Sequence[int]) -> None:
        self.ticket = ticket
        self.ports = ports
        self.client = Client()
        self.writer: asyncio.StreamWriter | None = None

    @property
    def is_over(self) -> bool:
        return bool(self.client.status and self.client.status["is_over"])

    async def stay_connected(self) -> None:
        for port in cycle(self.ports):
            with contextlib.suppress(OSError, asyncio.IncompleteReadError):
                await self.visit(port)
            await asyncio.sleep(RECONNECT_SECONDS)

    async def visit(self, port: int) -> None:
        reader, self.writer = await asyncio.open_connection(
            "127.0.0.1", port, limit=MAX_MESSAGE_BYTES
        )
        with contextlib.closing(self.writer):
            self.writer.write(f"{self.ticket}\n".encode())
            self.send(self.client.connect(monotonic()))
            while True:
                self.receive(await reader.readuntil())

    def receive(self, line: bytes) -> None:
        self.send(self.client.receive(line, monotonic()))

    def send(self, requests: Iterable[object]) -> None:
        """What cannot be sent now is not lost: the client repeats it on the next connection."""
        if self.writer and not self.writer.is_closing():
            self.writer.write("".join(f"{json.dumps(each)}\n" for each in requests).encode())

    def act(self) -> None:
        """Makes a move if it can, unless the last one is still unanswered."""
        view = self.client.predicted
        if self.client.wake_at is not None:
            self.send(self.client.tick(monotonic()))
        elif view and view.legal_moves:
            self.send(self.client.play(random.choice(view.legal_moves).move, monotonic()))
