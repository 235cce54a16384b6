"""The host in examples/postgres: 200 races of four people each, on two workers and one database.

The clients, the workers and the database share this machine, and each commit waits for the disk.
Each table starts at a random point of a whole game, since a longer game takes longer to load.
"""

import argparse
import asyncio
import multiprocessing
import statistics
import sys
import time
from collections.abc import Iterator, MutableSequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

from psycopg_pool import AsyncConnectionPool

from cardrules import Game, RacingDemon, Table
from tables import script
from timing import machine

sys.path.append(str(Path(__file__).parents[1] / "examples" / "postgres"))

import database
import worker
from cluster import free_port, is_listening, local_cluster

WORKERS = 2
# Left in each game, so that none ends while it is measured.
MIN_REQUESTS_LEFT = 100


class Seat:
    """A connection that reads all its mail, but only looks for the answers."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.writer = writer
        self.answers: asyncio.Queue[bytes] = asyncio.Queue()
        self.reading = asyncio.create_task(self.read(reader))

    async def read(self, reader: asyncio.StreamReader) -> None:
        async for line in reader:
            if not line.startswith((b'{"type":"events"', b'{"type":"status"')):
                self.answers.put_nowait(line)
        self.answers.put_nowait(b"the worker hung up")

    async def ask(self, request: str, wanted: str) -> None:
        self.writer.write(f"{request}\n".encode())
        answer = await self.answers.get()
        assert answer.startswith(f'{{"type":"{wanted}"'.encode()), answer


@dataclass
class Room:
    seats: list[Seat]
    requests: Iterator[tuple[int, str]]

    async def play(self, start: float, end: float, interval: float) -> list[float]:
        """Sends a request every `interval`, or at the last one's answer. Returns the latencies."""
        latencies = []
        due = start
        while max(due, time.monotonic()) < end and (request := next(self.requests, None)):
            await asyncio.sleep(due - time.monotonic())
            seat, text = request
            sent = time.monotonic()
            await self.seats[seat].ask(text, "ack")
            latencies.append(time.monotonic() - sent)
            due += interval
        return latencies


async def open_room(pool: AsyncConnectionPool, ports: list[int], seed: int) -> Room:
    random = Random(seed)
    game: Game = RacingDemon(4, seed=seed)
    requests = script(game.copy(), random)
    played = random.randrange(max(1, len(requests) - MIN_REQUESTS_LEFT))
    table = Table(game, -played, move_time=1e4, idle_time=1e4)
    for now, (seat, text) in enumerate(requests[:played], -played):
        table.receive(seat, text, now)
    seats = []
    for ticket, port in zip(await database.add_table(pool, table), cycle(ports)):
        connection = Seat(*await asyncio.open_connection("127.0.0.1", port))
        await connection.ask(f'{ticket}\n{{"type": "sync"}}', "snapshot")
        seats.append(connection)
    return Room(seats, iter(requests[played:]))


def run_timed_worker(url: str, port: int, cpu_seconds: MutableSequence[float]) -> None:
    """Keeps the CPU time of the library's calls in `cpu_seconds[0]`, and of all in `[1]`."""
    run_call = database.run_call

    def timed_call(*arguments: Any) -> Any:
        started = time.process_time()
        result = run_call(*arguments)
        cpu_seconds[1] = time.process_time()
        cpu_seconds[0] += cpu_seconds[1] - started
        return result

    database.run_call = timed_call  # type: ignore[assignment]
    asyncio.run(worker.serve(url, "127.0.0.1", port))


async def measure(url: str, meters: dict[int, Any], tables: int, seconds: float) -> None:
    def cpu_seconds(part: int) -> float:
        return float(sum(meter[part] for meter in meters.values()))

    while not all(map(is_listening, meters)):
        await asyncio.sleep(0.1)
    async with AsyncConnectionPool(url, min_size=1, open=False) as pool:
        rooms = [await open_room(pool, list(meters), seed) for seed in range(tables)]

    print("| Load | Requests a second | Latency: median | 99th percentile ", end="")
    print("| In the library | Its share of mean latency | Of the workers' CPU time |")
    print("| --- " * 7 + "|")
    for load, interval in {"A move a second at each table": 1, "As fast as answered": 0}.items():
        library_before = cpu_seconds(0)
        workers_before = cpu_seconds(1)
        start = time.monotonic()
        plays = [
            room.play(start + interval * number / tables, start + seconds, interval)
            for number, room in enumerate(rooms)
        ]
        latencies = [each for room in await asyncio.gather(*plays) for each in room]
        rate = len(latencies) / (time.monotonic() - start)
        library = cpu_seconds(0) - library_before
        workers = cpu_seconds(1) - workers_before
        percentiles = statistics.quantiles(latencies, n=100)
        print(
            f"| {load} | {rate:,.0f} | {percentiles[49] * 1000:.1f} ms "
            f"| {percentiles[98] * 1000:.1f} ms | {library / len(latencies) * 1000:.2f} ms "
            f"| {library / sum(latencies):.1%} | {library / workers:.0%} |"
        )
    for room in rooms:
        for seat in room.seats:
            seat.writer.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=10, help="for each load")
    arguments = parser.parse_args()
    print(f"{machine()}; {arguments.tables} tables, {WORKERS} workers\n")
    with local_cluster(workers=0) as cluster:
        meters = {free_port(): multiprocessing.RawArray("d", 2) for _ in range(WORKERS)}
        workers = [
            multiprocessing.Process(target=run_timed_worker, args=(cluster.url, port, meter))
            for port, meter in meters.items()
        ]
        for process in workers:
            process.start()
        try:
            asyncio.run(measure(cluster.url, meters, arguments.tables, arguments.seconds))
        finally:
            for process in workers:
                process.kill()


if __name__ == "__main__":
    main()
