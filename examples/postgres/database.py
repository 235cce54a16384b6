"""Tables in PostgreSQL. A call locks a table's row, loads it, acts, saves and posts the mail."""

import hashlib
import logging
import secrets
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any

from psycopg import AsyncConnection
from psycopg_pool import AsyncConnectionPool

from cardrules import Game, LoadError, Table

Mail = Sequence[tuple[int | None, str]]
Call = Callable[[Table[Game, str], float], Mail]

SCHEMA = """
    CREATE TABLE IF NOT EXISTS tables (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        save text NOT NULL,
        wake_at double precision
    );
    CREATE INDEX IF NOT EXISTS tables_by_wake_at ON tables (wake_at);
    CREATE TABLE IF NOT EXISTS tickets (
        hash bytea PRIMARY KEY,
        table_id bigint NOT NULL REFERENCES tables ON DELETE CASCADE,
        seat integer NOT NULL
    );
"""
# The database's clock is the one that all workers share.
NOW = "date_part('epoch', clock_timestamp())"
LOCK_BY_ID = f"SELECT save, {NOW} FROM tables WHERE id = %s FOR UPDATE"
# Unlike clock_timestamp(), now() is constant within a query, so the index can be used.
LOCK_NEXT_DUE = f"""
    SELECT id, save, {NOW} FROM tables WHERE wake_at <= date_part('epoch', now())
    ORDER BY wake_at LIMIT 1 FOR UPDATE SKIP LOCKED
"""
# A notification must be under 8,000 bytes, and a character takes up to four.
MAX_PIECE_CHARACTERS = 1950
RETRY_LOAD_SECONDS = 60


async def add_table(pool: AsyncConnectionPool, table: Table[Game, Any]) -> list[str]:
    """Stores a table that was made on any clock, and returns a secret ticket for each seat."""
    tickets = [secrets.token_hex() for _ in range(table.game.players)]
    async with pool.connection() as connection:
        [(now,)] = await fetch(connection, f"SELECT {NOW}")
        # The only load that is given the time: it moves the table to the database's clock.
        table = Table.from_json(table.to_json(), now)
        insert = "INSERT INTO tables (save, wake_at) VALUES (%s, %s) RETURNING id"
        [(table_id,)] = await fetch(connection, insert, table.to_json(brief=True), table.wake_at)
        for seat, ticket in enumerate(tickets):
            row = [hashlib.sha256(ticket.encode()).digest(), table_id, seat]
            await connection.execute("INSERT INTO tickets VALUES (%s, %s, %s)", row)
    return tickets


async def find_seat(pool: AsyncConnectionPool, ticket: bytes) -> tuple[int, int] | None:
    """The table's id and the seat, if the ticket is a real one."""
    async with pool.connection() as connection:
        query = "SELECT table_id, seat FROM tickets WHERE hash = %s"
        rows = await fetch(connection, query, hashlib.sha256(ticket).digest())
    return rows[0] if rows else None


async def call_table(pool: AsyncConnectionPool, table_id: int, call: Call) -> None:
    """One transaction, which waits for any other worker that has the table."""
    async with pool.connection() as connection:
        for save, now in await fetch(connection, LOCK_BY_ID, table_id):
            await update(connection, table_id, save, now, call)


async def tick_next_due(pool: AsyncConnectionPool) -> bool:
    """Ticks one due table that no other worker has. Returns whether there was one."""
    async with pool.connection() as connection:
        rows = await fetch(connection, LOCK_NEXT_DUE)
        for table_id, save, now in rows:
            try:
                await update(connection, table_id, save, now, Table.tick)
            except LoadError as error:
                # Left as it is, it would stay first in line, and no other table would be ticked.
                logging.warning("Table %s cannot be loaded: %r", table_id, error)
                postpone = "UPDATE tables SET wake_at = %s WHERE id = %s"
                await connection.execute(postpone, [now + RETRY_LOAD_SECONDS, table_id])
    return bool(rows)


async def update(
    connection: AsyncConnection, table_id: int, save: str, now: float, call: Call
) -> None:
    save, wake_at, mail = run_call(save, now, call)
    store = "UPDATE tables SET save = %s, wake_at = %s WHERE id = %s"
    await connection.execute(store, [save, wake_at, table_id])
    # PostgreSQL delivers notifications only if the transaction commits, and in order of commits.
    post = "SELECT pg_notify('mail', payload) FROM unnest(%s::text[]) AS payload"
    await connection.execute(post, [to_payloads(table_id, mail)])


def run_call(save: str, now: float, call: Call) -> tuple[str, float | None, Mail]:
    # Given `now`, from_json would take no time to have passed, and no bot would ever be due.
    table = Table.from_json(save, as_text=True)
    mail = call(table, now)
    return table.to_json(brief=True), table.wake_at, mail


def to_payloads(table_id: int, mail: Mail) -> list[str]:
    """Each seat's messages, one to a line, cut into pieces that fit a notification."""
    texts: dict[int, str] = defaultdict(str)
    for seat, message in mail:
        if seat is not None:
            texts[seat] += f"{message}\n"
    # `start` keeps equal pieces distinct: PostgreSQL drops a transaction's repeated notifications.
    return [
        f"{table_id} {seat} {start} {text[start : start + MAX_PIECE_CHARACTERS]}"
        for seat, text in texts.items()
        for start in range(0, len(text), MAX_PIECE_CHARACTERS)
    ]


async def read_mail(listener: AsyncConnection) -> AsyncIterator[tuple[int, int, str]]:
    """Yields a table's id, a seat and whole lines for it, from a connection that is listening."""
    lines = ""
    async for notification in listener.notifies():
        table_id, seat, _, piece = notification.payload.split(" ", 3)
        lines += piece  # One transaction's pieces arrive together.
        if lines.endswith("\n"):
            yield int(table_id), int(seat), lines
            lines = ""


async def fetch(connection: AsyncConnection, query: str, *values: object) -> list[Any]:
    cursor = await connection.execute(query, values)
    return await cursor.fetchall()
