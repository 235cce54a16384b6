"""What a client foresees of its own moves, and what it marks as not known yet."""

import pytest

from cardrules import CardLottery, IllegalMove, RacingDemon
from playing import played, rewound, varied_games
from wiring import Wired


def client_after(game, seat, *moves):
    wired = Wired(game, [seat])
    wired.play(0, *moves)
    return wired.clients[0]


def unknown(client):
    return [(place.area, place.seat, place.index) for place in client.unknown]


def code_for(client, move):
    with pytest.raises(IllegalMove) as refusal:
        client.play(move, 0)
    return refusal.value.code


@pytest.mark.parametrize("game", varied_games()[3:])
def test_each_move_of_a_lottery_is_foreseen_unless_it_turns_up_a_card(game):
    later, *earlier = rewound(game)
    foreseen = 0
    for before in earlier:
        seat, move = later.history[-1]
        if seat is not None and move.kind != "reveal":
            client = client_after(before, seat, move)
            assert client.unknown or client.predicted == later.view(seat)
            foreseen += not client.unknown
        later = before
    assert foreseen > 4


def test_the_cards_of_its_own_deal_are_unknown():
    game = played(CardLottery(3, seed=1), 1, 4)
    client = client_after(game, 0, "deal")
    view = client.predicted
    assert (view.hand, view.deals, unknown(client)) == ((), 1, [("hand", 0, None)])
    assert view.seats[0].hand_size > 0


@pytest.mark.parametrize("lookers", [[], [1]])
def test_a_called_prize_shows_only_to_a_banker_who_had_seen_it(lookers):
    game = CardLottery.from_position({"phase": "reveal", "lookers": lookers}, players=3, seed=1)
    client = client_after(game, 1)
    for calls in range(1, 5):
        client.play("reveal", 0)
        view = client.predicted
        assert unknown(client) == [("prize", None, slot) for slot in range(calls) if not lookers]
        face_up = [slot for slot, prize in enumerate(view.prizes) if prize.is_face_up]
        assert face_up == (list(range(calls)) if lookers else [])
        assert (view.next_slot, view.to_move) == ((calls, (1,)) if calls < 4 else (None, ()))
    assert code_for(client, "reveal") == "wrong_phase"


def test_the_calls_go_on_after_a_prize_has_been_won():
    position = {"phase": "reveal", "next_slot": 1, "prizes": [None, {}, {}, {}]}
    game = CardLottery.from_position({**position, "round_winners": [2]}, players=3, seed=1)
    assert unknown(client_after(game, 1, "reveal")) == [("prize", None, 1)]


def test_only_the_first_lead_of_the_tricks_is_forced():
    seats = [{"hand": ["2c", "3c", "4h"]}, {"hand": ["5c", "6h"]}]
    for is_first in (True, False):
        position = {"seats": seats, "leader": 0, "is_first_lead": is_first}
        game = CardLottery.from_position(position, variant="tricks", seed=1)
        client = client_after(game, 0)
        if is_first:
            assert code_for(client, "lead 4h") == game.why_illegal(0, "lead 4h").code
        else:
            assert client.play("lead 4h", 0)


@pytest.mark.parametrize("fine", ["flat", "suit"])
def test_a_fine_on_cards_that_it_has_not_seen_is_foreseen_only_if_it_is_flat(fine):
    seats = [{"hand": ["Ac"]}, {"played": ["2c"], "hand": ["3d", "4h", "5s"]}]
    game = CardLottery.from_position({"seats": seats}, fine=fine, seed=1)
    before, client = game.view(0), client_after(game, 0, "beat Ac")
    game.play(0, "beat Ac")
    guess, real = client.predicted, game.view(0)
    assert guess.is_over
    assert unknown(client) == [("hand", 1, None)]
    assert guess.seats[1].shown == ()
    assert sum(guess.scores) + guess.pot == sum(real.scores) + real.pot
    if fine == "flat":
        assert (guess.scores, guess.winners) == (real.scores, real.winners)
    else:
        assert (guess.scores[1], guess.winners) == (before.scores[1], ())


def test_a_column_filled_with_an_unknown_card_takes_nothing():
    seat = {"demon": ["Ac", "9h", "Kd"], "columns": [["Ad"], ["8s"], ["8c"], ["Kh"]]}
    game = RacingDemon.from_position({"seats": [seat]}, seed=1)
    client = client_after(game, 0, "centre Ac", "centre Ad")
    assert unknown(client) == [("demon", 0, None), ("column", 0, 0)]
    for card in ("8s", "8c", "Kh"):
        with pytest.raises(IllegalMove) as refusal:
            client.play(f"column {card} 0", 0)
        assert (refusal.value.code, refusal.value.against) == ("column_mismatch", None)
    assert code_for(client, "column Ad 0") == "card_not_available"
    with pytest.raises(IllegalMove) as refusal:
        client.play("column 8s 3", 0)
    assert str(refusal.value.against) == "Kh"


def test_a_column_that_does_not_exist_is_named_as_the_fault():
    seat = {"demon": ["Ac", "9h", "Kd"], "columns": [["Ad"], ["8s"]]}
    game = RacingDemon.from_position({"seats": [seat]}, seed=1, columns=2)
    client = client_after(game, 0, "centre Ac", "centre Ad")
    assert {code_for(client, f"column 8s {to}") for to in (2, 8)} == {"no_such_column"}


def test_a_seat_with_no_move_that_it_knows_of_is_not_to_move():
    seat = {"demon": ["As", "2s"], "columns": [["Ks"]]}
    centre = [{"top": top, "owners": [0] * 13} for top in ("Kc", "Kd", "Kh")]
    spades = [f"{rank}s" for rank in "3456789TJQ"]
    seat["demon"] += spades
    position = {"seats": [seat, {}], "centre": centre}
    game = RacingDemon.from_position(position, seed=1, columns=1)
    assert client_after(game, 0, "centre As").predicted.to_move == (1,)


def test_the_stock_is_remembered_through_a_shift_and_a_card_played_from_the_waste():
    seat = {"demon": ["Kc"], "columns": [["Kd"]], "stock": ["2c", "Ah", "3c", "4c"]}
    game = RacingDemon.from_position({"seats": [seat, {}]}, seed=1, columns=1, turn_size=1)
    wired = Wired(game)
    wired.play(0, *["turn"] * 60)
    wired.settle()
    for seat in (0, 1):
        wired.up[seat] += wired.clients[seat].stuck(0)
    wired.settle()
    assert wired.table.game.history[-1][0] is None
    wired.play(0, "turn", "centre Ah")
    wired.play(1, "turn")
    wired.settle()
    game = wired.table.game
    for _ in range(55):
        wired.play(0, "turn")
        game.play(0, "turn")
        assert wired.clients[0].predicted == game.view(0)


def test_the_demons_of_a_hidden_start_are_unknown_until_the_table_shows_them():
    game = RacingDemon(2, seed=1, hidden_start=True)
    game.play(1, "ready")
    client = client_after(game, 0, "ready")
    assert sorted(unknown(client)) == [("demon", 0, None), ("demon", 1, None)]
    assert [seat.demon_top for seat in client.predicted.seats] == [None, None]


def test_the_count_of_deals_is_taken_from_the_view():
    game = CardLottery.from_position({"phase": "lead", "leader": 0, "deals": 0}, players=2, seed=1)
    assert client_after(game, 0, game.legal_moves(0)[0]).predicted.deals == 0


def test_the_stock_is_remembered_through_a_shift_that_finds_the_waste_empty():
    seat = {"demon": ["Ac"], "columns": [["Kd"]]}
    game = RacingDemon.from_position({"seats": [seat]}, seed=1, columns=1, turn_size=1)
    wired = Wired(game, [0])
    wired.play(0, *["turn"] * 51)
    wired.settle()
    assert wired.table.game.view(0).seats[0].waste_size == 0
    wired.up[0] += wired.clients[0].stuck(0)
    wired.settle()
    game = wired.table.game
    assert game.history[-1][0] is None
    wired.play(0, "turn")
    game.play(0, "turn")
    assert wired.clients[0].predicted == game.view(0)
