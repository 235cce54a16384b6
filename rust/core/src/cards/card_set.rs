//! Sets of cards as bit masks.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use crate::cards::{Card, Suit};

/// A set of cards of one deck. Each rank takes four bits, so sets iterate from the aces up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardSet(u64);

const CLUBS: u64 = 0x0001_1111_1111_1111;
const BYTES: u64 = 0x0101_0101_0101_0101;

impl CardSet {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const ALL: Self = Self((1 << 52) - 1);
    pub(crate) const ACES: Self = Self(0xf);

    /// The set of one card.
    pub const fn of(card: Card) -> Self {
        Self(1 << card.index())
    }

    /// The set of just this card if `is_there`, or else the empty set. It has no branch.
    pub(crate) const fn of_if(card: Card, is_there: bool) -> Self {
        Self((is_there as u64) << card.index())
    }

    /// The set of this card, or the empty set for none.
    pub(crate) fn of_optional(card: Option<Card>) -> Self {
        card.map_or(Self::EMPTY, Self::of)
    }

    pub(crate) const fn of_suit(suit: Suit) -> Self {
        Self(CLUBS << suit as u8)
    }

    pub(crate) const fn of_rank(card: Card) -> Self {
        Self(0xf << (card.index() & !3))
    }

    /// `card` and every card that sorts before it.
    pub(crate) const fn up_to(card: Card) -> Self {
        Self((2 << card.index()) - 1)
    }

    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether it has no card.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) const fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    /// How many cards it has of one suit. Without a `popcnt` instruction, this is quicker than
    /// `size`.
    pub(crate) const fn count_in_suit(self, suit: Suit) -> usize {
        // The product adds up all 13 ranks in the king's four bits.
        ((self.0 >> suit as u8 & CLUBS).wrapping_mul(CLUBS) >> 48 & 0xf) as usize
    }

    /// The total size of three sets. Without a `popcnt` instruction, counting them together saves a
    /// third of the work.
    #[inline]
    pub(crate) fn total_size(sets: [Self; 3]) -> usize {
        let by_rank = |Self(bits)| {
            let halves = bits - (bits >> 1 & (CLUBS * 0b0101));
            (halves & (CLUBS * 0b11)) + (halves >> 2 & (CLUBS * 0b11))
        };
        let sums = sets.map(by_rank).iter().sum::<u64>();
        let by_byte = (sums & (BYTES * 0xf)) + (sums >> 4 & (BYTES * 0xf));
        (by_byte.wrapping_mul(BYTES) >> 56) as usize
    }

    /// Removes the first `count` cards, treating the sets as one list, one set after another.
    #[inline]
    pub(crate) fn skip_across<const N: usize>(mut sets: [Self; N], count: usize) -> [Self; N] {
        for _ in 0..count {
            let mut is_due = true;
            for Self(bits) in &mut sets {
                let was_empty = *bits == 0;
                *bits &= bits.wrapping_sub(is_due.into());
                is_due &= was_empty;
            }
        }
        sets
    }

    /// The number of ways to choose two cards of one rank.
    #[inline]
    pub(crate) fn pair_count(self) -> usize {
        let (bits, next) = (self.0, self.0 >> 1);
        // A rank's four suits make six pairs: `four` marks the three adjacent pairs and the
        // outermost one, and `two` marks the other two.
        let four = bits & next & (CLUBS * 0b111) | bits & bits << 3 & CLUBS << 3;
        let two = bits & bits >> 2 & (CLUBS * 0b11);
        (four.count_ones() + two.count_ones()) as usize
    }

    pub(crate) const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub(crate) const fn contains(self, card: Card) -> bool {
        self.0 >> card.index() & 1 != 0
    }

    pub(crate) const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) const fn first(self) -> Option<Card> {
        if self.is_empty() { None } else { Some(Card::at(self.0.trailing_zeros() as usize)) }
    }

    /// The first card and the last, of a set of one or two.
    #[inline]
    pub(crate) const fn ends(self) -> [Card; 2] {
        let rest = self.0 & self.0.wrapping_sub(1);
        let last = if rest == 0 { self.0 } else { rest };
        // Setting the last card's bit keeps the index in range for an empty set, without a branch.
        [
            Card::at((self.0 | 1 << 51).trailing_zeros() as usize),
            Card::at((last | 1 << 51).trailing_zeros() as usize),
        ]
    }

    /// The set of just the first card; empty if this set is.
    pub(crate) const fn only_first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The set of just the last card; empty if this set is.
    pub(crate) const fn only_last(self) -> Self {
        if self.is_empty() { self } else { Self(1 << self.0.ilog2()) }
    }

    /// Each card's twin: the other card of its rank and colour.
    pub(crate) const fn twins(self) -> Self {
        let bits = self.0;
        Self(
            (bits & CLUBS) << 3
                | (bits >> 3) & CLUBS
                | (bits & CLUBS << 1) << 1
                | (bits >> 1) & CLUBS << 1,
        )
    }

    /// The next card up in the suit of each.
    pub(crate) const fn above_in_suit(self) -> Self {
        Self(self.0 << 4 & Self::ALL.0)
    }

    /// The cards one rank below one of these, and of the other colour.
    pub(crate) const fn below_in_other_colour(self) -> Self {
        self.below_one_and_both().0
    }

    /// The result of `below_in_other_colour`, and those of its cards that fit on two of these.
    #[inline]
    pub(crate) const fn below_one_and_both(self) -> (Self, Self) {
        // Swapping neighbouring suits changes colour, and so does swapping the halves of a rank.
        let below = self.0 >> 4;
        let one = (below & (CLUBS * 0b0101)) << 1 | below >> 1 & (CLUBS * 0b0101);
        let other = (below & (CLUBS * 0b0011)) << 2 | below >> 2 & (CLUBS * 0b0011);
        (Self(one | other), Self(one & other))
    }

    /// The cards one rank above one of these, and of the other colour.
    pub(crate) const fn above_in_other_colour(self) -> Self {
        Self(Self(self.0 << 4).below_in_other_colour().0 << 4 & Self::ALL.0)
    }

    /// The cards that are followed in the set by another of the same rank.
    pub(crate) const fn with_later_partner(self) -> Self {
        let bits = self.0;
        Self(
            bits & ((bits >> 1) & (CLUBS * 0b111)
                | (bits >> 2) & (CLUBS * 0b11)
                | (bits >> 3) & CLUBS),
        )
    }

    /// The cards of the set that follow `card` in its rank.
    pub(crate) const fn later_partners(self, card: Card) -> Self {
        Self(self.0 & Self::of_rank(card).0).without(Self::up_to(card))
    }

    /// A bit for each card, in the order of [`Card::all`] from the lowest.
    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    pub(crate) fn to_vec(self) -> Vec<Card> {
        self.into_iter().collect()
    }
}

impl BitOr for CardSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for CardSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for CardSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.without(other)
    }
}

impl BitOrAssign for CardSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for CardSet {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, |set, card| set | Self::of(card))
    }
}

impl From<&[Card]> for CardSet {
    fn from(cards: &[Card]) -> Self {
        cards.iter().copied().collect()
    }
}

impl IntoIterator for CardSet {
    type Item = Card;
    type IntoIter = CardSetIter;
    fn into_iter(self) -> CardSetIter {
        CardSetIter(self)
    }
}

/// The cards of a set, in order.
#[derive(Clone)]
pub struct CardSetIter(CardSet);

impl Iterator for CardSetIter {
    type Item = Card;
    #[inline]
    fn next(&mut self) -> Option<Card> {
        let card = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(card)
    }
}

impl DoubleEndedIterator for CardSetIter {
    fn next_back(&mut self) -> Option<Card> {
        let last = self.0.only_last();
        self.0 -= last;
        last.first()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn those(test: impl Fn(Card) -> bool) -> CardSet {
        Card::all().filter(|&card| test(card)).collect()
    }

    #[test]
    fn pairs_are_counted_in_every_rank() {
        for suits in 0..16_u64 {
            let count = suits.count_ones() as usize;
            let pairs = count * count.saturating_sub(1) / 2;
            assert_eq!(CardSet(CLUBS * suits).pair_count(), 13 * pairs);
        }
    }

    #[test]
    fn several_sets_are_counted_and_skipped_as_one_list() {
        assert_eq!(CardSet::total_size([CardSet::ALL; 3]), 156);
        let sets = [CardSet::ACES, CardSet::EMPTY, CardSet::of_suit(Suit::Hearts)];
        let cards = |sets: [CardSet; 3]| sets.into_iter().flatten().collect::<Vec<_>>();
        for count in 0..=17 {
            let rest = CardSet::skip_across(sets, count);
            assert_eq!(cards(rest), cards(sets)[count..]);
            assert_eq!(CardSet::total_size(rest), 17 - count);
        }
    }

    #[test]
    fn bit_tricks_agree_with_their_definitions() {
        for card in Card::all() {
            let same_colour = |other: Card| other.suit().is_red() == card.suit().is_red();
            let set = CardSet::of(card);
            assert_eq!(
                set.twins(),
                those(|c| c != card && c.rank() == card.rank() && same_colour(c))
            );
            assert_eq!(
                set.below_in_other_colour(),
                those(|c| c.rank() + 1 == card.rank() && !same_colour(c))
            );
            assert_eq!(
                set.above_in_other_colour(),
                those(|c| c.rank() == card.rank() + 1 && !same_colour(c))
            );
            let below = set.below_in_other_colour();
            assert_eq!(set.below_one_and_both(), (below, CardSet::EMPTY));
            assert_eq!((set | set.twins()).below_one_and_both(), (below, below));
            assert_eq!(set.ends(), [card, card]);
            assert_eq!(set.above_in_suit().first(), card.next());
            assert_eq!(CardSet::of_rank(card), those(|c| c.rank() == card.rank()));
            assert_eq!(CardSet::of_suit(card.suit()), those(|c| c.suit() == card.suit()));
            assert_eq!(CardSet::up_to(card), those(|c| c <= card));
            assert_eq!(CardSet::up_to(card).only_last(), set);
            assert_eq!(CardSet::up_to(card).count_in_suit(card.suit()), usize::from(card.rank()));
            for later in Card::all().filter(|&other| other > card) {
                let expected = those(|c| c == card && later.rank() == card.rank());
                assert_eq!((set | CardSet::of(later)).with_later_partner(), expected);
            }
        }
    }
}
