"""Puts three servers behind a faulty network: a sound one, and two with a likely mistake each.

Run it with `python examples/network_chaos.py`. It needs the `testing` extra.
"""

from collections.abc import Mapping
from typing import Any, Self

from cardrules import CardLottery, Game, Match, Table
from cardrules.testing import Mismatch, check_network

Mail = list[tuple[int | None, Mapping[str, Any]]]


class Room:
    """A table that adds the players' names to each snapshot."""

    def __init__(self, game: Game | Match[Game], now: float, seed: int | None = None) -> None:
        self.table = Table(game, now, seed=seed)

    def __getattr__(self, name: str) -> Any:
        """`game`, `tick`, `wake_at`, `join`, `leave` and `to_json` are the table's own."""
        return getattr(self.table, name)

    @classmethod
    def from_json(cls, save: str, now: float) -> Self:
        room = cls.__new__(cls)
        room.table = Table.from_json(save, now)
        return room

    def receive(self, seat: int | None, request: dict[str, Any], now: float) -> Mail:
        mail = self.table.receive(seat, request, now)
        return [
            (
                to,
                {**message, "players": self.players()}
                if message["type"] == "snapshot"
                else message,
            )
            for to, message in mail
        ]

    def players(self) -> list[dict[str, Any]]:
        return [{"name": f"Player {seat + 1}"} for seat in range(self.table.game.players)]


class LeakyRoom(Room):
    """It tells someone who reconnects a little too much about the others."""

    def players(self) -> list[dict[str, Any]]:
        players, game = super().players(), self.table.game
        if isinstance(game, CardLottery):
            for seat, player in enumerate(players):
                player["hand"] = [str(card) for card in game.view(seat).hand]
        return players


class RenumberingRoom(Room):
    """It numbers the requests itself, so the table cannot tell a repeat from a new one."""

    def receive(self, seat: int | None, request: dict[str, Any], now: float) -> Mail:
        if "id" not in request:
            return super().receive(seat, request, now)
        [(_, snapshot), _] = self.table.receive(seat, {"type": "sync"}, now)
        assert snapshot["type"] == "snapshot"
        own_id = snapshot["next_id"]
        mail = super().receive(seat, {**request, "id": own_id, "after": None}, now)
        return [
            (to, {**message, "id": request["id"]} if message.get("id") == own_id else message)
            for to, message in mail
        ]


def main() -> None:
    for room in (Room, LeakyRoom, RenumberingRoom):
        try:
            print(f"{room.__name__} passes. {check_network(server=room)}\n")
        except Mismatch as mismatch:
            print(f"{room.__name__} fails: {mismatch}\n")


if __name__ == "__main__":
    main()
