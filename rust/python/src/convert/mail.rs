//! A client's message on its way into a table, and the table's on their way out.

use std::sync::Arc;

use cardrules::internal::MAX_REQUEST_BYTES;
use cardrules::{Incoming, Mail, Message};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyUnicodeDecodeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString};
use serde_json::{Map, Value};

use super::builder::{Builder, Plain};
use super::errors::Result;
use super::text;
use crate::cpython::{self, Object};

/// Hands `read` a message in whichever form it came.
pub fn with_incoming<T>(
    message: &Object<'_>,
    read: impl FnOnce(Incoming<'_>) -> Result<T>,
) -> Result<T> {
    if let Ok(text) = message.cast::<PyString>() {
        return read(Incoming::Text(&text.to_string_lossy()));
    }
    match text::byte_count(message) {
        None => read(Incoming::Parsed(&outline(message))),
        Some(bytes) if bytes > MAX_REQUEST_BYTES => read(Incoming::Unreadable(bytes)),
        Some(bytes) => match text::decode(message) {
            Ok(text) => read(Incoming::Text(&text.to_string_lossy())),
            Err(error) if error.is_instance_of::<PyUnicodeDecodeError>(message.py()) => {
                read(Incoming::Unreadable(bytes))
            }
            Err(error) => Err(error.into()),
        },
    }
}

/// As much of a parsed message as decides the answer. A request is a small, flat object, so
/// whatever is not JSON, or is too much, can stand as something smaller that is as wrong.
fn outline(message: &Object<'_>) -> Value {
    const MOST_FIELDS: usize = 16;
    let Ok(message) = message.cast::<PyDict>() else { return Value::Null };
    let mut fields = Map::new();
    for (key, value) in message.copy().into_iter().flatten() {
        let key = if let Value::String(key) = scalar(&key) { key } else { String::new() };
        if fields.len() < MOST_FIELDS || key == "type" || key == "id" {
            fields.insert(key, scalar(&value));
        }
    }
    fields.into()
}

fn scalar(value: &Object<'_>) -> Value {
    let known = if value.is_none() {
        Some(Value::Null)
    } else if let Ok(flag) = value.cast::<PyBool>() {
        Some(flag.is_true().into())
    } else if let Ok(text) = value.cast::<PyString>() {
        Some(text.to_string_lossy().chars().take(MAX_REQUEST_BYTES + 1).collect::<String>().into())
    } else if let Ok(float) = value.cast::<PyFloat>() {
        serde_json::Number::from_f64(float.value()).map(Value::Number)
    } else {
        value.cast::<PyInt>().ok().and_then(|int| int.extract::<i64>().ok()).map(Value::from)
    };
    known.unwrap_or_else(|| Value::Array(Vec::new()))
}

/// `(seat, message)` pairs, in which each distinct message is one dict or one `str`.
pub fn to_python<'py>(py: Python<'py>, mail: &Mail, as_text: bool) -> PyResult<Bound<'py, PyList>> {
    if as_text {
        let mut text = Vec::with_capacity(2048);
        pairs(py, mail, |message| {
            text.clear();
            serde_json::to_writer(&mut text, message).expect("a message has plain keys");
            Ok(PyString::from_bytes(py, &text)?.into_any())
        })
    } else {
        let mut builder = Builder::new(py, Plain { is_hosts: false }).sharing_lists();
        pairs(py, mail, |message| builder.build(message))
    }
}

fn pairs<'py>(
    py: Python<'py>,
    mail: &Mail,
    mut convert: impl FnMut(&Message) -> PyResult<Object<'py>>,
) -> PyResult<Bound<'py, PyList>> {
    let mut shared: Vec<(&Arc<Message>, Object<'py>)> = Vec::new();
    let mut pairs = Vec::with_capacity(mail.len());
    for (seat, message) in mail {
        let known = shared.iter().rfind(|(known, _)| Arc::ptr_eq(known, message));
        let object = match known {
            Some((_, object)) => object.clone(),
            None => {
                let object = convert(message)?;
                shared.extend((Arc::strong_count(message) > 1).then(|| (message, object.clone())));
                object
            }
        };
        pairs.push(
            cpython::tuple(py, [seat.into_bound_py_any(py)?, object].into_iter())?.into_any(),
        );
    }
    cpython::list(py, pairs.into_iter())
}
