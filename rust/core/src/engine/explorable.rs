//! What a game tells the search for test games.

use crate::cards::{Card, CardSet, Rng};
use crate::engine::{Quiet, Strategy};
use crate::model::{Entry, Move};

/// Numbers that describe the situation of a move, such as the size of a pile. Values above 63 count
/// as 63. The first says what the game is waiting for from the seat.
pub type Facts = [usize; 11];

/// Two cards that are to change places in one of the decks, as if they had been dealt so.
#[derive(Clone, Copy, Debug)]
pub struct Swap {
    pub deck: usize,
    pub cards: [Card; 2],
}

/// Hints that steer the search towards situations that random play seldom reaches. A bad hint
/// cannot make an invalid game, since each game is replayed from its decks. With the default
/// methods the search is purely random.
pub trait Explorable: Strategy {
    /// The names of the *moments*: notable things that a move can cause, such as a refill or a
    /// stall. There can be at most 48.
    const MOMENTS: &'static [&'static str] = &[];

    /// Makes a legal move, and returns a bit for each of its moments.
    fn play_noting(&mut self, entry: Entry) -> u64 {
        self.apply_unchecked(entry, &mut Quiet);
        0
    }

    /// The `Facts` of a seat's move, legal or not.
    fn facts(&self, _seat: usize, _mv: Move) -> Facts {
        Facts::default()
    }

    /// Adds moves that a seat might try, with no pile number. Legal ones may be among them.
    fn near_misses(&self, _seat: usize, _rng: &mut impl Rng, _moves: &mut Vec<Move>) {}

    /// The index of a deck, and the seat's playable cards from it that could be swapped for others
    /// in the deal.
    fn swappable(&self, _seat: usize) -> (usize, CardSet) {
        (0, CardSet::EMPTY)
    }

    /// Adds swaps that rig the deal so that something rare can happen, and returns the move, if
    /// any, that would cause it. `plan` is a random number; calls with the same plan pursue the
    /// same aim.
    fn stack(
        &self,
        seat: usize,
        _plan: usize,
        rng: &mut impl Rng,
        _swaps: &mut Vec<Swap>,
    ) -> Option<Move> {
        self.random_move(seat, rng)
    }
}

/// A random one of the cards, if there are any.
pub(crate) fn any_of(cards: CardSet, rng: &mut impl Rng) -> Option<Card> {
    cards.into_iter().nth(crate::cards::below(rng, cards.size().max(1)))
}

/// The bits of the moments that hold.
pub(crate) fn moment_bits<M: Into<u8>>(moments: impl IntoIterator<Item = (M, bool)>) -> u64 {
    moments.into_iter().fold(0, |bits, (moment, holds)| bits | u64::from(holds) << moment.into())
}
