//! Which games count towards the totals of a match or a table, and who wins.

use serde::{Deserialize, Serialize};

use crate::engine::leaders;
use crate::games::AnyGame;

/// What a version 1 save had already published. Version 1 counted a game that was stopped before
/// its play began, and made every seat a winner if no game counted.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Version1Results {
    /// The games up to this number count, whether or not their play began.
    pub games: u64,
    /// Whether there are winners even if no game counts.
    pub has_winners: bool,
}

impl Version1Results {
    /// For a save whose latest game has this number. `is_cut_short` is whether `finish` ended it.
    pub fn of(number: u64, game: &AnyGame, is_cut_short: bool) -> Self {
        let is_counted = game.is_over() && !is_cut_short;
        Self { games: if is_counted { number } else { number - 1 }, has_winners: is_cut_short }
    }
}

/// The scores of the game with this number, if it is over and counts.
pub(super) fn result_of(number: u64, game: &AnyGame, old: Version1Results) -> Option<Vec<i64>> {
    let counts = game.has_begun() || number <= old.games;
    (game.is_over() && counts).then(|| game.scores())
}

/// The seats with the highest total, or in the teams with the highest.
pub(super) fn leaders_of(game: &AnyGame, totals: &[i64]) -> Vec<usize> {
    leaders(totals.len(), game.teams(), |seat| totals[seat]).collect()
}
