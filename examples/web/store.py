"""Keeps the rooms in SQLite. After a restart, a room is loaded when its first visitor is back."""

import logging
import secrets
import sqlite3
import time
from functools import partial
from pathlib import Path

from choices import Choices
from rooms import Room

MAX_ROOMS = 200
EMPTY_ROOM_SECONDS = 600
# With less than FULL, and on macOS without fullfsync, a power cut can undo an acknowledged move.
SCHEMA = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    CREATE TABLE IF NOT EXISTS rooms (key TEXT PRIMARY KEY, saved_at REAL, save TEXT);
"""


class Store:
    def __init__(self, path: Path) -> None:
        # The file holds every hidden card and every seat's token.
        path.touch(mode=0o600)
        self.database = sqlite3.connect(path, isolation_level=None)
        self.database.executescript(SCHEMA)
        self.rooms: dict[str, Room] = {}

    def find(self, key: str) -> Room | None:
        if key not in self.rooms:
            for [text] in self.database.execute("SELECT save FROM rooms WHERE key = ?", [key]):
                try:
                    self.rooms[key] = Room.from_json(text, partial(self.save, key))
                except (ValueError, LookupError, TypeError) as error:
                    logging.warning("The table %s cannot be loaded: %r", key, error)
        return self.rooms.get(key)

    def add(self, choices: Choices) -> str | None:
        """Returns the new room's key, or None if there is no space for it."""
        [count] = self.database.execute("SELECT count(*) FROM rooms").fetchone()
        if count >= MAX_ROOMS and not self.close_oldest():
            return None
        key = secrets.token_urlsafe(9)
        self.rooms[key] = Room(choices, partial(self.save, key))
        self.save(key, self.rooms[key].to_json())
        return key

    def save(self, key: str, text: str) -> None:
        self.database.execute("REPLACE INTO rooms VALUES (?, ?, ?)", [key, time.time(), text])

    def close_oldest(self) -> bool:
        """Closes the empty room that has been quiet for longest, if any has been for long."""
        query = "SELECT key FROM rooms WHERE saved_at <= ? ORDER BY saved_at"
        for [key] in self.database.execute(query, [time.time() - EMPTY_ROOM_SECONDS]).fetchall():
            if key in self.rooms:
                if self.rooms[key].guests:
                    continue
                self.rooms.pop(key).close()
            self.database.execute("DELETE FROM rooms WHERE key = ?", [key])
            return True
        return False

    def close(self) -> None:
        for room in self.rooms.values():
            room.close()
        self.database.close()
