//! The core's errors as the exceptions of `cardrules._errors`.

use cardrules::{Error, NotationFault, Refusal};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyBaseException, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple, PyType};

use super::builder::{plain, shared_text};
use super::registry;
use crate::cpython::{self, Object};

/// An error of the core, or one that Python raised. The core's can be made without the GIL.
///
/// Each is boxed, so that a result fits in registers on the way to success.
pub enum Failure {
    Core(Box<Error>),
    Notation(Box<NotationFault>),
    Python(Box<PyErr>),
}

pub type Result<T> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        Self::Core(error.into())
    }
}

impl From<Box<NotationFault>> for Failure {
    #[cold]
    fn from(fault: Box<NotationFault>) -> Self {
        Self::Notation(fault)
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
            Failure::Notation(fault) => Python::attach(|py| {
                notation_error(py, &fault).map_or_else(|other| other, Self::from_value)
            }),
            Failure::Core(error) => Python::attach(|py| {
                exception(py, *error).map_or_else(|other| other, Self::from_value)
            }),
        }
    }
}

/// An exception made without its `__init__`, which is Python code.
fn bare<'py>(
    py: Python<'py>,
    class: &str,
    message: &str,
    attributes: &[(&str, Object<'py>)],
) -> PyResult<Object<'py>> {
    let new = py
        .get_type::<PyBaseException>()
        .getattr(shared_text(py, "__new__")?.cast::<PyString>()?)?;
    let class = registry::class(py, class)?;
    let error = cpython::call(&new, &[class, &PyString::new(py, message)])?;
    let own = cpython::dict(py)?;
    for (name, value) in attributes {
        own.set_item(shared_text(py, name)?, value)?;
    }
    error.setattr("__dict__", own)?;
    Ok(error)
}

fn exception(py: Python<'_>, error: Error) -> PyResult<Object<'_>> {
    let new = |class, attributes: &[_]| bare(py, class, &error.to_string(), attributes);
    let setup_error = |faults: &[String]| {
        let faults = faults.iter().map(|fault| PyString::new(py, fault).into_any());
        new("SetupError", &[("faults", cpython::tuple(py, faults)?.into_any())])
    };
    match &error {
        Error::Illegal(refusal) => illegal_move(py, refusal),
        Error::Type(message) => Err(PyTypeError::new_err(message.clone())),
        Error::Notation(_) => new("NotationError", &[]),
        Error::Setup(message) => setup_error(std::slice::from_ref(message)),
        Error::Impossible(faults) => setup_error(faults),
        Error::Load { line, .. } => new("LoadError", &[("line", line.into_bound_py_any(py)?)]),
        Error::Invariant(_) => new("InvariantError", &[]),
        _ => new("CardRulesError", &[]),
    }
}

fn notation_error<'py>(py: Python<'py>, fault: &NotationFault) -> PyResult<Object<'py>> {
    bare(py, "NotationError", &fault.to_string(), &[("_facts", plain(py, fault)?)])
}

pub fn illegal_move<'py>(py: Python<'py>, refusal: &Refusal) -> PyResult<Object<'py>> {
    let facts = plain(py, refusal)?;
    let fact = |name| Ok::<_, PyErr>((name, facts.get_item(shared_text(py, name)?)?));
    let code = registry::member(py, "RefusalCode", refusal.reason.code.into())?;
    let [seat, winner, waiting_for, limit] = ["seat", "winner", "waiting_for", "limit"].map(fact);
    let attributes = [("_facts", facts), ("code", code), seat?, winner?, waiting_for?, limit?];
    bare(py, "IllegalMove", &refusal.to_string(), &attributes)
}

/// A value as an error message names it: briefly, however deep or large it is.
#[pyfunction]
pub fn show(value: &Object<'_>) -> String {
    let py = value.py();
    let is_container = value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyDict>()
        || value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>()
        || cpython::standard(py, "collections", "deque").is_ok_and(|it| value.get_type().is(it));
    let text = if is_container {
        // Their reprs can be far larger than they are, so only a little of each is printed.
        let brief = cpython::standard(py, "reprlib", "repr");
        brief.and_then(|brief| cpython::call(&brief, &[value]))
    } else {
        cpython::repr(value)
    };
    match text.ok().and_then(|text| text.cast_into::<PyString>().ok()) {
        Some(text) => shortened(&text.to_string_lossy()),
        // Python refuses to print an int of thousands of digits.
        None if value.is_exact_instance_of::<PyInt>() => "a value too big to print".into(),
        None => format!("an unprintable {}", class_name(&value.get_type())),
    }
}

fn shortened(text: &str) -> String {
    let short: String = text.chars().take(90).collect();
    cardrules::internal::escape_controls(&short) + if short.len() < text.len() { "..." } else { "" }
}

#[cold]
pub fn wrong_type(name: &str, allowed: &str, value: &Object<'_>) -> Failure {
    Error::Type(format!("{name} must be {allowed}, not {}", show(value))).into()
}

/// The same, for a value that is named by its class because it may be long or secret.
#[cold]
pub fn wrong_class(name: &str, allowed: &str, value: &Object<'_>) -> Failure {
    Error::Type(format!("{name} must be {allowed}, not {}", class_name(&value.get_type()))).into()
}

pub fn class_name(class: &Bound<'_, PyType>) -> String {
    class.name().map_or_else(|_| "that".into(), |name| shortened(&name.to_string_lossy()))
}

#[cold]
pub fn wrong_value(name: &str, allowed: &str, value: &Object<'_>) -> Failure {
    Error::Setup(format!("{name} must be {allowed}, not {}", show(value))).into()
}
