//! Calls and events that come at the wrong time.

/// Why a call cannot be made now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum WrongTime {
    /// The match's present game has not ended.
    #[error("game {number} is not over: finish it or stop() it")]
    GameNotOver { number: u64 },
    /// A review tells every seat's secrets, so it must wait for the end.
    #[error("the game is not over, and a review would tell its secrets")]
    ReviewBeforeEnd,
    /// The match has ended.
    #[error("the match is over")]
    MatchOver,
    /// The table has ended.
    #[error("the table is over already")]
    TableOver,
    /// A rematch needs the table to have ended.
    #[error("the table is not over: finish() it before a rematch")]
    TableNotOver,
    /// The host has suspended the table already.
    #[error("the table is suspended already")]
    Suspended,
    /// There is no suspension to resume from.
    #[error("the table is not suspended")]
    NotSuspended,
    /// The table's game numbers would pass what JavaScript keeps exact.
    #[error("the table has played all that it can count")]
    TooManyGames,
    /// The client has not had its first snapshot.
    #[error("the client has no view yet: connect, and wait for the snapshot")]
    NoView,
    /// The client has no seat.
    #[error("a spectator can only watch")]
    Spectator,
}

/// Why an event does not follow on from a view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EventFault {
    /// The view's game has ended.
    #[error("comes after the end of the game")]
    AfterEnd,
    /// The view shows its move already.
    #[error("is in the view already")]
    Repeated,
    /// Events before it are missing.
    #[error("comes after a gap")]
    Gap,
    /// It moves cards that the view does not have.
    #[error("does not fit its cards: it may be of another game, or another viewer's")]
    WrongCards,
}
