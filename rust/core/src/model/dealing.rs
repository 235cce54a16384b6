//! Decks and seeds as a caller gives them, checked.

use std::str::FromStr;

use ethnum::U256;

use crate::cards::{Card, Census, Deck, Seed};
use crate::model::{Error, Result, quote, serde_as_text};

impl Deck {
    /// The deck with these cards, top card first.
    ///
    /// # Errors
    ///
    /// [`Error::Setup`] unless each of the 52 cards is there exactly once.
    pub fn new(cards: &[Card]) -> Result<Self> {
        let mut census = Census::default();
        census.add_all(cards);
        match cards.try_into() {
            Ok(cards) if census.is_exact() => Ok(Self(cards)),
            _ => Err(Error::Setup(format!(
                "a deck must hold each of the 52 cards once, but this one has {} cards: {}",
                cards.len(),
                census.faults().collect::<Vec<_>>().join(", and ")
            ))),
        }
    }
}

impl TryFrom<String> for Deck {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|w| !w.is_empty());
        Self::new(&words.map(str::parse).collect::<Result<Vec<_>>>()?)
    }
}

impl Seed {
    /// A random seed from the operating system.
    ///
    /// # Errors
    ///
    /// [`Error::Setup`] if the system has no source of randomness.
    pub fn from_entropy() -> Result<Self> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).map_err(|error| {
            Error::Setup(format!("the system gave no entropy ({error}): pass a seed"))
        })?;
        Ok(Self::from_le_bytes(bytes))
    }
}

impl FromStr for Seed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<U256>().map(|number| Self::from_le_bytes(number.to_le_bytes())).map_err(|_| {
            let text = quote(text);
            Error::Setup(format!("seed must be a whole number from 0 to 2**256 - 1, not {text}"))
        })
    }
}

serde_as_text!(Seed, "A seed, in decimal.", "^[0-9]{1,78}$");
