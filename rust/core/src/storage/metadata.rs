//! The host's own data about a game.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::{LARGEST_NUMBER, MAX_DEPTH, json};
use crate::{Error, Result};

/// Measured as it is written, and small enough for a line of a record.
const MAX_BYTES: usize = 1 << 20;

/// A JSON object that is known to come back whole from a save or a record.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Metadata(Option<Arc<Map<String, Value>>>);

impl Metadata {
    /// Refuses data that is too large or too deep, or has a number that JavaScript would round.
    pub fn new(fields: Map<String, Value>) -> Result<Self> {
        fields.values().try_for_each(|value| check(value, 2)).map_err(Error::Setup)?;
        if json::to_ascii(&fields).len() > MAX_BYTES {
            return Err(Error::Setup(format!(
                "metadata is over the limit of {} MiB",
                MAX_BYTES >> 20
            )));
        }
        Ok(Self((!fields.is_empty()).then(|| Arc::new(fields))))
    }

    /// The fields; `None` when there are none.
    pub fn fields(&self) -> Option<&Map<String, Value>> {
        self.0.as_deref()
    }
}

fn check(value: &Value, depth: usize) -> Result<(), String> {
    match value {
        Value::Array(_) | Value::Object(_) if depth > MAX_DEPTH => {
            Err(format!("metadata is nested deeper than the limit of {MAX_DEPTH}"))
        }
        Value::Array(items) => items.iter().try_for_each(|item| check(item, depth + 1)),
        Value::Object(fields) => fields.values().try_for_each(|item| check(item, depth + 1)),
        Value::Number(number) if number.as_f64().is_none_or(|n| n.abs() > LARGEST_NUMBER) => {
            Err(format!(
                "metadata has {number}, and JavaScript rounds numbers past 2**53 - 1: use a string"
            ))
        }
        _ => Ok(()),
    }
}
