//! The house rules of the Card Lottery.

use crate::engine::{options, word_option};
use crate::model::{Conflict, Error, Expected, Result};

word_option! {
    /// How the cards are played off after the lottery.
    Variant { Beating, Tricks }
    /// Which cards can win a prize: only those of the latest deal, or every card dealt.
    Tickets { Fresh, All }
    /// Who pays the renewal: every seat, or only those that won a prize in the round.
    RenewalBy { All, Winners }
    /// When a lower card may answer a lead.
    Undercut { Always, WhenUnable, Never }
    /// Which suit the first lead must come from.
    StrongestSuit { Longest, Dearest }
    /// What a seat without the suit led does.
    Void { Pass, Discard }
    /// When the tricks end: when at most one seat holds cards, or when the first seat runs out.
    PlayUntil { LastHolder, FirstOut }
    /// What a card left in hand costs: one chip, or its suit's value.
    Fine { Flat, Suit }
}

options! {
    /// The house rules of the Card Lottery. An option of the other variant has no effect.
    "CardLotteryOptions" {
        /// How the cards are played off after the lottery.
        variant: Variant = Variant::Beating;
        /// The seat that deals.
        dealer: u8 = 0, 0..=51;
        /// The seat that puts chips on the prizes and calls them.
        banker: u8 = 1, 0..=51;
        /// The chips that each seat pays at the start.
        ante: u16 = 10, 0..=1000;
        /// The chips carried in from an earlier game.
        pot: i64 = 0, 0..=1_000_000_000_000_u64;
        /// The highest stake.
        max_stake: u16 = 1000, 4..=1000;
        /// The most deals; null for as many as the deck allows.
        rounds: Option<u64> = None, 1..=9_007_199_254_740_991_u64;
        /// Which cards can win a prize: only those of the latest deal, or every card dealt.
        tickets: Tickets = Tickets::Fresh;
        /// The chips that a seat pays for each card in its hand, to fund new prizes after one is
        /// won.
        renewal: u16 = 1, 0..=1000;
        /// Who pays the renewal: every seat, or only those that won a prize in the round.
        renewal_by: RenewalBy = RenewalBy::All;
        /// Whether pairs may be led (beating).
        pairs: bool = true;
        /// When a lower card may answer a lead (beating).
        undercut: Undercut = Undercut::Always;
        /// How many answers in a row without a `beat` end the game as `blocked` (beating).
        stall_limit: u16 = 50, 1..=10_000;
        /// Which suit the first lead must come from (tricks).
        strongest_suit: StrongestSuit = StrongestSuit::Longest;
        /// What a seat without the suit led does (tricks).
        void: Void = Void::Pass;
        /// When the play ends (tricks).
        play_until: PlayUntil = PlayUntil::LastHolder;
        /// What a card left in hand costs; null for one chip in the beating variant, and its suit's
        /// value in tricks.
        fine: Option<Fine> = None;
    }
}

/// The four smallest different stakes add up to this.
const MIN_POT: i64 = 1 + 2 + 3 + 4;

impl Options {
    pub(super) fn check_for(&self, players: usize) -> Result<()> {
        for (name, seat) in [("dealer", self.dealer), ("banker", self.banker)] {
            if usize::from(seat) >= players {
                return Err(Error::argument(name, Expected::Seat { players }, seat));
            }
        }
        if self.dealer == self.banker {
            return Err(Conflict::DealerIsBanker { seat: self.dealer.into() }.into());
        }
        if self.first_pot(players) < MIN_POT {
            let Self { pot, ante, .. } = *self;
            return Err(Conflict::PotTooSmall { pot, ante, players, min: MIN_POT }.into());
        }
        Ok(())
    }

    pub(super) fn first_pot(&self, players: usize) -> i64 {
        self.pot + i64::from(self.ante) * players as i64
    }
}
