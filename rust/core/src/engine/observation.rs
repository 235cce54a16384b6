//! A game as numbers, for learning agents.

// `bytes` and `cards` are forced inline so that a batch compiles them for AVX2.

use crate::cards::{Card, CardSet};
use crate::engine::Position;
use crate::model::{Move, Phase};

/// A game's actions and observations. They are fixed for good, since trained agents depend on them.
///
/// Observations are written straight from the position, with no view between. So nothing but
/// their tests keeps a hidden card out of them.
pub trait Learnable: Position {
    /// The bytes that a position allocates for each seat, by which a batch reckons its memory.
    const SEAT_BYTES: usize;

    /// Every move that can be listed as legal, in the order of the action numbers.
    fn actions() -> Vec<Move>;

    /// How many numbers each method below writes. That depends only on the players and the options.
    fn lengths(&self) -> Lengths;

    /// Writes what a seat sees.
    fn observe(&self, seat: usize, writer: &mut ObservationWriter<'_, f32>);

    /// Writes the same in bytes, with what the seat may remember of its own cards.
    fn observe_compact(&self, seat: usize, writer: &mut ObservationWriter<'_, u8>);

    /// Writes where the hidden cards lie.
    fn write_secrets(&self, writer: &mut ObservationWriter<'_, f32>);
}

/// The number of items in each description of a position.
#[derive(Clone, Copy, Debug)]
pub struct Lengths {
    /// Of [`Learnable::observe`].
    pub observation: usize,
    /// Of [`Learnable::observe_compact`].
    pub compact: usize,
    /// Of [`Learnable::write_secrets`].
    pub secrets: usize,
}

/// The length of a plane: a number for each card, in the order of [`Card::all`].
pub(crate) const PLANE: usize = 52;

/// Fills an observation from start to end, overwriting every item.
///
/// Planes are written whole and with no branch. In random play that is quicker than clearing them
/// and marking a few cards, since the processor cannot guess how many there will be.
#[derive(Debug)]
pub struct ObservationWriter<'a, T>(&'a mut [T]);

impl<'a, T: Copy + From<u8>> ObservationWriter<'a, T> {
    /// Starts at the beginning of these items.
    #[inline]
    pub fn new(items: &'a mut [T]) -> Self {
        Self(items)
    }

    /// Whether all has been written.
    pub fn is_full(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    fn take<const N: usize>(&mut self) -> &'a mut [T; N] {
        let items = std::mem::take(&mut self.0);
        let (taken, rest) = items.split_first_chunk_mut().expect("the length was counted");
        self.0 = rest;
        taken
    }

    #[inline]
    pub(crate) fn numbers<const N: usize>(&mut self, numbers: [T; N]) {
        *self.take() = numbers;
    }

    #[inline(always)]
    pub(crate) fn bytes<const N: usize>(&mut self, bytes: &[u8; N]) {
        for (item, &byte) in self.take::<N>().iter_mut().zip(bytes) {
            *item = byte.into();
        }
    }

    #[inline]
    pub(crate) fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        for (item, flag) in self.take::<N>().iter_mut().zip(flags) {
            *item = u8::from(flag).into();
        }
    }

    /// Counts of cards, which fit in a byte.
    #[inline]
    pub(crate) fn counts<const N: usize>(&mut self, counts: [usize; N]) {
        for (item, count) in self.take::<N>().iter_mut().zip(counts) {
            *item = (count as u8).into();
        }
    }

    /// A plane with the place of each card in a pile, from 1.
    pub(crate) fn order(&mut self, pile: &[Card]) {
        let mut places = [0; PLANE];
        for (place, card) in (1..).zip(pile) {
            places[card.index()] = place;
        }
        self.bytes(&places);
    }
}

impl ObservationWriter<'_, f32> {
    /// A plane with a 1 for each of these cards.
    #[inline(always)]
    pub(crate) fn cards(&mut self, cards: CardSet) {
        let (low, high) = self.take::<PLANE>().split_at_mut(32);
        for (items, bits) in [low, high].into_iter().zip(halves(cards)) {
            for (at, item) in items.iter_mut().enumerate() {
                *item = if bits & 1 << at == 0 { 0.0 } else { 1.0 };
            }
        }
    }

    #[inline]
    pub(crate) fn amount(&mut self, amount: i64) {
        self.numbers([amount as f32]);
    }

    #[inline]
    pub(crate) fn phase<const N: usize>(&mut self, phase: Phase, of: [Phase; N]) {
        self.flags(of.map(|other| other == phase));
    }
}

impl ObservationWriter<'_, u8> {
    /// Four bytes, signed and little-endian. Only a pot that is carried in can be too big for them.
    #[inline]
    pub(crate) fn amount(&mut self, amount: i64) {
        self.numbers((amount.clamp(i32::MIN.into(), i32::MAX.into()) as i32).to_le_bytes());
    }

    #[inline]
    pub(crate) fn phase<const N: usize>(&mut self, phase: Phase, of: [Phase; N]) {
        self.counts([of.iter().position(|&other| other == phase).unwrap_or_default()]);
    }

    /// For each of the first `length` cards, 1 more than its number if it is known. All else is 0.
    /// It goes through all the cards, so that the loop has a fixed length and no branch.
    #[inline]
    pub(crate) fn known_cards(&mut self, cards: &[Card; 52], length: usize, known: CardSet) {
        let [low, high] = halves(known);
        for (at, (item, card)) in self.take::<52>().iter_mut().zip(cards).enumerate() {
            let card = card.index() as u32;
            let is_known = (low.unbounded_shr(card) | high.unbounded_shr(card ^ 32)) & 1 == 1;
            *item = if is_known & ((at as u8) < length as u8) { card as u8 + 1 } else { 0 };
        }
    }

    #[inline]
    pub(crate) fn plane(&mut self, plane: BytePlane) {
        plane.write(self.take());
    }

    /// One more than a number, or 0 for none.
    #[inline]
    pub(crate) fn optional(&mut self, number: Option<usize>) {
        self.counts([number.map_or(0, |number| number + 1)]);
    }
}

/// A plane of bytes, with a word for the four cards of each rank. It is kept as the lowest eight
/// ranks and the highest eight, which the compiler builds as two whole vectors.
#[derive(Clone, Copy, Default)]
pub(crate) struct BytePlane([[u32; 8]; 2]);

impl BytePlane {
    /// The first card of each part.
    const STARTS: [usize; 2] = [0, PLANE - 32];

    /// Adds a number to each of these cards. No card's sum may pass 255.
    #[inline]
    pub fn add(mut self, cards: CardSet, number: u8) -> Self {
        for (words, start) in self.0.iter_mut().zip(Self::STARTS) {
            let bits = (cards.bits() >> start) as u32;
            for (rank, word) in words.iter_mut().enumerate() {
                // The product has the four bits eight places apart, which is one in each byte.
                let bytes = ((bits >> (4 * rank) & 0xf) * 0x0020_4081) & 0x0101_0101;
                *word += bytes * u32::from(number);
            }
        }
        self
    }

    #[inline]
    fn write(self, plane: &mut [u8; PLANE]) {
        for (words, start) in self.0.iter().zip(Self::STARTS) {
            let mut part = [[0; 4]; 8];
            for (rank, word) in part.iter_mut().zip(words) {
                *rank = word.to_le_bytes();
            }
            plane[start..][..32].copy_from_slice(part.as_flattened());
        }
    }
}

#[inline]
fn halves(cards: CardSet) -> [u32; 2] {
    [cards.bits() as u32, (cards.bits() >> 32) as u32]
}

/// A seat and then those to its left, so that one agent can play any seat.
#[inline]
pub fn seats_from(own: usize, players: usize) -> impl DoubleEndedIterator<Item = usize> {
    (own..own + players).map(move |seat| if seat < players { seat } else { seat - players })
}
