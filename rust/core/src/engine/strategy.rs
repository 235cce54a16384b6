//! What a game tells the bots.

use std::hint::select_unpredictable;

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

    /// The seat's best-rated move. Ties go to the first. Playouts spend most of their time here, so
    /// a game finds it without rating the moves that cannot be best.
    fn greedy_move(&self, seat: usize) -> Option<Move>;
}

/// The first of a seat's moves with the highest rating. One rated `i32::MIN` is never chosen.
#[inline(never)] // It is the rare path of `greedy_move`, which must stay small.
pub(crate) fn best_move(
    position: &impl Position,
    seat: usize,
    rate: impl Fn(Move) -> i32,
) -> Option<Move> {
    let mut best = Best::NONE;
    position.generate(seat, &mut best.rating_by(rate));
    best.found()
}

/// Keeps the first move with the highest rating.
pub(crate) struct Best {
    /// It means nothing while the rating is `i32::MIN`.
    mv: Move,
    rating: i32,
}

impl Best {
    pub const NONE: Self = Self { mv: Move::Stop, rating: i32::MIN };

    #[inline]
    pub fn offer(&mut self, mv: Move, rating: i32) {
        self.mv = select_unpredictable(rating > self.rating, mv, self.mv);
        self.rating = self.rating.max(rating);
    }

    /// A sink that rates each move and offers it.
    pub fn rating_by(&mut self, rate: impl Fn(Move) -> i32) -> impl MoveSink {
        Rater { best: self, rate }
    }

    pub fn found(&self) -> Option<Move> {
        (self.rating > i32::MIN).then_some(self.mv)
    }
}

struct Rater<'a, F> {
    best: &'a mut Best,
    rate: F,
}

impl<F: Fn(Move) -> i32> MoveSink for Rater<'_, F> {
    #[inline]
    fn one(&mut self, mv: Move) {
        self.best.offer(mv, (self.rate)(mv));
    }
}

/// Plays many games with arbitrary options, and compares each greedy move with the one that rating
/// every move gives.
#[cfg(test)]
pub(crate) fn assert_greedy_moves_are_best_rated<P: Strategy>() {
    use crate::cards::{Rng, Seed, below};
    use crate::engine::Game;

    for (number, mut rng) in (0..600).map(Seed::from(1).fast_streams()).enumerate() {
        let mut bytes = [0; 100];
        rng.fill_bytes(&mut bytes);
        let mut game = Game::<P>::arbitrary(&bytes);
        // Random moves reach positions that greedy players avoid.
        let random_moves_in_four = number % 4;
        for _ in 0..1000 {
            let position = game.position();
            let Some(mover) = position.random_mover(&mut rng) else { break };
            for seat in [mover, below(&mut rng, position.players())] {
                // Of equals, `min_by_key` takes the first.
                let moves = position.legal_moves(seat);
                let best = moves.into_iter().min_by_key(|&mv| -position.rate(seat, mv));
                assert_eq!(position.greedy_move(seat), best, "seat {seat} in {position:?}");
            }
            let mv = if below(&mut rng, 4) < random_moves_in_four {
                position.random_move(mover, &mut rng)
            } else {
                position.greedy_move(mover)
            };
            game.play(mover, mv.unwrap()).unwrap();
        }
    }
}
