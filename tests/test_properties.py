"""What holds in every game: of either kind, with any options and any number of seats.

Each test does its own counting, from what any caller can read. `new_games` gives a game at its
start, and `games` one at any point of random play. tests/rules/test_against_model.py goes further,
and compares the engine with a separate model of the rules.
"""

from collections import Counter
from random import Random

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from cardrules import CardLottery, IllegalMove, Move, RacingDemon
from model import DECK
from playing import each_position, games, new_games, played, snapshot
from profiles import scaled_examples
from round_trips import METADATA, TRIPS
from secrecy import PHASES, all_that_is_given, game_in_phase, twin_game
from strategies import EVERY_MOVE, GameSpec, card_lottery_specs, seeds, specs

MOVES = [Move(text) for text in EVERY_MOVE]


def also_at_the_largest_tables(test):
    """A quick run seldom draws one."""
    for game in (RacingDemon(255, seed=0), CardLottery(52, seed=0)):
        test = example(game, 0)(test)
    return test


def count_decks(game):
    """For each deck, the number of places that hold each of its cards."""
    position = game.to_position()
    if isinstance(game, RacingDemon):
        decks = [Counter() for _ in range(game.players)]
        for deck, seat in zip(decks, position["seats"], strict=True):
            for pile in (seat["demon"], seat["stock"], seat["waste"], *seat["columns"]):
                deck.update(pile)
        for pile in game.view().centre:
            for owned in pile:
                decks[owned.owner][str(owned.card)] += 1
        return decks

    bankers = Counter(position["bankers_deck"])
    bankers.update(prize["card"] for prize in position["prizes"] if prize)
    dealers = Counter(position["dealers_deck"] + position["discards"])
    for seat in position["seats"]:
        bankers.update(seat["won"])
        dealers.update(seat["hand"] + seat["set_aside"] + seat["played"])
    return [bankers, dealers]


@given(new_games(specs()), seeds)
@also_at_the_largest_tables
def test_every_card_of_every_deck_is_in_exactly_one_place(game, seed):
    for _ in each_position(game, seed):
        for deck in count_decks(game):
            assert deck == Counter(DECK)


@given(card_lottery_specs(), seeds)
@example(GameSpec(CardLottery, 52, {"ante": 1000, "pot": 10**12}), 0)
def test_no_chip_is_made_or_lost(table, seed):
    game = table.engine()
    for _ in each_position(game, seed):
        view = game.view()
        stakes = sum(prize.chips for prize in view.prizes if prize)
        assert sum(view.scores) + view.pot + stakes == table.options.get("pot", 0)
        assert view.pot >= 0


@scaled_examples(3)
@given(games(specs()), seeds)
def test_a_seat_may_play_the_moves_listed_for_it_and_no_others(game, seed):
    random = Random(seed)
    for seat in {random.randrange(game.players), *game.to_move[:1]}:
        listed = game.legal_moves(seat)
        legal = [move for move in MOVES if game.is_legal(seat, move)]
        # A listed move to the centre is also accepted with the number of a pile that it fits.
        with_pile = [move for move in legal if move.kind == "centre" and move.number is not None]
        assert Counter(legal) == Counter([*listed, *with_pile])
        assert all(Move("centre", move.cards) in listed for move in with_pile)
        for move in legal:
            after = game.copy()
            after.play(seat, move)
            assert after.move_count == game.move_count + 1
            after.check_invariants()


@scaled_examples(2)
@given(games(specs()), seeds)
def test_any_other_move_is_refused_with_its_reason_and_changes_nothing(game, seed):
    random = Random(seed)
    seat = random.choice(game.to_move or range(game.players))
    repeated = [(by, move) for by, move in game.history[-20:] if by is not None]
    borrowed = [(random.randrange(game.players), move) for move in game.legal_moves(seat)[:20]]
    arbitrary = [(seat, move) for move in random.sample(MOVES, 50)]
    copy = game.copy()
    before = snapshot(game)
    for by, move in repeated + borrowed + arbitrary:
        reason = game.why_illegal(by, move)
        assert game.is_legal(by, move) == (reason is None)
        if reason is not None:
            with pytest.raises(IllegalMove) as refused:
                game.play(by, move)
            assert (refused.value.code, str(refused.value)) == (reason.code, str(reason))
            assert game == copy
    assert snapshot(game) == before


@given(new_games(specs()), seeds)
@also_at_the_largest_tables
def test_someone_can_move_until_the_end_and_then_the_highest_scores_win(game, seed):
    seats = range(game.players)
    teams = game.options.get("teams") or seats
    for _ in each_position(game, seed):
        game.check_invariants()
        assert game.to_move == tuple(seat for seat in seats if game.legal_moves(seat))
        assert game.is_over == (game.end is not None) == (not game.to_move) == bool(game.winners)
        assert isinstance(game, RacingDemon) or len(game.to_move) <= 1
    if not game.is_over:
        game.stop()
    sums = Counter()
    for team, score in zip(teams, game.scores, strict=True):
        sums[team] += score
    best = max(sums.values())
    assert game.winners == tuple(seat for seat in seats if sums[teams[seat]] == best)


@scaled_examples(5 / 2)
@given(specs(), st.integers(0, 2**256 - 1))
def test_random_play_comes_to_an_end(table, seed):
    game = table.game(table.players, seed=seed, **table.options)
    random = Random(seed)
    # Above the longest lottery: 26 beats, each after `stall_limit` leads and answers.
    while not game.is_over and game.move_count < 1_000_000:
        seat = random.choice(game.to_move)
        game.play(seat, random.choice(game.legal_moves(seat)))
    if table.game is CardLottery:
        assert game.end in ("all_played", "last_holder", "first_out", "blocked")
    else:
        assert game.end in ("out", "blocked")
    game.check_invariants()


@scaled_examples(1 / 3)
@given(new_games(specs()), seeds)
@also_at_the_largest_tables
def test_undo_brings_back_each_earlier_position(game, seed):
    snapshots = [snapshot(game) for _ in each_position(game, seed, max_moves=50)]
    history = list(game.history)
    assert snapshot(game) == snapshots.pop()
    while snapshots:
        assert game.undo() == history.pop()
        assert snapshot(game) == snapshots.pop()
        game.check_invariants()


@scaled_examples(1 / 2)
@given(games(specs()), seeds)
def test_a_save_a_record_a_pickle_or_a_copy_has_the_same_past_and_future(game, seed):
    game.metadata = METADATA
    twins = {name: round_trip(game) for name, round_trip in TRIPS.items()}
    for name, twin in twins.items():
        assert (type(twin), twin) == (type(game), game), name
    # The twins go first, so one that shared anything with the original would disturb it.
    for each in (*twins.values(), game):
        for _ in range(min(each.move_count, 3)):
            each.undo()
        played(each, seed, 10)
    expected = snapshot(game, max_viewers=20, since=0)
    for name, twin in twins.items():
        assert snapshot(twin, max_viewers=20, since=0) == expected, name


@pytest.mark.parametrize(("kind", "phase"), PHASES)
@scaled_examples(1 / 6)
@given(data=st.data(), seed=seeds)
def test_nothing_given_to_a_seat_depends_on_a_card_that_it_has_not_seen(kind, phase, data, seed):
    random = Random(seed)
    game = data.draw(game_in_phase(kind, phase))
    # None is a spectator. The seat to move gets the refusals that say most.
    seat = random.choice(random.choice([game.to_move, ()]) or [None, *range(game.players)])
    # The same moves on other decks, in which only cards that the seat has not seen lie elsewhere.
    twin = twin_game(game, seat, random)
    assume(twin)
    assert twin.decks != game.decks
    assert all_that_is_given(twin, seat, seed) == all_that_is_given(game, seat, seed)
