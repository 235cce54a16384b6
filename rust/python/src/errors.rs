//! The core's errors as the exceptions of `cardrules._errors`.

use cardrules::{Error, Refusal};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyTuple};
use pythonize::pythonize;

/// An error of the core, or one that Python raised. The first can be made without the GIL.
///
/// Each is boxed, so that a result fits in registers on the way to success.
pub enum Failure {
    Core(Box<Error>),
    Python(Box<PyErr>),
}

pub type Result<T> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        Self::Core(error.into())
    }
}

impl From<PyErr> for Failure {
    #[cold]
    fn from(error: PyErr) -> Self {
        Self::Python(error.into())
    }
}

impl From<Failure> for PyErr {
    #[cold]
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Python(error) => *error,
            Failure::Core(error) => Python::attach(|py| {
                exception(py, *error).map_or_else(|other| other, Self::from_value)
            }),
        }
    }
}

fn module(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(MODULE.get_or_try_init(py, || py.import("cardrules._errors").map(Bound::unbind))?.bind(py))
}

fn exception(py: Python<'_>, error: Error) -> PyResult<Bound<'_, PyAny>> {
    let module = module(py)?;
    match &error {
        Error::Illegal(refusal) => illegal_move(py, refusal),
        Error::Type(message) => Err(PyTypeError::new_err(message.clone())),
        Error::Notation(message) => module.call_method1("NotationError", (message,)),
        Error::Setup(message) => module.call_method1("SetupError", (message,)),
        Error::Impossible(faults) => module.call_method1("SetupError", (error.to_string(), faults)),
        Error::Load { line, .. } => module.call_method1("LoadError", (error.to_string(), line)),
        Error::Invariant(_) => module.call_method1("InvariantError", (error.to_string(),)),
        _ => module.call_method1("CardRulesError", (error.to_string(),)),
    }
}

pub fn illegal_move<'py>(py: Python<'py>, refusal: &Refusal) -> PyResult<Bound<'py, PyAny>> {
    module(py)?.call_method1("IllegalMove", (refusal.to_string(), pythonize(py, refusal)?))
}

/// A value as an error message names it.
pub fn show(value: &Bound<'_, PyAny>) -> String {
    if value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyDict>()
    {
        // Their reprs can be far larger than they are, so only a little of each is printed.
        let brief =
            value.py().import("reprlib").and_then(|module| module.call_method1("repr", (value,)));
        return brief.map_or_else(|_| TOO_BIG.into(), |text| shortened(&text.to_string()));
    }
    // Python refuses to print an int of thousands of digits.
    value.repr().map_or_else(|_| TOO_BIG.into(), |text| shortened(&text.to_string()))
}

const TOO_BIG: &str = "a value too big to print";

fn shortened(text: &str) -> String {
    let short: String = text.chars().take(90).collect();
    cardrules::escape_controls(&short) + if short.len() < text.len() { "..." } else { "" }
}

#[cold]
pub fn wrong_type(name: &str, allowed: &str, value: &Bound<'_, PyAny>) -> Failure {
    Error::Type(format!("{name} must be {allowed}, not {}", show(value))).into()
}

#[cold]
pub fn wrong_value(name: &str, allowed: &str, value: &Bound<'_, PyAny>) -> Failure {
    Error::Setup(format!("{name} must be {allowed}, not {}", show(value))).into()
}
