//! The parts that a position of the lottery is made of.

use super::SeatSet;
use crate::cards::{Card, CardSet, Deck};
use crate::model::{End, Phase};

pub(super) const SLOTS: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Player {
    pub hand: CardSet,
    pub set_aside: CardSet,
    /// Its lead or answer on the table.
    pub played: CardSet,
    /// The cards of the prizes that it has won.
    pub won: CardSet,
    /// Cards that its moves have shown it not to hold, apart from any that everyone later saw it
    /// pick up.
    pub lacks: CardSet,
    pub chips: i64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prize {
    /// `None` from when it is won until it is replaced.
    pub card: Option<Card>,
    pub is_face_up: bool,
    pub chips: i64,
}

/// A face-down deck, drawn from the top.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stack {
    pub deck: Deck,
    pub drawn: u8,
}

impl Stack {
    pub const fn full(deck: Deck) -> Self {
        Self { deck, drawn: 0 }
    }

    /// The stack with these cards, top first, of which there are at most 52.
    pub fn of(cards: &[Card]) -> Self {
        let mut stack = Self { deck: Deck::SORTED, drawn: (52 - cards.len()) as u8 };
        stack.deck.0[52 - cards.len()..].copy_from_slice(cards);
        stack
    }

    #[inline]
    pub fn cards(&self) -> &[Card] {
        &self.deck.0[self.drawn.into()..]
    }

    pub fn cards_mut(&mut self) -> &mut [Card] {
        &mut self.deck.0[self.drawn.into()..]
    }

    #[inline]
    pub fn draw(&mut self) -> Card {
        self.drawn += 1;
        self.deck.0[usize::from(self.drawn) - 1]
    }
}

/// All of a position whose size does not depend on the number of seats.
#[derive(Clone, Copy, Debug)]
pub(super) struct Board {
    pub bankers_deck: Stack,
    pub dealers_deck: Stack,
    pub prizes: [Prize; SLOTS],
    pub pot: i64,
    /// The dealer's cards that have left the game.
    pub discards: CardSet,
    /// The cards that everyone saw go into a hand, and that are there still.
    pub picked_up: CardSet,
    /// The seats that may look at the face-down prizes.
    pub lookers: SeatSet,
    pub round_winners: SeatSet,
    /// After the lottery, the seats with cards in hand.
    pub holders: SeatSet,
    /// The phase. It is not set to `Over`: `end` says whether the game has ended.
    pub phase: Phase,
    pub end: Option<End>,
    pub mover: u8,
    /// The seat that leads. During the lottery, the one that would if it ended now.
    pub leader: u8,
    /// The slot to be staked or called next.
    pub slot: u8,
    pub deals: u8,
    /// The answers in a row that were not `beat`.
    pub unbeaten: u16,
    pub is_first_lead: bool,
}

impl Board {
    pub const EMPTY: Self = Self {
        bankers_deck: Stack::full(Deck::SORTED),
        dealers_deck: Stack::full(Deck::SORTED),
        prizes: [Prize { card: None, is_face_up: false, chips: 0 }; SLOTS],
        pot: 0,
        discards: CardSet::EMPTY,
        picked_up: CardSet::EMPTY,
        lookers: SeatSet::EMPTY,
        round_winners: SeatSet::EMPTY,
        holders: SeatSet::EMPTY,
        phase: Phase::Stake,
        end: None,
        mover: 0,
        leader: 0,
        slot: 0,
        deals: 0,
        unbeaten: 0,
        is_first_lead: true,
    };
}
