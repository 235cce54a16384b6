//! Text that comes as a `str` or as bytes.

use cardrules::internal::check_file_size;
use cardrules::{Error, LoadFault};
use pyo3::exceptions::PyUnicodeDecodeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyByteArray, PyBytes, PyString};

use super::errors::{Result, wrong_class};
use crate::cpython::{self, Object, call, get};

/// The length of bytes or a bytearray.
pub fn byte_count(value: &Object<'_>) -> Option<usize> {
    let bytes = value.cast::<PyBytes>().ok().map(|bytes| bytes.as_bytes().len());
    bytes.or_else(|| value.cast::<PyByteArray>().ok().map(|bytes| bytes.len()))
}

/// The one place where bytes become text.
pub fn decode<'py>(bytes: &Object<'py>) -> PyResult<Bound<'py, PyString>> {
    let encoding = call(&cpython::standard(bytes.py(), "json", "detect_encoding")?, &[bytes])?;
    Ok(call(&get(bytes, "decode")?, &[&encoding])?.cast_into()?)
}

/// The text of a save or a record.
pub fn of_file(value: &Object<'_>) -> Result<PyBackedStr> {
    let text = match (value.cast::<PyString>(), byte_count(value)) {
        (Ok(text), _) => text.clone(),
        (_, Some(bytes)) => {
            check_file_size(bytes)?;
            match decode(value) {
                Ok(text) => text,
                Err(error) => return Err(undecodable(value.py(), error)?.into()),
            }
        }
        _ => return Err(wrong_class("text", "a str or bytes", value)),
    };
    let invalid = |_| Error::load(None, LoadFault::InvalidUnicode);
    Ok(PyBackedStr::try_from(text).map_err(invalid)?)
}

fn undecodable(py: Python<'_>, error: PyErr) -> PyResult<Error> {
    if !error.is_instance_of::<PyUnicodeDecodeError>(py) {
        return Err(error);
    }
    let error = error.value(py);
    if get(error, "encoding")?.extract::<&str>()? != "utf-8" {
        return Ok(Error::load(None, LoadFault::DamagedUtf16));
    }
    let (bytes, start) = (get(error, "object")?, get(error, "start")?.extract()?);
    let before = bytes.extract::<&[u8]>()?.iter().take(start);
    let line = 1 + before.filter(|&&byte| byte == b'\n').count();
    Ok(Error::load(Some(line), LoadFault::NotUtf8))
}
