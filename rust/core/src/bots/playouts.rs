//! Comparing moves by playing games out, with the hidden cards dealt at random.

use crate::cards::FastRng;
use crate::engine::{NoLog, Progress, Strategy};
use crate::model::{Entry, Move};

/// The playouts that a search or a hint takes by default.
const DEFAULT_PLAYOUTS: u32 = 1200;
/// The default budget also ends after this many moves, which bounds its time at a big table.
const DEFAULT_MOVES: usize = 90_000;
/// Dealing a seat's cards anew takes about as long as this many moves.
const MOVES_PER_SAMPLED_SEAT: usize = 5;
/// A playout is scored as it stands after this many moves.
const LONGEST_PLAYOUT: usize = 1500;

/// How many samples to take.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub samples: usize,
    /// It ends sooner after this many moves, but not before `min_samples`.
    pub moves: usize,
    pub min_samples: usize,
}

impl Budget {
    /// An equal share of the playouts for each of this many moves.
    pub fn shared_by(moves: usize, playouts: Option<u32>, min_samples: usize) -> Self {
        let samples = (playouts.unwrap_or(DEFAULT_PLAYOUTS) as usize / moves).max(min_samples);
        let moves = if playouts.is_some() { usize::MAX } else { DEFAULT_MOVES };
        Self { samples, moves, min_samples }
    }
}

/// The sums of a series of numbers and of their squares.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sums {
    pub total: f64,
    pub squares: f64,
}

impl Sums {
    fn add(&mut self, value: f64) {
        self.total += value;
        self.squares += value * value;
    }

    /// The sum of the squared distances from the mean of `count` numbers.
    fn spread(self, count: f64) -> f64 {
        (self.squares - self.total * self.total / count).max(0.0)
    }
}

/// How some moves did against a baseline move, on the same samples.
pub(crate) struct Comparison {
    samples: usize,
    baseline: Sums,
    /// For each move, its gains over the baseline.
    pub gains: Vec<Sums>,
}

impl Comparison {
    /// Tries `baseline` and each of `moves` on samples of what the seat knows, and plays on greedily.
    pub fn of<P: Strategy>(
        position: &P,
        seat: usize,
        baseline: Move,
        moves: &[Move],
        budget: Budget,
        rng: &mut FastRng,
        progress: &Progress,
    ) -> Self {
        let gains = vec![Sums::default(); moves.len()];
        let mut found = Self { samples: 0, baseline: Sums::default(), gains };
        let (mut sample, mut scratch) = (position.clone(), position.clone());
        let mut moves_made = 0;
        while found.samples < budget.samples && !progress.is_cancelled() {
            if moves_made > budget.moves && found.samples >= budget.min_samples {
                break;
            }
            sample.resample(seat, rng);
            moves_made += MOVES_PER_SAMPLED_SEAT * position.players();
            // Each move gets the same random numbers, so that less of the difference between them
            // is luck.
            let shared_luck = rng.clone();
            let mut try_move = |mv| {
                scratch.clone_from(&sample);
                rng.clone_from(&shared_luck);
                moves_made += play_out(&mut scratch, Entry::by(seat, mv), rng);
                lead_over_others(&scratch, seat)
            };
            let usual = try_move(baseline);
            found.baseline.add(usual);
            for (&mv, gains) in moves.iter().zip(&mut found.gains) {
                gains.add(try_move(mv) - usual);
            }
            found.samples += 1;
        }
        found
    }

    /// The mean gain of the move with this index, and its margin at 95% confidence.
    pub fn estimate(&self, index: usize) -> (f64, f64) {
        const NORMAL_95: f64 = 1.96;
        let count = self.samples.max(2) as f64;
        // If few samples differ, their variance is too low an estimate. So add two imaginary samples,
        // each with the baseline's variance, and at least 1.
        let unseen = 2.0 * (self.baseline.spread(count) / count).max(1.0);
        let variance = (self.gains[index].spread(count) + unseen) / (count - 1.0);
        (self.gains[index].total / count, NORMAL_95 * (variance / count).sqrt())
    }
}

/// Returns the number of moves made.
fn play_out(position: &mut impl Strategy, first: Entry, rng: &mut FastRng) -> usize {
    let (mut next, mut moves) = (Some(first), 0);
    while let Some(entry) = next.filter(|_| moves < LONGEST_PLAYOUT) {
        position.apply_unchecked(entry, &mut NoLog);
        moves += 1;
        next = position
            .random_mover(rng)
            .and_then(|seat| Some(Entry::by(seat, position.greedy_move(seat)?)));
    }
    moves
}

/// The seat's score minus the mean of the others'. With teams, it compares the teams' sums.
fn lead_over_others(position: &impl Strategy, seat: usize) -> f64 {
    let seats = 0..position.players();
    let (own, sides) = position.teams().map_or((position.score(seat), seats.len()), |teams| {
        let partners = seats.clone().filter(|&other| teams[other] == teams[seat]);
        let firsts = seats.clone().filter(|&other| !teams[..other].contains(&teams[other]));
        (partners.map(|partner| position.score(partner)).sum(), firsts.count())
    });
    let others = seats.map(|seat| position.score(seat)).sum::<i64>() - own;
    own as f64 - others as f64 / (sides - 1).max(1) as f64
}
