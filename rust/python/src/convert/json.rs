//! Plain Python data as JSON values, within limits that a cycle or a huge graph cannot pass.

use cardrules::{Error, MAX_DEPTH, Metadata};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyList, PyMappingProxy, PyString, PyTuple};
use serde_json::{Map, Number, Value};

use super::arguments::{entries, int, is_mapping};
use super::builder::{Builder, Plain};
use super::card::PyCard;
use super::errors::{Result, wrong_type, wrong_value};
use crate::cpython::{self, Object};

const MOST_VALUES: usize = 1 << 20;
const MOST_TEXT_BYTES: usize = 16 << 20;

/// Whether a `Card` may stand for its text. Where it would come back as a string, it may not.
#[derive(Clone, Copy, PartialEq)]
pub enum Cards {
    AsText,
    Refused,
}

pub fn from_python(name: &str, value: &Object<'_>, cards: Cards) -> Result<Value> {
    Reader { name, cards, values_read: 0, text_read: 0 }.read(value, 0)
}

pub fn metadata(value: &Object<'_>) -> Result<Metadata> {
    match from_python("metadata", value, Cards::Refused)? {
        Value::Object(fields) => Ok(Metadata::new(fields)?),
        _ => Err(wrong_type("metadata", "a dict", value)),
    }
}

/// Read-only, since changing it would change nothing.
pub fn metadata_to_python<'py>(
    py: Python<'py>,
    metadata: &Metadata,
) -> PyResult<Bound<'py, PyMappingProxy>> {
    let mut builder = Builder::new(py, Plain { is_hosts: true });
    let fields = builder.build(metadata.fields().unwrap_or(&Map::new()))?;
    Ok(PyMappingProxy::new(py, fields.cast::<PyDict>()?.as_mapping()))
}

struct Reader<'a> {
    name: &'a str,
    cards: Cards,
    values_read: usize,
    text_read: usize,
}

impl Reader<'_> {
    fn read(&mut self, value: &Object<'_>, depth: usize) -> Result<Value> {
        self.values_read += 1;
        if depth > MAX_DEPTH || self.values_read > MOST_VALUES {
            let limits = format!("the limit of {MAX_DEPTH} levels or of {MOST_VALUES} values");
            return Err(Error::Setup(format!("{} is past {limits}", self.name)).into());
        }
        if value.is_none() {
            Ok(Value::Null)
        } else if let Ok(flag) = value.cast::<PyBool>() {
            Ok(flag.is_true().into())
        } else if value.is_instance_of::<PyString>() {
            self.text(value).map(Value::String)
        } else if let Ok(float) = value.cast::<PyFloat>() {
            let number = Number::from_f64(float.value()).map(Value::Number);
            number
                .ok_or_else(|| wrong_value(&format!("a number in {}", self.name), "finite", value))
        } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
            cpython::iterate(value)?.map(|item| self.read(&item?, depth + 1)).collect()
        } else if let (Ok(card), Cards::AsText) = (value.cast::<PyCard>(), self.cards) {
            Ok(card.get().0.to_string().into())
        } else if is_mapping(value)? {
            let mut fields = Map::new();
            for (key, item) in entries(value)? {
                fields.insert(self.text(&key)?, self.read(&item, depth + 1)?);
            }
            Ok(fields.into())
        } else if let Some(int) = int(value)? {
            // One beyond 64 bits becomes a float, which every range check refuses.
            Ok(int
                .extract::<i64>()
                .map_or_else(|_| int.extract().unwrap_or(f64::MAX).into(), Value::from))
        } else {
            let allowed = "None, a bool, a number, a str, a list or a dict";
            Err(wrong_type(&format!("a value in {}", self.name), allowed, value))
        }
    }

    fn text(&mut self, value: &Object<'_>) -> Result<String> {
        let text = value.cast::<PyString>();
        let text =
            text.map_err(|_| wrong_type(&format!("a key in {}", self.name), "a str", value))?;
        let text = text.to_str();
        let text = text
            .map_err(|_| wrong_value(&format!("text in {}", self.name), "valid Unicode", value))?;
        // One long string can stand in a list any number of times at no cost to Python.
        self.text_read += text.len();
        if self.text_read > MOST_TEXT_BYTES {
            let limit = MOST_TEXT_BYTES >> 20;
            return Err(Error::Setup(format!(
                "{} is past the limit of {limit} MiB of text",
                self.name
            ))
            .into());
        }
        Ok(text.into())
    }
}
