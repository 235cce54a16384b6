//! Whole games played inside the engine.

use std::ops::Range;

use serde::Serialize;

use crate::parallel::share_out;
use crate::random::FastRng;
use crate::{Config, Deck, Entry, Position, Progress, Quiet, Result, Seed};

/// Totals over some games. They are whole numbers, so they add up alike in any order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// The games played.
    pub games: u64,
    /// The moves made in them.
    pub moves: u64,
    /// Each seat's final scores, added up.
    pub scores: Vec<i128>,
}

impl Tally {
    fn new(players: usize) -> Self {
        Self { games: 0, moves: 0, scores: vec![0; players] }
    }

    fn add_game(&mut self, finished: &impl Position, moves: u64) {
        self.games += 1;
        self.moves += moves;
        for (seat, total) in self.scores.iter_mut().enumerate() {
            *total += i128::from(finished.score(seat));
        }
    }

    fn merge(mut self, other: Self) -> Self {
        self.games += other.games;
        self.moves += other.moves;
        self.scores.iter_mut().zip(other.scores).for_each(|(total, more)| *total += more);
        self
    }
}

/// Plays to the end at random, and returns the number of moves; `None` if cancelled.
fn play_out(position: &mut impl Position, rng: &mut FastRng, progress: &Progress) -> Option<u64> {
    let mut moves = 0_u64;
    while let Some(seat) = position.random_mover(rng) {
        let mv = position.random_move(seat, rng)?;
        position.apply_unchecked(Entry::by(seat, mv), &mut Quiet);
        moves += 1;
        if moves.is_multiple_of(4096) && progress.is_cancelled() {
            return None;
        }
    }
    Some(moves)
}

/// Plays whole games: a random seat among those to move, then a uniformly random legal move.
///
/// Each game follows from the seed and its own number alone, so the totals are the same for any
/// number of threads and however a range of games is split.
pub fn simulate<P: Position>(
    config: Config<P>,
    games: Range<u64>,
    seed: Seed,
    threads: usize,
    progress: &Progress,
) -> Result<Tally> {
    let rng_of_game = seed.fast_streams();
    let new_worker = || (P::undealt(config), Tally::new(config.players()));
    let workers = share_out(games, threads, progress, new_worker, |(position, tally), batch| {
        for number in batch {
            let mut rng = rng_of_game(number);
            position.deal(|| Deck::shuffled(&mut rng));
            let Some(moves) = play_out(position, &mut rng, progress) else { return };
            tally.add_game(position, moves);
        }
    })?;
    Ok(workers.into_iter().map(|(_, tally)| tally).fold(Tally::new(config.players()), Tally::merge))
}
