//! One seat's columns.

use crate::moves::MAX_COLUMNS;
use crate::{Card, CardSet};

/// A column descends strictly, so a set describes it: its first card is its top, its last its base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tableau {
    columns: [CardSet; MAX_COLUMNS],
    tops: CardSet,
    cards: CardSet,
    accepted: CardSet,
    accepted_twice: CardSet,
}

impl Tableau {
    #[inline]
    pub fn new(given: impl Iterator<Item = CardSet>) -> Self {
        let mut tableau = Self::default();
        for (column, cards) in tableau.columns.iter_mut().zip(given) {
            *column = cards;
            tableau.tops |= cards.only_first();
            tableau.cards |= cards;
        }
        tableau.update_accepted();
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

    pub fn column_of(&self, card: Card) -> Option<usize> {
        // Summing, not searching, spares a branch that could not be predicted.
        let each = self.columns.iter().enumerate();
        let index = || each.map(|(index, column)| index * usize::from(column.contains(card))).sum();
        self.cards.contains(card).then(index)
    }

    /// A card of the column, with all the cards on it.
    pub fn run(&self, index: usize, card: Card) -> CardSet {
        self.columns[index] & CardSet::up_to(card)
    }

    #[inline]
    pub fn set(&mut self, index: usize, column: CardSet) {
        let old = std::mem::replace(&mut self.columns[index], column);
        self.tops = (self.tops - old) | column.only_first();
        self.cards = (self.cards - old) | column;
        self.update_accepted();
    }

    #[inline]
    fn update_accepted(&mut self) {
        self.accepted = self.tops.below_in_other_colour();
        self.accepted_twice = (self.tops & self.tops.twins()).below_in_other_colour();
    }

    pub fn add(&mut self, index: usize, cards: CardSet) {
        self.set(index, self.columns[index] | cards);
    }

    pub fn remove(&mut self, index: usize, cards: CardSet) {
        self.set(index, self.columns[index] - cards);
    }
}

/// Whether `card` may lie directly on `under` in a column.
#[inline]
pub(super) fn fits_on(card: Card, under: Card) -> bool {
    CardSet::of(under).below_in_other_colour().contains(card)
}
