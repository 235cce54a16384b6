//! The house rules of the Card Lottery.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::options::word_option;
use crate::{Error, OptionSpec, Result};

word_option! {
    /// How the cards are played off after the lottery.
    Variant { Beating, Tricks }
    /// Whether only the latest deal can win, or every card dealt.
    Tickets { Fresh, All }
    /// Who pays the renewal.
    RenewalBy { All, Winners }
    /// When a lower card may answer a lead.
    Undercut { Always, WhenUnable, Never }
    /// Which suit the first lead must come from.
    StrongestSuit { Longest, Dearest }
    /// What a seat without the suit led does.
    Void { Pass, Discard }
    /// When the tricks end.
    PlayUntil { LastHolder, FirstOut }
    /// What a card left in hand costs: one chip, or its suit's value.
    Fine { Flat, Suit }
}

/// The house rules of the Card Lottery. An option of the other variant has no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "CardLotteryOptions")]
#[non_exhaustive]
pub struct Options {
    /// How the cards are played off after the lottery.
    pub variant: Variant,
    /// The seat that deals.
    #[schemars(range(min = 0, max = 51))]
    pub dealer: u8,
    /// The seat that stakes and reveals.
    #[schemars(range(min = 0, max = 51))]
    pub banker: u8,
    /// The chips that each seat pays at the start.
    #[schemars(range(min = 0, max = 1000))]
    pub ante: u16,
    /// The chips carried in from an earlier game.
    #[schemars(range(min = 0, max = 1_000_000_000_000_i64))]
    pub pot: i64,
    /// The highest stake.
    #[schemars(range(min = 4, max = 1000))]
    pub max_stake: u16,
    /// The most deals; null for as many as the deck allows.
    #[schemars(range(min = 1, max = 9_007_199_254_740_991_u64))]
    pub rounds: Option<u64>,
    /// Whether only the latest deal can win, or every card dealt.
    pub tickets: Tickets,
    /// The chips paid for each card in hand after a prize is won.
    #[schemars(range(min = 0, max = 1000))]
    pub renewal: u16,
    /// Who pays the renewal.
    pub renewal_by: RenewalBy,
    /// Whether pairs may be led (beating).
    pub pairs: bool,
    /// When a lower card may answer a lead (beating).
    pub undercut: Undercut,
    /// The answers in a row without a beat that block the game (beating).
    #[schemars(range(min = 1, max = 10_000))]
    pub stall_limit: u16,
    /// Which suit the first lead must come from (tricks).
    pub strongest_suit: StrongestSuit,
    /// What a seat without the suit led does (tricks).
    pub void: Void,
    /// When the play ends (tricks).
    pub play_until: PlayUntil,
    /// What a card left in hand costs; null for flat in beating and by suit in tricks.
    pub fine: Option<Fine>,
}

/// The four smallest different stakes add up to this.
const SMALLEST_POT: i64 = 1 + 2 + 3 + 4;

impl Options {
    pub(super) fn check_for(&self, players: usize) -> Result<()> {
        let refuse = |message| Err(Error::Setup(message));
        for (name, seat) in [("dealer", self.dealer), ("banker", self.banker)] {
            if usize::from(seat) >= players {
                return refuse(format!(
                    "{name} must be a seat from 0 to {}, not {seat}",
                    players - 1
                ));
            }
        }
        if self.dealer == self.banker {
            return refuse(format!(
                "dealer and banker must be different seats, not both {}",
                self.dealer
            ));
        }
        match self.first_pot(players) {
            SMALLEST_POT.. => Ok(()),
            chips => refuse(format!(
                "the pot must start with at least {SMALLEST_POT} chips, not {chips} \
                 (pot={}, and ante={} from each of {players} players)",
                self.pot, self.ante
            )),
        }
    }

    pub(super) fn first_pot(&self, players: usize) -> i64 {
        self.pot + i64::from(self.ante) * players as i64
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            variant: Variant::Beating,
            dealer: 0,
            banker: 1,
            ante: 10,
            pot: 0,
            max_stake: 1000,
            rounds: None,
            tickets: Tickets::Fresh,
            renewal: 1,
            renewal_by: RenewalBy::All,
            pairs: true,
            undercut: Undercut::Always,
            stall_limit: 50,
            strongest_suit: StrongestSuit::Longest,
            void: Void::Pass,
            play_until: PlayUntil::LastHolder,
            fine: None,
        }
    }
}

impl crate::Options for Options {
    fn specs() -> &'static [OptionSpec] {
        static SPECS: LazyLock<Vec<OptionSpec>> = LazyLock::new(OptionSpec::all_of::<Options>);
        &SPECS
    }
}
