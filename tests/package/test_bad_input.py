"""Bad arguments get an error that names the value and what is allowed, and nothing panics."""

import contextlib
import itertools
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import (
    Card,
    CardLottery,
    CardRulesError,
    Move,
    NotationError,
    RacingDemon,
    SetupError,
    simulate,
)
from profiles import scaled_examples

DECK = [rank + suit for rank in "A23456789TJQK" for suit in "cdhs"]


@pytest.mark.parametrize(
    ("game", "arguments", "error", "message"),
    [
        (RacingDemon, {"players": 0}, SetupError, "players must be from 1 to 255, not 0"),
        (RacingDemon, {"players": 256}, SetupError, "from 1 to 255, not 256"),
        (RacingDemon, {"players": -1}, SetupError, "from 1 to 255, not -1"),
        (CardLottery, {"players": 1}, SetupError, "from 2 to 52, not 1"),
        (CardLottery, {"players": 10**5000}, SetupError, "from 2 to 52"),
        (RacingDemon, {"players": "4"}, TypeError, "players must be an int, not '4'"),
        (RacingDemon, {"players": True}, TypeError, "players must be an int, not True"),
        (RacingDemon, {"seed": -1}, SetupError, r"seed must be from 0 to 2\*\*256 - 1, not -1"),
        (RacingDemon, {"seed": 2**256}, SetupError, str(2**256)),
        (RacingDemon, {"seed": 1.0}, TypeError, "seed must be an int, not 1.0"),
        (RacingDemon, {"demon_size": 27}, SetupError, "demon_size must be .* 1 to 26, not 27"),
        (RacingDemon, {"demon_size": 10**30}, SetupError, "1 to 26"),
        (RacingDemon, {"penalty": -1}, SetupError, "0 to 100, not -1"),
        (RacingDemon, {"penalty": 1.0}, TypeError, "0 to 100, not 1.0"),
        (RacingDemon, {"penalty": None}, TypeError, "0 to 100, not None"),
        (RacingDemon, {"penalty": True}, TypeError, "0 to 100, not True"),
        (RacingDemon, {"penalty": {1}}, TypeError, r"0 to 100, not \{1\}"),
        (RacingDemon, {"refill": "stock"}, SetupError, "'demon' or 'any', not 'stock'"),
        (RacingDemon, {"colums": 3}, SetupError, r"'colums' \(did you mean 'columns'\?\)"),
        (RacingDemon, {"variant": "tricks"}, SetupError, "unknown option 'variant'"),
        (CardLottery, {"pairs": 1}, TypeError, "pairs must be True or False, not 1"),
        (CardLottery, {"rounds": 0}, SetupError, "rounds must be .* or None, not 0"),
        (CardLottery, {"dealer": 4}, SetupError, "dealer must be a seat from 0 to 3, not 4"),
        (CardLottery, {"dealer": 1}, SetupError, "different seats, not both 1"),
        (CardLottery, {"ante": 2, "pot": 1}, SetupError, "at least 10 chips, not 9"),
        (CardLottery, {"decks": [DECK]}, SetupError, "decks must hold 2 .* not 1"),
        (CardLottery, {"decks": [DECK, DECK[1:]]}, SetupError, r"decks\[1\].*51 cards: Ac is miss"),
        (CardLottery, {"decks": [DECK, [*DECK[1:], "Ks"]]}, SetupError, "Ks appears more than"),
        (CardLottery, {"decks": [DECK, ["1x", *DECK[1:]]]}, SetupError, "'1x' is not a card"),
        (CardLottery, {"decks": [DECK, [7]]}, TypeError, "a Card or a str, not 7"),
        (CardLottery, {"decks": [DECK, set(DECK)]}, TypeError, "a list of 52 cards"),
        (CardLottery, {"decks": [DECK, itertools.cycle(DECK)]}, SetupError, "over 1000 items"),
        (CardLottery, {"decks": [DECK, DECK], "seed": 1}, SetupError, "give only one"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_table_is_refused(game, arguments, error, message):
    with pytest.raises(error, match=message) as raised:
        game(**arguments)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


@pytest.mark.parametrize("seat", [4, -1, 256, 2**70])
@pytest.mark.parametrize("game", [RacingDemon(4, seed=1), CardLottery(4, seed=1)], ids=repr)
def test_a_seat_out_of_range_is_refused_everywhere(game, seat):
    for call in [
        game.legal_moves,
        game.view,
        game.events,
        game.sample,
        lambda seat: game.play(seat, "ready"),
        lambda seat: game.is_legal(seat, "ready"),
        lambda seat: game.why_illegal(seat, "ready"),
        lambda seat: game.play_together({0: "ready", seat: "ready"}),
    ]:
        with pytest.raises(SetupError, match=f"seat must be from 0 to 3, not {seat}"):
            call(seat)
    assert game.move_count == 0


def test_malformed_and_illegal_are_different_errors():
    game = RacingDemon(seed=1)
    for call in (game.play, game.is_legal, game.why_illegal):
        with pytest.raises(NotationError, match="did you mean 'turn'"):
            call(0, "trun")
        with pytest.raises(TypeError, match="a move must be a Move or a str, not 3"):
            call(0, 3)


def test_data_that_is_small_only_in_python_is_refused():
    game, vast = RacingDemon(seed=1), ["x" * 10**6] * 10**5
    with pytest.raises(SetupError, match="metadata is past the limit of 16 MiB of text"):
        game.metadata = {"a": vast}
    with pytest.raises(TypeError, match=r"penalty must be .*, not \['xxx"):
        RacingDemon(penalty=vast)


ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 6)
    | st.integers(-(2**300), 2**300)
    | st.floats()
    | st.text(st.characters(), max_size=8)
    | st.binary(max_size=8)
    | st.sampled_from(
        [*DECK[:3], "turn", "ready", Card("As"), Move("turn"), object(), RacingDemon]
    ),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


@scaled_examples(5)
@given(st.sampled_from([RacingDemon, CardLottery]), ANYTHING, ANYTHING, st.data())
def test_no_argument_panics_or_breaks_a_game(kind, first, second, data):
    game = kind(seed=1)
    option = data.draw(st.sampled_from(list(game.options)))
    for call in [
        lambda: kind(first, seed=second),
        lambda: kind(decks=first),
        lambda: kind(**{option: first}),
        lambda: kind.from_position(first, second),
        lambda: kind.from_json(first),
        lambda: cardrules.from_record(first),
        lambda: cardrules.arbitrary_game(first),
        lambda: game.play(first, second),
        lambda: game.play(0, "ready", seen=first),
        lambda: game.play_together(first, seed=second),
        lambda: game.events(first, second),
        lambda: game.sample(first, seed=second),
        lambda: setattr(game, "metadata", first),
        lambda: simulate(kind, 1, players=first, bots=second, threads=1),
        lambda: simulate(first, 1, seed=second, threads=1),
        lambda: Card(first, second),
        lambda: Move(first, second),
        lambda: Move("column", ["8s"], first),
    ]:
        with contextlib.suppress(CardRulesError, TypeError):
            call()
    game.check_invariants()
    assert cardrules.from_json(game.to_json()) == game
