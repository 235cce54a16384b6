"""A throwaway database and workers on this machine, for the demo, the tests and the benchmark."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
from database import SCHEMA

WORKER = Path(__file__).with_name("worker.py")
# PostgreSQL refuses to run as root.
USER = "postgres" if os.geteuid() == 0 else None
START_SECONDS = 60


def find_pg_ctl() -> str:
    """Debian keeps it off the PATH."""
    folders = [*os.get_exec_path(), *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    if path := shutil.which("pg_ctl", path=os.pathsep.join(folders)):
        return path
    raise SystemExit("pg_ctl was not found: install PostgreSQL, and put its programs on the PATH.")


class Cluster:
    """The database has no TCP port, only a socket in a private folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.url = psycopg.conninfo.make_conninfo(
            host=str(folder), port=5432, user="postgres", dbname="postgres"
        )
        self.workers: dict[int, subprocess.Popen[bytes]] = {}

    def pg_ctl(self, *arguments: str) -> None:
        command = [find_pg_ctl(), "--silent", "--pgdata=data", *arguments]
        # Ctrl-C neither reaches it nor cuts the wait short, so no start or stop is left half done.
        process = subprocess.Popen(command, cwd=self.folder, user=USER, start_new_session=True)
        try:
            if process.wait() != 0:
                raise SystemExit(f"pg_ctl {arguments[0]} failed.")
        finally:
            process.wait()

    def create_database(self) -> None:
        options = "--username=postgres --auth=trust --encoding=UTF8 --no-locale --no-sync"
        self.pg_ctl("init", "--options", options)
        self.start_database()
        with psycopg.connect(self.url) as connection:
            connection.execute(SCHEMA)

    def start_database(self) -> None:
        self.pg_ctl("start", "--log=log", "--options", f"-h '' -p 5432 -k '{self.folder}'")

    def stop_database(self, mode: str = "immediate") -> None:
        """`immediate` is a crash, and `fast` an orderly stop."""
        self.pg_ctl("stop", "--mode", mode)

    def start_worker(self, port: int) -> None:
        worker = subprocess.Popen([sys.executable, WORKER, self.url, "--port", str(port)])
        self.workers[port] = worker
        deadline = time.monotonic() + START_SECONDS
        while not is_listening(port):
            if worker.poll() is not None or time.monotonic() > deadline:
                raise SystemExit(f"The worker on port {port} did not start.")
            time.sleep(0.05)

    def kill_worker(self, port: int) -> None:
        worker = self.workers.pop(port)
        worker.kill()
        worker.wait()

    def stop(self) -> None:
        for port in list(self.workers):
            self.kill_worker(port)
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop_database()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def local_cluster(workers: int) -> Iterator[Cluster]:
    with tempfile.TemporaryDirectory(prefix="cardrules-") as folder:
        if USER:
            shutil.chown(folder, USER)
        cluster = Cluster(Path(folder))
        try:
            cluster.create_database()
            for _ in range(workers):
                cluster.start_worker(free_port())
            yield cluster
        finally:
            cluster.stop()
