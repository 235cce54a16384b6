//! A table's refusal of a request.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{MAX_REQUEST_BYTES, Name, Ticket};
use crate::hosting::positive::Positive;
use crate::model::{NotationFault, Phrase, Refusal, RefusalCode};
use crate::words::Narrator;

tags!(Refused = "refused");

/// Why the table itself, and not the game's rules, refuses a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "snake_case")]
pub(crate) enum TableCode {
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged, expecting = "it is no known code")]
pub(crate) enum Code {
    Table(TableCode),
    Rules(RefusalCode),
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
pub(crate) struct WordedRefusal {
    #[serde(flatten)]
    pub facts: Refusal,
    pub message: String,
}

/// A request was refused.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct RefusedMessage {
    r#type: Refused,
    /// The request's id, if it had one that could be read.
    pub id: Option<Positive>,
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

impl RefusedMessage {
    /// The table's own refusal, with the catalogue's sentence for it.
    pub fn new(ticket: Option<Ticket>, code: impl Into<Code>) -> Self {
        let code = code.into();
        let key = format!("table-{}", json!(code).as_str().unwrap_or_default());
        let message =
            Narrator::default().describe(&Phrase::new(&key).number("limit", MAX_REQUEST_BYTES));
        Self::saying(ticket, code, message.unwrap_or(key))
    }

    pub fn saying(ticket: Option<Ticket>, code: impl Into<Code>, message: String) -> Self {
        let (id, client) = ticket.map_or((None, None), |ticket| (Some(ticket.id), ticket.client));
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

    pub fn by_rules(ticket: Ticket, facts: Refusal) -> Self {
        let message = facts.to_string();
        let refusal = Some(WordedRefusal { facts, message: message.clone() });
        Self { refusal, ..Self::saying(Some(ticket), facts.reason.code, message) }
    }
}
