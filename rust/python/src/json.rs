//! Plain Python data as JSON values, within limits that a cycle or a huge graph cannot pass.

use cardrules::{Error, MAX_DEPTH};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyList, PyMapping, PyString, PyTuple};
use serde_json::{Map, Number, Value};

use crate::arguments::Object;
use crate::card::PyCard;
use crate::errors::{Result, wrong_type, wrong_value};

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
            value.try_iter()?.map(|item| self.read(&item?, depth + 1)).collect()
        } else if let (Ok(card), Cards::AsText) = (value.cast::<PyCard>(), self.cards) {
            Ok(card.get().0.to_string().into())
        } else if let Ok(mapping) = value.cast::<PyMapping>() {
            let mut fields = Map::new();
            for item in mapping.items()? {
                let (key, item): (Object<'_>, Object<'_>) = item.extract()?;
                fields.insert(self.text(&key)?, self.read(&item, depth + 1)?);
            }
            Ok(fields.into())
        } else if let Ok(whole) = value.call_method0("__index__") {
            // One beyond 64 bits becomes a float, which every range check refuses.
            Ok(whole
                .extract::<i64>()
                .map_or_else(|_| whole.extract().unwrap_or(f64::MAX).into(), Value::from))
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
