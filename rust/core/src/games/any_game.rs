//! A game of any kind, for code that learns which one only as it runs.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use crate::engine::{Followable, Game, News, Position, SharedView, View};
use crate::formats::Stored;
use crate::games::{GameKind, RacingDemon};
use crate::model::{Describe, Event, Phase, Phrase, Result};

/// A game listed in `with_games!`, whose views and events convert to `AnyView` and `AnyEvent`.
pub(crate) trait Listed: Followable {
    fn any_view(view: View<Self>) -> AnyView;
    fn any_event(event: Event<Self::Event>) -> AnyEvent;
}

macro_rules! define_any {
    ([$($game:ident),+]) => {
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
        #[non_exhaustive]
        pub enum AnyGame { $($game(Game<super::$game>)),+ }

        /// A [`View`] of either game, as a [`Client`](crate::Client) gives it. Match on it to read
        /// its fields.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(untagged)]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum AnyView { $($game(Box<View<super::$game>>)),+ }

        /// A view in a table's message.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(untagged)]
        #[allow(missing_docs)]
        pub enum AnySharedView { $($game(Box<SharedView<super::$game>>)),+ }

        /// An [`Event`] of either game, as a [`Client`](crate::Client) gives it.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(untagged)]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum AnyEvent { $($game(Event<<super::$game as Position>::Event>)),+ }

        impl Describe for AnyView {
            fn phrase(&self) -> Phrase {
                match self { $(Self::$game(view) => view.phrase()),+ }
            }
        }

        impl Describe for AnyEvent {
            fn phrase(&self) -> Phrase {
                match self { $(Self::$game(event) => event.phrase()),+ }
            }
        }

        $(impl Listed for super::$game {
            fn any_view(view: View<Self>) -> AnyView {
                AnyView::$game(view.into())
            }

            fn any_event(event: Event<Self::Event>) -> AnyEvent {
                AnyEvent::$game(event)
            }
        })+

        /// The events in a table's message.
        #[derive(Clone, Debug, Serialize)]
        #[serde(untagged)]
        #[allow(missing_docs)]
        pub enum AnyNews { $($game(News<super::$game>)),+ }

        $(impl From<Game<super::$game>> for AnyGame {
            fn from(game: Game<super::$game>) -> Self {
                Self::$game(game)
            }
        })+

        impl AnyGame {
            /// Which game it is.
            pub fn kind(&self) -> GameKind {
                match self { $(Self::$game(_) => GameKind::$game),+ }
            }

            /// The view of each viewer.
            pub(crate) fn views(&self, viewers: &[Option<usize>]) -> Vec<AnySharedView> {
                match self {$(Self::$game(game) => {
                    let views = SharedView::of_each(game.position(), viewers, game.move_count());
                    views.into_iter().map(Box::new).map(AnySharedView::$game).collect()
                })+}
            }

            /// What each viewer saw of some moves that were made.
            pub(crate) fn news(&mut self, viewers: &[Option<usize>], moves: Range<usize>) -> Vec<AnyNews> {
                match self {$(Self::$game(game) => {
                    game.news(viewers, moves).into_iter().map(AnyNews::$game).collect()
                })+}
            }
        }

        impl AnySharedView {
            pub(crate) fn unshared(&self) -> AnyView {
                match self { $(Self::$game(view) => AnyView::$game(view.unshared().into())),+ }
            }
        }

        impl AnyNews {
            pub(crate) fn unshared(&self) -> Vec<AnyEvent> {
                match self {$(Self::$game(events) => {
                    events.iter().map(|event| AnyEvent::$game(Event::clone(event))).collect()
                })+}
            }
        }

        impl PartialEq for AnyNews {
            fn eq(&self, other: &Self) -> bool {
                match (self, other) {
                    $((Self::$game(ours), Self::$game(theirs)) => are_equal(ours, theirs),)+
                    _ => false,
                }
            }
        }
    };
}
crate::with_games!([define_any]);

/// Compares pointers first, since most events are shared and some are long.
fn are_equal<T: PartialEq>(ours: &[Arc<T>], theirs: &[Arc<T>]) -> bool {
    ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| Arc::ptr_eq(a, b) || a == b)
}

/// Evaluates an expression with a name bound to the [`Game`] inside an [`AnyGame`].
#[macro_export]
#[doc(hidden)]
macro_rules! for_game {
    ([$($game:ident),+] $any:expr, $name:ident => $body:expr) => {
        match $any {
            $($crate::AnyGame::$game($name) => $body,)+
            #[allow(unreachable_patterns)]
            _ => unreachable!("every game is listed"),
        }
    };
    ($any:expr, $name:ident => $body:expr) => {
        $crate::with_games!([$crate::for_game] $any, $name => $body)
    };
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
    #[doc(hidden)]
    pub fn load(stored: Stored) -> Result<Self> {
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
