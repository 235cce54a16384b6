//! Random choices, drawn from a generator or read from a fuzzer's bytes.

use strum::VariantArray;

use crate::cards::{Card, FastRng, Seed, below};
use crate::engine::Position;
use crate::model::{CardOrPair, Move, MoveKind};

/// A source of random choices. 0 is always the simplest choice.
pub(super) trait Dice {
    /// A number below `sides`, which is from 1 to `u32::MAX`.
    fn roll(&mut self, sides: usize) -> usize;

    fn one_in(&mut self, sides: usize) -> bool {
        self.roll(sides) == sides - 1
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.roll(items.len())].clone()
    }
}

impl Dice for FastRng {
    #[inline]
    fn roll(&mut self, sides: usize) -> usize {
        below(self, sides)
    }
}

/// Each choice takes as few bytes as it can, so that changing a byte changes one choice.
impl Dice for &[u8] {
    fn roll(&mut self, sides: usize) -> usize {
        let needed = (sides - 1).checked_ilog(256).map_or(0, |digits| digits as usize + 1);
        let (used, rest) = self.split_at(needed.min(self.len()));
        *self = rest;
        used.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)) % sides
    }
}

pub(super) fn seed(dice: &mut impl Dice) -> Seed {
    Seed::from(dice.roll(u32::MAX as usize) as u64)
}

/// The move with a random one of its targets named, such as a centre pile's number.
pub(super) fn aimed<P: Position>(
    position: &P,
    seat: usize,
    mv: Move,
    dice: &mut impl Dice,
) -> Move {
    let targets = position.locate(seat, mv).targets;
    if targets.is_empty() { mv } else { dice.pick(&targets).mv }
}

/// A move made mostly of the parts of legal ones, since those get furthest through the check.
pub(super) fn move_like(listed: &[Move], rng: &mut FastRng) -> Move {
    let like = |rng: &mut FastRng| (!listed.is_empty() && rng.one_in(2)).then(|| rng.pick(listed));
    let card = |rng: &mut FastRng| {
        let named = like(rng).and_then(|mv| mv.cards().last().copied());
        named.unwrap_or_else(|| Card::at(rng.roll(52)))
    };
    let kind = like(rng).map_or_else(|| rng.pick(MoveKind::VARIANTS), Move::kind);
    let first = card(rng);
    let small = rng.roll(9) as u16;
    let mut group = || {
        if rng.one_in(2) { CardOrPair::two(first, card(rng)) } else { CardOrPair::one(first) }
    };
    match kind {
        MoveKind::Centre if small.is_multiple_of(2) => Move::CentreOn(first, small / 2),
        MoveKind::Centre => Move::Centre(first),
        MoveKind::Column => Move::Column(first, small),
        MoveKind::Stake => Move::Stake(rng.roll(4 << small) as u16),
        MoveKind::Lead => Move::Lead(group()),
        MoveKind::Beat => Move::Beat(group()),
        MoveKind::Undercut => Move::Undercut(group()),
        other => [(0, None), (1, None), (0, Some(small)), (1, Some(small))]
            .into_iter()
            .find_map(|(cards, number)| Move::with_parts(other, &[first][..cards], number))
            .unwrap_or(Move::Ready),
    }
}
