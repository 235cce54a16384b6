//! A host's own data, on its way into a game, a match or a table, and on its way out.

use std::vec::Drain;

use cardrules::Metadata;
use pyo3::prelude::*;
use serde_json::{Map, Value};

use super::builder::{Builder, Plain, Style};
use super::errors::{Result, wrong_type};
use super::json::{self, Cards};
use super::registry;
use crate::cpython::{self, Object};

pub fn from_python(value: &Object<'_>) -> Result<Metadata> {
    match json::from_python("metadata", value, Cards::Refused)? {
        Value::Object(fields) => Ok(Metadata::new(fields)?),
        _ => Err(wrong_type("metadata", "a dict", value)),
    }
}

/// A copy that is read-only at every depth, since a change to it would be lost.
pub fn to_python<'py>(py: Python<'py>, metadata: &Metadata) -> PyResult<Object<'py>> {
    Builder::new(py, ReadOnly).build(metadata.fields().unwrap_or(&Map::new()))
}

/// The lists and dicts of `cardrules._read_only`.
struct ReadOnly;

impl<'py> Style<'py> for ReadOnly {
    const HAS_KEYS: bool = true;

    fn text(&self, py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
        Plain::FOREIGN.text(py, text)
    }

    fn sequence(&self, py: Python<'py>, items: Drain<'_, Object<'py>>) -> PyResult<Object<'py>> {
        let list = Plain::FOREIGN.sequence(py, items)?;
        cpython::call(registry::class(py, "ReadOnlyList")?, &[&list])
    }

    fn record(
        &self,
        py: Python<'py>,
        name: Option<&'static str>,
        parts: &[Object<'py>],
    ) -> PyResult<Object<'py>> {
        let dict = Plain::FOREIGN.record(py, name, parts)?;
        cpython::call(registry::class(py, "ReadOnlyDict")?, &[&dict])
    }
}
