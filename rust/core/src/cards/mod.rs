//! Cards, sets and decks of them, seeds and shuffling.

mod card;
mod card_set;
mod deck;
mod seed;
mod shuffle;

pub(crate) use card::owned;
pub use card::{Card, OwnedCard, Suit};
pub use card_set::CardSet;
pub use deck::Deck;
pub(crate) use deck::{Bag, Census, Spares, gapless, list};
pub(crate) use seed::Purpose;
pub use seed::{FastRng, Seed};
pub(crate) use shuffle::below;
pub use shuffle::{Rng, shuffle};
