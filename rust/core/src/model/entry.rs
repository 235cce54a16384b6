//! A move with its seat.

use std::fmt;
use std::str::FromStr;

use crate::model::{Error, Move, Result, is_blank, serde_as_text, shorten};

/// A move, with the seat that makes it. It prints as, and parses from, `seat: move`.
///
/// # Examples
///
/// ```
/// use cardrules::{Entry, Move};
///
/// assert_eq!("2: turn".parse::<Entry>()?, Entry::by(2, Move::Turn));
/// assert_eq!(Entry::by_host(Move::Stop).to_string(), "host: stop");
/// # Ok::<(), cardrules::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The seat that made it; `None` for the host.
    pub seat: Option<usize>,
    /// The move.
    pub mv: Move,
}

impl Entry {
    /// A seat's move.
    pub const fn by(seat: usize, mv: Move) -> Self {
        Self { seat: Some(seat), mv }
    }

    /// The host's move: [`Move::Stop`] or [`Move::Shift`].
    pub const fn by_host(mv: Move) -> Self {
        Self { seat: None, mv }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seat {
            Some(seat) => write!(f, "{seat}: {}", self.mv),
            None => write!(f, "host: {}", self.mv),
        }
    }
}

/// Why a text is not an [`Entry`], apart from a fault in the move itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EntryFault {
    /// It has no colon.
    #[error("is not of the form 'seat: move', as in '0: turn'")]
    NoColon,
    /// What comes before the colon is not a seat.
    #[error("must start with a seat number or 'host'")]
    BadSeat,
    /// It gives the host a player's move.
    #[error("is not the host's move: the host can only stop or shift")]
    NotHostsMove,
}

impl FromStr for Entry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = |fault| Error::BadEntry { text: shorten(text, 40), fault };
        let parts = text.split_once([':', '：']);
        let (seat, mv) = parts.ok_or_else(|| malformed(EntryFault::NoColon))?;
        let seat = seat.trim_matches(is_blank);
        let mv = mv.trim_matches(is_blank).parse()?;
        if !seat.eq_ignore_ascii_case("host") {
            Ok(Self::by(seat.parse().map_err(|_| malformed(EntryFault::BadSeat))?, mv))
        } else if matches!(mv, Move::Stop | Move::Shift) {
            Ok(Self::by_host(mv))
        } else {
            Err(malformed(EntryFault::NotHostsMove))
        }
    }
}

serde_as_text!(Entry, "A move with its seat.", "^([0-9]+|host): ");
