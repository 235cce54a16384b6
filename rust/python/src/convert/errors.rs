//! The core's errors as the exceptions of `cardrules._errors`.

use cardrules::{Dialect, Error, ErrorKind, NotationFault, Refusal};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyBaseException, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple, PyType};

use super::builder::{plain, shared_text};
use super::registry;
use crate::cpython::{self, Object};

/// How Python spells the values in an error's message.
pub const PYTHON: Dialect = Dialect { yes: "True", no: "False", null: "None", ..Dialect::JSON };

/// An error of the core, one of the binding's own, or one that Python raised. The first two can be
/// made without the GIL.
///
/// Each is boxed, so that a result fits in registers on the way to success.
pub enum Failure {
    Core(Box<Error>),
    Own(Box<(ErrorKind, String)>),
    Python(Box<PyErr>),
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    /// A `TypeError` that the binding finds itself.
    #[cold]
    pub fn of_type(message: impl Into<String>) -> Self {
        Self::Own((ErrorKind::Type, message.into()).into())
    }

    /// A `SetupError` that the binding finds itself.
    #[cold]
    pub fn setup(message: impl Into<String>) -> Self {
        Self::Own((ErrorKind::Setup, message.into()).into())
    }

    /// A call to one of the binding's own classes at the wrong time.
    #[cold]
    pub fn state(message: impl Into<String>) -> Self {
        Self::Own((ErrorKind::State, message.into()).into())
    }

    /// Says in which argument the failure lies. Bad notation there becomes a `SetupError`.
    pub fn inside(self, name: &str) -> Self {
        let (kind, message) = match self {
            Self::Core(error) => (error.kind(), error.message(PYTHON)),
            Self::Own(own) => *own,
            Self::Python(_) => return self,
        };
        let message = format!("{name}: {message}");
        if kind == ErrorKind::Type { Self::of_type(message) } else { Self::setup(message) }
    }
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        Self::Core(error.into())
    }
}

impl From<cardrules_toolkit::Error> for Failure {
    #[cold]
    fn from(error: cardrules_toolkit::Error) -> Self {
        match error {
            cardrules_toolkit::Error::Core(error) => error.into(),
            _ => Self::Own((error.kind(), error.to_string()).into()),
        }
    }
}

impl From<Box<NotationFault>> for Failure {
    #[cold]
    fn from(fault: Box<NotationFault>) -> Self {
        Error::from(fault).into()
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
            Failure::Own(own) => Python::attach(|py| {
                plain_exception(py, own.0, &own.1).map_or_else(|other| other, Self::from_value)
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
    match &error {
        Error::Illegal(refusal) => illegal_move(py, refusal),
        Error::Notation(fault) => notation_error(py, fault),
        Error::Impossible(faults) => {
            let faults: Vec<_> = faults.iter().map(ToString::to_string).collect();
            setup_error(py, &error.message(PYTHON), &faults)
        }
        Error::Load { line, .. } => {
            bare(py, "LoadError", &error.message(PYTHON), &[("line", line.into_bound_py_any(py)?)])
        }
        _ => plain_exception(py, error.kind(), &error.message(PYTHON)),
    }
}

/// An exception that has nothing but its message.
fn plain_exception<'py>(py: Python<'py>, kind: ErrorKind, message: &str) -> PyResult<Object<'py>> {
    match kind {
        ErrorKind::Type => Err(PyTypeError::new_err(message.to_owned())),
        ErrorKind::Setup => setup_error(py, message, &[message.to_owned()]),
        ErrorKind::Invariant => bare(py, "InvariantError", message, &[]),
        _ => bare(py, "CardRulesError", message, &[]),
    }
}

fn setup_error<'py>(py: Python<'py>, message: &str, faults: &[String]) -> PyResult<Object<'py>> {
    let faults = faults.iter().map(|fault| PyString::new(py, fault).into_any());
    bare(py, "SetupError", message, &[("faults", cpython::tuple(py, faults)?.into_any())])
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
    Failure::of_type(format!("{name} must be {allowed}, not {}", show(value)))
}

/// The same, for a value that is named by its class because it may be long or secret.
#[cold]
pub fn wrong_class(name: &str, allowed: &str, value: &Object<'_>) -> Failure {
    Failure::of_type(format!("{name} must be {allowed}, not {}", class_name(&value.get_type())))
}

pub fn class_name(class: &Bound<'_, PyType>) -> String {
    class.name().map_or_else(|_| "that".into(), |name| shortened(&name.to_string_lossy()))
}

#[cold]
pub fn wrong_value(name: &str, allowed: &str, value: &Object<'_>) -> Failure {
    Failure::setup(format!("{name} must be {allowed}, not {}", show(value)))
}
