//! Matches, and the table that referees them over a network.

mod match_save;
mod matches;
mod positive;
mod protocol;
mod table;

pub use matches::Match;
pub use protocol::{Incoming, MAX_REQUEST_BYTES, Mail, Message};
#[cfg(feature = "schema")]
pub(crate) use protocol::{Request, Sent};
pub use table::{Hosted, Table, TableSettings};
