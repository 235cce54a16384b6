//! Matches, the table that referees them over a network, and the client at its other end.

mod client;
mod match_save;
mod matches;
mod positive;
mod protocol;
mod table;

pub use client::{Client, ClientRequest, MAX_MESSAGE_BYTES, Update, view_after};
pub use matches::Match;
pub use protocol::{Incoming, MAX_REQUEST_BYTES, Mail, Message};
#[cfg(feature = "schema")]
pub(crate) use protocol::{Request, Sent};
pub use table::{Hold, Hosted, Table, TableSettings};
