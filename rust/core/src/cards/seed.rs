//! Seeds, and the random streams made from them. Stored seeds depend on these streams, so they must
//! never change.

use std::fmt;

use ethnum::U256;
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sha2::{Digest, Sha256};

/// A whole number below 2<sup>256</sup> that decides a deal, or another random choice.
///
/// Whoever knows a game's seed knows all its cards. A small seed is easy to guess, so use
/// [`Seed::from_entropy`] for real play.
///
/// # Examples
///
/// ```
/// use cardrules::Seed;
///
/// assert_eq!("7".parse::<Seed>()?, Seed::from(7));
/// assert_ne!(Seed::from_entropy()?, Seed::from(7));
/// # Ok::<(), cardrules::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seed([u8; 32]);

/// Each use of a seed has its own ChaCha stream, so that one use reveals nothing about another.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Deal,
    Fill,
    Playouts,
    /// The order of simultaneous moves, after this many moves.
    Order(usize),
}

/// The generator for playouts, whose results are free to change between releases.
pub type FastRng = Xoshiro256PlusPlus;

impl Seed {
    /// The seed with these bytes, least significant first.
    pub const fn from_le_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    /// Derives the seed with this number in a named family. One derived seed reveals nothing about
    /// the others. Saves depend on the exact hash, so it must never change.
    pub(crate) fn derive(self, family: &str, number: u64) -> Self {
        let hash = Sha256::new().chain_update(family).chain_update(self.0);
        Self(hash.chain_update(number.to_le_bytes()).finalize().into())
    }

    /// The seed reduced to a random number below `bound`.
    pub(crate) fn modulo(self, bound: u64) -> u64 {
        (U256::from_le_bytes(self.0) % U256::from(bound)).as_u64()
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
    pub(crate) fn fast_streams(self) -> impl Fn(u64) -> FastRng + Send + Sync + use<> {
        let key = self.stream(Purpose::Playouts).next_u64();
        move |number| FastRng::seed_from_u64(key.wrapping_add(number))
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(U256::from(number).to_le_bytes())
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::below;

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
