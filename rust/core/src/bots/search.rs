//! Monte Carlo search: try each promising move on the same samples, and play on by rule of thumb.

use std::cmp::Reverse;

use crate::cards::{FastRng, below};
use crate::engine::{NoLog, Progress, Strategy};
use crate::model::{Entry, Move};

const MAX_CANDIDATES: usize = 8;
const DEFAULT_PLAYOUTS: u32 = 1200;
/// The default budget also ends after this many moves, which bounds its time at a big table.
const DEFAULT_MOVES: usize = 90_000;
/// Dealing a seat's cards anew takes about as long as this many moves.
const MOVES_FOR_A_SAMPLED_SEAT: usize = 5;
/// A playout is scored as it stands after this many moves.
const LONGEST_PLAYOUT: usize = 1500;
/// In a race the search could put off progress for ever. So one choice in this many is left to the
/// rules of thumb, which always make progress in the end.
const CHOICES_FOR_EACH_FORCED: usize = 8;

/// How much better than the rule of thumb's move a candidate has done, sample by sample.
struct Candidate {
    mv: Move,
    total: f64,
    squares: f64,
}

impl Candidate {
    /// The total gain less its standard error, so that luck alone seldom overrules the rule of thumb.
    fn cautious_gain(&self) -> f64 {
        self.total - self.squares.sqrt()
    }
}

pub(super) fn choose<P: Strategy>(
    position: &P,
    seat: usize,
    playouts: Option<u32>,
    rng: &mut FastRng,
    progress: &Progress,
) -> Option<Move> {
    let usual = position.greedy_move(seat)?;
    if !position.rewards_search() || P::IS_RACE && below(rng, CHOICES_FOR_EACH_FORCED) == 0 {
        return Some(usual);
    }
    let mut moves = position.legal_moves(seat);
    moves.retain(|&mv| mv != usual && position.rate(seat, mv) >= 0);
    moves.sort_by_key(|&mv| Reverse(position.rate(seat, mv)));
    moves.truncate(MAX_CANDIDATES - 1);
    let mut candidates: Vec<_> =
        moves.into_iter().map(|mv| Candidate { mv, total: 0.0, squares: 0.0 }).collect();
    if candidates.is_empty() {
        return Some(usual);
    }

    let samples = playouts.unwrap_or(DEFAULT_PLAYOUTS) as usize / (candidates.len() + 1);
    let most_moves = if playouts.is_some() { usize::MAX } else { DEFAULT_MOVES };
    let (mut sample, mut scratch, mut moves_made) = (position.clone(), position.clone(), 0);
    for _ in 0..samples {
        if moves_made > most_moves || progress.is_cancelled() {
            break;
        }
        sample.resample(seat, rng);
        moves_made += MOVES_FOR_A_SAMPLED_SEAT * position.players();
        // Each candidate gets the same random numbers, so that less of the difference between them
        // is luck.
        let shared_luck = rng.clone();
        let mut try_move = |mv| {
            scratch.clone_from(&sample);
            rng.clone_from(&shared_luck);
            moves_made += play_out(&mut scratch, Entry::by(seat, mv), rng);
            lead_over_others(&scratch, seat)
        };
        let baseline = try_move(usual);
        for candidate in &mut candidates {
            let gain = try_move(candidate.mv) - baseline;
            candidate.total += gain;
            candidate.squares += gain * gain;
        }
    }
    let best = candidates.iter().max_by(|a, b| a.cautious_gain().total_cmp(&b.cautious_gain()));
    Some(best.filter(|best| best.cautious_gain() > 0.0).map_or(usual, |best| best.mv))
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
