//! The classes written in Python that the binding makes instances of.
//!
//! Python hands them over as it is imported, so the binding imports none of the package. The first
//! class of each name is kept for good, and a second import of the package is given it back.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use rustc_hash::FxHashMap;

use crate::cpython::{self, Object, PlainClass};
use crate::sync::TextMap;

/// Several times as many as there are classes of any one sort.
const CAPACITY: usize = 256;

static CLASSES: TextMap<Py<PyType>, CAPACITY> = TextMap::new();
static ENUMS: TextMap<Enum, CAPACITY> = TextMap::new();
static RECORDS: TextMap<RecordClass, CAPACITY> = TextMap::new();

pub struct Enum {
    /// The members, by value.
    members: FxHashMap<String, Py<PyAny>>,
}

/// A subclass of `FrozenRecord`.
pub struct RecordClass {
    pub class: PlainClass,
    /// In the order in which the core writes them.
    pub fields: Vec<Py<PyString>>,
}

fn keep<V>(map: &'static TextMap<V, CAPACITY>, name: &str, value: V) -> PyResult<&'static V> {
    map.insert(name, value).ok_or_else(|| PyRuntimeError::new_err("too many classes to register"))
}

/// Registers a class, and returns the first that was registered under its name.
#[pyfunction]
#[pyo3(signature = (kind, /))]
pub fn register<'py>(kind: &Bound<'py, PyType>) -> PyResult<Bound<'py, PyType>> {
    let first = keep(&CLASSES, kind.name()?.to_str()?, kind.clone().unbind())?;
    Ok(first.bind(kind.py()).clone())
}

/// The same for an enum whose members are strings.
#[pyfunction]
#[pyo3(signature = (kind, /))]
pub fn register_enum<'py>(kind: &Bound<'py, PyType>) -> PyResult<Bound<'py, PyType>> {
    let first = register(kind)?;
    let mut members = FxHashMap::default();
    for member in cpython::iterate(&first)? {
        let member = member?;
        members.insert(member.extract()?, member.unbind());
    }
    keep(&ENUMS, first.name()?.to_str()?, Enum { members })?;
    Ok(first)
}

/// The same for a record. `name` is its struct's name in the core or, for a view or an event, the
/// value of its first field in JSON.
#[pyfunction]
#[pyo3(signature = (kind, name, fields, /))]
pub fn register_record<'py>(
    kind: &Bound<'py, PyType>,
    name: &str,
    fields: Vec<Py<PyString>>,
) -> PyResult<Bound<'py, PyType>> {
    let first = register(kind)?;
    keep(&RECORDS, name, RecordClass { class: PlainClass::new(&first)?, fields })?;
    Ok(first)
}

pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<&'py Bound<'py, PyType>> {
    Ok(CLASSES.get(name).ok_or_else(|| not_generated(name))?.bind(py))
}

#[inline]
pub fn record_class(name: &str) -> PyResult<&'static RecordClass> {
    RECORDS.get(name).ok_or_else(|| not_generated(name))
}

#[inline]
pub fn find_enum(name: &str) -> Option<&'static Enum> {
    ENUMS.get(name)
}

/// The member with this value of one of the enums.
pub fn member<'py>(py: Python<'py>, name: &str, value: &str) -> PyResult<Object<'py>> {
    find_enum(name).ok_or_else(|| not_generated(name))?.member(py, value)
}

impl Enum {
    pub fn member<'py>(&self, py: Python<'py>, value: &str) -> PyResult<Object<'py>> {
        Ok(self.members.get(value).ok_or_else(|| not_generated(value))?.bind(py).clone())
    }
}

#[cold]
pub fn not_generated(name: &str) -> PyErr {
    PyRuntimeError::new_err(format!("the generated files are out of date about {name}"))
}
