//! Plain Python data as JSON, within limits that a cycle or a huge graph cannot pass.

use std::cell::Cell;

use cardrules::internal::MAX_DEPTH;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyString, PyTuple};
use serde::ser::{self, Serialize, SerializeMap, SerializeSeq, Serializer};
use serde_json::Value;

use super::arguments::{entries, int, is_mapping};
use super::card::PyCard;
use super::errors::{Failure, Result, wrong_type, wrong_value};
use crate::cpython::{self, Object};

const MAX_VALUES: usize = 1 << 20;
const MAX_TEXT_BYTES: usize = 16 << 20;

/// Whether a `Card` is accepted in place of its text. Metadata refuses it, since it would come back
/// as a `str`.
#[derive(Clone, Copy, PartialEq)]
pub enum Cards {
    AsText,
    Refused,
}

pub fn from_python(name: &str, value: &Object<'_>, cards: Cards) -> Result<Value> {
    Reading::run(name, value, cards, |part| serde_json::to_value(part))
}

pub fn text(name: &str, value: &Object<'_>) -> Result<String> {
    Reading::run(name, value, Cards::AsText, |part| serde_json::to_string(part))
}

struct Reading<'a> {
    name: &'a str,
    cards: Cards,
    values_read: Cell<usize>,
    text_read: Cell<usize>,
    /// A serializer's own error can hold only text.
    failure: Cell<Option<Failure>>,
}

struct Part<'a, 'py> {
    reading: &'a Reading<'a>,
    value: &'a Object<'py>,
    depth: usize,
}

impl Reading<'_> {
    fn run<T>(
        name: &str,
        value: &Object<'_>,
        cards: Cards,
        write: impl FnOnce(&Part<'_, '_>) -> serde_json::Result<T>,
    ) -> Result<T> {
        let reading = Reading {
            name,
            cards,
            values_read: Cell::new(0),
            text_read: Cell::new(0),
            failure: Cell::new(None),
        };
        write(&Part { reading: &reading, value, depth: 0 }).map_err(|error| {
            reading.failure.take().unwrap_or_else(|| Failure::setup(error.to_string()))
        })
    }

    fn fail<E: ser::Error>(&self, failure: impl Into<Failure>) -> E {
        self.failure.set(Some(failure.into()));
        E::custom("")
    }

    fn text<'a, E: ser::Error>(&self, value: &'a Object<'_>) -> std::result::Result<&'a str, E> {
        let name = self.name;
        let text = value.cast::<PyString>();
        let text =
            text.map_err(|_| self.fail(wrong_type(&format!("a key in {name}"), "a str", value)))?;
        let text = text.to_str().map_err(|_| {
            self.fail(wrong_value(&format!("text in {name}"), "valid Unicode", value))
        })?;
        // A small list can hold one long string many times over, so the total is limited.
        self.text_read.update(|bytes| bytes + text.len());
        if self.text_read.get() > MAX_TEXT_BYTES {
            let why = format!("{name} is past the limit of {} MiB of text", MAX_TEXT_BYTES >> 20);
            return Err(self.fail(Failure::setup(why)));
        }
        Ok(text)
    }
}

impl Serialize for Part<'_, '_> {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        let Self { reading, value, depth } = *self;
        let name = reading.name;
        let depth = depth + 1;
        reading.values_read.update(|count| count + 1);
        if self.depth > MAX_DEPTH || reading.values_read.get() > MAX_VALUES {
            let limits = format!("the limit of {MAX_DEPTH} levels or of {MAX_VALUES} values");
            return Err(reading.fail(Failure::setup(format!("{name} is past {limits}"))));
        }
        let fail = |error: PyErr| reading.fail(error);
        if value.is_none() {
            to.serialize_none()
        } else if let Ok(flag) = value.cast::<PyBool>() {
            to.serialize_bool(flag.is_true())
        } else if value.is_instance_of::<PyString>() {
            to.serialize_str(reading.text(value)?)
        } else if let Some(int) =
            value.cast_exact::<PyInt>().ok().and_then(|int| int.extract().ok())
        {
            to.serialize_i64(int)
        } else if let Ok(items) = value.cast_exact::<PyList>() {
            let mut list = to.serialize_seq(None)?;
            for item in items {
                list.serialize_element(&Part { reading, value: &item, depth })?;
            }
            list.end()
        } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
            let mut list = to.serialize_seq(None)?;
            for item in cpython::iterate(value).map_err(fail)? {
                list.serialize_element(&Part { reading, value: &item.map_err(fail)?, depth })?;
            }
            list.end()
        } else if let Ok(float) = value.cast::<PyFloat>() {
            if !float.value().is_finite() {
                return Err(reading.fail(wrong_value(
                    &format!("a number in {name}"),
                    "finite",
                    value,
                )));
            }
            to.serialize_f64(float.value())
        } else if let (Ok(card), Cards::AsText) = (value.cast::<PyCard>(), reading.cards) {
            to.collect_str(&card.get().0)
        } else if is_mapping(value).map_err(fail)? {
            let mut fields = to.serialize_map(None)?;
            for (key, value) in &entries(value).map_err(fail)? {
                fields.serialize_entry(reading.text(key)?, &Part { reading, value, depth })?;
            }
            fields.end()
        } else if let Some(int) = int(value).map_err(|failure| reading.fail(failure))? {
            match int.extract() {
                Ok(int) => to.serialize_i64(int),
                // One beyond 64 bits becomes a float, which every range check refuses.
                Err(_) => to.serialize_f64(int.extract().unwrap_or(f64::MAX)),
            }
        } else {
            let allowed = "None, a bool, a number, a str, a list or a dict";
            Err(reading.fail(wrong_type(&format!("a value in {name}"), allowed, value)))
        }
    }
}
