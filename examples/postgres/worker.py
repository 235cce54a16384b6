"""One of any number of workers. A client sends its ticket, and then one request to a line."""

import argparse
import asyncio
import contextlib
import logging
import signal
from asyncio import StreamReader, StreamWriter

import database
import psycopg
from psycopg_pool import AsyncConnectionPool

from cardrules import LoadError

POOL_SIZE = 8
POLL_SECONDS = 0.05
RECONNECT_SECONDS = 0.5
TICKET_SECONDS = 10
MAX_LINE_BYTES = 4096
MAX_UNSENT_BYTES = 2**20
MAX_CONNECTIONS_PER_SEAT = 4
SETTINGS = {
    # A worker that hangs, or is cut off, gives up its row locks.
    "options": "-c idle_in_transaction_session_timeout=10s",
    # A database that vanishes without closing its connections is noticed.
    "keepalives_idle": "5",
    "keepalives_interval": "1",
    "tcp_user_timeout": "15000",
}


class Worker:
    """All that it knows is which connections are whose. Everything else is in the database."""

    def __init__(self, pool: AsyncConnectionPool) -> None:
        self.pool = pool
        self.writers: dict[tuple[int, int], list[StreamWriter]] = {}

    async def welcome(self, reader: StreamReader, writer: StreamWriter) -> None:
        try:
            ticket = await asyncio.wait_for(reader.readline(), TICKET_SECONDS)
            if found := await database.find_seat(self.pool, ticket.strip()):
                await self.attend(*found, reader, writer)
        except (psycopg.Error, LoadError) as error:
            # The client connects again, and repeats whatever was not answered.
            logging.warning("A request failed: %r", error)
        except (OSError, ValueError):
            pass  # The connection broke, no ticket came in time, or a line was too long.
        finally:
            writer.transport.abort()

    async def attend(
        self, table_id: int, seat: int, reader: StreamReader, writer: StreamWriter
    ) -> None:
        writers = self.writers.setdefault((table_id, seat), [])
        writers.append(writer)
        for oldest in writers[:-MAX_CONNECTIONS_PER_SEAT]:
            oldest.transport.abort()
        try:
            await database.call_table(self.pool, table_id, lambda table, now: table.join(seat, now))
            while (line := await reader.readline()) and not writer.is_closing():
                await database.call_table(
                    self.pool, table_id, lambda table, now: table.receive(seat, line, now)
                )
        finally:
            # No `leave`: the seat may have a connection at another worker. Its clock will run out.
            writers.remove(writer)
            if not writers:
                del self.writers[table_id, seat]

    async def deliver_mail(self, listener: psycopg.AsyncConnection) -> None:
        async for table_id, seat, lines in database.read_mail(listener):
            for writer in self.writers.get((table_id, seat), []):
                if writer.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
                    writer.transport.abort()
                if not writer.is_closing():
                    writer.write(lines.encode())

    async def tick_due_tables(self) -> None:
        while True:
            if not await database.tick_next_due(self.pool):
                await asyncio.sleep(POLL_SECONDS)

    def drop_clients(self) -> None:
        for writers in self.writers.values():
            for writer in writers:
                writer.transport.abort()


async def serve_until_failure(url: str, host: str, port: int) -> None:
    worker = Worker(AsyncConnectionPool(url, min_size=POOL_SIZE, open=False))
    try:
        listener = await psycopg.AsyncConnection.connect(url, autocommit=True)
        async with listener, worker.pool, asyncio.TaskGroup() as tasks:
            # This comes before any client, so that none can miss its mail.
            await listener.execute("LISTEN mail")
            server = await asyncio.start_server(worker.welcome, host, port, limit=MAX_LINE_BYTES)
            with contextlib.closing(server):
                tasks.create_task(worker.tick_due_tables())
                await worker.deliver_mail(listener)
    finally:
        # Mail is being missed. Clients catch up when they connect again, here or elsewhere.
        worker.drop_clients()


async def serve(url: str, host: str, port: int) -> None:
    url = psycopg.conninfo.make_conninfo(url, **SETTINGS)
    while True:
        try:
            await serve_until_failure(url, host, port)
        except* psycopg.Error as errors:
            logging.warning("Waiting for the database: %r", errors.exceptions[0])
        await asyncio.sleep(RECONNECT_SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", help="a connection string, such as postgresql:///cards")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", type=int, default=8001)
    arguments = parser.parse_args()
    # A worker has nothing to save, so Ctrl-C may end it at once.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    asyncio.run(serve(arguments.database, arguments.host, arguments.port))


if __name__ == "__main__":
    main()
