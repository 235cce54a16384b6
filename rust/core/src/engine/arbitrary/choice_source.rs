//! Random choices, drawn from a generator or read from a fuzzer's bytes.

use crate::cards::{Card, FastRng, Seed, below};

/// A source of random choices. 0 is always the simplest choice.
pub trait ChoiceSource {
    /// A number below `bound`, which is from 1 to `u32::MAX`.
    fn below(&mut self, bound: usize) -> usize;

    /// True once in `bound` times.
    fn one_in(&mut self, bound: usize) -> bool {
        self.below(bound) == bound - 1
    }

    /// One of the items, of which there must be some.
    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// One of the items, if there are any.
    fn any<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len().max(1))).copied()
    }

    /// Any card.
    fn card(&mut self) -> Card {
        Card::at(self.below(52))
    }

    /// A seed that is short to write.
    fn seed(&mut self) -> Seed {
        Seed::from(self.below(u32::MAX as usize) as u64)
    }
}

impl ChoiceSource for FastRng {
    #[inline]
    fn below(&mut self, bound: usize) -> usize {
        below(self, bound)
    }
}

/// Each choice takes as few bytes as it can, so that changing a byte changes one choice.
impl ChoiceSource for &[u8] {
    fn below(&mut self, bound: usize) -> usize {
        let needed = (bound - 1).checked_ilog(256).map_or(0, |digits| digits as usize + 1);
        let (used, rest) = self.split_at(needed.min(self.len()));
        *self = rest;
        used.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)) % bound
    }
}
