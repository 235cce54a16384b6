"""`check_network`: its arguments, and the tables that it plays."""

import math
from collections.abc import Callable, Sequence
from itertools import cycle
from random import Random

from cardrules import CardLottery, Client, Game, Match, RacingDemon, SetupError, Table
from cardrules._native import show
from cardrules.testing._network.endpoints import ClientLike, TableLike, accepts
from cardrules.testing._network.history import Hosted, game_of
from cardrules.testing._network.leaks import check_doubts
from cardrules.testing._network.plan import Plan
from cardrules.testing._network.report import NetworkReport
from cardrules.testing._network.simulation import Simulation
from cardrules.testing._network.wire import Faults

# Quick bots may finish a short game before any client has moved.
_TRIES = 5


def check_network(
    *games: Game | Match[Game],
    server: Callable[..., TableLike] = Table,
    client: Callable[[], ClientLike] = Client,
    seats: Sequence[int | None] | None = None,
    seed: int = 0,
    moves: int = 300,
    as_text: bool = False,
    delay: float = 0.2,
    loss: float = 0.1,
    repeats: float = 0.1,
    reordering: float = 0.1,
    drops: float = 0.04,
    client_restarts: float = 0.04,
    server_restarts: float | None = None,
) -> NetworkReport:
    """Tests a server and its clients on a simulated faulty network. Raises `Mismatch` at a fault.

    It checks that every client ends up with the server's view, that no request is carried out twice
    or out of order, or lost after it was acknowledged, and that no message holds a hidden card or a
    seed. The same `seed` gives the same run.

    `server(game, now)` makes a server, and `client()` makes a client. `games` are played in turn
    until about `moves` moves are made; by default they are a game and a match of each kind, for
    three players. `seats` has the seat of each client, with None for a spectator. With `as_text`,
    `receive` is given JSON text in place of a dict.

    A message takes up to `delay` seconds. `loss`, `repeats` and `reordering` are chances for each
    message. `drops` (of a connection), `client_restarts` and `server_restarts` are chances for each
    second; the last is 0.1 by default, or 0 for a server that cannot be saved.
    """
    faults = Faults(delay, loss, repeats, reordering, drops, client_restarts, server_restarts)
    _check_arguments(games, seats, seed, moves)
    if not (accepts(server, None, 0) or accepts(server, None, 0, seed=0)):
        raise TypeError(f"server must be a class or a function of (game, now), not {show(server)}")
    if not accepts(client):
        raise TypeError(f"client must be a class or a function of no arguments, not {show(client)}")
    random = Random(seed)
    games = games or _default_games(random)
    if seats is not None:
        _check_seats(seats, min(game_of(hosted).players for hosted in games))
    plan = Plan(server, client, seats, seed, as_text, faults)
    _play(plan, games, moves, random)
    return NetworkReport(seed=seed, skipped=tuple(plan.skipped), **plan.counts)


def _play(plan: Plan, games: Sequence[Hosted], moves: int, random: Random) -> None:
    share = math.ceil(moves / len(games))
    tables = []
    for number, hosted in enumerate(cycle(games)):
        if number >= len(games) and plan.counts["moves"] >= moves:
            break
        for _ in range(_TRIES):
            simulation = Simulation(plan, hosted, random.getrandbits(64))
            tables.append(simulation)
            simulation.play(share)
            check_doubts(plan, tables, share)
            if simulation.progress:
                break
        else:
            raise simulation.idle()


def _default_games(random: Random) -> tuple[Hosted, ...]:
    """The matches have short games, so that a run goes on from one to the next."""
    seeds = [random.getrandbits(128) for _ in range(4)]
    return (
        RacingDemon(3, seed=seeds[0]),
        CardLottery(3, seed=seeds[1], rounds=3),
        Match(RacingDemon, 3, players=3, seed=seeds[2], demon_size=2),
        Match(CardLottery, 3, players=3, seed=seeds[3], rounds=1, variant="tricks"),
    )


def _check_arguments(games: Sequence[object], seats: object, seed: object, moves: int) -> None:
    for hosted in games:
        if not isinstance(hosted, Game | Match):
            raise TypeError(
                f"check_network plays games and matches, such as RacingDemon(3, seed=1), not "
                f"{show(hosted)}; a server goes in server=, and a client in client="
            )
        if hosted.is_over:
            raise SetupError(f"{show(hosted)} is over, so there is nothing to play")
    for name, value in (("seed", seed), ("moves", moves)):
        if type(value) is not int:
            raise TypeError(f"{name} must be a whole number, not {show(value)}")
    if moves < 1:
        raise SetupError(f"moves must be 1 or more, not {show(moves)}")
    if not isinstance(seats, Sequence | None):
        raise TypeError(
            f"seats must list each client's seat, as in [0, 1, None], not {show(seats)}"
        )


def _check_seats(seats: Sequence[object], players: int) -> None:
    if not seats:
        raise SetupError("seats must have at least one client")
    for seat in seats:
        if seat is not None and (type(seat) is not int or not 0 <= seat < players):
            raise SetupError(
                f"seats must hold numbers from 0 to {players - 1}, or None for a spectator, "
                f"not {show(seat)}"
            )
