//! Reading a client's message, which may be anything.

use std::fmt::Display;

use serde_json::Value;

use super::{CheckedRequest, RefusedMessage, Request, TableCode, Ticket};
use crate::formats::{Json, JsonFault};
use crate::model::Move;

/// The longest request that is read.
pub const MAX_REQUEST_BYTES: usize = 1024;

/// A client's message, in whatever form the server received it. A `&str` converts into one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Incoming<'a> {
    /// JSON text.
    Text(&'a str),
    /// JSON that the host has parsed already.
    Parsed(&'a Value),
    /// A message of this many bytes that was not decoded, because it is not text or is too long.
    Unreadable(usize),
}

impl<'a> From<&'a str> for Incoming<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

fn too_large(ticket: Option<Ticket>) -> Box<RefusedMessage> {
    RefusedMessage::new(ticket, TableCode::TooLarge).into()
}

fn malformed(ticket: Option<Ticket>, why: impl Display) -> Box<RefusedMessage> {
    RefusedMessage::saying(
        ticket,
        TableCode::Malformed,
        format!("The message is malformed: {why}."),
    )
    .into()
}

impl Incoming<'_> {
    /// The request, or the refusal to send if the message is not a valid request.
    pub(crate) fn read(self) -> Result<CheckedRequest, Box<RefusedMessage>> {
        match self {
            Self::Text(text) if text.len() > MAX_REQUEST_BYTES => Err(too_large(None)),
            Self::Text(text) => read_text(text.strip_prefix('\u{feff}').unwrap_or(text)),
            Self::Parsed(value) => read_text(&value.to_string()),
            Self::Unreadable(bytes) if bytes > MAX_REQUEST_BYTES => Err(too_large(None)),
            Self::Unreadable(_) => Err(malformed(None, "it is not JSON, nor any text")),
        }
    }
}

fn read_text(text: &str) -> Result<CheckedRequest, Box<RefusedMessage>> {
    Json::parse(text).map(read_json).unwrap_or_else(|error| {
        // Some encoders write NaN and Infinity. No field takes them, but the sender should hear
        // which request and which field are at fault.
        let finite = text.replace("NaN", "0.5").replace("Infinity", "0.5");
        let named = Json::parse(&finite).ok().and_then(|json| read_json(json).err());
        Err(named.unwrap_or_else(|| {
            malformed(None, format!("it is not JSON: {}", JsonFault::syntax(&error)))
        }))
    })
}

fn read_json(json: Json<'_>) -> Result<CheckedRequest, Box<RefusedMessage>> {
    let ticket = || {
        let client = json.get("client").and_then(|client| client.read(&[]).ok());
        Some(Ticket { client, id: json.get("id")?.read(&[]).ok()? })
    };
    Request::read(json).map_err(|fault| malformed(ticket(), fault))?.checked(|text| {
        if text.len() > MAX_REQUEST_BYTES {
            return Err(too_large(ticket()));
        }
        text.parse::<Move>().map_err(|fault| {
            let mut refusal = malformed(ticket(), &fault);
            refusal.notation = Some(fault);
            refusal
        })
    })
}
