//! Python arguments as the core's types, with errors that name the value and what is allowed.

use std::ops::RangeInclusive;

use cardrules::{Narrator, Seed};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PyMappingProxy, PySet, PyString,
    PyTuple,
};

use super::errors::{Failure, Result, wrong_class, wrong_type, wrong_value};
use crate::cpython::{self, Object};

/// An argument for which `None` is not the same as leaving it out.
pub struct Optional<'py>(pub Option<Object<'py>>);

impl Optional<'_> {
    pub const OMITTED: Self = Self(None);
}

impl<'py> FromPyObject<'_, 'py> for Optional<'py> {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(Some(value.to_owned())))
    }
}

/// The int that a value stands for, if it does. A bool is a mistake, not a number.
pub fn int<'py>(value: &Object<'py>) -> Result<Option<Object<'py>>> {
    if value.is_exact_instance_of::<PyBool>() {
        return Ok(None);
    }
    match cpython::index(value) {
        Ok(int) => Ok(Some(int)),
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

/// An int, or `None` for one that is negative or too big.
#[inline]
pub fn natural(name: &str, value: &Object<'_>) -> Result<Option<usize>> {
    if value.is_exact_instance_of::<PyInt>() {
        Ok(to_natural(value))
    } else {
        unusual_natural(name, value)
    }
}

#[inline]
fn to_natural<T: TryFrom<i64>>(int: &Object<'_>) -> Option<T> {
    // CPython converts to a signed number much faster than to an unsigned one.
    int.extract::<i64>().ok()?.try_into().ok()
}

#[cold]
fn unusual_natural(name: &str, value: &Object<'_>) -> Result<Option<usize>> {
    Ok(to_natural(&int(value)?.ok_or_else(|| wrong_type(name, "an int", value))?))
}

pub fn natural_in(name: &str, value: &Object<'_>, range: RangeInclusive<u64>) -> Result<u64> {
    let int = int(value)?.ok_or_else(|| wrong_class(name, "an int", value))?;
    to_natural(&int).filter(|number| range.contains(number)).ok_or_else(|| {
        wrong_value(name, &format!("from {} to {}", range.start(), range.end()), value)
    })
}

/// The number of threads given, or else one for each core.
pub fn threads(value: Option<&Object<'_>>) -> Result<usize> {
    const MAX_THREADS: u64 = 1024;
    Ok(match value {
        Some(count) => natural_in("threads", count, 1..=MAX_THREADS)? as usize,
        None => std::thread::available_parallelism().map_or(1, usize::from),
    })
}

pub fn flag(name: &str, value: &Object<'_>) -> Result<bool> {
    Ok(value.cast::<PyBool>().map_err(|_| wrong_class(name, "a bool", value))?.is_true())
}

pub fn seconds(name: &str, value: &Object<'_>) -> Result<f64> {
    real(name, "a number of seconds", value)
}

/// Any real number. One too big for a float is infinite, which every range refuses.
pub fn real(name: &str, allowed: &str, value: &Object<'_>) -> Result<f64> {
    if let Ok(float) = value.cast::<PyFloat>() {
        return Ok(float.value());
    }
    let py = value.py();
    let is_number = value.is_instance_of::<PyInt>() || is_a(value, "numbers", "Real")?;
    if !is_number || value.is_exact_instance_of::<PyBool>() {
        return Err(wrong_class(name, allowed, value));
    }
    match cpython::float(value) {
        Err(error) if error.is_instance_of::<PyOverflowError>(py) => Ok(f64::INFINITY),
        float => Ok(float?.extract()?),
    }
}

/// `isinstance`, for an abstract class of the standard library.
fn is_a(value: &Object<'_>, module: &str, name: &str) -> PyResult<bool> {
    let class = cpython::standard(value.py(), module, name)?;
    let isinstance = cpython::standard(value.py(), "builtins", "isinstance")?;
    cpython::call(&isinstance, &[value, &class])?.is_truthy()
}

pub fn is_mapping(value: &Object<'_>) -> PyResult<bool> {
    if value.is_instance_of::<PyDict>() || value.is_instance_of::<PyMappingProxy>() {
        return Ok(true);
    }
    // These are common, and `is_a` is slow.
    let is_plainly_not = value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyInt>();
    Ok(!is_plainly_not && is_a(value, "collections.abc", "Mapping")?)
}

/// A mapping's keys and values.
pub fn entries<'py>(mapping: &Object<'py>) -> PyResult<Vec<(Object<'py>, Object<'py>)>> {
    if let Ok(dict) = mapping.cast_exact::<PyDict>() {
        // No Python code runs meanwhile, so the dict cannot change.
        return Ok(dict.iter().collect());
    }
    cpython::iterate(&cpython::mapping_items(mapping)?)?.map(|item| item?.extract()).collect()
}

/// The seed given, or else one from the operating system.
pub fn seed(value: Option<&Object<'_>>) -> Result<Seed> {
    let Some(value) = value else { return Ok(Seed::from_entropy()?) };
    let int = int(value)?.ok_or_else(|| wrong_type("seed", "an int", value))?;
    to_seed(&int).ok_or_else(|| wrong_value("seed", "from 0 to 2**256 - 1", value))
}

fn to_seed(int: &Object<'_>) -> Option<Seed> {
    // Both conversions allocate: the first makes an error if the seed is large.
    let _pause = cpython::CollectorPause::new(int.py());
    if let Some(small) = to_natural::<u64>(int) {
        return Some(Seed::from(small));
    }
    let bytes = int.call_method1("to_bytes", (32, "little")).ok()?;
    bytes.extract().ok().map(Seed::from_le_bytes)
}

/// The items of an ordered collection. An endless one is refused after `limit`.
pub fn items<'py>(
    name: &str,
    allowed: &str,
    value: &Object<'py>,
    limit: usize,
) -> Result<Vec<Object<'py>>> {
    let is_no_list = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>()
        || is_mapping(value)?;
    if is_no_list {
        return Err(wrong_type(name, allowed, value));
    }
    let items = cpython::iterate(value).map_err(|_| wrong_type(name, allowed, value))?;
    let items = items.take(limit + 1).collect::<PyResult<Vec<_>>>()?;
    if items.len() > limit {
        return Err(Failure::setup(format!(
            "{name} must be {allowed}, but has over {limit} items"
        )));
    }
    Ok(items)
}

pub fn narrator(language: &str, names: Option<&Object<'_>>) -> Result<Narrator> {
    let names = match names {
        Some(names) => items("names", "a list of str by seat", names, 255)?,
        None => Vec::new(),
    };
    let text = |name: &Object<'_>| {
        if name.is_none() {
            return Ok(None);
        }
        let text = name.cast::<PyString>().map_err(|_| wrong_type("a name", "a str", name))?;
        Ok(Some(text.to_string_lossy().into_owned()))
    };
    Ok(Narrator::new(language.parse()?, names.iter().map(text).collect::<Result<_>>()?))
}

impl Optional<'_> {
    /// Reads a flag that is off by default.
    pub fn is_set(&self, name: &str) -> Result<bool> {
        self.0.as_ref().map_or(Ok(false), |value| flag(name, value))
    }
}
