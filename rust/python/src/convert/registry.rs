//! The classes written in Python that the binding makes instances of: errors, enums and shapes.
//!
//! Python hands them over as it is imported, so the binding imports none of the package. The first
//! class of each name is kept for good, and a second import of the package is given it back.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};
use rustc_hash::FxHashMap;

use crate::cpython::{Object, immortal};
use crate::sync::CachedMap;

pub struct Class {
    pub class: Py<PyType>,
    /// A shape's fields, in the order in which the core writes them.
    pub fields: Vec<Py<PyString>>,
    /// An event's `type`.
    pub event_type: Option<Py<PyAny>>,
    /// An enum's members, by value.
    pub members: FxHashMap<String, Py<PyAny>>,
}

static BY_NAME: CachedMap<String, &'static Class> = CachedMap::new();
static BY_ADDRESS: CachedMap<usize, &'static Class> = CachedMap::new();

/// Registers a class, and returns the first that was registered under its name.
///
/// A view or an event also has a `tag`: the text of its first field in JSON, which tells its class.
#[pyfunction]
#[pyo3(signature = (kind, /, tag = None))]
pub fn register<'py>(kind: Bound<'py, PyType>, tag: Option<String>) -> PyResult<Object<'py>> {
    let (py, name) = (kind.py(), kind.name()?.to_string());
    if let Some(first) = find(&name) {
        return Ok(first.class.bind(py).clone().into_any());
    }
    let own = kind.getattr("__dict__")?;
    let slots: Vec<String> =
        own.get_item("__slots__").map_or(Ok(Vec::new()), |slots| slots.extract())?;
    let members =
        own.get_item("_value2member_map_").ok().and_then(|map| map.cast_into::<PyDict>().ok());
    let members = members
        .into_iter()
        .flatten()
        .map(|(value, member)| Ok((value.extract()?, immortal(member).unbind())));
    let class = Class {
        fields: slots.iter().map(|field| PyString::intern(py, field).unbind()).collect(),
        members: members.collect::<PyResult<_>>()?,
        event_type: own.get_item("type").ok().map(Bound::unbind),
        class: kind.unbind(),
    };
    let first = *BY_NAME.insert(name, Box::leak(Box::new(class)));
    if let Some(tag) = tag {
        BY_NAME.insert(tag, first);
    }
    BY_ADDRESS.insert(first.class.as_ptr().addr(), first);
    Ok(first.class.bind(py).clone().into_any())
}

/// The class with this name or tag, if there is one.
#[inline]
pub fn find(name: &str) -> Option<&'static Class> {
    BY_NAME.get(name).copied()
}

#[inline]
pub fn class(name: &str) -> PyResult<&'static Class> {
    find(name).ok_or_else(|| not_generated(name))
}

/// The entry for exactly this class.
#[inline]
pub fn entry_of(class: *mut pyo3::ffi::PyObject) -> Option<&'static Class> {
    BY_ADDRESS.get(&class.addr()).copied()
}

/// The member with this value of one of the enums.
pub fn member<'py>(py: Python<'py>, name: &str, value: &str) -> PyResult<Object<'py>> {
    class(name)?.member(py, value)
}

impl Class {
    pub fn member<'py>(&self, py: Python<'py>, value: &str) -> PyResult<Object<'py>> {
        self.members
            .get(value)
            .map(|member| member.bind(py).clone())
            .ok_or_else(|| not_generated(value))
    }
}

#[cold]
pub fn not_generated(name: &str) -> PyErr {
    PyRuntimeError::new_err(format!("the generated files are out of date about {name}"))
}
