//! JavaScript's values as the core's types, with errors that name the value and what is allowed.

use std::ops::RangeInclusive;

use cardrules::internal::{LARGEST_NUMBER, quote};
use cardrules::{Metadata, Seed};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::failure::{Failure, Result};

/// Parses JSON that `js/json.ts` wrote, and has already checked against its limits.
pub fn parse(text: &str) -> Result<Value> {
    serde_json::from_str(text).map_err(|error| Failure::setup(error.to_string()))
}

pub fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the core's data has plain keys")
}

/// A number as a seat or a count, unless it is `NaN`, a fraction, negative or too big. Parameters
/// are floats, since wasm-bindgen would turn each of those into 0 for an integer.
#[inline]
pub fn natural(number: f64) -> Option<usize> {
    let whole = number as usize;
    if whole as f64 == number { Some(whole) } else { None }
}

/// A number as JavaScript writes it.
#[cold]
pub fn show_number(number: f64) -> String {
    format!("{number:?}").trim_end_matches(".0").replace("inf", "Infinity")
}

fn show(value: &Value) -> String {
    match value {
        Value::String(text) => quote(text),
        Value::Array(_) => "an array".into(),
        Value::Object(_) => "an object".into(),
        other => other.to_string(),
    }
}

#[cold]
pub fn wrong_type(name: &str, allowed: &str, value: &Value) -> Failure {
    Failure::of_type(format!("{name} must be {allowed}, not {}", show(value)))
}

#[cold]
fn wrong_value(name: &str, allowed: &str, value: &Value) -> Failure {
    Failure::setup(format!("{name} must be {allowed}, not {}", show(value)))
}

pub fn flag(name: &str, value: &Value) -> Result<bool> {
    value.as_bool().ok_or_else(|| wrong_type(name, "true or false", value))
}

pub fn number(name: &str, value: &Value) -> Result<f64> {
    value.as_f64().ok_or_else(|| wrong_type(name, "a number", value))
}

pub fn text<'a>(name: &str, value: &'a Value) -> Result<&'a str> {
    value.as_str().ok_or_else(|| wrong_type(name, "a string", value))
}

pub fn array<'a>(name: &str, value: &'a Value) -> Result<&'a [Value]> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| wrong_type(name, "an array", value))
}

pub fn object(name: &str, value: Value) -> Result<Map<String, Value>> {
    match value {
        Value::Object(fields) => Ok(fields),
        other => Err(wrong_type(name, "an object", &other)),
    }
}

pub fn whole(name: &str, value: &Value, range: RangeInclusive<u64>) -> Result<u64> {
    number(name, value)?;
    value.as_u64().filter(|number| range.contains(number)).ok_or_else(|| {
        let allowed = format!("a whole number from {} to {}", range.start(), range.end());
        wrong_value(name, &allowed, value)
    })
}

/// The values of an object whose keys are seats, which the core will check against the table.
pub fn by_seat<T>(
    name: &str,
    value: &Value,
    read: impl Fn(&Value) -> Result<T>,
) -> Result<Vec<(usize, T)>> {
    let fields = value.as_object().ok_or_else(|| wrong_type(name, "an object, by seat", value))?;
    let entry = |(key, value): (&String, _)| {
        let seat = key.parse::<usize>().ok().filter(|seat| seat.to_string() == *key);
        let bad = || wrong_value(&format!("a key in {name}"), "a seat", &key.as_str().into());
        Ok((seat.ok_or_else(bad)?, read(value)?))
    };
    fields.iter().map(entry).collect()
}

/// A bigint arrives as its digits.
pub fn seed(name: &str, value: &Value) -> Result<Seed> {
    match value {
        Value::String(digits) => Ok(digits.parse()?),
        Value::Number(number) => {
            let exact = number.as_u64().filter(|&number| number <= LARGEST_NUMBER);
            let allowed = "a whole number from 0 to 2**53 - 1, a bigint or a string of digits";
            exact.map(Seed::from).ok_or_else(|| wrong_value(name, allowed, value))
        }
        _ => Err(wrong_type(name, "a bigint, a string of digits or a number", value)),
    }
}

pub fn read_metadata(text: &str) -> Result<Metadata> {
    Ok(Metadata::new(object("metadata", parse(text)?)?)?)
}

pub fn write_metadata(metadata: &Metadata) -> String {
    write(metadata.fields().unwrap_or(&Map::new()))
}
