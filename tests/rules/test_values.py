"""Cards, moves, options and games as Python values."""

import copy
import pickle

import pytest

from cardrules import (
    Area,
    Card,
    CardLottery,
    Game,
    Move,
    MoveKind,
    NotationError,
    RacingDemon,
    SetupError,
    Suit,
    describe,
)
from cardrules.views import Place


@pytest.mark.parametrize(
    "value", [Card("Th"), Move("turn"), Move("lead 7c 7h"), Move("centre 2h 3"), Move("stake 9999")]
)
def test_cards_and_moves_are_immutable_values(value):
    assert eval(repr(value)) == pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
    assert len({value, type(value)(str(value))}) == 1
    assert value != str(value)
    with pytest.raises(AttributeError):
        setattr(value, value.__match_args__[0], None)


def test_a_card_is_built_from_its_parts():
    card = Card("Th")
    assert (card.rank, card.suit) == (10, Suit.HEARTS)
    assert Card(card.rank, card.suit) == Card("T", "h") == card
    assert sorted(map(Card, ["2c", "As", "Ad"])) == [Card("Ad"), Card("As"), Card("2c")]
    with pytest.raises(NotationError, match=r"rank must be from 1 \(ace\) to 13 \(king\), not 14"):
        Card(14, "h")


def test_a_move_is_built_from_its_parts():
    move = Move("column 8s 2")
    assert (move.kind, move.cards, move.number) == (MoveKind.COLUMN, (Card("8s"),), 2)
    assert Move(move.kind, move.cards, move.number) == move
    assert str(Move("beat", ["Ad", "Jc"])) == "beat Jc Ad"
    with pytest.raises(NotationError, match="'column' takes a card and a column number"):
        Move("column", ["8s"])


def test_options_are_attributes_and_a_mapping():
    options = RacingDemon.nerts(3, seed=1, penalty=3).options
    assert (options.penalty, options["refill"], options.call_out) == (3, "any", "manual")
    assert RacingDemon(2, **options).options == options == dict(options)
    assert CardLottery().options.rounds is None


def test_games_are_equal_by_options_start_and_history():
    game, other = RacingDemon(2, seed=1), RacingDemon(2, seed=1)
    assert game == other != RacingDemon(2, seed=1, penalty=2)
    assert game != CardLottery(2, seed=1)
    game.play(0, "ready")
    assert game != other
    assert game.history == ((0, Move("ready")),)
    assert isinstance(game, Game)
    with pytest.raises(TypeError, match="unhashable"):
        hash(game)


def test_legal_moves_have_a_fixed_order():
    seat = {"demon": ["8s", None], "columns": [["9h"], ["9d"], ["2h"], ["Ac"]], "waste": ["8c"]}
    race = RacingDemon.from_position({"seats": [seat, {}], "centre": [{"top": "Ah"}]}, seed=1)
    assert ", ".join(map(str, race.legal_moves(0))) == (
        "centre Ac, centre 2h, column 8c 0, column 8s 0, "
        "column 8c 1, column 8s 1, column Ac 2, turn"
    )
    seats = [{"hand": ["7h", "As", "7c"]}, {"hand": ["9h", "Ah", "2h", "Qc", "3c"]}]
    lottery = CardLottery.from_position({"seats": seats, "leader": 0}, seed=1)
    assert ", ".join(map(str, lottery.legal_moves(0))) == "lead As, lead 7c, lead 7h, lead 7c 7h"
    lottery.play(0, "lead 7h 7c")
    assert ", ".join(map(str, lottery.legal_moves(1))) == "beat Qc Ah, beat Qc 9h, undercut 3c 2h"


def test_cards_views_and_plain_events_describe_themselves():
    assert (Card("Qh").describe("ru"), Card("Qh").is_red, Card("Qs").is_red) == ("Д♥", True, False)
    game, names = CardLottery(2, seed=1), [None, "{Bob}"]
    view = game.view()
    assert (view.game, view.is_over, game.phase) == ("card-lottery", False, "stake")
    assert view.describe("en", names) == "{Bob} is to stake."
    refusal = game.why_illegal(0, "stake 1")
    assert describe(refusal.to_dict(), "en", names) == "{Bob} is to move, not 1st player."
    game.play(1, "stake 1")
    assert describe(game.events()[0].to_dict(), "ru", names) == "{Bob} ставит 1 фишку."
    with pytest.raises(SetupError, match="language must be"):
        describe({"type": "refused", "message": "No."}, "fr")
    with pytest.raises(SetupError, match="only a whole event"):
        describe({"type": "dealt"})
    with pytest.raises(SetupError, match="only a whole event"):
        describe({"type": "napped"})


def test_turning_is_always_a_click_on_the_stock():
    game = RacingDemon(1, seed=3, turn_size=1)
    for move in ["ready", *["turn"] * 35]:
        game.play(0, move)
    assert game.view().seats[0].stock_size == 0
    assert game.view(0).legal_moves[-1].source == Place(Area.STOCK, 0)


@pytest.mark.parametrize("seat", [0, 1, 128, 254])
def test_a_seat_is_read_alike_from_any_kind_of_int(seat):
    class Subclass(int):
        pass

    for given in (seat, Subclass(seat), int(str(seat + 1000)) - 1000):
        game = RacingDemon(255, seed=1)
        game.play(given, "ready")
        assert game.history == ((seat, Move("ready")),)
