"""The PostgreSQL example, with a real database, real workers and real clients."""

import asyncio
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psycopg
import pytest
from psycopg_pool import AsyncConnectionPool

from cardrules import CardLottery, RacingDemon, Table

EXAMPLE = Path(__file__).parents[3] / "examples" / "postgres"
sys.path.append(str(EXAMPLE))

import database  # noqa: E402
import worker  # noqa: E402
from cluster import is_listening, local_cluster  # noqa: E402
from player import Player  # noqa: E402

PATIENCE = 60
READY = {"type": "move", "id": 1, "game_number": 1, "move": "ready"}


@pytest.fixture(scope="module")
def shared_cluster():
    with local_cluster(workers=2) as cluster:
        yield cluster


@pytest.fixture
def cluster(shared_cluster):
    """With no tables. No test may make a worker exit."""
    sql(shared_cluster, "DELETE FROM tables")
    yield shared_cluster
    assert [each.poll() for each in shared_cluster.workers.values()] == [None, None]


def sql(cluster, query, *values):
    with psycopg.connect(cluster.url) as connection:
        cursor = connection.execute(query, values or None)
        return cursor.fetchall() if cursor.description else None


def add_table(cluster, game, **settings):
    """The tickets of a new table. Unless told, it has no clocks, so no bot plays for a person."""
    table = Table(game, 0, **{"move_time": None, "idle_time": None, "seed": 1, **settings})

    async def add():
        async with AsyncConnectionPool(cluster.url, min_size=1, open=False) as pool:
            return await database.add_table(pool, table)

    return asyncio.run(add())


def stored_games(cluster):
    rows = sql(cluster, "SELECT save FROM tables ORDER BY id")
    return [Table.from_json(save).game for [save] in rows]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


class Line:
    """A bare connection to a worker."""

    def __init__(self, connection):
        self.socket = connection
        self.file = connection.makefile("rb")

    def send(self, message):
        text = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.socket.sendall(text + b"\n")

    def next(self, wanted):
        while (message := json.loads(self.file.readline()))["type"] != wanted:
            pass
        return message

    def ask(self, message, wanted):
        self.send(message)
        return self.next(wanted)

    def read_to_end(self):
        lines = []
        with suppress(ConnectionResetError):
            lines.extend(self.file)
        return lines


@pytest.fixture
def dial(cluster):
    def dial(ticket, worker=0):
        address = ("127.0.0.1", sorted(cluster.workers)[worker])
        line = Line(stack.enter_context(socket.create_connection(address, PATIENCE)))
        stack.enter_context(line.file)
        line.send(ticket.encode())
        return line

    with ExitStack() as stack:
        yield dial


@pytest.fixture
def sit(dial):
    """Connects, and waits until the worker has seated the connection."""

    def sit(ticket, worker=0):
        line = dial(ticket, worker)
        line.ask({"type": "sync"}, "status")
        return line

    return sit


class RecordingPlayer(Player):
    def __init__(self, ticket, ports):
        super().__init__(ticket, ports)
        self.moves = {}
        self.acknowledged = set()

    def send(self, requests):
        self.moves.update({each["id"]: each["move"] for each in requests if "move" in each})
        super().send(requests)

    def receive(self, line):
        if (message := json.loads(line))["type"] == "ack":
            self.acknowledged.add(message["id"])
        super().receive(line)


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.02)


async def keep_acting(player):
    while True:
        player.act()
        await asyncio.sleep(0.03)


def test_no_acknowledged_move_is_lost_or_made_twice_whatever_dies(cluster):
    ports = list(cluster.workers)
    # Random races last far longer than this test. The lottery may end during it.
    games = [*(RacingDemon(3, seed=seed) for seed in range(3)), CardLottery(3, seed=1)]
    tables = []
    for game in games:
        tickets = add_table(cluster, game, bots={2: "random"}, bot_delay=0.2)
        tables.append(
            [RecordingPlayer(tickets[0], ports), RecordingPlayer(tickets[1], ports[::-1])]
        )
    players = [player for table in tables for player in table]
    racers = players[:-2]

    async def play_on():
        goals = {player: len(player.acknowledged) + 5 for player in racers}
        await until(lambda: all(len(p.acknowledged) >= n or p.is_over for p, n in goals.items()))

    def have_caught_up():
        return all(
            player.client.wake_at is None and player.client.view == game.view(seat)
            for table, game in zip(tables, stored_games(cluster), strict=True)
            for seat, player in enumerate(table)
        )

    async def play():
        async with asyncio.TaskGroup() as tasks:
            connections = [tasks.create_task(player.stay_connected()) for player in players]
            actors = [tasks.create_task(keep_acting(player)) for player in players]
            await play_on()
            for port, mode in zip(ports, ["immediate", "fast"], strict=True):
                await asyncio.to_thread(cluster.kill_worker, port)
                await play_on()
                await asyncio.to_thread(cluster.start_worker, port)
                await asyncio.to_thread(cluster.stop_database, mode)
                await asyncio.to_thread(cluster.start_database)
                await play_on()
            for actor in actors:
                actor.cancel()
            await until(lambda: all(player.client.wake_at is None for player in players))
            # The bots stop, so that there is a last position for the clients to reach.
            sql(cluster, "UPDATE tables SET wake_at = NULL")
            await until(have_caught_up)
            for connection in connections:
                connection.cancel()

    asyncio.run(play())
    wait_until(lambda: all(map(is_listening, ports)))
    for table, game in zip(tables, stored_games(cluster), strict=True):
        for seat, player in enumerate(table):
            made = [str(move) for mover, move in game.history if mover == seat]
            assert made == [player.moves[id] for id in sorted(player.acknowledged)]
    assert all(len(player.acknowledged) >= 25 for player in racers)


def test_a_request_repeated_at_another_worker_acts_once(cluster, sit):
    tickets = add_table(cluster, RacingDemon(1, seed=1))
    first, second = sit(tickets[0], 0), sit(tickets[0], 1)
    for request in (READY, {**READY, "id": 2, "move": "turn"}):
        first.send(request)
        second.send(request)
        for line in (first, second):
            assert [line.next("ack")["id"] for _ in range(2)] == [request["id"]] * 2
    assert [str(move) for _, move in stored_games(cluster)[0].history] == ["ready", "turn"]


def test_nobody_hears_of_a_move_whose_commit_fails(cluster, sit):
    tickets = add_table(cluster, RacingDemon(2, seed=1))
    mover, other = sit(tickets[0], 0), sit(tickets[1], 1)
    sql(
        cluster,
        """CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''no''; END';
        CREATE CONSTRAINT TRIGGER fail AFTER UPDATE ON tables INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION fail()""",
    )
    mover.send(READY)
    heard = mover.read_to_end()
    sql(cluster, "DROP FUNCTION fail CASCADE")
    assert heard == []
    other.send({"type": "sync"})
    assert json.loads(other.file.readline())["view"]["move_count"] == 0


def test_mail_reaches_only_its_seat_and_may_be_longer_than_a_notification(cluster, dial, sit):
    game = RacingDemon(6, seed=1)
    for seat in range(6):
        game.play(seat, "ready")
    for _ in range(150):
        game.play(0, "turn")
    tickets = add_table(cluster, game)
    stranger = sit(add_table(cluster, game)[0])
    neighbour = sit(tickets[1])
    news = dial(tickets[0]).ask({"type": "sync", "game_number": 1, "seen": 0}, "events")
    assert len(json.dumps(news, separators=(",", ":"))) > 16_000
    assert news["events"] == [event.to_dict() for event in game.events(0)]
    for line in (stranger, neighbour):
        line.send({"type": "sync", "echo": "mine"})
        assert json.loads(line.file.readline())["echo"] == "mine"


def test_equal_pieces_of_wide_characters_all_arrive(cluster, sit):
    line = sit(add_table(cluster, RacingDemon(1))[0])
    [[table_id]] = sql(cluster, "SELECT id FROM tables")
    text = "🂡" * 10_000
    payloads = database.to_payloads(table_id, [(0, text), (None, "for spectators")])
    sql(cluster, "SELECT pg_notify('mail', each) FROM unnest(%s::text[]) AS each", payloads)
    assert line.file.readline().decode() == f"{text}\n"


def test_bots_move_though_requests_keep_coming_and_a_damaged_table_is_due(cluster, sit):
    sql(cluster, "INSERT INTO tables (save, wake_at) VALUES ('damaged', 0)")
    line = sit(add_table(cluster, RacingDemon(2), bots={1: "greedy"}, bot_delay=0.5)[0])
    wait_until(lambda: line.ask({"type": "sync"}, "snapshot")["view"]["move_count"] == 1)
    assert sql(cluster, "SELECT count(*) FROM tables WHERE save = 'damaged'") == [(1,)]


def test_a_locked_table_holds_up_no_other(cluster):
    sql(cluster, "INSERT INTO tables (save) VALUES ('locked')")
    with psycopg.connect(cluster.url) as connection:
        # This lock lets the row be made due, but keeps the workers from it.
        connection.execute("SELECT FROM tables FOR KEY SHARE")
        sql(cluster, "UPDATE tables SET wake_at = 0")
        add_table(cluster, RacingDemon(2), bots={1: "greedy"}, bot_delay=0.01)
        [[table_id]] = sql(cluster, "SELECT max(id) FROM tables")
        query = "SELECT wake_at FROM tables WHERE id = %s"
        wait_until(lambda: sql(cluster, query, table_id) == [(None,)])
        assert sql(cluster, query, table_id - 1) == [(0,)]


def test_a_seat_times_out_and_is_taken_back_by_connecting(cluster, sit):
    tickets = add_table(cluster, RacingDemon(1), move_time=0.05, suspend_when_empty=True)
    wait_until(lambda: stored_games(cluster)[0].move_count == 1)
    line = sit(tickets[0])
    assert line.next("status")["revision"] > 1
    wait_until(lambda: stored_games(cluster)[0].move_count == 2)


def test_closing_one_connection_leaves_the_seat_to_its_others(cluster, sit):
    [ticket] = add_table(cluster, RacingDemon(1))
    oldest, elsewhere = sit(ticket, 0), sit(ticket, 1)
    for _ in range(worker.MAX_CONNECTIONS_PER_SEAT):
        sit(ticket, 0)
    oldest.read_to_end()
    elsewhere.send({"type": "sync", "echo": "last"})
    while (status := elsewhere.next("status")).get("echo") != "last":
        pass
    assert status["seats"][0]["played_by"] == "person"


@pytest.mark.parametrize("ticket", ["", "0" * 64, "\0", "' OR ''='", "é" * 3000])
def test_a_false_ticket_is_told_nothing(cluster, dial, ticket):
    add_table(cluster, RacingDemon(1))
    assert dial(ticket).read_to_end() == []


def test_rubbish_is_refused_and_a_long_line_ends_the_connection(cluster, sit):
    [ticket] = add_table(cluster, RacingDemon(1))
    line = sit(ticket)
    for rubbish in (b"", b"\xff\0", b"[" * 1000, {**READY, "move": "\0\n'🂡"}, {"\0\n": 1}):
        assert line.ask(rubbish, "refused")["code"] == "malformed"
    assert line.ask(b"x" * 2000, "refused")["code"] == "too_large"
    line.send(b"x" * (worker.MAX_LINE_BYTES + 1))
    assert line.read_to_end() == []
    assert sit(ticket).ask(READY, "ack")["id"] == 1


def test_a_client_that_stops_reading_is_dropped_and_holds_up_nobody(cluster, sit):
    tickets = add_table(cluster, RacingDemon(2))
    deaf, other = sit(tickets[0]), sit(tickets[1])
    [[table_id]] = sql(cluster, "SELECT id FROM tables")
    # More than the worker and the buffers between the two ends will hold.
    count = 12_000
    flood = "SELECT pg_notify('mail', %s || n || ' ' || %s) FROM generate_series(1, %s) AS n"
    sql(cluster, flood, f"{table_id} 0 ", "x" * 1900 + "\n", count)
    assert other.ask(READY, "ack")["id"] == 1
    assert len(deaf.read_to_end()) < count


def test_the_demo_plays_and_ctrl_c_stops_all_that_it_started():
    command = [sys.executable, EXAMPLE / "demo.py"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as demo:
        try:
            heading = "".join(demo.stdout.readline() for _ in range(5))
            folder = Path(re.search(r"host=([^\s']+)", heading)[1])
            postmaster = int((folder / "data" / "postmaster.pid").read_text().split()[0])
            assert re.search("Ann|Bob|Bot", demo.stdout.readline())
        finally:
            os.killpg(demo.pid, signal.SIGINT)
        _, errors = demo.communicate(timeout=PATIENCE)
    assert (demo.returncode, errors) == (0, "")
    assert not folder.exists()
    ports = re.findall(r"127.0.0.1:(\d+)", heading)
    assert [is_listening(int(port)) for port in ports] == [False, False]
    state = ["ps", "-o", "stat=", "-p", str(postmaster)]
    wait_until(lambda: subprocess.run(state, capture_output=True).stdout.strip()[:1] in b"Z")
