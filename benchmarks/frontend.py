"""What a frontend touches, as a multiple of the time that Python's `json` takes on the same data.

Four seats, in mid-game. The contenders take turns, and each figure is a median.
"""

import argparse
import json
import random
from collections.abc import Callable, Sequence
from typing import Any

from cardrules import CardLottery, Game, RacingDemon, Table
from mid_games import mid_game
from tables import encode, script
from timing import Work, machine, median_rates

GAMES = 50


def on_each(call: Callable[[Any], object], subjects: Sequence[object]) -> Work:
    def work() -> int:
        for subject in subjects:
            call(subject)
        return len(subjects)

    return work


def readings(games: list[Game]) -> dict[str, tuple[Work, Work]]:
    views = [encode(game.view(0).to_dict()) for game in games]
    since = games[0].move_count - 10
    events = [encode([event.to_dict() for event in game.events(0, since)]) for game in games]
    load_views = on_each(lambda text: json.loads(text), views)
    load_events = on_each(lambda text: json.loads(text), events)
    return {
        "`game.view(0)`": (on_each(lambda game: game.view(0), games), load_views),
        "`game.view(0).to_dict()`": (on_each(lambda g: g.view(0).to_dict(), games), load_views),
        "Ten moves' events": (on_each(lambda game: game.events(0, since), games), load_events),
        "The same, with `to_dict()`": (
            on_each(lambda game: [event.to_dict() for event in game.events(0, since)], games),
            load_events,
        ),
    }


def table_moves(games: list[Game]) -> tuple[Work, Work]:
    """Up to 100 more moves of each game, at a table of four people with spectators."""
    scripts = [script(game.copy(), random.Random(n))[:100] for n, game in enumerate(games)]
    moves = sum(map(len, scripts))

    def play(keep: Callable[[Any], object] | None = None) -> int:
        for game, requests in zip(games, scripts, strict=True):
            table = Table(game, 0, seed=0, as_text=True)
            for seat, request in requests:
                mail = table.receive(seat, request, 1.0)
                if keep:
                    keep(mail)
        return moves

    messages: list[object] = []
    play(lambda mail: messages.extend(map(json.loads, {text for _, text in mail})))

    def encode_all() -> int:
        for message in messages:
            encode(message)
        return moves

    return play, encode_all


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    rounds = parser.parse_args().rounds
    random.seed(0)
    cells: dict[str, list[str]] = {}
    for kind in (RacingDemon, CardLottery):
        games = [mid_game(kind) for _ in range(GAMES)]
        rows = readings(games) | {"A table's move, text in and text out": table_moves(games)}
        for name, (ours, peer) in rows.items():
            rates = median_rates({"ours": ours, "json": peer}, rounds, 0.05)
            ratio = rates["json"] / rates["ours"]
            cells.setdefault(name, []).append(f"{1e6 / rates['ours']:.1f} µs, **{ratio:.2f}**")
    print(f"{machine()}; median of {rounds}\n\n| Work | Racing Demon | Card Lottery |")
    print("| --- | --- | --- |")
    for name, row in cells.items():
        print(f"| {name} | {' | '.join(row)} |")


if __name__ == "__main__":
    main()
