//! Cards, sets and decks of them, seeds and shuffling.

mod card;
mod card_set;
mod deck;
mod seed;
mod shuffle;

pub(crate) use card::owned;
pub use card::{Card, OwnedCard, Suit};
pub(crate) use card_set::CardSet;
pub use deck::Deck;
pub(crate) use deck::{Bag, Census, Spares, gapless, list};
pub use seed::Seed;
pub(crate) use seed::{FastRng, Purpose};
pub(crate) use shuffle::{Rng, below, shuffle};
