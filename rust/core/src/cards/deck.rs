//! A whole deck in some order.

use serde::{Deserialize, Serialize};

use crate::cards::{Card, CardSet, Rng, below, shuffle};

/// All 52 cards in some order, top card first. [`Game::from_decks`](crate::Game::from_decks) deals
/// from these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Deck(pub(crate) [Card; 52]);

impl Deck {
    pub(crate) const SORTED: Self = {
        let mut cards = [Card::FILLER; 52];
        let mut index = 0;
        while index < 52 {
            cards[index] = Card::at(index);
            index += 1;
        }
        Self(cards)
    };

    /// The cards, top card first.
    pub fn cards(&self) -> &[Card; 52] {
        &self.0
    }

    #[inline]
    pub(crate) fn shuffled(rng: &mut impl Rng) -> Self {
        let mut deck = Self::SORTED;
        shuffle(rng, &mut deck.0);
        deck
    }
}

impl From<Deck> for String {
    fn from(deck: Deck) -> Self {
        list(deck.0)
    }
}

pub(crate) fn list(cards: impl IntoIterator<Item = Card>) -> String {
    cards.into_iter().map(|card| card.to_string()).collect::<Vec<_>>().join(" ")
}

/// Counts where the cards of one deck are, to find those that are nowhere or in two places.
#[derive(Clone, Default)]
pub(crate) struct Census {
    found: CardSet,
    repeated: CardSet,
}

impl Census {
    pub fn add(&mut self, cards: CardSet) {
        self.repeated |= self.found & cards;
        self.found |= cards;
    }

    pub fn add_all<'a>(&mut self, cards: impl IntoIterator<Item = &'a Card>) {
        for &card in cards {
            self.add(CardSet::of(card));
        }
    }

    /// Like `add_all`, but quicker when no card is in the pile twice.
    #[inline]
    pub fn add_pile(&mut self, pile: &[Card]) {
        match CardSet::from(pile) {
            cards if cards.size() == pile.len() => self.add(cards),
            _ => self.add_all(pile),
        }
    }

    pub fn found(&self) -> CardSet {
        self.found
    }

    pub fn repeated(&self) -> CardSet {
        self.repeated
    }

    pub fn missing(&self) -> CardSet {
        CardSet::ALL - self.found
    }

    pub fn is_exact(&self) -> bool {
        self.found == CardSet::ALL && self.repeated.is_empty()
    }

    pub fn repeats(&self) -> Option<String> {
        let cards = self.repeated;
        (!cards.is_empty()).then(|| format!("{} appears more than once", list(cards)))
    }

    pub fn faults(&self) -> impl Iterator<Item = String> + use<> {
        let missing = self.missing();
        let absent = (!missing.is_empty()).then(|| format!("{} is missing", list(missing)));
        self.repeats().into_iter().chain(absent)
    }
}

/// The cards of a deck that a hand-set position does not name, shuffled, to fill its gaps.
pub(crate) struct Spares {
    cards: Vec<Card>,
    pub ran_out: bool,
}

impl Spares {
    pub fn new(cards: CardSet, rng: &mut impl Rng) -> Self {
        let mut cards = cards.to_vec();
        shuffle(rng, &mut cards);
        Self { cards, ran_out: false }
    }

    pub fn left(&self) -> usize {
        self.cards.len()
    }

    pub fn draw(&mut self) -> Option<Card> {
        self.ran_out |= self.cards.is_empty();
        self.cards.pop()
    }

    /// The pile with a spare in each gap, while they last.
    pub fn fill(&mut self, pile: &[Option<Card>]) -> Vec<Card> {
        pile.iter().filter_map(|card| card.or_else(|| self.draw())).collect()
    }

    pub fn rest(&mut self) -> Vec<Card> {
        std::mem::take(&mut self.cards)
    }
}

/// Cards to be drawn at random, with no trace of the order in which they lay.
pub(crate) struct Bag {
    cards: [Card; 52],
    left: usize,
}

impl Bag {
    pub fn new(cards: CardSet) -> Self {
        let mut bag = Self { cards: [Card::FILLER; 52], left: 0 };
        bag.add(cards);
        bag
    }

    pub fn add(&mut self, cards: CardSet) {
        for card in cards {
            self.cards[self.left] = card;
            self.left += 1;
        }
    }

    #[inline]
    pub fn draw(&mut self, rng: &mut impl Rng) -> Card {
        let index = below(rng, self.left);
        self.left -= 1;
        let last = self.cards[self.left];
        std::mem::replace(&mut self.cards[index], last)
    }

    pub fn draw_set(&mut self, count: usize, rng: &mut impl Rng) -> CardSet {
        (0..count).map(|_| self.draw(rng)).collect()
    }
}

/// A pile in the form that a setup has, where `None` would stand for any card.
pub(crate) fn gapless(cards: Vec<Card>) -> Vec<Option<Card>> {
    cards.into_iter().map(Some).collect()
}
