//! What a game tells the bots.

use crate::engine::{MoveSink, Position};
use crate::model::Move;

/// A game's rules of thumb. They must read nothing that the seat cannot see.
pub trait Strategy: Position {
    /// How good a legal move looks. A move rated below 0 is made only when there is no other.
    fn rate(&self, seat: usize, mv: Move) -> i32;

    /// Whether a search could find one move better than another in this position.
    fn rewards_search(&self) -> bool {
        true
    }

    /// The seat's best-rated move. Ties go to the first.
    #[inline]
    fn greedy_move(&self, seat: usize) -> Option<Move> {
        best_move(self, seat, |mv| self.rate(seat, mv))
    }
}

/// The first of a seat's moves with the highest rating. One rated `i32::MIN` is never chosen.
#[inline(always)]
pub(crate) fn best_move(
    position: &impl Position,
    seat: usize,
    rate: impl Fn(Move) -> i32,
) -> Option<Move> {
    let mut best = Best { rate, found: None, rating: i32::MIN };
    position.generate(seat, &mut best);
    best.found
}

struct Best<F> {
    rate: F,
    found: Option<Move>,
    rating: i32,
}

impl<F: Fn(Move) -> i32> MoveSink for Best<F> {
    #[inline]
    fn one(&mut self, mv: Move) {
        let rating = (self.rate)(mv);
        if rating > self.rating {
            (self.found, self.rating) = (Some(mv), rating);
        }
    }
}
