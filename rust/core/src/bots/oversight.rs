//! Missing a playable card, as a person does.

use serde::de::{Error as _, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};

use crate::cards::{CardSet, FastRng, Rng};
use crate::engine::{Strategy, best_move};
use crate::model::{Error, Expected, Move, Result};

/// The chance is capped in a race, where a bot that overlooked every card would turn its stock for
/// ever.
const HIGHEST_IN_A_RACE: f64 = 0.9;

/// The chance, from 0 to 1, that a bot overlooks a card that it would have played. Make one with
/// `Oversight::try_from(0.2)`, which fails for a number outside that range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Oversight(f64);

/// It is never NaN.
impl Eq for Oversight {}

impl TryFrom<f64> for Oversight {
    type Error = Error;

    fn try_from(chance: f64) -> Result<Self> {
        if (0.0..=1.0).contains(&chance) {
            return Ok(Self(chance));
        }
        Err(Error::argument("oversight", Expected::range(0, 1), format!("{chance:?}")))
    }
}

impl<'de> Deserialize<'de> for Oversight {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let oversight =
            f64::deserialize(deserializer).ok().and_then(|chance| chance.try_into().ok());
        oversight.ok_or_else(|| {
            D::Error::invalid_value(Unexpected::Other("value"), &"a number from 0 to 1")
        })
    }
}

impl From<Oversight> for f64 {
    fn from(oversight: Oversight) -> Self {
        oversight.0
    }
}

impl Oversight {
    pub(super) const NONE: Self = Self(0.0);

    /// The move to make in place of `best`. Each time the bot overlooks a card, it falls back on
    /// its best move without that card, unless all of those are rated below 0.
    pub(super) fn apply<P: Strategy>(
        self,
        position: &P,
        seat: usize,
        mut best: Move,
        rng: &mut FastRng,
    ) -> Move {
        let chance = if P::IS_RACE { self.0.min(HIGHEST_IN_A_RACE) } else { self.0 };
        let mut missed = CardSet::EMPTY;
        while let Some(&card) = best.cards().last() {
            if f64::from(rng.next_u32()) >= chance * (1u64 << 32) as f64 {
                break;
            }
            missed |= CardSet::of(card);
            let rate = |mv: Move| match position.rate(seat, mv) {
                rating @ 0.. if !missed.meets(mv.cards().into()) => rating,
                _ => i32::MIN,
            };
            match best_move(position, seat, rate) {
                Some(next) => best = next,
                None => break,
            }
        }
        best
    }
}
