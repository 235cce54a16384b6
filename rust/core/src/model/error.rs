//! Everything that can go wrong.

use crate::model::{Refusal, shorten};

/// Why a call failed. A call that fails changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The rules forbid the move.
    #[error("{0}")]
    Illegal(Box<Refusal>),
    /// The text is not a card or a move. [`Move::read`](crate::Move::read) gives the reason as
    /// data.
    #[error("{0}")]
    Notation(String),
    /// A seat, option, seed, deck or other argument has a value that is not allowed.
    #[error("{0}")]
    Setup(String),
    /// An option, or a part of a position, has the wrong type.
    #[error("{0}")]
    Type(String),
    /// A position set by hand is impossible, for all of these reasons.
    #[error("impossible position: {}", .0.join("; "))]
    Impossible(Vec<String>),
    /// A save or a record cannot be read.
    #[error("{}{reason}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    Load {
        /// The line at fault, from 1, where there is one.
        line: Option<usize>,
        /// What is wrong.
        reason: String,
    },
    /// The call came at the wrong time, such as asking for a match's next game before this one
    /// ends.
    #[error("{0}")]
    State(String),
    /// The engine's own state is wrong, in all of these ways. This is always a bug in the engine.
    #[error("broken invariants: {}", .0.join("; "))]
    Invariant(Vec<String>),
}

impl Error {
    pub(crate) fn load(line: Option<usize>, reason: impl ToString) -> Self {
        Self::Load { line, reason: shorten(&reason.to_string(), 2000) }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Illegal(Box::new(refusal))
    }
}

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;
