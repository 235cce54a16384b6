"""What must hold in every position of the engine, whatever is played or tried."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from cardrules import IllegalMove, Move, RacingDemon
from profiles import scaled_examples
from strategies import EVERY_MOVE, card_lottery_tables, racing_demon_tables, seeds, tables

MOVES = [Move(text) for text in EVERY_MOVE]

# Taken modulo a length, so that one strategy serves every table and position.
picks = st.integers(0, 2**16)


def pick(items, index):
    return items[index % len(items)]


def play_at_random(game, random):
    seat = random.choice(game.to_move)
    move = random.choice(game.legal_moves(seat))
    game.play(seat, move)
    return seat, move


def outward_state(game):
    legal = [list(game.legal_moves(seat)) for seat in range(game.players)]
    return legal, game.to_move, game.scores, game.end, game.winners, game.move_count


def names_a_pile(text):
    return text.startswith("centre") and len(text.split()) == 3


class AnyGame(RuleBasedStateMachine):
    def start(self, table):
        self.game = table.engine()
        self.seats = range(table.players)
        self.played = []

    @rule(seed=seeds, count=st.sampled_from([1, 1, 4, 15, 60]))
    def play(self, seed, count):
        random = Random(seed)
        for _ in range(count):
            if self.game.is_over:
                break
            before = self.game.move_count
            self.played.append(play_at_random(self.game, random))
            assert self.game.move_count == before + 1
            assert self.game.check_invariants() is None

    @rule(seat=picks, move=picks)
    def try_any_move(self, seat, move):
        self.attempt(pick(self.seats, seat), pick(MOVES, move))

    @precondition(lambda self: self.played)
    @rule(back=picks)
    def repeat_an_earlier_move(self, back):
        self.attempt(*pick(self.played[::-1], back))

    @precondition(lambda self: not self.game.is_over)
    @rule(seat=picks, owner=picks, move=picks)
    def borrow_a_legal_move(self, seat, owner, move):
        moves = self.game.legal_moves(pick(self.game.to_move, owner))
        self.attempt(pick(self.seats, seat), pick(moves, move))

    # Held back, or most runs would be stopped before anything had happened.
    @precondition(lambda self: self.game.is_over or len(self.played) > 100)
    @rule()
    def stop(self):
        if self.game.is_over:
            assert self.refused(self.game.stop).code == "game_over"
        else:
            self.game.stop()
            assert self.game.end == "stopped"

    def attempt(self, seat, move):
        reason = self.game.why_illegal(seat, move)
        assert self.game.is_legal(seat, move) == (reason is None)
        if reason is None:
            self.game.play(seat, move)
            self.played.append((seat, move))
        else:
            error = self.refused(self.game.play, seat, move)
            assert (error.code, str(error)) == (reason.code, str(reason))

    def refused(self, method, *arguments):
        """Check that the call is refused and changes nothing, and return its error."""
        copy, state = self.game.copy(), outward_state(self.game)
        with pytest.raises(IllegalMove) as refusal:
            method(*arguments)
        assert self.game == copy
        assert outward_state(self.game) == state
        return refusal.value

    @rule(seat=picks)
    def is_legal_agrees_with_legal_moves(self, seat):
        game = self.game
        for tested in {pick(self.seats, seat), pick(game.to_move or self.seats, seat)}:
            listed = [str(move) for move in game.legal_moves(tested)]
            accepted = [str(move) for move in MOVES if game.is_legal(tested, move)]
            assert sorted(text for text in accepted if not names_a_pile(text)) == sorted(listed)
            for text in filter(names_a_pile, accepted):
                assert text.rsplit(maxsplit=1)[0] in listed

    @invariant()
    def cards_and_chips_are_conserved(self):
        assert self.game.check_invariants() is None

    @invariant()
    def someone_can_move_until_the_end(self):
        game = self.game
        assert game.to_move == tuple(seat for seat in self.seats if game.legal_moves(seat))
        assert game.is_over == (game.end is not None) == (not game.to_move)

    @invariant()
    def the_highest_scores_win_at_the_end(self):
        teams = self.game.options.get("teams") or self.seats
        sums = Counter()
        for team, score in zip(teams, self.game.scores, strict=True):
            sums[team] += score
        scores = [sums[team] for team in teams]
        best = max(scores)
        leaders = tuple(seat for seat in self.seats if scores[seat] == best)
        assert self.game.winners == (leaders if self.game.is_over else ())


class RacingDemonGame(AnyGame):
    @initialize(table=racing_demon_tables(), skip_the_start=st.booleans())
    def deal(self, table, skip_the_start):
        self.start(table)
        if skip_the_start:
            for seat in self.seats:
                self.game.play(seat, "ready")

    @rule()
    def shift(self):
        game = self.game
        if game.is_over or any(game.is_legal(seat, "ready") for seat in self.seats):
            self.refused(game.shift)
        else:
            scores = game.scores
            game.shift()
            assert game.scores == scores


class CardLotteryGame(AnyGame):
    @initialize(table=card_lottery_tables())
    def deal(self, table):
        self.start(table)

    @invariant()
    def one_seat_moves_at_a_time(self):
        assert len(self.game.to_move) <= 1


TestRacingDemon = RacingDemonGame.TestCase
TestCardLottery = CardLotteryGame.TestCase
TestRacingDemon.settings = TestCardLottery.settings = settings(
    max_examples=40, stateful_step_count=40
)


@scaled_examples(5 / 2)
@given(tables(), st.integers(0, 2**256 - 1))
def test_seeded_random_games_end(table, seed):
    game = table.game(players=table.players, seed=seed, **table.options)
    random = Random(seed)
    # Above the longest lottery: 26 beats, each after `stall_limit` leads and answers.
    for _ in range(1_000_000):
        if game.is_over:
            break
        play_at_random(game, random)

    if table.game is RacingDemon:
        assert game.end in ("out", "blocked")
    else:
        assert game.end in ("all_played", "last_holder", "first_out", "blocked")
    assert game.check_invariants() is None
