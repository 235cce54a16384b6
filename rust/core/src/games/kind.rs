//! Which game, as a value.

use crate::engine::Position;
use crate::formats::Stored;
use crate::model::Result;

macro_rules! define_kind {
    ([$($game:ident),+]) => {
        /// One of the games.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum GameKind { $($game),+ }

        impl GameKind {
            /// Every game.
            pub const ALL: &[Self] = &[$(Self::$game),+];
        }
    };
}
crate::with_games!([define_kind]);

/// Evaluates an expression with a type name standing for a [`GameKind`]'s position.
#[macro_export]
#[doc(hidden)]
macro_rules! for_kind {
    ([$($game:ident),+] $kind:expr, $P:ident => $body:expr) => {
        match $kind {
            $($crate::GameKind::$game => {
                type $P = $crate::$game;
                $body
            })+
            #[allow(unreachable_patterns)]
            _ => unreachable!("every game is listed"),
        }
    };
    ($kind:expr, $P:ident => $body:expr) => {
        $crate::with_games!([$crate::for_kind] $kind, $P => $body)
    };
}

impl GameKind {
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
