"""Starts a database and two workers, and plays lotteries across them until Ctrl-C."""

import asyncio
import contextlib
import signal

from cluster import local_cluster
from database import add_table
from player import Player
from psycopg_pool import AsyncConnectionPool

from cardrules import CardLottery, Table
from cardrules.events import Event

NAMES = ["Ann", "Bob", "Bot"]
MOVE_SECONDS = 1


async def play_game(url: str, ports: list[int]) -> None:
    """Ann and Bob start at different workers. It prints what Ann sees."""
    table = Table(CardLottery(players=3), 0, bots={2: "greedy"}, suspend_when_empty=True)
    async with AsyncConnectionPool(url, min_size=1, open=False) as pool:
        tickets = await add_table(pool, table)
    ann = Player(tickets[0], ports)
    bob = Player(tickets[1], ports[::-1])
    connections = [asyncio.create_task(player.stay_connected()) for player in (ann, bob)]
    while not ann.is_over:
        ann.act()
        bob.act()
        await asyncio.sleep(MOVE_SECONDS)
        for update in ann.client.take_updates():
            if isinstance(update, Event):
                print(update.describe("en", NAMES), flush=True)
    for connection in connections:
        connection.cancel()


def main() -> None:
    # The database would outlive a demo that ended without cleaning up.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt), local_cluster(workers=2) as cluster:
        print(f"The database: psql '{cluster.url}'")
        for port, worker in cluster.workers.items():
            print(f"A worker on 127.0.0.1:{port}. Try: kill -9 {worker.pid}")
        print("Ctrl-C stops them all.\n", flush=True)
        while True:
            asyncio.run(play_game(cluster.url, list(cluster.workers)))


if __name__ == "__main__":
    main()
