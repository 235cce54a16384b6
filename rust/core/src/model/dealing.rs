//! Decks and seeds as a caller gives them, checked.

use std::str::FromStr;

use ethnum::U256;

use crate::cards::{Card, Census, Deck, Seed};
use crate::model::{Error, Expected, Result, quote, serde_as_text};

impl Deck {
    /// The deck with these cards, top card first.
    ///
    /// # Errors
    ///
    /// [`Error::BadDeck`] unless each of the 52 cards is there exactly once.
    pub fn new(cards: &[Card]) -> Result<Self> {
        let mut census = Census::default();
        census.add_all(cards);
        match cards.try_into() {
            Ok(cards) if census.is_exact() => Ok(Self(cards)),
            _ => Err(Error::BadDeck {
                count: cards.len(),
                repeated: census.repeated().to_vec().into(),
                missing: census.missing().to_vec().into(),
            }),
        }
    }
}

impl TryFrom<String> for Deck {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|w| !w.is_empty());
        Self::new(&words.map(str::parse).collect::<Result<Vec<_>, _>>()?)
    }
}

impl Seed {
    /// A random seed from the operating system.
    ///
    /// # Errors
    ///
    /// [`Error::NoEntropy`] if the system has no source of randomness.
    pub fn from_entropy() -> Result<Self> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).map_err(Error::NoEntropy)?;
        Ok(Self::from_le_bytes(bytes))
    }
}

impl FromStr for Seed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number: U256 =
            text.parse().map_err(|_| Error::argument("seed", Expected::Seed, quote(text)))?;
        Ok(Self::from_le_bytes(number.to_le_bytes()))
    }
}

serde_as_text!(Seed, "A seed, in decimal.", "^[0-9]{1,78}$");
