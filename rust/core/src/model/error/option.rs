//! The values that an option accepts, and one that it does not.

use serde::Serialize;
use serde_json::Value;

use super::dialect::Dialect;
use crate::model::{quote, shorten};

/// The most seats that any game has.
pub(crate) const MAX_SEATS: usize = 255;

/// The values that one option accepts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Allowed {
    /// True or false.
    Flag,
    /// A whole number in a range.
    Range {
        /// The least.
        min: u64,
        /// The greatest.
        max: u64,
    },
    /// A list with a whole number in a range for each seat.
    BySeat {
        /// The least.
        min: i64,
        /// The greatest.
        max: i64,
    },
    /// One of some words.
    Words {
        /// The words.
        words: Vec<String>,
    },
}

/// One option's name and limits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct OptionSpec {
    /// The name, as a keyword argument.
    pub name: String,
    /// The values accepted.
    pub allowed: Allowed,
    /// Whether null is accepted too.
    pub nullable: bool,
}

impl OptionSpec {
    pub(crate) fn accepts(&self, value: &Value) -> bool {
        match &self.allowed {
            _ if value.is_null() => self.nullable,
            Allowed::Flag => value.is_boolean(),
            Allowed::Range { min, max } => {
                value.as_u64().is_some_and(|number| (*min..=*max).contains(&number))
            }
            Allowed::BySeat { min, max } => {
                let fits = |item: &Value| item.as_i64().is_some_and(|n| (*min..=*max).contains(&n));
                let items = value.as_array();
                items.is_some_and(|items| items.len() <= MAX_SEATS && items.iter().all(fits))
            }
            Allowed::Words { words } => words.iter().any(|word| value == word),
        }
    }

    /// The values accepted, in words.
    pub fn allowed_in_words(&self, dialect: Dialect) -> String {
        let allowed = match &self.allowed {
            Allowed::Flag => format!("{} or {}", dialect.yes, dialect.no),
            Allowed::Range { min, max } => format!("a whole number from {min} to {max}"),
            Allowed::BySeat { min, max } => {
                format!("a list with a whole number from {min} to {max} for each seat,")
            }
            Allowed::Words { words } => format!("'{}'", words.join("' or '")),
        };
        if self.nullable { format!("{allowed} or {}", dialect.null) } else { allowed }
    }
}

/// An option with a value that it does not accept.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadOption {
    /// The option's name, and what it accepts.
    pub spec: OptionSpec,
    /// The value given.
    pub given: Value,
}

impl BadOption {
    /// Whether the value has the wrong type, and is not just out of range.
    pub fn is_wrong_type(&self) -> bool {
        let given = &self.given;
        let is_right = match self.spec.allowed {
            Allowed::Flag => given.is_boolean(),
            Allowed::Range { .. } => is_whole(given),
            Allowed::BySeat { .. } => given.as_array().is_some_and(|all| all.iter().all(is_whole)),
            Allowed::Words { .. } => given.is_string(),
        };
        !is_right
    }

    pub(super) fn message(&self, dialect: Dialect) -> String {
        let given = match &self.given {
            Value::Null => dialect.null.into(),
            Value::Bool(true) => dialect.yes.into(),
            Value::Bool(false) => dialect.no.into(),
            Value::String(text) => quote(text),
            other => shorten(&other.to_string(), 40),
        };
        format!("{} must be {}, not {given}", self.spec.name, self.spec.allowed_in_words(dialect))
    }
}

/// A whole number too big for 64 bits arrives as a float.
fn is_whole(value: &Value) -> bool {
    value.is_i64() || value.as_f64().is_some_and(|number| number.abs() > 9e18)
}
