//! Random numbers below a bound, and the shuffle. Stored seeds depend on both, so they must never
//! change.

pub use rand_chacha::rand_core::Rng;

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
pub fn shuffle<T>(rng: &mut impl Rng, items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(rng, last + 1));
    }
}
