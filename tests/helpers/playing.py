"""Random play with the host's stops and shifts in it, and games at any point of such play."""

from functools import cache
from random import Random

from hypothesis import strategies as st

from cardrules import CardLottery, RacingDemon
from strategies import card_lottery_specs, racing_demon_specs, seeds


def make(game, seat, move):
    """Makes a move of `history`, in the engine or in the model."""
    if seat is None:
        getattr(game, str(move))()
    else:
        game.play(seat, str(move))


def choose(game, random):
    if random.random() < 0.004:
        return None, "stop"
    seat = random.choice(game.to_move)
    moves = game.legal_moves(seat)
    if isinstance(game, CardLottery) or moves[0].kind == "ready":
        return seat, str(random.choice(moves))
    if random.random() < 0.02:
        return None, "shift"
    # The list starts with the moves to the centre, and favouring them brings a race to its end.
    move = moves[0] if moves[0].kind == "centre" else random.choice(moves)
    if move.kind == "centre" and random.random() < 0.5:
        move = random.choice(game.view(seat).legal_moves[0].targets).move
    return seat, str(move)


def steps(game, seed, max_moves=150):
    """Plays on, and yields each move just after it is made."""
    random = Random(seed)
    for _ in range(max_moves):
        if game.is_over:
            return
        entry = choose(game, random)
        make(game, *entry)
        yield entry


def played(game, seed, max_moves=150):
    list(steps(game, seed, max_moves))
    return game


def each_position(game, seed, max_moves=200):
    """Plays on, and yields at the start and after each move.

    A position at a large table takes long to read. So there the game is shorter, and all but two
    seats of a race say `ready` beforehand.
    """
    if game.players > 10 and game.phase == "ready":
        for seat in game.to_move[2:]:
            game.play(seat, "ready")
    yield
    seat_moves = 2000 if isinstance(game, RacingDemon) else 5000
    yield from steps(game, seed, min(max_moves, seat_moves // game.players))


def viewers(game):
    return [None, *range(game.players)]


def snapshot(game, max_viewers=4, since=None):
    """All that a caller can read of a game. By default the events are those of two moves."""
    if since is None:
        since = max(game.move_count - 2, 0)
    return {
        "save": game.to_json(),
        "history": game.history,
        "revealed": game.last_move_revealed,
        "legal_moves": [game.legal_moves(seat) for seat in range(game.players)],
        "views": [game.view(seat) for seat in viewers(game)[:max_viewers]],
        "events": [game.events(seat, since) for seat in viewers(game)[:max_viewers]],
    }


def small_races():
    return racing_demon_specs(st.integers(1, 3))


def small_lotteries():
    """A view lists every stake, so a low `max_stake` saves much time."""
    tables = card_lottery_specs(st.sampled_from([2, 2, 3, 3, 4, 5, 9, 18]))
    return tables.map(low_stakes)


def low_stakes(table):
    table.options["max_stake"] = min(table.options.get("max_stake", 12), 12)
    return table


def small_specs():
    return small_races() | small_lotteries()


HAND_SET = [
    (RacingDemon, {"seats": [{"waste": [None] * 7}, {}], "centre": [{"top": "4h"}]}, {}),
    (
        RacingDemon,
        {"seats": [{"demon": [None], "columns": [[], ["9s", "8h"]]}, {"is_ready": False}]},
        {"refill": "any", "call_out": "manual", "out_bonus": 5},
    ),
    (CardLottery, {"seats": [{"played": ["7c", "7h"]}, {"hand": [None] * 9}, {}]}, {}),
    (CardLottery, {"seats": [{}, {"played": ["7h"]}, {}]}, {"variant": "tricks"}),
    (CardLottery, {"phase": "reveal", "next_slot": 2, "lookers": [0, 3]}, {"rounds": 2}),
]


@st.composite
def new_games(draw, tables=None):
    """A game from decks, from a seed of any size, or from a position set by hand.

    `tables` is a strategy for the first two kinds, and gives small tables by default.
    """
    start = draw(st.sampled_from(["decks", "seed", "position"]))
    if start == "position":
        game, position, options = draw(st.sampled_from(HAND_SET))
        return game.from_position(position, seed=draw(seeds), **options)
    table = draw(small_specs() if tables is None else tables)
    if start == "decks":
        return table.engine()
    return table.game(table.players, seed=draw(st.integers(0, 2**256 - 1)), **table.options)


def games(tables=None):
    """A game at any point, its end included."""
    return st.builds(played, new_games(tables), seeds, st.integers(0, 40) | st.integers(0, 300))


@cache
def varied_games():
    """Finished games that between them have every kind of event and of move."""
    stopped = played(RacingDemon(2, seed=1), 1, 60)
    stopped.shift()
    stopped.stop()
    finished = [
        RacingDemon(2, seed=2, demon_size=4),
        RacingDemon.nerts(2, seed=3, demon_size=2),
        CardLottery(4, seed=4, max_stake=6, rounds=2, stall_limit=8),
        CardLottery(3, seed=5, max_stake=6, rounds=2, variant="tricks"),
        CardLottery(4, seed=6, max_stake=6, rounds=1, variant="tricks", void="discard"),
    ]
    return [stopped, *(played(game, 0, 1000) for game in finished)]


def some_refusals(game, moves):
    """The refusals that every seat would get for these moves."""
    tries = (game.why_illegal(seat, move) for seat in range(game.players) for move in moves)
    return [refusal for refusal in tries if refusal]


def rewound(game):
    """A copy of the game at each of its points, from the last to the first."""
    game = game.copy()
    yield game.copy()
    while game.move_count:
        game.undo()
        yield game.copy()
