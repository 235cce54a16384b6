"""An example of each rule, ruling and option of Card Lottery.

Unless an example says otherwise, the prizes are the four kings, staked 1 to 4 in suit order.
"""

import pytest

from cardrules import CardLottery, IllegalMove, SetupError
from model import DECK
from rig_deck import ROUND, STAKES, after_lottery, choices, in_turn, lottery, refusal

BLANKS = ["2c 3c 4c", "2d 3d 4d", "2h 3h 4h"]


def unshuffled(players, **options):
    """The dealer's cards run from the aces up and the prizes from the kings down."""
    return CardLottery(players=players, decks=[DECK[::-1], DECK], **options)


def amounts(game):
    _, moves = choices(game)
    return sorted(int(move.removeprefix("stake ")) for move in moves)


def count_deals(game):
    deals = 0
    while choices(game) == (0, ["deal"]):
        in_turn(game, *ROUND)
        deals += 1
    return deals


def tricks(*hands, **options):
    return after_lottery(*hands, variant="tricks", **options)


class TestTable:
    @pytest.mark.parametrize("players", [1, 53])
    def test_a_table_has_2_to_52_players(self, players):
        with pytest.raises(SetupError):
            unshuffled(players)

    def test_banker_and_dealer_are_different_seats(self):
        with pytest.raises(SetupError):
            unshuffled(3, dealer=1, banker=1)

    def test_the_banker_stakes_and_reveals_and_the_dealer_deals(self):
        game = lottery(BLANKS, dealer=1, banker=2)
        assert refusal(game, 1, "stake 1") == "not_your_turn"
        movers = []
        for move in (*STAKES, *ROUND):
            movers += game.to_move
            in_turn(game, move)
        assert movers == [2, 2, 2, 2, 1, 2, 2, 2, 2]

    @pytest.mark.parametrize(("options", "score"), [({}, -10), ({"ante": 7}, -7)])
    def test_every_seat_pays_the_ante(self, options, score):
        assert unshuffled(3, **options).scores == (score, score, score)

    def test_the_pot_must_start_with_ten_chips(self):
        assert amounts(unshuffled(3, ante=3, pot=1)) == [1, 2, 3, 4]
        with pytest.raises(SetupError):
            unshuffled(3, ante=3)


class TestStakes:
    def test_the_amounts_differ(self):
        game = unshuffled(3, max_stake=5)
        in_turn(game, "stake 2", "stake 5")
        assert amounts(game) == [1, 3, 4]

    def test_a_stake_leaves_enough_for_the_other_slots(self):
        game = unshuffled(2, ante=6)
        assert amounts(game) == [1, 2, 3, 4, 5, 6]
        in_turn(game, "stake 5")
        assert amounts(game) == [1, 2, 3, 4]
        in_turn(game, "stake 3")
        assert amounts(game) == [1, 2]

    def test_the_highest_stake_is_1000_however_rich_the_pot(self):
        assert amounts(unshuffled(2, pot=10**12)) == list(range(1, 1001))


class TestDeals:
    def test_cards_go_one_at_a_time_from_the_dealers_left(self):
        game = unshuffled(3, dealer=1, banker=0, rounds=1, pairs=False)
        in_turn(game, *STAKES, *ROUND)
        assert choices(game) == (2, ["lead 2h", "lead Ac", "lead As"])

    @pytest.mark.parametrize(
        ("players", "leader", "leads"),
        [
            (17, 4, ["lead 6c", "lead Td"]),
            (18, 4, ["lead 6d"]),
            (26, 4, ["lead 8d"]),
            (27, 5, ["lead 2c"]),
            (52, 5, ["lead 2c"]),
        ],
    )
    def test_large_tables_get_fewer_cards(self, players, leader, leads):
        game = CardLottery(players=players, decks=[DECK, DECK])
        in_turn(game, *STAKES, *ROUND)  # Seats 1 to 4 each win with their first card, an ace.
        assert choices(game) == (leader, leads)

    @pytest.mark.parametrize(
        ("players", "rounds", "deals"),
        [(2, None, 8), (4, None, 4), (8, None, 2), (9, None, 1), (2, 3, 3), (4, 9, 4)],
    )
    def test_deals_go_on_while_the_deck_and_the_rounds_last(self, players, rounds, deals):
        game = unshuffled(players, rounds=rounds)
        in_turn(game, *STAKES)
        assert count_deals(game) == deals


class TestPrizes:
    def test_banker_and_dealer_both_play_and_win_slot_by_slot(self):
        game = lottery(["Kd 2c 3c", "Kc 2d 3d", "2h 3h 4h"])
        in_turn(game, "stake 7", "stake 5", "stake 1", "stake 2", "deal", "reveal")
        assert game.scores == (-10, -3, -10)
        in_turn(game, "reveal")
        assert game.scores == (-5, -3, -10)

    def test_a_prize_needs_the_suit_as_well_as_the_rank(self):
        game = lottery(BLANKS, prizes="2s 3s 4s 5s")
        in_turn(game, *STAKES, *ROUND)
        assert game.scores == (-10, -10, -10)

    def test_an_unwon_prize_keeps_its_chips_and_is_called_again(self):
        game = lottery(BLANKS, ["5c 6c 7c", "5d 6d 7d", "Kh 5h 6h"])
        in_turn(game, *STAKES, *ROUND, "deal", "reveal", "reveal")
        assert game.scores == (-10, -10, -10)
        in_turn(game, "reveal")
        assert game.scores == (-10, -10, -7)

    @pytest.mark.parametrize(("tickets", "scores"), [("fresh", (-13, -11)), ("all", (-8, -11))])
    def test_cards_from_earlier_deals_win_only_with_tickets_all(self, tickets, scores):
        deals = ["Qc 2c 3c", "Kc 2d 3d"], ["5c 6c 7c", "5d 6d 7d"]
        game = lottery(*deals, prizes="Kc Kd Kh Ks Qc", tickets=tickets, rounds=2)
        in_turn(game, *STAKES, *ROUND, *ROUND)
        assert game.scores == scores


class TestRenewal:
    TWO_WINNERS = ("Kc 2c 3c", "Kd 2d 3d", "2h 3h 4h")

    @pytest.mark.parametrize(
        ("options", "scores"),
        [
            ({}, (-11, -10, -13)),
            ({"renewal": 5}, (-19, -18, -25)),
            ({"renewal": 0}, (-9, -8, -10)),
            ({"renewal_by": "winners"}, (-11, -10, -10)),
        ],
    )
    def test_after_a_win_each_card_in_hand_is_paid_for(self, options, scores):
        game = lottery(self.TWO_WINNERS, **options)
        in_turn(game, *STAKES, *ROUND)
        assert game.scores == scores

    def test_nothing_is_paid_when_nothing_is_won(self):
        game = lottery(BLANKS)
        in_turn(game, *STAKES, *ROUND)
        assert (game.scores, choices(game)) == ((-10, -10, -10), (0, ["deal"]))

    def test_nothing_is_paid_after_the_last_deal(self):
        game = lottery(self.TWO_WINNERS, rounds=1)
        in_turn(game, *STAKES, *ROUND)
        assert game.scores == (-9, -8, -10)

    @pytest.mark.parametrize(("tickets", "scores"), [("fresh", (-11, -13)), ("all", (-14, -16))])
    def test_cards_from_earlier_deals_pay_only_with_tickets_all(self, tickets, scores):
        game = lottery(BLANKS[:2], ["Kc 5c 6c", "5d 6d 7d"], tickets=tickets)
        in_turn(game, *STAKES, *ROUND, *ROUND)
        assert game.scores == scores

    def test_the_odd_chip_goes_to_the_lowest_slot(self):
        second = ["Qd 5c 6c", "5d 6d 7d", "Qc 5h 6h"]
        game = lottery(self.TWO_WINNERS, second, prizes="Kc Kd Kh Ks Qc Qd", rounds=2)
        in_turn(game, *STAKES, *ROUND)
        assert game.scores == (-11, -10, -13)  # Seven chips paid: 4 on Qc and 3 on Qd.
        in_turn(game, *ROUND)
        assert game.scores == (-8, -10, -9)

    def test_odd_chips_go_one_each(self):
        deals = ["Kc Kd 2c", "Kh Ks 2d"], ["Qc Qh 7c", "Qd Qs 7d"]
        game = lottery(*deals, prizes="Kc Kd Kh Ks Qc Qd Qh Qs", renewal=3, rounds=2)
        in_turn(game, *STAKES, *ROUND, "deal")
        assert game.scores == (-10, -6)  # Six chips paid, for four slots: 2, 2, 1, 1.
        for scores in ((-8, -6), (-8, -4), (-7, -4), (-7, -3)):
            in_turn(game, "reveal")
            assert game.scores == scores


class TestFirstLead:
    def test_the_last_winner_leads_and_the_winning_card_is_gone(self):
        game = after_lottery("2c 3c 4c", "Kh 2d 3d", "Kc Kd 2h")
        assert choices(game) == (1, ["lead 2d", "lead 3d"])

    def test_a_win_in_an_earlier_round_counts_and_set_aside_cards_come_back(self):
        game = lottery(["Kc 2c 3c", "2d 3d 4d"], ["5c 6c 7c", "5d 6d 7d"], rounds=2)
        in_turn(game, *STAKES, *ROUND, *ROUND)
        assert choices(game) == (0, ["lead 2c", "lead 3c", "lead 5c", "lead 6c", "lead 7c"])

    def test_a_prize_of_no_chips_wins_the_lead(self):
        deals = ["2c 3c 4c", "Kc 2d 3d"], ["Qc 5c 6c", "5d 6d 7d"]
        game = lottery(*deals, prizes="Kc Kd Kh Ks Qc", renewal=0, rounds=2)
        in_turn(game, *STAKES, *ROUND, *ROUND)
        assert (game.scores, game.to_move) == ((-10, -9), (0,))

    @pytest.mark.parametrize(("dealer", "leader"), [(0, 1), (2, 0)])
    def test_with_no_winner_the_dealers_left_leads(self, dealer, leader):
        game = lottery(BLANKS, dealer=dealer, rounds=1)
        in_turn(game, *STAKES, *ROUND)
        assert game.to_move == (leader,)

    def test_a_winner_with_no_cards_passes_the_lead_to_the_left(self):
        assert after_lottery("2c 3c 4c", "Kc Kd Kh", "2h 3h 4h").to_move == (2,)

    def test_the_game_can_end_before_the_first_lead(self):
        game = after_lottery("2c 3c 4c", "Kc Kd Kh")
        assert (game.end, game.scores, game.winners) == ("last_holder", (-3, 6), (1,))


class TestBeating:
    HANDS = ("7h 2c 3c", "9h 3h 2d", "2s 3s 4s")

    def test_ace_is_high_and_there_are_no_trumps(self):
        game = after_lottery("Qh 2c 3c", "Ah As Ad")
        in_turn(game, "lead Qh")
        assert choices(game) == (1, ["beat Ah"])

    def test_only_a_card_in_hand_can_be_led(self):
        game = after_lottery(*self.HANDS)
        assert refusal(game, 0, "lead 9h") == "card_not_available"
        assert refusal(game, 1, "lead 9h") == "not_your_turn"

    def test_after_a_beat_the_cards_are_gone_and_the_neighbour_leads(self):
        game = after_lottery(*self.HANDS)
        in_turn(game, "lead 7h", "beat 9h")
        assert choices(game) == (1, ["lead 2d", "lead 3h"])

    def test_after_an_undercut_the_leader_has_the_cards_and_the_neighbour_leads(self):
        game = after_lottery(*self.HANDS[:2])
        in_turn(game, "lead 7h", "undercut 3h")
        assert choices(game) == (1, ["lead 2d", "lead 9h"])
        in_turn(game, "lead 9h")
        assert choices(game) == (0, ["take", "undercut 3h", "undercut 7h"])

    def test_an_undercut_follows_suit(self):
        game = after_lottery("7h 2c 3c", "2d 3s 4c")
        in_turn(game, "lead 7h")
        assert choices(game) == (1, ["take"])

    def test_a_seat_that_takes_loses_its_lead(self):
        game = after_lottery(*self.HANDS)
        in_turn(game, "lead 2c", "take")
        assert choices(game) == (2, ["lead 2s", "lead 3s", "lead 4s"])

    @pytest.mark.parametrize(
        ("undercut", "able", "unable"),
        [
            ("always", ["beat 9h", "undercut 3h"], ["take", "undercut 3h"]),
            ("when_unable", ["beat 9h"], ["take", "undercut 3h"]),
            ("never", ["beat 9h"], ["take"]),
        ],
    )
    def test_undercut_option(self, undercut, able, unable):
        for neighbour, answers in (("9h 3h 2d", able), ("9s 3h 2d", unable)):
            game = after_lottery("7h 2c 3c", neighbour, undercut=undercut)
            in_turn(game, "lead 7h")
            assert choices(game) == (1, answers)

    def test_a_lead_skips_a_seat_with_no_cards(self):
        game = after_lottery("Ks 2c 3c", "Kc Kd Kh", "9c 2h 3h")
        in_turn(game, "lead 2c")
        assert choices(game) == (2, ["beat 9c"])

    def test_a_seat_that_beats_with_its_last_card_passes_the_lead_on(self):
        game = after_lottery("Ks 2c 3c", "Kc Kd 9c", "2h 3h 4h")
        in_turn(game, "lead 2c", "beat 9c")
        assert game.to_move == (2,)

    def test_a_leader_whose_last_card_is_undercut_is_back_in(self):
        game = after_lottery("Kc Kd 9h", "5h 2h 3d")
        in_turn(game, "lead 9h", "undercut 5h", "lead 2h")
        assert choices(game) == (0, ["beat 5h", "beat 9h"])


class TestPairs:
    @pytest.mark.parametrize(
        ("pairs", "leads"),
        [
            (True, ["lead 2d", "lead 7c", "lead 7c 7h", "lead 7h"]),
            (False, ["lead 2d", "lead 7c", "lead 7h"]),
        ],
    )
    def test_two_cards_of_a_rank_may_be_led(self, pairs, leads):
        assert choices(after_lottery("7h 7c 2d", "2s 3s 4s", pairs=pairs)) == (0, leads)

    def test_a_pair_needs_a_neighbour_with_two_cards(self):
        game = after_lottery("Kh 7c 7h", "Kc Kd 9c", "2s 3s 4s")
        assert choices(game) == (0, ["lead 7c", "lead 7h"])

    @pytest.mark.parametrize(
        ("neighbour", "answers"),
        [
            ("9c Qh 2h", ["beat 9c Qh"]),
            ("3c Qh 2h", ["take", "undercut 3c 2h"]),
            ("9c 2h 2s", ["take"]),
            ("9c Tc Qs", ["take"]),
        ],
        ids=["both higher", "both lower", "one of each", "one suit only"],
    )
    def test_a_pair_is_answered_as_a_whole(self, neighbour, answers):
        game = after_lottery("7h 7c 2d", neighbour)
        in_turn(game, "lead 7c 7h")
        assert choices(game) == (1, answers)

    def test_two_cards_are_read_in_either_order(self):
        game = after_lottery("7h 7c 2d", "Qc 9h 2s")
        in_turn(game, "lead 7h 7c", "beat 9h Qc")
        assert choices(game) == (1, ["lead 2s"])

    def test_an_undercut_pair_gives_the_leader_four_cards(self):
        game = after_lottery("7h 7c 2d", "3c 2h 2s", stall_limit=1)
        in_turn(game, "lead 7c 7h", "undercut 3c 2h")
        assert game.scores == (-5, -1)


class TestEndsOfBeating:
    # Seat 1 has no clubs, so it takes every lead.
    ONE_SIDED = ("2c 3c 4c", "2d 3h 4s")
    THREE_TAKES = ("lead 2c", "take", "lead 3c", "take", "lead 4c", "take")

    def test_all_played(self):
        game = after_lottery("2c 5d 2h", "3c 4d 3h")
        in_turn(game, "lead 2c", "beat 3c", "lead 4d", "beat 5d", "lead 2h", "beat 3h")
        assert (game.end, game.scores, game.winners) == ("all_played", (0, 0), (0, 1))
        assert refusal(game, 1, "take") == "game_over"

    @pytest.mark.parametrize(("fine", "score"), [(None, -6), ("flat", -6), ("suit", -16)])
    def test_the_last_holder_pays_the_fine(self, fine, score):
        game = after_lottery(*self.ONE_SIDED, fine=fine)
        in_turn(game, *self.THREE_TAKES)
        assert (game.end, game.scores, game.winners) == ("last_holder", (0, score), (0,))

    def test_the_stall_limit_blocks_the_game_and_every_holder_is_fined(self):
        game = after_lottery(*self.ONE_SIDED, stall_limit=2)
        in_turn(game, *self.THREE_TAKES[:4])
        assert (game.end, game.scores) == ("blocked", (-1, -5))

    def test_the_last_holder_comes_before_the_stall_limit(self):
        game = after_lottery(*self.ONE_SIDED, stall_limit=3)
        in_turn(game, *self.THREE_TAKES)
        assert game.end == "last_holder"

    def test_a_beat_starts_the_count_again(self):
        game = after_lottery("2c 3c 9d", "4c 2d 3s", stall_limit=2)
        in_turn(game, "lead 9d", "take", "lead 2c", "beat 4c", "lead 3s", "take")
        assert game.end is None
        in_turn(game, "lead 2d", "take")
        assert game.end == "blocked"

    def test_play_that_goes_round_is_blocked_after_fifty_answers(self):
        # Nobody can beat an ace, so each seat in turn leads one and its neighbour takes it.
        game = after_lottery("Ac 2c 3c", "Ad 2d 3d", "Ah 2h 3h")
        answers = 0
        while not game.is_over:
            _, leads = choices(game)
            in_turn(game, next(lead for lead in leads if lead.startswith("lead A")), "take")
            answers += 1
        assert (game.end, answers) == ("blocked", 50)

    def test_options_of_tricks_have_no_effect(self):
        options = {"play_until": "first_out", "void": "discard", "strongest_suit": "dearest"}
        game = after_lottery(*self.ONE_SIDED, **options)
        in_turn(game, *self.THREE_TAKES)
        assert game.end == "last_holder"


class TestTricks:
    @pytest.mark.parametrize(
        ("hand", "strongest_suit", "lead"),
        [
            ("As 9s 2h", "longest", "lead 9s"),
            ("As 9s 2h", "dearest", "lead 2h"),
            ("2s 3d 4c", "dearest", "lead 4c"),
            ("2d 3c 4h", "longest", "lead 4h"),
            ("2s 3d 4c", "longest", "lead 4c"),
            ("2s 3s 4s 5d 6d 7d", "longest", "lead 5d"),
        ],
    )
    def test_the_first_lead_is_the_lowest_of_the_strongest_suit(self, hand, strongest_suit, lead):
        other = " ".join(["Tc", "Td", "Th", "Jc", "Jd", "Jh"][: len(hand.split())])
        assert choices(tricks(hand, other, strongest_suit=strongest_suit)) == (0, [lead])

    def test_the_highest_card_takes_the_trick_and_leads_any_one_card(self):
        game = tricks("5h 2c 3d", "Ah 7c 7d", "Qh 2h 2s")
        in_turn(game, "lead 5h", "follow Ah")
        assert choices(game) == (2, ["follow 2h", "follow Qh"])
        in_turn(game, "follow Qh")
        assert choices(game) == (1, ["lead 7c", "lead 7d"])

    def test_a_seat_without_the_suit_passes_and_keeps_its_cards(self):
        game = tricks("2h 3h 4h", "2c 3d 4s")
        in_turn(game, "lead 2h")
        assert choices(game) == (1, ["pass"])
        in_turn(game, "pass", "lead 3h", "pass", "lead 4h", "pass")
        assert (game.end, game.scores) == ("last_holder", (0, -6))

    def test_a_discard_is_any_card_and_cannot_take_the_trick(self):
        game = tricks("2h 3h 4h", "Ac 3d 4s", void="discard")
        in_turn(game, "lead 2h")
        assert choices(game) == (1, ["discard 3d", "discard 4s", "discard Ac"])
        in_turn(game, "discard Ac")
        assert choices(game) == (0, ["lead 3h", "lead 4h"])
        in_turn(game, "lead 3h", "discard 3d", "lead 4h", "discard 4s")
        assert (game.end, game.scores) == ("all_played", (0, 0))

    def test_a_seat_with_the_suit_may_not_discard(self):
        game = tricks("2h 3h 4h", "9h 3d 4s", void="discard")
        in_turn(game, "lead 2h")
        assert choices(game) == (1, ["follow 9h"])

    def test_a_taker_with_no_cards_passes_the_lead_on_and_is_skipped(self):
        game = tricks("Ks 2h 3c", "Kc Kd 9h", "3h 4c 5d")
        in_turn(game, "lead 2h", "follow 9h", "follow 3h")
        assert choices(game) == (2, ["lead 4c", "lead 5d"])
        in_turn(game, "lead 5d", "pass")
        assert choices(game) == (2, ["lead 4c"])

    @pytest.mark.parametrize(("fine", "score"), [(None, -7), ("suit", -7), ("flat", -3)])
    def test_fines_go_by_suit(self, fine, score):
        game = tricks("2c 3c 4c", "2h 3d 4s", fine=fine)
        in_turn(game, "lead 2c", "pass", "lead 3c", "pass", "lead 4c", "pass")
        assert game.scores == (0, score)

    def test_options_of_beating_have_no_effect(self):
        game = tricks("2c 3c 4c", "2h 3d 4s", stall_limit=1, undercut="never")
        in_turn(game, "lead 2c", "pass")
        assert choices(game) == (0, ["lead 3c", "lead 4c"])


class TestFirstOut:
    def test_the_trick_is_finished_first(self):
        game = tricks("Kc Kd 2h", "9h 2c 3d", "3h 2s 3s", play_until="first_out")
        in_turn(game, "lead 2h", "follow 9h")
        assert game.end is None
        in_turn(game, "follow 3h")
        assert (game.end, game.scores) == ("first_out", (3, -5, -2))

    def test_a_last_card_discarded_counts(self):
        game = tricks("Ks 2h 3h", "Kc Kd 9c", "4h 2s 3s", play_until="first_out", void="discard")
        in_turn(game, "lead 2h", "discard 9c", "follow 4h")
        assert game.end == "first_out"

    @pytest.mark.parametrize(
        ("other", "otherwise"), [("Kc Kd 9h", "all_played"), ("9h 2c 3c", "last_holder")]
    )
    def test_it_comes_before_the_other_endings(self, other, otherwise):
        for play_until, end in (("first_out", "first_out"), ("last_holder", otherwise)):
            game = tricks("Kh Ks 2h", other, play_until=play_until)
            in_turn(game, "lead 2h", "follow 9h")
            assert game.end == end

    def test_a_hand_emptied_by_prizes_does_not_count(self):
        game = tricks("Kc Kd Kh", "2h 3h 4h", "5h 6h 7h", play_until="first_out")
        in_turn(game, "lead 2h", "follow 5h")
        assert choices(game) == (2, ["lead 6h", "lead 7h"])


class TestStop:
    @pytest.mark.parametrize("moves", [0, 2, 4, 5], ids=["start", "staking", "staked", "dealt"])
    def test_stakes_go_back_to_the_pot_and_not_to_the_seats(self, moves):
        game = lottery(BLANKS)
        in_turn(game, *(*STAKES, *ROUND)[:moves])
        game.stop()
        assert (game.end, game.scores, game.winners) == ("stopped", (-10, -10, -10), (0, 1, 2))
        assert game.check_invariants() is None

    def test_prizes_are_kept_and_no_fines_are_paid(self):
        game = after_lottery("Kh 2c 3c", "2d 3d 4d")
        in_turn(game, "lead 2c")
        game.stop()
        assert (game.end, game.scores, game.winners) == ("stopped", (3, 0), (0,))
        assert game.check_invariants() is None

    def test_a_finished_game_cannot_be_stopped(self):
        game = after_lottery("2c 3c 4c", "Kc Kd Kh")
        with pytest.raises(IllegalMove) as refused:
            game.stop()
        assert (refused.value.code, game.end) == ("game_over", "last_holder")
