"""The work that speed.py times. Dealing is included wherever games are played."""

from random import random

import pyspiel

from cardrules import RacingDemon, simulate
from mid_games import hearts_mid_game, mid_game
from move_loop import GAMES_IN_A_BATCH, Kind, seeds
from timing import Work

HEARTS = pyspiel.load_game("hearts")


def hearts_loop() -> int:
    """Chance nodes are uniform, so they take the same quick path, and count as steps."""
    steps = 0
    for _ in range(GAMES_IN_A_BATCH):
        state = HEARTS.new_initial_state()
        while moves := state.legal_actions():
            state.apply_action(moves[int(random() * len(moves))])
        steps += state.move_number()
    return steps


def hearts_native() -> int:
    bots = [pyspiel.make_uniform_random_bot(seat, next(seeds)) for seat in range(4)]
    steps = 0
    for _ in range(10 * GAMES_IN_A_BATCH):
        state = HEARTS.new_initial_state()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        steps += state.move_number()
    return steps


def simulation(kind: Kind, players: int = 4, threads: int = 1) -> Work:
    games = (40_000 if kind is RacingDemon else 160_000) // players
    return lambda: simulate(kind, games, players=players, seed=next(seeds), threads=threads).moves


def greedy_simulation(kind: Kind) -> Work:
    """The playouts that a search is made of."""
    games = 10_000 if kind is RacingDemon else 20_000
    return lambda: simulate(kind, games, bots=["greedy"] * 4, seed=next(seeds), threads=1).moves


def hearts_clones() -> Work:
    states = [hearts_mid_game(HEARTS) for _ in range(100)] * 100

    def work() -> int:
        for state in states:
            state.clone()
        return len(states)

    return work


def copies(kind: Kind) -> Work:
    games = [mid_game(kind) for _ in range(100)] * 100

    def work() -> int:
        for game in games:
            game.copy()
        return len(games)

    return work
