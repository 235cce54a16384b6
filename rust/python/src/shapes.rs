//! The core's data as Python's: plain for JSON, or as the typed classes made from the same schema.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;
use serde::Serialize;

use crate::arguments::Object;

/// Dicts, lists, strings and numbers.
pub fn plain<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    Ok(pythonize::pythonize(py, value)?)
}

/// Frozen objects. `decoder` names the function of `cardrules._decode` that builds them.
pub fn typed<'py>(decoder: &str, game: &str, plain: Object<'py>) -> PyResult<Object<'py>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let py = plain.py();
    let module =
        MODULE.get_or_try_init(py, || py.import("cardrules._decode").map(Bound::unbind))?;
    module.bind(py).call_method1(decoder, (game, plain))
}

/// The member with this value of one of the enums in `cardrules._enums`.
pub fn member<'py>(py: Python<'py>, name: &str, value: &str) -> PyResult<Object<'py>> {
    static MEMBERS: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    MEMBERS.import(py, "cardrules._enums", "MEMBERS")?.as_any().get_item(name)?.get_item(value)
}

/// The object made for an equal value a short while ago, or else a new one.
pub fn reusing<'a, T: PartialEq, O: Clone>(
    made: &mut Vec<(&'a T, O)>,
    value: &'a T,
    make: impl FnOnce(&'a T) -> PyResult<O>,
) -> PyResult<O> {
    // Looking further back would make a long list cost its square.
    if let Some((_, object)) = made.iter().rev().take(64).find(|(known, _)| *known == value) {
        return Ok(object.clone());
    }
    let object = make(value)?;
    made.push((value, object.clone()));
    Ok(object)
}
