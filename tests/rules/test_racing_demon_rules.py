"""An example of each rule, ruling and option of Racing Demon."""

import pytest

from cardrules import IllegalMove, RacingDemon
from model import DECK
from rig_deck import IDLE, demon_deck, demon_table, layout, legal, play, race, refusal

HEARTS = "Ah 2h 3h 4h 5h 6h 7h 8h 9h Th Jh Qh Kh"


def to_centre(cards):
    return [f"centre {card}" for card in cards.split()]


def turns_until(game, seat, move):
    """How many turns make `move` legal, or None if two passes through the stock do not."""
    for turns in range(26):
        if game.is_legal(seat, move):
            return turns
        game.play(seat, "turn")
    return None


class TestDealAndStart:
    def test_thirteen_cards_to_the_demon_then_four_to_the_columns(self):
        # Sorted by rank: the demon runs from Ac to 4c, and the columns are 4d 4h 4s 5c.
        game = RacingDemon(players=1, decks=[DECK])
        game.play(0, "ready")
        assert legal(game, 0) == ["centre Ac", "column 4d 3", "column 4h 3", "turn"]
        assert game.scores == (-13,)

    def test_demon_size_and_columns_change_the_deal(self):
        # The demon is Ac Ad, and the columns are Ah As 2c.
        game = RacingDemon(players=1, decks=[DECK], demon_size=2, columns=3)
        game.play(0, "ready")
        assert legal(game, 0) == ["centre Ac", "centre Ah", "centre As", "column Ah 2", "turn"]
        assert game.scores == (-2,)

    def test_the_last_ready_starts_the_race(self):
        game = demon_table(IDLE, IDLE, IDLE)
        assert legal(game, 1) == ["ready"]
        game.play(1, "ready")
        game.play(2, "ready")
        assert game.to_move == (0,)
        assert legal(game, 1) == []
        game.play(0, "ready")
        assert game.to_move == (0, 1, 2)
        assert legal(game, 1) == ["centre As", "turn"]


class TestCentre:
    def test_ace_is_low(self):
        game = race(layout(demon="Ah", columns="Kh 2h"), IDLE)
        assert legal(game, 0) == ["centre Ah", "turn"]
        game.play(0, "centre Ah")
        assert game.is_legal(0, "centre 2h")
        assert not game.is_legal(0, "centre Kh")

    def test_a_pile_keeps_to_its_suit(self):
        game = race(layout(demon="Ah 2d"), IDLE)
        game.play(0, "centre Ah")
        assert not game.is_legal(0, "centre 2d")

    def test_the_first_of_two_cards_wins_the_place(self):
        game = race(layout(demon="Ah"), layout(demon="2h"), layout(demon="2h"), IDLE)
        game.play(0, "centre Ah")
        assert game.is_legal(1, "centre 2h")
        game.play(2, "centre 2h")
        assert not game.is_legal(1, "centre 2h")
        assert game.scores == (-11, -13, -11, -13)

    def test_a_repeated_move_cannot_play_the_next_card(self):
        game = race(layout(demon="Ah Ac"))
        game.play(0, "centre Ah")
        assert refusal(game, 0, "centre Ah") == "card_not_available"
        assert game.scores == (-11,)

    @pytest.mark.parametrize("hidden", ["Ac", "Ad", "Ah"], ids=["demon", "waste", "stock"])
    def test_a_hidden_card_is_not_available(self, hidden):
        game = race(layout(demon="Kd Ac", stock="Ad 9c 9d Ah"), IDLE)
        game.play(0, "turn")
        assert refusal(game, 0, f"centre {hidden}") == "card_not_available"

    def test_only_the_top_of_a_column_goes_to_the_centre(self):
        game = race(layout(demon="Ah Ac Kd", columns="2h 9c"), IDLE)
        play(game, 0, "centre Ah", "column Ac 0")
        assert legal(game, 0) == ["centre Ac", "turn"]

    def test_a_finished_pile_stays_and_counts(self):
        game = race(layout(demon=HEARTS, columns="9c"), layout(demon="Ah 2h"), demon_size=14)
        play(game, 0, *to_centre(HEARTS))
        game.play(1, "centre Ah")
        assert game.scores == (12, -12)
        assert not game.is_legal(1, "centre 2h 0")
        assert game.is_legal(1, "centre 2h 1")


class TestPileNumbers:
    @pytest.fixture
    def game(self):
        """Piles 0 to 3 are Ac, Ah, Ad and Ah. Both seats have 2h to play, then 3h."""
        game = race(
            layout(demon="Ac Ah 2h 3h", columns="9c"), layout(demon="Ad Ah 2h 3h", columns="9c")
        )
        play(game, 0, "centre Ac", "centre Ah")
        play(game, 1, "centre Ad", "centre Ah")
        return game

    def test_a_card_goes_on_the_lowest_pile_that_fits(self, game):
        game.play(0, "centre 2h")
        assert game.is_legal(0, "centre 3h 1")
        assert not game.is_legal(0, "centre 3h 3")

    def test_a_number_chooses_the_pile(self, game):
        game.play(0, "centre 2h 3")
        assert game.is_legal(0, "centre 3h 3")
        assert not game.is_legal(0, "centre 3h 1")

    def test_a_numbered_move_never_falls_back_on_another_pile(self, game):
        game.play(0, "centre 2h 3")
        assert [pile for pile in range(6) if game.is_legal(1, f"centre 2h {pile}")] == [1]

    def test_numbered_moves_are_not_listed(self, game):
        assert legal(game, 0) == ["centre 2h", "turn"]

    def test_an_ace_takes_no_number(self):
        game = race(layout(demon="Ah"))
        assert not game.is_legal(0, "centre Ah 0")

    def test_the_largest_table_starts_1020_piles(self):
        game = race(*[layout(demon="2s", columns="Ac Ad Ah As")] * 255, refill="any")
        for seat in range(255):
            play(game, seat, *to_centre("Ac Ad Ah As"))
        assert not game.is_legal(254, "centre 2s 1018")
        game.play(254, "centre 2s 1019")
        assert not game.is_legal(0, "centre 2s 1019")
        assert game.scores == (-9,) * 254 + (-7,)


class TestColumns:
    def test_a_card_goes_on_the_next_rank_up_of_the_other_colour(self):
        game = race(layout(demon="8s", columns="9c 9d 9h Jd"))
        assert legal(game, 0) == ["column 8s 1", "column 8s 2", "turn"]

    def test_a_king_does_not_go_on_an_ace(self):
        game = race(layout(demon="Kh", columns="Ac 9c"))
        assert legal(game, 0) == ["centre Ac", "turn"]

    def test_a_waste_card_may_go_on_a_column(self):
        game = race(layout(columns="9d 5c", stock="Qc Qs 8s"))
        game.play(0, "turn")
        assert legal(game, 0) == ["column 8s 0", "turn"]

    @pytest.mark.parametrize(
        ("column_moves", "expected"),
        [
            ("runs", ["column 8s 1", "column 9d 2", "column 9h 2", "turn"]),
            ("whole", ["column 9d 2", "column 9h 2", "turn"]),
            ("none", ["turn"]),
        ],
    )
    def test_column_moves(self, column_moves, expected):
        game = race(layout(demon="8s 7h Kd", columns="9d 9h Tc"), IDLE, column_moves=column_moves)
        play(game, 0, "column 8s 0", "column 7h 0")
        assert legal(game, 0) == expected

    def test_a_run_takes_the_cards_on_it_along(self):
        game = race(layout(demon="8s 7h 6c", columns="9d 9h"), IDLE)
        play(game, 0, "column 8s 0", "column 7h 0", "column 8s 1")
        assert legal(game, 0) == ["column 6c 1", "column 8s 0", "turn"]


class TestSpaces:
    def test_the_demon_fills_a_space_in_the_same_move(self):
        game = race(layout(demon="8s 7h", columns="Qc Ac"))
        game.play(0, "centre Ac")
        assert legal(game, 0) == ["column 7h 1", "turn"]
        assert game.scores == (-11,)

    def test_refill_any_leaves_a_space_for_any_card_or_run_but_a_whole_column(self):
        game = race(layout(demon="8s 7h Kd", columns="9d Ac", stock="5c 5d Jc"), refill="any")
        play(game, 0, "column 8s 0", "column 7h 0", "turn", "centre Ac")
        assert legal(game, 0) == [
            "column 7h 1",
            "column 8s 1",
            "column Jc 1",
            "column Kd 1",
            "turn",
        ]
        assert game.scores == (-10,)

    def test_no_column_card_can_fill_a_space_when_only_whole_columns_move(self):
        game = race(layout(demon="8s Kd", columns="9d Ac"), refill="any", column_moves="whole")
        play(game, 0, "column 8s 0", "centre Ac")
        assert legal(game, 0) == ["column Kd 1", "turn"]

    def test_a_space_stays_when_the_demon_is_empty(self):
        cards = layout(demon="Ah", columns="9d Ac", stock="5c 5d Jc")
        game = race(cards, demon_size=1, call_out="manual")
        play(game, 0, "centre Ah", "centre Ac", "turn")
        assert legal(game, 0) == ["column Jc 1", "out", "turn"]


class TestTurning:
    @pytest.mark.parametrize(("turn_size", "top"), [(1, "Ac"), (2, "Ad"), (3, "Ah")])
    def test_the_last_card_turned_is_on_top(self, turn_size, top):
        game = race(layout(stock="Ac Ad Ah"), turn_size=turn_size)
        game.play(0, "turn")
        assert legal(game, 0) == [f"centre {top}", "turn"]

    def test_a_seat_may_turn_when_it_could_play(self):
        game = race(layout(demon="Ac", stock="9c 9d Ah"))
        game.play(0, "turn")
        assert legal(game, 0) == ["centre Ac", "centre Ah", "turn"]

    def test_turning_the_waste_over_is_a_move_of_its_own(self):
        game = race(layout(stock="9c 9d Ah"))
        play(game, 0, *["turn"] * 12)  # Eleven threes and a two.
        game.play(0, "turn")
        assert legal(game, 0) == ["turn"]
        game.play(0, "turn")
        assert legal(game, 0) == ["centre Ah", "turn"]

    def test_there_is_no_turn_without_stock_or_waste(self):
        stock = f"{HEARTS} As 2s 3s 4s 5s"
        cards = layout(demon="Ac", columns="7c 7d 7s 9c 9d 9s Jc Jd", stock=stock)
        game = race(cards, demon_size=26, turn_size=1)
        for move in to_centre(stock):
            play(game, 0, "turn", move)
        assert legal(game, 0) == ["centre Ac"]


class TestGoingOut:
    def test_the_call_is_automatic(self):
        game = race(layout(demon="Ah 2h"), IDLE, demon_size=2)
        game.play(0, "centre Ah")
        assert (game.end, game.winners) == (None, ())
        game.play(0, "centre 2h")
        assert (game.end, game.scores, game.winners) == ("out", (2, -2), (0,))
        assert game.to_move == ()
        assert refusal(game, 1, "centre As") == "game_over"

    def test_a_refill_can_empty_the_demon(self):
        game = race(layout(columns="Ac 9c"), demon_size=1, out_bonus=10)
        game.play(0, "centre Ac")
        assert (game.end, game.scores) == ("out", (11,))

    def test_going_out_comes_before_a_stall(self):
        game = race(layout(demon="2h"), demon_size=1, on_stall="end")
        game.play(0, "column 2h 0")
        assert (game.end, game.scores) == ("out", (0,))

    def test_the_seat_that_goes_out_need_not_win(self):
        aces = layout(columns="Ac Ad Ah As")
        game = race(layout(demon="2h"), aces, demon_size=1, refill="any")
        play(game, 1, *to_centre("Ac Ad Ah"))
        game.play(0, "centre 2h")
        assert (game.end, game.scores, game.winners) == ("out", (1, 2), (1,))

    def test_a_manual_call_lets_play_go_on_and_the_caller_has_the_bonus(self):
        game = race(IDLE, IDLE, demon_size=1, call_out="manual", out_bonus=10)
        assert not game.is_legal(0, "out")
        game.play(0, "centre As")
        game.play(1, "centre As")
        assert (game.end, game.scores) == (None, (1, 1))
        game.play(1, "out")
        assert (game.end, game.scores) == ("out", (1, 11))

    def test_nerts_has_a_double_penalty_open_spaces_and_a_manual_call(self):
        deck = demon_deck(*layout(demon="Ah", columns="Ac 9c 9d 9h"), demon_size=1)
        game = RacingDemon.nerts(players=1, decks=[deck], demon_size=1)
        play(game, 0, "ready", "centre Ac")
        assert game.scores == (-1,)
        assert legal(game, 0) == ["centre Ah", "column Ah 0", "turn"]
        game.play(0, "centre Ah")
        assert legal(game, 0) == ["out", "turn"]


class TestScoring:
    @pytest.mark.parametrize(("penalty", "score"), [(0, 1), (2, -23), (100, -1199)])
    def test_penalty(self, penalty, score):
        game = race(layout(demon="Ah"), penalty=penalty)
        game.play(0, "centre Ah")
        assert game.scores == (score,)

    def test_the_king_bonus_goes_to_the_owner_of_the_king(self):
        game = race(layout(demon=HEARTS, columns="9c"), layout(demon="Kh"), king_bonus=5)
        play(game, 0, *to_centre(HEARTS)[:12])
        game.play(1, "centre Kh")
        assert game.scores == (11, -6)


class TestStalls:
    def test_the_table_is_tested_when_the_race_starts(self):
        game = demon_table(layout(), layout())
        game.play(0, "ready")
        assert game.end is None
        game.play(1, "ready")
        assert (game.end, game.scores, game.winners) == ("blocked", (-13, -13), (0, 1))

    def test_every_seat_shifts(self):
        game = race(layout(stock="9c 9d 9h Ah"), layout(stock="9c 9d 9h Ac"))
        assert turns_until(game, 0, "centre Ah") == 1
        assert turns_until(game, 1, "centre Ac") == 1

    def test_shifts_repeat_until_the_stall_is_gone(self):
        game = race(layout(stock="9c 9d 9h 9s Ah"))
        assert turns_until(game, 0, "centre Ah") == 1

    def test_shifts_stop_as_soon_as_one_seat_can_advance(self):
        game = race(layout(stock="9c 9d 9h 9s Ah"), layout(stock="9c 9d 9h Ac"))
        assert turns_until(game, 0, "centre Ah") is None

    def test_a_shift_puts_the_waste_back_in_order(self):
        game = race(layout(stock="9c 9d Ah 9h Ac"))
        play(game, 0, "turn", "centre Ah")
        assert turns_until(game, 0, "centre Ac") == 1  # 9d 9h Ac, with 9c at the bottom.

    def test_on_stall_end_blocks_the_game_at_the_first_stall(self):
        game = race(layout(stock="9c 9d Ah 9h Ac"), on_stall="end", out_bonus=10)
        play(game, 0, "turn", "centre Ah")
        assert (game.end, game.scores) == ("blocked", (-12,))

    @pytest.mark.parametrize(
        ("stock", "turns"),
        [("9c Ac Ah", 0), ("9c 9d Ah 9h 9s Ac", 1), ("9c 9d Ah Ac", 13)],
        ids=["top of the waste", "rest of this pass", "next pass"],
    )
    def test_a_stock_card_in_reach_holds_off_the_stall(self, stock, turns):
        game = race(layout(stock=stock), on_stall="end")
        play(game, 0, "turn", "centre Ah")
        assert turns_until(game, 0, "centre Ac") == turns

    def test_turning_past_the_last_chance_stalls_the_table(self):
        game = race(layout(stock="9c Ac Ah"), on_stall="end")
        play(game, 0, "turn", "centre Ah", "turn")
        assert game.end == "blocked"

    def test_moving_part_of_a_column_does_not_advance(self):
        game = race(layout(demon="2h Kd", columns="3c 3s"))
        game.play(0, "column 2h 0")
        assert game.end == "blocked"

    @pytest.mark.parametrize(("column_moves", "end"), [("whole", None), ("none", "blocked")])
    def test_emptying_a_column_advances(self, column_moves, end):
        assert race(layout(columns="3c 2h"), column_moves=column_moves).end == end

    @pytest.mark.parametrize(
        ("columns", "column_moves", "end"),
        [("3c 3s", "runs", None), ("3c 3s", "whole", "blocked"), ("3c 3h", "runs", "blocked")],
    )
    def test_a_covered_card_is_in_reach_if_its_twin_can_take_the_run(
        self, columns, column_moves, end
    ):
        game = race(layout(demon="2h Ac 2c Kd", columns=columns), column_moves=column_moves)
        play(game, 0, "column 2h 0", "centre Ac", "centre 2c")  # The centre wants 3c, under 2h.
        assert game.end == end

    def test_a_seat_with_a_space_can_advance(self):
        game = race(layout(columns="Ac"), refill="any", on_stall="end")
        game.play(0, "centre Ac")
        assert legal(game, 0) == ["column Kd 0", "turn"]

    def test_a_seat_that_can_call_out_can_advance(self):
        # No turn shows an ace, so `out` is the only way forward.
        cards = layout(demon="2h", columns="3c", stock="Ac Ad 9c Ah As")
        game = race(cards, demon_size=1, call_out="manual", on_stall="end")
        game.play(0, "column 2h 0")
        assert legal(game, 0) == ["out", "turn"]


class TestHost:
    def test_an_overlooked_move_holds_off_the_shift_until_the_host_calls_it(self):
        game = race(layout(stock="9c 9d 9h Ah"), IDLE)
        assert turns_until(game, 0, "centre Ah") is None
        game.shift()
        assert turns_until(game, 0, "centre Ah") == 1

    def test_a_shift_sends_the_top_card_to_the_bottom(self):
        game = race(layout(stock="Ah"), IDLE)
        game.shift()
        assert turns_until(game, 0, "centre Ah") == 12

    def test_a_shift_into_a_stall_is_followed_by_more(self):
        game = race(layout(stock="9c 9d Ah"))
        game.shift()
        assert turns_until(game, 0, "centre Ah") == 12

    def test_a_shift_into_a_stall_ends_the_game_under_on_stall_end(self):
        game = race(layout(stock="9c 9d Ah"), on_stall="end")
        game.shift()
        assert game.end == "blocked"

    def test_there_is_no_shift_before_the_race(self):
        game = demon_table(IDLE, IDLE)
        game.play(0, "ready")
        with pytest.raises(IllegalMove):
            game.shift()

    def test_stop_scores_the_table_as_it_stands_with_no_bonus(self):
        game = race(IDLE, IDLE, demon_size=1, call_out="manual", out_bonus=10, penalty=3)
        game.play(0, "centre As")
        game.stop()
        assert (game.end, game.scores, game.winners) == ("stopped", (1, -3), (0,))

    def test_stop_before_the_race(self):
        game = demon_table(IDLE, IDLE)
        game.stop()
        assert (game.end, game.scores, game.winners) == ("stopped", (-13, -13), (0, 1))

    @pytest.mark.parametrize("call", ["stop", "shift"])
    def test_the_host_cannot_touch_a_finished_game(self, call):
        game = race(layout())
        with pytest.raises(IllegalMove) as refused:
            getattr(game, call)()
        assert (refused.value.code, game.end) == ("game_over", "blocked")
