//! A table's refusal of a request.

use serde::{Deserialize, Serialize};

use super::{MAX_REQUEST_BYTES, Name, Ticket};
#[cfg(feature = "schema")]
use crate::hosting::positive::Positive;
use crate::model::{Describe, NotationFault, Phrase, Refusal, RefusalCode};
use crate::words::Narrator;

tags!(Refused = "refused");

/// Why the table itself, and not the game's rules, refuses a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs, reason = "docs/protocol.md has the cause of each")]
#[non_exhaustive]
pub enum TableCode {
    Malformed,
    TooLarge,
    Spectator,
    Ahead,
    OtherGame,
    TooOld,
    IdReused,
    TooFast,
    TooEarly,
    Suspended,
    OtherSeat,
}

/// Why a request is refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline, description = ""))]
#[serde(untagged, expecting = "it is no known code")]
#[allow(missing_docs, reason = "each is described by its type")]
#[non_exhaustive]
pub enum Code {
    Table(TableCode),
    Rules(RefusalCode),
    /// A code that a [`Client`](crate::Client) was sent by a later release.
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown(String),
}

impl Code {
    fn name(&self) -> &str {
        match self {
            Self::Table(code) => code.into(),
            Self::Rules(code) => code.into(),
            Self::Unknown(code) => code,
        }
    }
}

impl From<TableCode> for Code {
    fn from(code: TableCode) -> Self {
        Self::Table(code)
    }
}

impl From<RefusalCode> for Code {
    fn from(code: RefusalCode) -> Self {
        Self::Rules(code)
    }
}

/// The rules' refusal, with its sentence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WordedRefusal {
    /// The refusal.
    #[serde(flatten)]
    pub facts: Refusal,
    /// Its sentence.
    pub message: String,
}

/// A request was refused.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RefusedMessage {
    r#type: Refused,
    /// The request's id, if it had one that could be read.
    #[cfg_attr(feature = "schema", schemars(with = "Option<Positive>"))]
    pub id: Option<u64>,
    /// What is wrong: one of the table's own codes, or a refusal code of the rules.
    pub code: Code,
    /// The reason, as a sentence.
    pub message: String,
    /// The details, if the rules refused a move.
    #[cfg_attr(feature = "schema", schemars(with = "Option<Refusal>"))]
    pub refusal: Option<WordedRefusal>,
    /// The request's `client`, if it had one. The answer is for that client alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub client: Option<Name>,
    /// The details, if the request is `malformed` because its move cannot be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notation: Option<Box<NotationFault>>,
}

impl Describe for RefusedMessage {
    fn phrase(&self) -> Phrase {
        match (&self.refusal, &self.notation) {
            (Some(refusal), _) => refusal.facts.phrase(),
            (_, Some(fault)) => fault.phrase(),
            _ => Phrase::of_table(self.code.name(), &self.message),
        }
    }
}

impl RefusedMessage {
    /// The table's own refusal, with the catalogue's sentence for it.
    pub(crate) fn new(ticket: Option<Ticket>, code: impl Into<Code>) -> Self {
        let code = code.into();
        let key = format!("table-{}", code.name());
        let message =
            Narrator::default().describe(&Phrase::new(&key).number("limit", MAX_REQUEST_BYTES));
        Self::saying(ticket, code, message.unwrap_or(key))
    }

    pub(crate) fn saying(ticket: Option<Ticket>, code: impl Into<Code>, message: String) -> Self {
        let (id, client) = ticket.map_or((None, None), |ticket| (Some(ticket.id.0), ticket.client));
        Self {
            r#type: Refused::Tag,
            id,
            code: code.into(),
            message,
            refusal: None,
            client,
            notation: None,
        }
    }

    pub(crate) fn by_rules(ticket: Ticket, facts: Refusal) -> Self {
        let message = facts.to_string();
        let refusal = Some(WordedRefusal { facts, message: message.clone() });
        Self { refusal, ..Self::saying(Some(ticket), facts.reason.code, message) }
    }
}
