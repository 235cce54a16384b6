//! One seat's columns.

use crate::cards::{Card, CardSet};
use crate::model::MAX_COLUMNS;

/// A seat's columns, as sets of cards.
///
/// Ranks fall strictly in a column, so a set describes it: its lowest card is the top, and its
/// highest the base. There is no set for each column. Instead, `index_bits` has one set for each
/// bit of a column's index, and a card is in the sets that spell out the index of its column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tableau {
    tops: CardSet,
    bases: CardSet,
    cards: CardSet,
    /// For each bit of a column's index, the cards of the columns that have it.
    index_bits: [CardSet; MAX_COLUMNS.ilog2() as usize],
    accepted: CardSet,
    accepted_twice: CardSet,
    /// A bit for each column that holds a card.
    filled: u8,
}

impl Tableau {
    #[inline]
    pub fn new(given: impl Iterator<Item = CardSet>) -> Self {
        let mut tableau = Self::default();
        for (index, cards) in given.take(MAX_COLUMNS).enumerate() {
            tableau.add(index, cards);
        }
        tableau
    }

    #[inline]
    pub fn column(&self, index: usize) -> CardSet {
        self.index_bits.iter().enumerate().fold(self.cards, |column, (bit, &cards)| {
            column & if index >> bit & 1 == 1 { cards } else { CardSet::ALL - cards }
        })
    }

    /// All the columns that any table has; those beyond this table's stay empty.
    #[inline]
    pub fn columns(&self) -> [CardSet; MAX_COLUMNS] {
        std::array::from_fn(|index| self.column(index))
    }

    pub fn tops(&self) -> CardSet {
        self.tops
    }

    pub fn cards(&self) -> CardSet {
        self.cards
    }

    /// For each bit of a column's index, the cards of the columns that have it.
    pub fn index_bits(&self) -> [CardSet; 3] {
        self.index_bits
    }

    pub fn bases(&self) -> CardSet {
        self.bases
    }

    /// The cards that fit on the top card of some column.
    #[inline]
    pub fn accepted(&self) -> CardSet {
        self.accepted
    }

    /// The cards that fit on two columns, whose top cards are of one rank and colour.
    #[inline]
    pub fn accepted_twice(&self) -> CardSet {
        self.accepted_twice
    }

    #[inline]
    pub fn has_space(&self, columns: u8) -> bool {
        self.filled.trailing_ones() < columns.into()
    }

    #[inline]
    pub fn column_of(&self, card: Card) -> Option<usize> {
        self.cards.contains(card).then(|| self.index_of(CardSet::of(card)))
    }

    /// The column that holds a card, which must be in one.
    #[inline]
    pub fn index_of(&self, card: CardSet) -> usize {
        let bits = self.index_bits.iter().enumerate();
        bits.map(|(bit, cards)| usize::from(cards.meets(card)) << bit).sum()
    }

    /// A column that accepts the card, of which there must be one. If two do, `is_other` picks the
    /// second.
    #[inline]
    pub fn column_for(&self, card: Card, is_other: bool) -> u16 {
        let tops = self.tops & CardSet::of(card).above_in_other_colour();
        let top = if is_other { tops - tops.only_first() } else { tops }.only_first();
        self.index_of(top) as u16
    }

    /// A card of the column, with all the cards on it.
    pub fn run(&self, index: usize, card: Card) -> CardSet {
        self.column(index) & CardSet::up_to(card)
    }

    pub fn set(&mut self, index: usize, column: CardSet) {
        self.remove(index, self.column(index));
        self.add(index, column);
    }

    #[inline]
    pub fn add(&mut self, index: usize, run: CardSet) {
        let column = self.column(index) | run;
        self.cards |= run;
        for (bit, cards) in self.index_bits.iter_mut().enumerate() {
            *cards |= if index >> bit & 1 == 1 { run } else { CardSet::EMPTY };
        }
        self.bases = (self.bases - column) | column.only_last();
        self.filled |= u8::from(!column.is_empty()) << index;
        self.set_tops((self.tops - column) | column.only_first());
    }

    /// Removes a [`run`](Self::run) from its column.
    #[inline]
    pub fn remove(&mut self, index: usize, run: CardSet) {
        let column = self.column(index) - run;
        self.cards -= run;
        for cards in &mut self.index_bits {
            *cards -= run;
        }
        self.bases -= run;
        self.filled &= !(u8::from(column.is_empty()) << index);
        self.set_tops((self.tops - run) | column.only_first());
    }

    #[inline]
    fn set_tops(&mut self, tops: CardSet) {
        self.tops = tops;
        (self.accepted, self.accepted_twice) = tops.below_one_and_both();
    }
}

/// Whether `card` may lie directly on `under` in a column.
#[inline]
pub fn fits_on(card: Card, under: Card) -> bool {
    CardSet::of(under).below_in_other_colour().contains(card)
}
