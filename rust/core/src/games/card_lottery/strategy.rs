//! Rules of thumb for the lottery: stake the pot evenly, and be rid of cards.

use super::ranking::{higher_than, lower_than};
use super::{CardLottery, SLOTS, Undercut, Variant};
use crate::cards::{Card, CardSet};
use crate::engine::Strategy;
use crate::model::{CardOrPair, Move};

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

fn count(cards: CardSet) -> i32 {
    cards.size() as i32
}

/// The smallest size of `related(card)` among the cards of a lead.
fn fewest(cards: CardOrPair, related: impl Fn(Card) -> CardSet) -> i32 {
    cards.set().into_iter().map(|card| count(related(card))).min().unwrap_or(0)
}

impl Strategy for CardLottery {
    #[inline]
    fn rate(&self, _seat: usize, mv: Move) -> i32 {
        BASE + match (mv, self.options.variant) {
            (Move::Stake(chips), _) => {
                let share = self.board.pot / (SLOTS - self.staked().len()) as i64;
                -(i64::from(chips) - share.min(self.highest_stake().into())).abs() as i32
            }
            (Move::Lead(cards), Variant::Beating) => self.rate_attack(cards),
            (Move::Beat(_), _) => 200 + self.rate_spending(mv.cards()),
            (Move::Undercut(_), _) => 100 + self.rate_spending(mv.cards()),
            (Move::Lead(_) | Move::Follow(_), _) => self.rate_trick_card(mv.cards()[0]),
            (Move::Discard(card), _) => 4 * self.fine_for(CardSet::of(card)) as i32 - height(card),
            _ => 0,
        }
    }

    /// Every seat is as likely to win a prize as any other, so no stake is better for the banker.
    fn rewards_search(&self) -> bool {
        !self.is_drawing()
    }
}

impl CardLottery {
    /// The cards that `other` may hold, as far as the seat to move can tell.
    fn may_hold(&self, other: usize) -> CardSet {
        let (player, board) = (&self.seats[other], &self.board);
        let shown = self.shown(player);
        let unseen = CardSet::ALL - self.hand() - board.discards - board.picked_up - player.lacks;
        if shown.size() == player.hand.size() { shown } else { shown | unseen }
    }

    /// A lead is safe unless it is undercut, and a pair needs both of its cards undercut. High
    /// cards go first: a low one that the neighbour takes comes back to undercut the rest.
    fn rate_attack(&self, cards: CardOrPair) -> i32 {
        let ([first, last], is_pair) = (cards.set().ends(), i32::from(cards.is_pair()));
        let spare = fewest(cards, |card| self.hand() & CardSet::of_suit(card.suit()));
        let rating = if self.options.undercut == Undercut::Never {
            40 * is_pair + 3 * spare - 4 * height(first)
        } else {
            let theirs = self.may_hold(self.neighbour_of(self.mover()));
            let danger = fewest(cards, |card| theirs & lower_than(card));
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
        let threats = count(higher - self.hand() - self.board.discards);
        let is_last = self.follower_after(self.mover()).is_none();
        let length = count(self.hand() & CardSet::of_suit(card.suit()));
        if higher.meets(self.trick()) || threats > 1 && !is_last {
            3 * length - height(card)
        } else {
            100 + 3 * length - height(card) - 20 * threats * i32::from(!is_last)
        }
    }
}
