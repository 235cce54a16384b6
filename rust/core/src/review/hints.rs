//! What each legal move is worth.

use crate::bots::{Budget, Comparison};
use crate::cards::{FastRng, Seed};
use crate::engine::{Progress, Strategy};
use crate::for_game;
use crate::games::AnyGame;
use crate::model::{Hint, Move, Result};

/// With fewer samples than this, a margin cannot be trusted.
const MIN_SAMPLES: usize = 30;

/// As [`AnyGame::analyse`], but `progress` can cut it short.
pub fn analyse(
    game: &AnyGame,
    seat: usize,
    playouts: Option<u32>,
    seed: Seed,
    progress: &Progress,
) -> Result<Vec<Hint>> {
    for_game!(game, game => {
        let (position, moves) = (game.position(), game.legal_moves(seat)?);
        let Some(usual) = position.greedy_move(seat) else { return Ok(Vec::new()) };
        let others: Vec<_> = moves.into_iter().filter(|&mv| mv != usual).collect();
        let rng = &mut seed.fast_streams()(0);
        let mut hints = vec![Hint { mv: usual, gain: 0.0, margin: 0.0 }];
        hints.extend(gains_over(position, seat, usual, &others, playouts, rng, progress));
        hints.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        Ok(hints)
    })
}

/// The gain of each of `moves` over `baseline`.
pub(super) fn gains_over<P: Strategy>(
    position: &P,
    seat: usize,
    baseline: Move,
    moves: &[Move],
    playouts: Option<u32>,
    rng: &mut FastRng,
    progress: &Progress,
) -> Vec<Hint> {
    if moves.is_empty() || !position.rewards_search() {
        return moves.iter().map(|&mv| Hint { mv, gain: 0.0, margin: 0.0 }).collect();
    }
    let budget = Budget::shared_by(moves.len() + 1, playouts, MIN_SAMPLES);
    let comparison = Comparison::of(position, seat, baseline, moves, budget, rng, progress);
    let hint = |(index, &mv)| {
        let (gain, margin) = comparison.estimate(index);
        Hint { mv, gain, margin }
    };
    moves.iter().enumerate().map(hint).collect()
}
