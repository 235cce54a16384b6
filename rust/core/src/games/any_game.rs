//! A game of either kind, for code that learns which one only as it runs.

use super::{AnySharedView, AnyViewerEvents, CardLottery, GameKind, IntoAny, RacingDemon};
use crate::engine::{Game, Position, Rules, SharedView};
use crate::formats::Stored;
use crate::model::{Phase, Result};
use std::ops::Range;

/// A game of either kind, for code that learns which only at run time.
///
/// Its methods are those that give the same type for both games. To play a move or take a
/// view, match on it to get the [`Game`].
///
/// # Examples
///
/// ```
/// use cardrules::{AnyGame, GameKind, Move};
///
/// let mut any = AnyGame::from_record("[Game card-lottery]\n[Players 3]\n[Seed 7]")?;
/// assert_eq!((any.kind(), any.to_move()), (GameKind::CardLottery, vec![1]));
///
/// if let AnyGame::CardLottery(game) = &mut any {
///     game.play(1, Move::Stake(5))?;
/// }
/// assert_eq!(any.move_count(), 1);
/// # Ok::<(), cardrules::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum AnyGame {
    RacingDemon(Game<RacingDemon>),
    CardLottery(Game<CardLottery>),
}

/// Evaluates an expression with a name bound to the [`Game`] inside an [`AnyGame`].
///
/// # Examples
///
/// ```
/// use cardrules::{AnyGame, Move, for_game};
///
/// let any = AnyGame::from_record("[Game racing-demon]\n[Players 2]\n[Seed 7]")?;
/// assert_eq!(for_game!(&any, game => game.legal_moves(0))?, [Move::Ready]);
/// # Ok::<(), cardrules::Error>(())
/// ```
#[macro_export]
macro_rules! for_game {
    ($any:expr, $name:ident => $body:expr) => {
        match $any {
            $crate::AnyGame::RacingDemon($name) => $body,
            $crate::AnyGame::CardLottery($name) => $body,
        }
    };
}

impl From<Game<RacingDemon>> for AnyGame {
    fn from(game: Game<RacingDemon>) -> Self {
        Self::RacingDemon(game)
    }
}

impl From<Game<CardLottery>> for AnyGame {
    fn from(game: Game<CardLottery>) -> Self {
        Self::CardLottery(game)
    }
}

impl AnyGame {
    /// Loads a save of either game.
    ///
    /// # Errors
    ///
    /// [`Error::Load`](crate::Error::Load) if the text is not a valid save.
    pub fn from_json(text: &str) -> Result<Self> {
        Self::load(Stored::from_json(text)?)
    }

    /// Loads a record of either game.
    ///
    /// # Errors
    ///
    /// [`Error::Load`](crate::Error::Load) if the text is not a valid record.
    pub fn from_record(text: &str) -> Result<Self> {
        Self::load(Stored::from_record(text)?)
    }

    /// Plays a parsed save or record.
    pub(crate) fn load(stored: Stored) -> Result<Self> {
        crate::for_kind!(GameKind::of(&stored)?, P => stored.load::<P>().map(Self::from))
    }

    /// The game as a save, which includes every hidden card.
    ///
    /// # Errors
    ///
    /// [`Error::TooLargeToSave`](crate::Error::TooLargeToSave) if it would be over 256 MiB.
    pub fn to_json(&self) -> Result<String> {
        for_game!(self, game => game.to_json())
    }

    /// The game as a record, which includes every hidden card.
    ///
    /// # Errors
    ///
    /// [`Error::TooLargeToSave`](crate::Error::TooLargeToSave) if it would be over 256 MiB.
    pub fn to_record(&self) -> Result<String> {
        for_game!(self, game => game.to_record())
    }

    /// Which game it is.
    pub fn kind(&self) -> GameKind {
        match self {
            Self::RacingDemon(_) => GameKind::RacingDemon,
            Self::CardLottery(_) => GameKind::CardLottery,
        }
    }

    /// The view of each viewer.
    pub(crate) fn views(&self, viewers: &[Option<usize>]) -> Vec<AnySharedView> {
        for_game!(self, game => {
            let views = SharedView::of_each(game.position(), viewers, game.move_count());
            views.into_iter().map(IntoAny::any_shared_view).collect()
        })
    }

    /// What each viewer saw of some moves that were made.
    pub(crate) fn events_of_each(
        &self,
        viewers: &[Option<usize>],
        moves: Range<usize>,
    ) -> Vec<AnyViewerEvents> {
        match self {
            Self::RacingDemon(game) => game
                .events_of_each(viewers, moves)
                .into_iter()
                .map(AnyViewerEvents::RacingDemon)
                .collect(),
            Self::CardLottery(game) => game
                .events_of_each(viewers, moves)
                .into_iter()
                .map(AnyViewerEvents::CardLottery)
                .collect(),
        }
    }

    /// The number of seats.
    pub fn players(&self) -> usize {
        for_game!(self, game => game.position().players())
    }

    pub(crate) fn as_race(&self) -> Option<&Game<RacingDemon>> {
        match self {
            Self::RacingDemon(game) => Some(game),
            Self::CardLottery(_) => None,
        }
    }

    /// Whether the play has begun, or had when the game ended.
    pub(crate) fn has_begun(&self) -> bool {
        for_game!(self, game => game.position().has_begun())
    }

    pub(crate) fn teams(&self) -> Option<&[u8]> {
        for_game!(self, game => game.position().teams())
    }

    /// The number of moves made, the host's included.
    pub fn move_count(&self) -> usize {
        for_game!(self, game => game.move_count())
    }

    /// What the game is waiting for.
    pub fn phase(&self) -> Phase {
        for_game!(self, game => game.position().phase())
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        for_game!(self, game => game.position().end().is_some())
    }

    /// The seats that have a legal move, ascending.
    pub fn to_move(&self) -> Vec<usize> {
        for_game!(self, game => game.position().to_move())
    }

    /// Every seat's score as it stands.
    pub fn scores(&self) -> Vec<i64> {
        for_game!(self, game => game.position().scores())
    }

    /// The seats with the highest score, once the game is over.
    pub fn winners(&self) -> Vec<usize> {
        for_game!(self, game => game.position().winners())
    }
}
