//! Which game, as a value.

use crate::engine::Position;
use crate::formats::Stored;
use crate::model::Result;

/// One of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum GameKind {
    RacingDemon,
    CardLottery,
}

/// Evaluates an expression with a type name standing for a [`GameKind`]'s position.
#[macro_export]
macro_rules! for_kind {
    ($kind:expr, $P:ident => $body:expr) => {
        match $kind {
            $crate::GameKind::RacingDemon => {
                type $P = $crate::RacingDemon;
                $body
            }
            $crate::GameKind::CardLottery => {
                type $P = $crate::CardLottery;
                $body
            }
        }
    };
}

impl GameKind {
    /// Both games.
    pub const ALL: &[Self] = &[Self::RacingDemon, Self::CardLottery];

    /// The game's [`Position::NAME`].
    pub fn name(self) -> &'static str {
        for_kind!(self, P => P::NAME)
    }

    /// The game that a save or a record names.
    pub(crate) fn of(stored: &Stored) -> Result<Self> {
        let names = || Self::ALL.iter().map(|kind| kind.name()).collect::<Vec<_>>();
        Self::named(stored.game()).ok_or_else(|| stored.wrong_game(&names()))
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }
}
