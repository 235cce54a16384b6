//! A table's refusal of a request.

use serde::{Deserialize, Serialize};

use crate::hosting::positive::Positive;
use crate::model::{Refusal, RefusalCode};

tags!(Refused = "refused");

/// What is wrong with a request, where the rules have no say.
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
    /// The request's number, if it had one that could be read.
    pub id: Option<Positive>,
    /// What is wrong: the table's code, or the rules'.
    pub code: Code,
    /// The reason, as a sentence.
    pub message: String,
    /// The facts, where the rules refused a move.
    #[cfg_attr(feature = "schema", schemars(with = "Option<Refusal>"))]
    pub refusal: Option<WordedRefusal>,
}

impl RefusedMessage {
    pub fn new(id: Option<Positive>, code: impl Into<Code>, message: impl Into<String>) -> Self {
        Self { r#type: Refused::Tag, id, code: code.into(), message: message.into(), refusal: None }
    }

    pub fn by_rules(id: Positive, facts: Refusal) -> Self {
        let message = facts.to_string();
        let refusal = Some(WordedRefusal { facts, message: message.clone() });
        Self { refusal, ..Self::new(Some(id), facts.reason.code, message) }
    }
}
