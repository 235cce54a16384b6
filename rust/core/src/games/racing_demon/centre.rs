//! The shared centre piles.

use crate::cards::{Card, CardSet, OwnedCard};

/// A pile runs from the ace to its top card, so only the owners need listing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pile {
    pub top: Card,
    owners: [u8; 13],
}

/// The cards of a pile with this top card.
pub(super) fn pile_up_to(top: Card) -> CardSet {
    CardSet::of_suit(top.suit()) & CardSet::up_to(top)
}

impl Pile {
    /// The pile's cards, from the ace up.
    pub fn cards(&self) -> impl Iterator<Item = OwnedCard> {
        let cards = pile_up_to(self.top).into_iter().zip(self.owners);
        cards.map(|(card, owner)| OwnedCard { card, owner: owner.into() })
    }

    #[inline]
    pub fn accepts(&self, card: Card) -> bool {
        self.top.index() + 4 == card.index()
    }
}

#[derive(Debug)]
pub(super) struct Centre {
    /// Room for a pile for every ace in the game. The first `started` are in use.
    piles: Box<[Pile]>,
    started: u16,
    wanted: CardSet,
    topped_by: [u8; 52],
}

impl Default for Centre {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Clone for Centre {
    fn clone(&self) -> Self {
        Self { piles: self.piles.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.piles.clone_from(&source.piles);
        self.started = source.started;
        self.wanted = source.wanted;
        self.topped_by = source.topped_by;
    }
}

impl Centre {
    pub fn new(players: usize) -> Self {
        let piles = vec![Pile { top: Card::FILLER, owners: [0; 13] }; 4 * players].into();
        Self { piles, started: 0, wanted: CardSet::ACES, topped_by: [0; 52] }
    }

    pub fn clear(&mut self) {
        self.started = 0;
        self.wanted = CardSet::ACES;
        self.topped_by = [0; 52];
    }

    pub fn piles(&self) -> &[Pile] {
        &self.piles[..self.started.into()]
    }

    /// For each card, how many piles have it on top.
    pub fn topped_by(&self) -> &[u8; 52] {
        &self.topped_by
    }

    /// The cards that some pile accepts now, and the aces.
    #[inline]
    pub fn wanted(&self) -> CardSet {
        self.wanted
    }

    /// The piles that accept a card, lowest first. For an ace, that is a new one.
    #[inline]
    pub fn places_for(&self, card: Card) -> impl Iterator<Item = usize> {
        let is_ace = card.rank() == Card::ACE;
        let piles = if is_ace { &[] } else { self.piles() }.iter().enumerate();
        let accepting = piles.filter(move |(_, pile)| pile.accepts(card)).map(|(index, _)| index);
        accepting.chain(is_ace.then_some(self.started.into()))
    }

    /// The first of [`places_for`](Self::places_for), for a card that is wanted.
    #[inline]
    pub fn first_place_for(&self, card: Card) -> usize {
        let piles = if card.rank() == Card::ACE { &[] } else { self.piles() };
        piles.iter().position(|pile| pile.accepts(card)).unwrap_or(self.started.into())
    }

    /// Puts a card on one of its [`places_for`](Self::places_for).
    #[inline]
    pub fn place(&mut self, index: usize, card: Card, owner: usize) {
        let pile = &mut self.piles[index];
        pile.top = card;
        pile.owners[usize::from(card.rank() - 1)] = owner as u8;
        if card.rank() == Card::ACE {
            self.started += 1;
        } else {
            let alike = &mut self.topped_by[card.index() - 4];
            *alike = alike.saturating_sub(1);
            self.wanted -= CardSet::of_if(card, *alike == 0);
        }
        self.topped_by[card.index()] += 1;
        self.wanted |= CardSet::of(card).above_in_suit();
    }
}
