//! What a game tells the search for test games.

use crate::cards::{Card, CardSet, Deck, Rng};
use crate::engine::Strategy;
use crate::model::{Entry, Move};

/// Numbers that describe the situation of a move, such as the size of a pile. Values above 63 count
/// as 63. The first says what the game is waiting for from the seat.
pub type Facts = [usize; 11];

/// Two cards that are to change places in one of the decks, as if they had been dealt so.
#[derive(Clone, Copy, Debug)]
pub struct Swap {
    /// The index of the deck.
    pub deck: usize,
    /// The two cards.
    pub cards: [Card; 2],
}

impl Swap {
    /// Makes the swap in a game's decks.
    pub fn apply(self, decks: &mut [Deck]) {
        let [one, other] = self.cards;
        for card in &mut decks[self.deck].0 {
            if *card == one {
                *card = other;
            } else if *card == other {
                *card = one;
            }
        }
    }
}

/// Hints that steer the search towards situations that random play seldom reaches. A bad hint
/// cannot make an invalid game, since each game is replayed from its decks.
///
/// They read a position's private fields, which is why they are here and not in the toolkit.
pub trait Explorable: Strategy {
    /// The names of the *moments*: notable things that a move can cause, such as a refill or a
    /// stall. There can be at most 48.
    const MOMENTS: &'static [&'static str];

    /// Makes a legal move, and returns a bit for each of its moments.
    fn play_with_moments(&mut self, entry: Entry) -> u64;

    /// The `Facts` of a seat's move, legal or not.
    fn facts(&self, seat: usize, mv: Move) -> Facts;

    /// Adds moves that a seat might try, with no pile number. Some are illegal, and some may not be.
    fn near_misses(&self, seat: usize, rng: &mut impl Rng, moves: &mut Vec<Move>);

    /// The index of a deck, and the seat's playable cards from it that could be swapped for others
    /// in the deal.
    fn swappable(&self, seat: usize) -> (usize, CardSet);

    /// Adds swaps that rig the deal so that something rare can happen, and returns the move, if
    /// any, that would cause it. `plan` is a random number; calls with the same plan pursue the
    /// same aim.
    fn rig_deck(
        &self,
        seat: usize,
        plan: usize,
        rng: &mut impl Rng,
        swaps: &mut Vec<Swap>,
    ) -> Option<Move>;
}

/// A random one of the cards, if there are any.
pub fn any_of(cards: CardSet, rng: &mut impl Rng) -> Option<Card> {
    cards.into_iter().nth(crate::cards::below(rng, cards.size().max(1)))
}

/// The bits of the moments that hold.
pub(crate) fn moment_bits<M: Into<u8>>(moments: impl IntoIterator<Item = (M, bool)>) -> u64 {
    moments.into_iter().fold(0, |bits, (moment, holds)| bits | u64::from(holds) << moment.into())
}
