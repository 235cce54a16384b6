//! Keeping the module out of subinterpreters.
#![allow(unsafe_code)]

use pyo3::exceptions::PyImportError;
use pyo3::ffi;
use pyo3::prelude::*;

/// Refuses any interpreter but the main one. The classes and cached objects are kept for the whole
/// process, so a subinterpreter would leave its own among them when it ends.
///
/// CPython itself refuses only those subinterpreters that have a GIL of their own.
pub fn require_main(_attached: Python<'_>) -> PyResult<()> {
    const MAIN: i64 = 0;
    // SAFETY: the thread is attached, so it has an interpreter.
    match unsafe { ffi::PyInterpreterState_GetID(ffi::PyInterpreterState_Get()) } {
        MAIN => Ok(()),
        _ => Err(PyImportError::new_err(
            "cardrules does not support loading in subinterpreters: use threads or processes",
        )),
    }
}
