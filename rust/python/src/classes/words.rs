//! The catalogue of words, for the Python classes that describe and draw themselves.

use pyo3::prelude::*;

use crate::convert::arguments::{is_mapping, narrator};
use crate::convert::errors::{Result, wrong_class};
use crate::convert::json;
use crate::cpython::Object;

/// The sentence for an event, a refusal or a `refused` message, as a `Table` sends them.
#[pyfunction]
#[pyo3(signature = (message, /, language = "en", names = None))]
pub fn describe(
    message: &Object<'_>,
    language: &str,
    names: Option<&Object<'_>>,
) -> Result<String> {
    if !is_mapping(message)? {
        return Err(wrong_class("message", "a dict", message));
    }
    let message = json::from_python("message", message, json::Cards::AsText)?;
    Ok(narrator(language, names)?.describe(&message)?)
}

/// A sentence for each seat whose player has left, run out of time or come, between two statuses.
#[pyfunction]
#[pyo3(signature = (before, after, /, language = "en", names = None))]
pub fn describe_seats(
    before: &Object<'_>,
    after: &Object<'_>,
    language: &str,
    names: Option<&Object<'_>>,
) -> Result<Vec<String>> {
    let (before, after) = (json::text("before", before)?, json::text("after", after)?);
    Ok(cardrules::internal::describe_seats(&narrator(language, names)?, &before, &after)?)
}

/// One entry of the catalogue, filled in from a dict.
#[pyfunction]
pub fn phrase(
    key: &str,
    fields: &Object<'_>,
    language: &str,
    names: Option<&Object<'_>>,
) -> Result<String> {
    let fields = json::from_python("fields", fields, json::Cards::AsText)?;
    Ok(narrator(language, names)?.phrase(key, &fields)?)
}
