//! Seeds, the bounded draw and the shuffle. Stored seeds depend on all three, so they never change.

use std::fmt;
use std::str::FromStr;

use ethnum::U256;
use rand_chacha::ChaCha20Rng;
pub(crate) use rand_chacha::rand_core::Rng;
use rand_chacha::rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::text::quote;
use crate::{Error, Result};

/// A whole number below 2<sup>256</sup>, from which deals and other draws follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seed([u8; 32]);

/// Each use of a seed has its own ChaCha stream, so that none tells anything of another.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Deal,
    Fill,
    Playouts,
    /// The order of simultaneous moves, after this many moves.
    Order(usize),
}

/// The generator for playouts, whose results are free to change between releases.
pub(crate) type FastRng = Xoshiro256PlusPlus;

impl Seed {
    /// The seed with these bytes, least significant first.
    pub const fn from_le_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    /// 256 bits from the operating system.
    pub fn from_entropy() -> Result<Self> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).map_err(|error| {
            Error::Setup(format!("the system gave no entropy ({error}): pass a seed"))
        })?;
        Ok(Self(bytes))
    }

    pub(crate) fn stream(self, purpose: Purpose) -> ChaCha20Rng {
        let mut rng = ChaCha20Rng::from_seed(self.0);
        rng.set_stream(match purpose {
            Purpose::Deal => 0,
            Purpose::Fill => 1,
            Purpose::Playouts => 2,
            Purpose::Order(move_count) => (1 << 63) | move_count as u64,
        });
        rng
    }

    /// A family of generators, one for each number, so that work can be split in any way.
    pub(crate) fn fast_streams(self) -> impl Fn(u64) -> FastRng + Sync {
        let key = self.stream(Purpose::Playouts).next_u64();
        move |number| FastRng::seed_from_u64(key.wrapping_add(number))
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(U256::from(number).to_le_bytes())
    }
}

impl FromStr for Seed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<U256>().map(|number| Self(number.to_le_bytes())).map_err(|_| {
            let text = quote(text);
            Error::Setup(format!("seed must be a whole number from 0 to 2**256 - 1, not {text}"))
        })
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        U256::from_le_bytes(self.0).fmt(f)
    }
}

/// A seed gives away every card, so it stays out of debug output.
impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}

crate::text::serde_as_text!(Seed, "A seed, in decimal.", "^[0-9]{1,78}$");

/// A uniform number below `bound`, which is from 1 to `u32::MAX`, by Lemire's method.
#[inline]
pub(crate) fn below(rng: &mut impl Rng, bound: usize) -> usize {
    let bound = bound as u32;
    loop {
        let product = u64::from(rng.next_u32()) * u64::from(bound);
        let low = product as u32;
        if low >= bound || low >= bound.wrapping_neg() % bound {
            return (product >> 32) as usize;
        }
    }
}

/// Fisher-Yates, from the last item down.
#[inline]
pub(crate) fn shuffle<T>(rng: &mut impl Rng, items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(rng, last + 1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_deal_stream_is_plain_chacha20() {
        // The keystream for an all-zero key and nonce starts 76 b8 e0 ad a0 f1 3d 90.
        let mut rng = Seed::from(0).stream(Purpose::Deal);
        assert_eq!([rng.next_u32(), rng.next_u32()], [0xade0_b876, 0x903d_f1a0]);
    }

    #[test]
    fn a_bound_that_rejects_often_stays_uniform() {
        // Without rejection, multiples of 3 would take half of the draws.
        let mut rng = Seed::from(1).stream(Purpose::Deal);
        let hits = (0..30_000).filter(|_| below(&mut rng, 3 << 30).is_multiple_of(3)).count();
        assert!((9_600..10_400).contains(&hits), "{hits}");
    }
}
