//! Matches, the table that referees them over a network, and the client at its other end.

mod any_file;
mod client;
mod match_save;
mod matches;
mod positive;
mod protocol;
mod scoring;
mod seat_changes;
mod table;

pub use any_file::load_any_file;
pub use client::{
    Client, ClientRequest, MAX_MESSAGE_BYTES, RefusedUpdate, Update, view_after, view_sample,
};
pub use matches::{Match, Scoresheet};
#[cfg(feature = "schema")]
pub(crate) use protocol::Request;
pub use protocol::{Incoming, MAX_REQUEST_BYTES, Mail, Message, shared_events, shared_view};
pub use seat_changes::describe_seats;
pub use table::{Hold, Hosted, Table, TableSettings, for_bindings};

/// The parts of a table's [`Message`]s.
pub mod messages {
    pub use super::protocol::{
        AckMessage, Code, EventsMessage, Name, PlayedBy, RefusedMessage, SeatStatus,
        SnapshotMessage, StatusMessage, TableCode, WordedRefusal,
    };
}
