//! One seat's columns.

use crate::moves::MAX_COLUMNS;
use crate::{Card, CardSet};

/// A column descends strictly, so a set describes it: its first card is its top, its last its base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tableau {
    columns: [CardSet; MAX_COLUMNS],
    tops: CardSet,
    cards: CardSet,
    /// For each bit of a column's index, the cards of the columns that have it.
    index_bits: [CardSet; MAX_COLUMNS.ilog2() as usize],
    accepted: CardSet,
    accepted_twice: CardSet,
}

impl Tableau {
    #[inline]
    pub fn new(given: impl Iterator<Item = CardSet>) -> Self {
        let mut tableau = Self::default();
        given.take(MAX_COLUMNS).enumerate().for_each(|(index, cards)| tableau.set(index, cards));
        tableau
    }

    /// All the columns that any table has; those beyond this table's stay empty.
    pub fn columns(&self) -> &[CardSet; MAX_COLUMNS] {
        &self.columns
    }

    pub fn tops(&self) -> CardSet {
        self.tops
    }

    pub fn cards(&self) -> CardSet {
        self.cards
    }

    pub fn bases(&self) -> CardSet {
        self.columns.iter().fold(CardSet::EMPTY, |bases, column| bases | column.only_last())
    }

    /// The cards that fit on the top card of some column.
    #[inline]
    pub fn accepted(&self) -> CardSet {
        self.accepted
    }

    /// The cards that fit on two columns, because twins top them.
    #[inline]
    pub fn accepted_twice(&self) -> CardSet {
        self.accepted_twice
    }

    #[inline]
    pub fn has_space(&self, columns: u8) -> bool {
        self.columns[..columns.into()].iter().any(|column| column.is_empty())
    }

    #[inline]
    pub fn column_of(&self, card: Card) -> Option<usize> {
        self.cards.contains(card).then(|| self.index_of(CardSet::of(card)))
    }

    /// The column that holds a card, which must be in one.
    #[inline(always)]
    fn index_of(&self, card: CardSet) -> usize {
        let bits = self.index_bits.iter().enumerate();
        bits.map(|(bit, cards)| usize::from(cards.meets(card)) << bit).sum()
    }

    /// One column or the other of those that accept a card, of which there must be at least one.
    #[inline(always)]
    pub fn column_for(&self, card: Card, is_other: bool) -> u16 {
        let tops = self.tops & CardSet::of(card).above_in_other_colour();
        let top = if is_other { tops - tops.only_first() } else { tops }.only_first();
        self.index_of(top) as u16
    }

    /// A card of the column, with all the cards on it.
    pub fn run(&self, index: usize, card: Card) -> CardSet {
        self.columns[index] & CardSet::up_to(card)
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, column: CardSet) {
        let old = std::mem::replace(&mut self.columns[index], column);
        self.tops = (self.tops - old) | column.only_first();
        self.cards = (self.cards - old) | column;
        for (bit, cards) in self.index_bits.iter_mut().enumerate() {
            *cards = (*cards - old) | if index >> bit & 1 == 1 { column } else { CardSet::EMPTY };
        }
        (self.accepted, self.accepted_twice) = self.tops.below_one_and_both();
    }

    #[inline(always)]
    pub fn add(&mut self, index: usize, cards: CardSet) {
        self.set(index, self.columns[index] | cards);
    }

    #[inline(always)]
    pub fn remove(&mut self, index: usize, cards: CardSet) {
        self.set(index, self.columns[index] - cards);
    }
}

/// Whether `card` may lie directly on `under` in a column.
#[inline]
pub(super) fn fits_on(card: Card, under: Card) -> bool {
    CardSet::of(under).below_in_other_colour().contains(card)
}
