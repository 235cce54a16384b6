//! What clients and tables say to each other. The JSON Schema is made from these types.

/// Defines the types of `type` fields, each of which has one value.
macro_rules! tags {
    ($($name:ident = $word:literal),+ $(,)?) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
        pub(crate) enum $name {
            #[serde(rename = $word)]
            Tag,
        }
    )+};
}

mod incoming;
mod message;
mod name;
mod refused;
mod request;

pub use incoming::{Incoming, MAX_REQUEST_BYTES};
pub use message::*;
pub use name::Name;
pub(crate) use name::Ticket;
pub use refused::{Code, RefusedMessage, TableCode, WordedRefusal};
pub(crate) use request::{CheckedRequest, Command, Request, RequestKind, SyncRequest};
