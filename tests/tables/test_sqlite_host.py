"""The manual's host is killed in mid-game, again and again, and its clients carry on."""

import asyncio
import json
import re
import sqlite3
import sys
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic

from cardrules import Client, Match, RacingDemon, Table

PAGE = (Path(__file__).parents[2] / "docs" / "table.md").read_text("utf-8")
[HOST] = re.findall(r"## A whole host.*?```python\n(.*?)```", PAGE, re.DOTALL)
MAIN = """
async def main(path):
    server = await serve(path, 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()

import sys
asyncio.run(main(sys.argv[1]))
"""


class Site:
    def __init__(self, path):
        self.path = path
        self.process = None

    async def start(self):
        command = [sys.executable, "-c", HOST + MAIN, self.path]
        self.process = await asyncio.create_subprocess_exec(*command, stdout=-1)
        self.port = int(await self.process.stdout.readline())

    async def kill(self):
        self.process.kill()
        await self.process.wait()


class Player:
    def __init__(self, ticket):
        self.ticket = ticket
        self.client = Client()
        self.asked = Counter()
        self.connections = 0

    def choose(self):
        client = self.client
        for update in client.take_updates():
            if isinstance(update, dict):
                self.asked.subtract(update["taken_back"])
        view = client.predicted
        if not view or not view.legal_moves or view.move_count > client.view.move_count + 2:
            return []
        first = view.legal_moves[0].move
        move = first if first.kind in ("centre", "ready") else view.legal_moves[-1].move
        if self.asked.total() >= 60:
            return []
        self.asked[str(move)] += 1
        return client.play(move, monotonic())

    async def play(self, port):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        self.connections += 1
        with closing(writer), suppress(ConnectionError):
            writer.write(self.ticket + b"\n")
            requests = self.client.connect(monotonic())
            while True:
                while more := self.choose():
                    requests += more
                writer.write("".join(f"{json.dumps(each)}\n" for each in requests).encode())
                if not (line := await reader.readline()):
                    return
                requests = self.client.receive(line, monotonic())


async def play_through_crashes(site, players):
    def progress():
        return min(player.client.view.move_count if player.client.view else 0 for player in players)

    for goal in (15, 45, 80, 120):
        await site.start()
        try:
            tasks = [asyncio.create_task(player.play(site.port)) for player in players]
            while progress() < goal or (goal == 120 and any(p.client.wake_at for p in players)):
                assert not any(task.done() for task in tasks)
                await asyncio.sleep(0)
        finally:
            await site.kill()
        # Under Wine a reader may never hear that the host has gone, so it gives up as people do.
        ended, waiting = await asyncio.wait(tasks, timeout=5 if sys.platform == "win32" else None)
        await asyncio.gather(*ended)
        for task in waiting:
            task.cancel()


def test_the_clients_carry_on_and_every_move_acts_once(tmp_path):
    path, host = tmp_path / "tables.db", {}
    exec(HOST, host)
    match = Match(RacingDemon, 2, players=2, seed=1)
    tickets = host["open_room"](path, match, bot_delay=1e4, move_time=None, idle_time=None)
    players = [Player(ticket) for ticket in tickets]
    asyncio.run(asyncio.wait_for(play_through_crashes(Site(path), players), 120))

    with closing(sqlite3.connect(path)) as database:
        game = Table.from_json(database.execute("SELECT save FROM rooms").fetchone()[0]).game
    for seat, player in enumerate(players):
        assert player.connections == 4
        assert player.client.view == game.view(seat)
        assert Counter(str(move) for by, move in game.history if by == seat) == +player.asked
