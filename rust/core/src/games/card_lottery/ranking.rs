//! The lottery's order of cards, in which the ace is high, and the values of its suits.

use crate::cards::{Card, CardSet, Suit};

/// The cards of the same suit that beat this one.
#[inline]
pub(super) fn higher_than(card: Card) -> CardSet {
    // A table, since a branch for the ace would often be mispredicted.
    const HIGHER: [CardSet; 52] = {
        let (mut higher, mut index) = ([CardSet::EMPTY; 52], 4);
        while index < 52 {
            let card = Card::at(index);
            let not_higher = CardSet::up_to(card).without(CardSet::ACES);
            higher[index] = CardSet::of_suit(card.suit()).without(not_higher);
            index += 1;
        }
        higher
    };
    HIGHER[card.index()]
}

/// The cards of the same suit that this one beats.
#[inline]
pub(super) fn lower_than(card: Card) -> CardSet {
    CardSet::of_suit(card.suit()) - higher_than(card) - CardSet::of(card)
}

/// The set of just the lowest of some cards of one suit.
pub(super) fn lowest(cards: CardSet) -> CardSet {
    let plain = cards - CardSet::ACES;
    if plain.is_empty() { cards } else { plain.only_first() }
}

/// The set of just the highest of some cards of one suit.
pub(super) fn highest(cards: CardSet) -> CardSet {
    if cards.meets(CardSet::ACES) { cards.only_first() } else { cards.only_last() }
}

/// The suits with their values in chips, cheapest first.
pub(super) const SUIT_VALUES: [(Suit, i64); 4] =
    [(Suit::Spades, 1), (Suit::Diamonds, 2), (Suit::Clubs, 3), (Suit::Hearts, 4)];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ace_is_high() {
        let strength = |card: Card| (card.rank() + 11) % 13;
        for a in Card::all() {
            for b in Card::all() {
                let same_suit = a.suit() == b.suit();
                assert_eq!(higher_than(a).contains(b), same_suit && strength(b) > strength(a));
                assert_eq!(lower_than(a).contains(b), same_suit && strength(b) < strength(a));
                if higher_than(a).contains(b) {
                    let both = CardSet::of(a) | CardSet::of(b);
                    assert_eq!((lowest(both), highest(both)), (CardSet::of(a), CardSet::of(b)));
                }
            }
        }
    }
}
