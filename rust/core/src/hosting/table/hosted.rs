//! What a table hosts: one game, or a match.

use crate::games::AnyGame;
use crate::hosting::Match;

/// What a table hosts. A `Game`, an [`AnyGame`] and a [`Match`] each convert into it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Hosted {
    /// One game.
    Game(AnyGame),
    /// Games in a row.
    Match(Match),
}

impl<G: Into<AnyGame>> From<G> for Hosted {
    fn from(game: G) -> Self {
        Self::Game(game.into())
    }
}

impl From<Match> for Hosted {
    fn from(series: Match) -> Self {
        Self::Match(series)
    }
}

impl Hosted {
    /// The game in play, or the one just finished.
    pub fn game(&self) -> &AnyGame {
        match self {
            Self::Game(game) => game,
            Self::Match(series) => series.game(),
        }
    }

    pub(super) fn game_mut(&mut self) -> &mut AnyGame {
        match self {
            Self::Game(game) => game,
            Self::Match(series) => series.game_mut(),
        }
    }

    pub(super) fn as_match(&self) -> Option<&Match> {
        match self {
            Self::Game(_) => None,
            Self::Match(series) => Some(series),
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.as_match().map_or_else(|| self.game().is_over(), Match::is_over)
    }
}
