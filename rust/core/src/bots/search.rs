//! Monte Carlo search: try each promising move on the same samples, and play on by rule of thumb.

use std::cmp::Reverse;

use super::playouts::{Budget, Comparison, Sums};
use crate::cards::{FastRng, below};
use crate::engine::{Progress, Strategy};
use crate::model::Move;

const MAX_CANDIDATES: usize = 8;
/// In a race the search could put off progress for ever. So one choice in this many is left to the
/// rules of thumb, which always make progress in the end.
const CHOICES_FOR_EACH_FORCED: usize = 8;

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
    if moves.is_empty() {
        return Some(usual);
    }
    let budget = Budget::shared_by(moves.len() + 1, playouts, 0);
    let comparison = Comparison::of(position, seat, usual, &moves, budget, rng, progress);
    // The total gain less its standard error, so that luck alone seldom overrules the rule of thumb.
    let cautious_gain = |gains: Sums| gains.total - gains.squares.sqrt();
    let rated = moves.into_iter().zip(comparison.gains.into_iter().map(cautious_gain));
    let best = rated.max_by(|a, b| a.1.total_cmp(&b.1));
    Some(best.filter(|&(_, gain)| gain > 0.0).map_or(usual, |(mv, _)| mv))
}
