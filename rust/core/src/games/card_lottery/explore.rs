//! The lottery's moments and facts, which steer the search for test games. See `Explorable`.

use strum::VariantNames;

use super::ranking::{SUIT_VALUES, higher_than};
use super::{CardLottery, SLOTS, rig_deck};
use crate::cards::{Card, CardSet, Rng};
use crate::engine::{Explorable, Facts, NoLog, Position, Rules, Swap, any_of, moment_bits};
use crate::model::{CardOrPair, End, Entry, Move, Phase};

#[derive(Clone, Copy, VariantNames)]
#[strum(serialize_all = "snake_case")]
enum Moment {
    Stake,
    HighestStake,
    Deal,
    PrizeNotWon,
    SetAsideCardCalled,
    PrizeWon,
    FaceUpPrizeWon,
    PrizeOfNoChipsWon,
    WholeHandWon,
    RoundWithoutWinner,
    Renewal,
    OddChips,
    NobodyMayLook,
    LotteryEnded,
    NoPrizeEverWon,
    Lead,
    PairLed,
    LastCardLed,
    /// The seat to lead has a pair, and its neighbour one card.
    PairBarred,
    Beat,
    PairBeaten,
    Undercut,
    PairUndercut,
    LeaderBackIn,
    Take,
    PairTaken,
    /// Just one card of the pair could be beaten.
    PairHalfBeatable,
    SeatOut,
    SeatPassedOver,
    /// One answer more could leave a single seat with cards.
    NearlyOver,
    NearlyOverNearStallLimit,
    /// The answer that would have blocked the game ended it in another way.
    EndedAtStallLimit,
    ForcedLead,
    LongestSuitsTied,
    Follow,
    Pass,
    Discard,
    TrickWon,
}

impl From<Moment> for u8 {
    fn from(moment: Moment) -> Self {
        moment as Self
    }
}

/// From 0 for a two to 12 for an ace.
fn strength(card: Card) -> usize {
    usize::from(CardLottery::sort_key(card) / 4)
}

impl CardLottery {
    fn moments_of_call(&self, after: &Self) -> u64 {
        use Moment::*;
        let prize = self.board.prizes[usize::from(self.board.slot)];
        let card = CardSet::of_optional(prize.card);
        let winner = self.seats.iter().find(|player| player.hand.meets(card));
        let is_last = usize::from(self.board.slot) == SLOTS - 1;
        let goes_on = is_last && after.is_drawing();
        let mut laid = after.board.prizes.iter().filter(|prize| !prize.is_face_up);
        let first_laid = laid.next().filter(|_| goes_on);
        let has_ended = is_last && !goes_on;
        moment_bits([
            (PrizeNotWon, winner.is_none()),
            (SetAsideCardCalled, self.seats.iter().any(|player| player.set_aside.meets(card))),
            (PrizeWon, winner.is_some()),
            (FaceUpPrizeWon, winner.is_some() && prize.is_face_up),
            (PrizeOfNoChipsWon, winner.is_some() && prize.chips == 0),
            (WholeHandWon, winner.is_some_and(|player| player.hand == card)),
            (RoundWithoutWinner, goes_on && first_laid.is_none()),
            (Renewal, first_laid.is_some()),
            (OddChips, first_laid.is_some_and(|first| laid.any(|any| any.chips != first.chips))),
            (NobodyMayLook, first_laid.is_some() && after.board.lookers.is_empty()),
            (LotteryEnded, has_ended),
            (NoPrizeEverWon, has_ended && after.board.discards.is_empty()),
            (SeatOut, has_ended && after.seats.iter().any(|player| player.hand.is_empty())),
        ])
    }

    fn moments_of_play(&self, mv: Move, after: &Self) -> u64 {
        use Moment::*;
        let (seat, is_pair) = (self.mover(), self.lead().has_several());
        let is_out = |at: &Self, seat: usize| at.seats[seat].hand.is_empty();
        let beatable = self.lead().into_iter().filter(|&led| self.hand().meets(higher_than(led)));
        let (main, of_pair) = match mv {
            Move::Lead(cards) => (Lead, cards.is_pair().then_some(PairLed)),
            Move::Beat(_) => (Beat, is_pair.then_some(PairBeaten)),
            Move::Undercut(_) => (Undercut, is_pair.then_some(PairUndercut)),
            Move::Take => (Take, is_pair.then_some(PairTaken)),
            Move::Follow(_) => (Follow, None),
            Move::Pass => (Pass, None),
            _ => (Discard, None),
        };
        let is_lead = matches!(main, Lead);
        let is_due = matches!(main, Beat | Undercut) && after.mover() == seat;
        let is_trick_over = self.board.phase == Phase::Follow && after.board.phase != Phase::Follow;
        let is_in_turn = is_due || is_trick_over || after.mover() == self.left_of(seat);
        let is_nearly_over = after.phase() == Phase::Lead && rig_deck::cards_to_shed(after) <= 2;
        let is_at_limit = after.board.unbeaten == self.options.stall_limit;
        let is_forced = self.board.is_first_lead && after.board.phase == Phase::Follow;
        let lengths = SUIT_VALUES.map(|(suit, _)| (self.hand() & CardSet::of_suit(suit)).size());
        let longest = lengths.iter().filter(|&length| Some(length) == lengths.iter().max());
        let own = moment_bits([
            (main, true),
            (LastCardLed, is_lead && is_out(after, seat)),
            (LeaderBackIn, is_out(self, self.leader()) && !is_out(after, self.leader())),
            (PairHalfBeatable, is_pair && beatable.count() == 1),
            (SeatOut, !is_lead && (is_out(after, seat) || is_out(after, self.leader()))),
            (SeatPassedOver, after.end().is_none() && !is_in_turn),
            (NearlyOver, is_nearly_over),
            (
                NearlyOverNearStallLimit,
                is_nearly_over && after.board.unbeaten + 8 > self.options.stall_limit,
            ),
            (EndedAtStallLimit, is_at_limit && after.end() != Some(End::Blocked)),
            (ForcedLead, is_forced),
            (LongestSuitsTied, is_forced && longest.count() > 1),
            (TrickWon, is_trick_over),
        ]);
        own | moment_bits(of_pair.map(|moment| (moment, true)))
    }

    fn is_pair_barred(&self) -> bool {
        self.phase() == Phase::Lead
            && !self.hand().with_later_partner().is_empty()
            && !self.seats[self.neighbour_of(self.mover())].hand.has_several()
    }

    /// A number that encodes, for each card led, whether `cards` has none of its suit, only lower
    /// ones, or a higher one.
    fn answers_to_lead(&self, cards: CardSet) -> usize {
        self.lead().into_iter().fold(cards.size(), |code, led| {
            let has_suit = cards.meets(CardSet::of_suit(led.suit()));
            code * 3 + usize::from(has_suit) + usize::from(cards.meets(higher_than(led)))
        })
    }
}

impl Explorable for CardLottery {
    const MOMENTS: &'static [&'static str] = Moment::VARIANTS;

    fn play_with_moments(&mut self, entry: Entry) -> u64 {
        let before = self.clone();
        self.apply_unchecked(entry, &mut NoLog);
        let barred = moment_bits([(Moment::PairBarred, self.is_pair_barred())]);
        barred
            | match entry.mv {
                Move::Stop => 0,
                Move::Stake(chips) => moment_bits([
                    (Moment::Stake, true),
                    (Moment::HighestStake, chips == before.highest_stake()),
                ]),
                Move::Deal => moment_bits([(Moment::Deal, true)]),
                Move::Reveal => before.moments_of_call(self),
                mv => before.moments_of_play(mv, self),
            }
    }

    fn facts(&self, seat: usize, mv: Move) -> Facts {
        let (board, cards) = (&self.board, CardSet::from(mv.cards()));
        let phase = self.phase() as usize;
        if self.is_drawing() {
            let over_highest =
                |chips: u16| chips.saturating_add(2).saturating_sub(self.highest_stake()).min(4);
            let stake = mv.number().filter(|_| board.phase == Phase::Stake);
            let most_won = self.seats.iter().map(|player| player.won.size()).max();
            let won_now = board.prizes.iter().filter(|prize| prize.card.is_none()).count();
            return [
                phase,
                usize::from(board.slot) * 5 + usize::from(stake.map_or(0, over_highest)),
                stake.map_or(0, |chips| usize::from(chips).min(6)),
                usize::from(board.deals),
                board.discards.size(),
                most_won.unwrap_or(0),
                won_now * 5 + board.round_winners.to_vec().len(),
                self.leader(),
                board.prizes[usize::from(board.slot)].chips.min(4) as usize,
                0,
                0,
            ];
        }
        let size = |seat: usize| self.seats[seat].hand.size();
        let led = self.lead().into_iter().next();
        let other = if led.is_some() { self.leader() } else { self.left_of(seat) };
        let hands = (0..self.players()).map(size).filter(|&cards| cards > 0);
        let (holders, shortest) = (hands.clone().count(), hands.clone().min().unwrap_or(0));
        let in_hands: usize = hands.sum();
        let best = self.seats.iter().map(|player| player.chips).max();
        let on_top = self.seats.iter().filter(|player| Some(player.chips) == best).count();
        let gap = led.zip(cards.first()).map(|(led, card)| 13 + strength(card) - strength(led));
        [
            phase,
            self.answers_to_lead(cards),
            self.answers_to_lead(self.hand()) % 9 + 9 * self.lead().size(),
            gap.unwrap_or(0),
            size(seat).min(5) * 6 + size(other).min(5),
            on_top.min(4) * 12 + (in_hands / 4).min(11),
            in_hands,
            holders,
            usize::from(cards.meets(board.picked_up))
                + 2 * usize::from(cards.meets(board.discards)),
            board.unbeaten.into(),
            usize::from(board.unbeaten / 7).min(7) * 8
                + if holders == 2 { shortest.min(6) } else { 7 },
        ]
    }

    fn near_misses(&self, seat: usize, rng: &mut impl Rng, moves: &mut Vec<Move>) {
        let (player, board) = (&self.seats[seat], &self.board);
        moves.extend([Move::Deal, Move::Reveal, Move::Take, Move::Pass, Move::Stake(1)]);
        if self.phase() == Phase::Stake {
            let (highest, most) = (self.highest_stake(), self.options.max_stake);
            let staked = self.staked().iter().map(|prize| prize.chips as u16);
            let amounts = [0, highest + 1, board.pot.min(most.into()) as u16, most, most + 1];
            moves.extend(staked.chain(amounts).map(Move::Stake));
        }
        let elsewhere = [player.set_aside, player.won, self.lead(), board.discards, CardSet::ALL];
        let elsewhere = elsewhere.into_iter().filter_map(|cards| any_of(cards - player.hand, rng));
        let cards = player.hand | elsewhere.collect();
        let suits_led = self.lead().into_iter().map(|led| CardSet::of_suit(led.suit()));
        let suits_led = suits_led.fold(CardSet::EMPTY, |all, suit| all | suit);
        for card in cards {
            let partners = [CardSet::of(card), CardSet::of_rank(card), suits_led, CardSet::ALL];
            for other in partners.into_iter().filter_map(|some| any_of(some & cards, rng)) {
                let both = CardOrPair::two(card, other);
                moves.extend([Move::Lead(both), Move::Beat(both), Move::Undercut(both)]);
            }
            moves.extend([Move::Follow(card), Move::Discard(card)]);
        }
    }

    fn swappable(&self, seat: usize) -> (usize, CardSet) {
        (rig_deck::DEALERS_DECK, self.seats[seat].hand - self.board.picked_up)
    }

    fn rig_deck(
        &self,
        seat: usize,
        plan: usize,
        rng: &mut impl Rng,
        swaps: &mut Vec<Swap>,
    ) -> Option<Move> {
        rig_deck::rig_deck(self, plan, rng, swaps).or_else(|| self.random_move(seat, rng))
    }
}
