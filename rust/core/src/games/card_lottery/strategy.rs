//! Rules of thumb for the lottery: stake the pot evenly, and be rid of cards.

use super::ranking::{higher_than, highest, lower_than, lowest};
use super::{CardLottery, SLOTS, Undercut, Variant};
use crate::cards::{Card, CardSet};
use crate::engine::{Best, Movers, Rules, Strategy, best_move};
use crate::model::{CardOrPair, Move, Phase};

/// Keeps every rating above 0, since any move here is worth a search.
const BASE: i32 = 10_000;
/// The answers in a row that are not `beat`, after which play may be going round in circles.
const PATIENCE: u16 = 12;
/// The usual multiplier for scattering small numbers.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// From 0 for a two to 12 for an ace.
fn height(card: Card) -> i32 {
    (i32::from(card.rank()) + 11) % 13
}

/// How many of these cards have the suit of `card`.
fn count_like(card: Card, cards: CardSet) -> i32 {
    cards.count_in_suit(card.suit()) as i32
}

impl Strategy for CardLottery {
    fn rate(&self, _seat: usize, mv: Move) -> i32 {
        BASE + match (mv, self.options.variant) {
            (Move::Stake(chips), _) => {
                -i32::from(chips.abs_diff(self.even_stake(self.highest_stake())))
            }
            (Move::Lead(cards), Variant::Beating) => {
                self.rate_attack(cards.set().ends(), self.neighbour_may_hold())
            }
            (Move::Beat(_), _) => 200 + self.rate_spending(mv.cards()),
            (Move::Undercut(_), _) => 100 + self.rate_spending(mv.cards()),
            (Move::Lead(_) | Move::Follow(_), _) => self.rate_trick_card(mv.cards()[0]),
            (Move::Discard(card), _) => 4 * self.fine_for(CardSet::of(card)) as i32 - height(card),
            _ => 0,
        }
    }

    #[inline]
    fn greedy_move(&self, seat: usize) -> Option<Move> {
        if self.movers() != Movers::One(seat) {
            return None;
        }
        match (self.board.phase, self.options.variant) {
            (Phase::Stake, _) => self.best_stake(),
            (Phase::Deal, _) => Some(Move::Deal),
            (Phase::Reveal, _) => Some(Move::Reveal),
            (Phase::Lead, Variant::Beating) => self.best_attack(),
            (_, Variant::Beating) => Some(self.best_answer()),
            (_, Variant::Tricks) => best_move(self, seat, |mv| self.rate(seat, mv)),
        }
    }

    /// Every seat is as likely to win a prize as any other, so no stake is better for the banker.
    fn rewards_search(&self) -> bool {
        !self.is_drawing()
    }
}

impl CardLottery {
    /// An equal share of the pot for each prize that is left, up to the highest stake.
    fn even_stake(&self, highest: u16) -> u16 {
        let share = self.board.pot / (SLOTS - self.staked().len()) as i64;
        share.min(highest.into()) as u16
    }

    /// The legal stake nearest to the even one; of two, the lower.
    fn best_stake(&self) -> Option<Move> {
        let highest = self.highest_stake();
        let even = self.even_stake(highest);
        let mut nearest_first = (0..highest).flat_map(|gap| [even.saturating_sub(gap), even + gap]);
        let is_legal =
            |&chips: &u16| (1..=highest).contains(&chips) && !self.is_staked(chips.into());
        nearest_first.find(is_legal).map(Move::Stake)
    }

    fn best_attack(&self) -> Option<Move> {
        let theirs = self.neighbour_may_hold();
        let hand = self.hand();
        let mut best = Best::NONE;
        for card in hand {
            best.offer(Move::Lead(CardOrPair::one(card)), self.rate_attack([card, card], theirs));
        }
        if self.may_lead_pair() {
            for first in hand.with_later_partner() {
                for last in hand.later_partners(first) {
                    let pair = CardOrPair::two(first, last);
                    best.offer(Move::Lead(pair), self.rate_attack([first, last], theirs));
                }
            }
        }
        best.found()
    }

    /// Beats if it can, or else undercuts, with the cards that are best to spend.
    fn best_answer(&self) -> Move {
        let may_undercut = self.options.undercut != Undercut::Never;
        let to_spend = |cards| if may_undercut { highest(cards) } else { lowest(cards) }.first();
        let can_beat = self.can_beat();
        let replies = if can_beat { self.replies(higher_than) } else { self.replies(lower_than) };
        match replies.map(to_spend) {
            [Some(first), Some(last)] if can_beat => Move::Beat(CardOrPair::two(first, last)),
            [Some(first), Some(last)] if may_undercut => {
                Move::Undercut(CardOrPair::two(first, last))
            }
            _ => Move::Take,
        }
    }

    /// The cards that the neighbour may hold, as far as the seat to move can tell.
    fn neighbour_may_hold(&self) -> CardSet {
        let (player, board) = (&self.seats[self.neighbour_of(self.mover())], &self.board);
        let shown = self.shown(player);
        let unseen = CardSet::ALL - self.hand() - board.discards - board.picked_up - player.lacks;
        if shown == player.hand { shown } else { shown | unseen }
    }

    /// A lead is safe unless it is undercut, and a pair needs both of its cards undercut. High
    /// cards go first: a low one that the neighbour takes comes back to undercut the rest.
    ///
    /// A single card is given twice.
    #[inline(always)] // For a single card, this halves the work.
    fn rate_attack(&self, [first, last]: [Card; 2], theirs: CardSet) -> i32 {
        let is_pair = i32::from(first != last);
        let spare = count_like(first, self.hand()).min(count_like(last, self.hand()));
        let rating = if self.options.undercut == Undercut::Never {
            40 * is_pair + 3 * spare - 4 * height(first)
        } else {
            let undercuts = |card| count_like(card, theirs & lower_than(card));
            let danger = undercuts(first).min(undercuts(last));
            10 * is_pair + 7 * spare + 4 * height(first) - 10 * danger
        };
        rating + self.whim(first, last)
    }

    /// Fixed rules can pass the same cards round for ever. So once nothing has been beaten for a
    /// while, each lead gains from 0 to 63, in a way that changes with every answer.
    fn whim(&self, first: Card, last: Card) -> i32 {
        let unbeaten = self.board.unbeaten;
        if unbeaten < PATIENCE {
            return 0;
        }
        let key = (usize::from(unbeaten) << 12 | first.index() << 6 | last.index()) as u64;
        let mixed = key.wrapping_mul(GOLDEN_RATIO);
        ((mixed ^ mixed >> 32).wrapping_mul(GOLDEN_RATIO) >> 58) as i32
    }

    /// Rates the cards of an answer. High cards are easily undercut when led, so it is best to use
    /// them up on answers.
    fn rate_spending(&self, cards: &[Card]) -> i32 {
        let heights: i32 = cards.iter().map(|&card| height(card)).sum();
        if self.options.undercut == Undercut::Never { -heights } else { heights }
    }

    /// A suit that the others lack can be played only by leading it, so try to win the trick when
    /// that is likely.
    fn rate_trick_card(&self, card: Card) -> i32 {
        let higher = higher_than(card);
        let threats = count_like(card, higher - self.hand() - self.board.discards);
        let is_last = self.follower_after(self.mover()).is_none();
        let length = count_like(card, self.hand());
        if higher.meets(self.trick()) || threats > 1 && !is_last {
            3 * length - height(card)
        } else {
            100 + 3 * length - height(card) - 20 * threats * i32::from(!is_last)
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_greedy_move_is_the_best_rated() {
        crate::engine::assert_greedy_moves_are_best_rated::<super::CardLottery>();
    }
}
