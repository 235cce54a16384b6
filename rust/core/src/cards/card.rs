//! One playing card.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// A suit. A move with two cards prints them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr)]
#[allow(missing_docs)]
pub enum Suit {
    #[strum(serialize = "c")]
    Clubs,
    #[strum(serialize = "d")]
    Diamonds,
    #[strum(serialize = "h")]
    Hearts,
    #[strum(serialize = "s")]
    Spades,
}

impl Suit {
    /// Whether this is diamonds or hearts.
    pub const fn is_red(self) -> bool {
        matches!(self, Self::Diamonds | Self::Hearts)
    }
}

/// One of the 52 cards. Cards sort by rank, ace first, and then by suit.
///
/// A card is written as its rank (`A23456789TJQK`) and then its suit (`cdhs`).
///
/// # Examples
///
/// ```
/// use cardrules::{Card, Suit};
///
/// let card: Card = "Th".parse()?;
/// assert_eq!((card.rank(), card.suit()), (10, Suit::Hearts));
/// assert_eq!(Card::new(10, Suit::Hearts), Some(card));
/// assert_eq!("10♥".parse::<Card>()?.to_string(), "Th");
/// # Ok::<(), cardrules::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// The rank of an ace.
    pub const ACE: u8 = 1;
    /// The rank of a king.
    pub const KING: u8 = 13;
    /// Fills array slots that hold no card.
    pub(crate) const FILLER: Self = Self(0);

    /// The card of this rank and suit; `None` unless the rank is from 1 (ace) to 13 (king).
    pub const fn new(rank: u8, suit: Suit) -> Option<Self> {
        match rank {
            Self::ACE..=Self::KING => Some(Self((rank - 1) * 4 + suit as u8)),
            _ => None,
        }
    }

    /// All 52 cards, in order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..52).map(Self)
    }

    pub(crate) const fn at(index: usize) -> Self {
        debug_assert!(index < 52);
        Self(index as u8)
    }

    /// The card's index in [`Card::all`], from 0 to 51.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The rank, from 1 (ace) to 13 (king).
    pub const fn rank(self) -> u8 {
        self.0 / 4 + 1
    }

    /// The suit.
    pub const fn suit(self) -> Suit {
        match self.0 % 4 {
            0 => Suit::Clubs,
            1 => Suit::Diamonds,
            2 => Suit::Hearts,
            _ => Suit::Spades,
        }
    }

    /// The card in notation.
    pub(crate) fn text(self) -> &'static str {
        const ALL: &str = "AcAdAhAs2c2d2h2s3c3d3h3s4c4d4h4s5c5d5h5s6c6d6h6s7c7d7h7s8c8d8h8s9c9d9h9s\
                           TcTdThTsJcJdJhJsQcQdQhQsKcKdKhKs";
        &ALL[2 * self.index()..][..2]
    }

    /// The next card up in the suit; a king has none.
    pub(crate) const fn next(self) -> Option<Self> {
        Self::new(self.rank() + 1, self.suit())
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A card, with the seat whose deck it comes from. No two on a table are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OwnedCard {
    /// The rank and suit.
    pub card: Card,
    /// The seat whose deck it is from. In Racing Demon, the card scores for that seat. In the
    /// lottery, it is the banker or the dealer.
    pub owner: usize,
}

pub(crate) fn owned(owner: usize, cards: impl IntoIterator<Item = Card>) -> Vec<OwnedCard> {
    cards.into_iter().map(|card| OwnedCard { card, owner }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_rebuild_every_card() {
        for card in Card::all() {
            assert_eq!(Card::new(card.rank(), card.suit()), Some(card));
            assert_eq!(card.to_string().parse::<Card>().unwrap(), card);
        }
        assert_eq!(Card::new(0, Suit::Clubs), None);
        assert_eq!(Card::new(14, Suit::Clubs), None);
    }
}
