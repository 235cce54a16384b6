//! A move with its seat.

use std::fmt;
use std::str::FromStr;

use crate::model::{Error, Move, Result, is_blank, quote, serde_as_text};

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

impl FromStr for Entry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = |why: &str| Error::Notation(format!("{} {why}", quote(text)));
        let (seat, mv) = text
            .split_once([':', '：'])
            .ok_or_else(|| malformed("is not of the form 'seat: move', as in '0: turn'"))?;
        let (seat, mv) = (seat.trim_matches(is_blank), mv.trim_matches(is_blank).parse()?);
        if !seat.eq_ignore_ascii_case("host") {
            let seat =
                seat.parse().map_err(|_| malformed("must start with a seat number or 'host'"))?;
            Ok(Self::by(seat, mv))
        } else if matches!(mv, Move::Stop | Move::Shift) {
            Ok(Self::by_host(mv))
        } else {
            Err(malformed("is not the host's move: the host can only stop or shift"))
        }
    }
}

serde_as_text!(Entry, "A move with its seat.", "^([0-9]+|host): ");
