"""The engine and the model play the same games, and must agree after every move.

One drawn seed drives a whole game: a draw for each move would run out long before the stalls and
the endings.
"""

from random import Random

import pytest
from hypothesis import event, example, given
from hypothesis import strategies as st

from cardrules import CardLottery, IllegalMove, RacingDemon
from model import Refused
from profiles import scaled_examples
from strategies import GameSpec, card_lottery_specs, racing_demon_specs, seeds

# The model lists every seat's moves after each move, so a larger table gets a shorter race.
SEAT_MOVES_PER_RACE = 4000
MOVES_PER_LOTTERY = 600


class Both:
    """An engine game and a model game, kept in step."""

    def __init__(self, table):
        self.engine = table.engine()
        self.model = table.model()
        self.compare()

    def compare(self):
        engine = self.engine
        model = self.model
        assert (engine.is_over, engine.end) == (model.is_over, model.end)
        assert engine.scores == model.scores
        assert engine.winners == model.winners
        self.legal = [model.legal_moves(seat) for seat in range(model.players)]
        self.to_move = tuple(seat for seat, moves in enumerate(self.legal) if moves)
        assert engine.to_move == self.to_move
        for seat, moves in enumerate(self.legal):
            assert sorted(map(str, engine.legal_moves(seat))) == sorted(map(str, moves)), seat

    def attempt(self, method, *arguments):
        """Make one call on both games, which must both accept it or refuse it with one code."""
        code = None
        try:
            getattr(self.model, method)(*arguments)
        except Refused as refusal:
            code = str(refusal)
        if code:
            before = self.engine.copy()
            with pytest.raises(IllegalMove) as refused:
                getattr(self.engine, method)(*arguments)
            assert (refused.value.code, self.engine) == (code, before)
        else:
            getattr(self.engine, method)(*arguments)
        self.compare()

    def finish(self):
        """Stop the game, which both must refuse if it has ended by itself."""
        self.attempt("stop")
        event(f"end: {self.model.end}")


def racing_move(both, seat, random):
    """Mostly an advancing move or else a turn, since uniform play spends its time going round."""
    model = both.model
    moves = both.legal[seat]
    advancing = [move for move in moves if model.advances(model.seats[seat], move)]
    if random.random() < 0.8:
        moves = advancing or [move for move in moves if move.verb == "turn"] or moves
    move = random.choice(moves)

    if move.verb == "centre" and random.random() < 0.4:
        any_pile = random.randrange(len(model.centre) + 1)
        return f"{move} {random.choice([*model.piles_for(move.cards[0]), any_pile])}"
    return str(move)


def race(table, seed, shift_chance):
    both = Both(table)
    random = Random(seed)
    if shift_chance:
        both.attempt("shift")
    for seat in random.sample(range(table.players), table.players):
        both.attempt("play", seat, "ready")

    stop_early = random.random() < 0.1
    for _ in range(SEAT_MOVES_PER_RACE // table.players // (50 if stop_early else 1)):
        if both.model.is_over:
            break
        if random.random() < shift_chance:
            both.attempt("shift")
        else:
            seat = random.choice(both.to_move)
            both.attempt("play", seat, racing_move(both, seat, random))
    both.finish()
    both.attempt("shift")


@scaled_examples(4 / 3)
@given(racing_demon_specs(), seeds, st.sampled_from([0, 0.02, 0.2]))
@example(GameSpec(RacingDemon, 255, {}), 0, 0.02)
def test_racing_demon(table, seed, shift_chance):
    race(table, seed, shift_chance)


@given(
    players=st.integers(1, 2),
    columns=st.integers(2, 5),
    column_moves=st.sampled_from(["runs", "runs", "runs", "whole", "none"]),
    on_stall=st.sampled_from(["shift", "shift", "end"]),
    seed=seeds,
)
def test_racing_demon_at_tables_that_stall(players, columns, column_moves, on_stall, seed):
    options = {
        "demon_size": 26,
        "columns": columns,
        "column_moves": column_moves,
        "on_stall": on_stall,
    }
    race(GameSpec(RacingDemon, players, options, deck_seed=seed), seed, shift_chance=0)


@scaled_examples(25 / 6)
@given(card_lottery_specs(), seeds)
@example(GameSpec(CardLottery, 52, {"ante": 1000, "pot": 10**12}), 0)
def test_card_lottery(table, seed):
    both = Both(table)
    random = Random(seed)
    stop_early = random.random() < 0.1
    for _ in range(random.randrange(40) if stop_early else MOVES_PER_LOTTERY):
        if both.model.is_over:
            break
        (seat,) = both.to_move
        verb, *arguments = str(random.choice(both.legal[seat])).split()
        random.shuffle(arguments)  # Two cards are read in either order.
        both.attempt("play", seat, " ".join([verb, *arguments]))
    both.finish()
