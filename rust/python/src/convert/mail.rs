//! A client's message on its way into a table, and the table's on their way out.

use std::collections::hash_map::Entry;
use std::marker::PhantomData;
use std::sync::Arc;

use cardrules::internal::{
    AnySharedView, AnyViewerEvents, MAX_REQUEST_BYTES, SharedView, shared_events, shared_view,
};
use cardrules::{Incoming, Mail, Message, Position};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyUnicodeDecodeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Map, Value};

use super::builder::{Builder, Plain, shared_text};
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
        None => read(Incoming::Parsed(&bounded_copy(message))),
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

/// A copy of a parsed message, cut down to a bounded size.
///
/// A valid request is a flat object of a few short values, and is copied whole. Anything else loses
/// only what the core does not need in order to refuse it: nested values, the ends of long strings,
/// and surplus fields other than `type` and `id`.
fn bounded_copy(message: &Object<'_>) -> Value {
    const MAX_FIELDS: usize = 16;
    if !message.is_instance_of::<PyDict>() {
        return Value::Null;
    }
    let copy = cpython::copy_dict(message).ok().and_then(|copy| copy.cast_into::<PyDict>().ok());
    let mut fields = Map::new();
    for (key, value) in copy.into_iter().flatten() {
        let key = if let Value::String(key) = scalar(&key) { key } else { String::new() };
        if fields.len() < MAX_FIELDS || key == "type" || key == "id" {
            fields.insert(key, scalar(&value));
        }
    }
    fields.into()
}

/// A JSON scalar as it is, and anything else as `[]`, which no field of a request accepts.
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
        let builder = Builder::new(py, Plain::OWN);
        let mut dicts = Dicts { py, builder, parts: Converted::default() };
        pairs(py, mail, |message| dicts.message(message))
    }
}

fn pairs<'py, 'mail>(
    py: Python<'py>,
    mail: &'mail Mail,
    mut convert: impl FnMut(&'mail Message) -> PyResult<Object<'py>>,
) -> PyResult<Bound<'py, PyList>> {
    let mut messages = Converted::default();
    let mut pairs = Vec::with_capacity(mail.len());
    for (seat, message) in mail {
        let object = messages.get(message, || convert(message))?;
        let pair = cpython::tuple(py, [seat.into_bound_py_any(py)?, object].into_iter())?;
        pairs.push(pair.into_any());
    }
    cpython::list(py, pairs.into_iter())
}

/// One object for all the clones of an `Arc`. So two receivers get the same object only where the
/// core has given them the same `Arc`.
#[derive(Default)]
struct Converted<'py, 'mail> {
    objects: FxHashMap<*const (), Object<'py>>,
    /// Each `Arc` stays borrowed, so no other can come to have its pointer.
    borrowed: PhantomData<fn(&'mail ()) -> &'mail ()>,
}

impl<'py, 'mail> Converted<'py, 'mail> {
    fn get<T>(
        &mut self,
        shared: &'mail Arc<T>,
        convert: impl FnOnce() -> PyResult<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        if Arc::strong_count(shared) == 1 {
            return convert();
        }
        Ok(match self.objects.entry(Arc::as_ptr(shared).cast()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(empty) => empty.insert(convert()?).clone(),
        })
    }
}

/// Makes messages into dicts. An event or a layout that several of them hold is converted once, or
/// a table of 255 seats would make 255 copies of every seat's cards.
struct Dicts<'py, 'mail> {
    py: Python<'py>,
    builder: Builder<'py, Plain>,
    parts: Converted<'py, 'mail>,
}

impl<'py, 'mail> Dicts<'py, 'mail> {
    fn message(&mut self, message: &'mail Message) -> PyResult<Object<'py>> {
        let ready = cpython::dict(self.py)?;
        if let Some(events) = shared_events(message) {
            let events = match events {
                AnyViewerEvents::RacingDemon(events) => self.events(events)?,
                AnyViewerEvents::CardLottery(events) => self.events(events)?,
            };
            ready.set_item(shared_text(self.py, "events")?, events)?;
        }
        if let Some(view) = shared_view(message) {
            let view = match view {
                AnySharedView::RacingDemon(view) => self.view(view)?,
                AnySharedView::CardLottery(view) => self.view(view)?,
            };
            ready.set_item(shared_text(self.py, "view")?, view)?;
        }
        self.builder.build_with(message, ready)
    }

    fn part(&mut self, part: &'mail Arc<impl Serialize>) -> PyResult<Object<'py>> {
        self.parts.get(part, || self.builder.build(part))
    }

    fn events(&mut self, events: &'mail [Arc<impl Serialize>]) -> PyResult<Bound<'py, PyList>> {
        let events = events.iter().map(|event| self.part(event)).collect::<PyResult<Vec<_>>>()?;
        cpython::list(self.py, events.into_iter())
    }

    /// A layout's fields lie among those of its view.
    fn view<P: Position>(&mut self, view: &'mail SharedView<P>) -> PyResult<Object<'py>> {
        let layout = self.part(&view.layout)?.cast_into()?;
        self.builder.build_with(view, layout)
    }
}
