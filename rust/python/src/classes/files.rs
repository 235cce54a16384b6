//! A game of whichever kind a file, or a fuzzer's bytes, give.

use cardrules::{AnyGame, Error, Game, GameKind, Stored, for_kind};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PyString};

use super::games::{Exposed, to_python};
use crate::convert::background::load;
use crate::convert::builder::plain;
use crate::convert::errors::{Result, wrong_type};
use crate::cpython::{self, Object};

/// The game in a save, whichever it is.
#[pyfunction]
pub fn from_json<'py>(text: &Object<'py>) -> Result<Object<'py>> {
    Ok(to_python(text.py(), load(text, AnyGame::from_json)?)?)
}

/// The game in a record, whichever it is.
#[pyfunction]
pub fn from_record<'py>(text: &Object<'py>) -> Result<Object<'py>> {
    Ok(to_python(text.py(), load(text, AnyGame::from_record)?)?)
}

/// The game in a save or a record, whichever it is.
#[pyfunction]
pub fn from_either<'py>(text: &Object<'py>) -> Result<Object<'py>> {
    Ok(to_python(text.py(), load(text, |text| AnyGame::load(Stored::from_either(text)?))?)?)
}

/// Options typed as in a record's header.
#[pyfunction]
pub fn read_options<'py>(text: &Bound<'py, PyString>) -> Result<Object<'py>> {
    let options = cardrules::read_options(&text.to_string_lossy()).map_err(Error::Setup)?;
    Ok(plain(text.py(), &options)?)
}

/// A valid game for any bytes, for coverage-guided fuzzers.
///
/// The first byte picks the game, the next ones the table, and then about two make each move.
#[pyfunction]
pub fn arbitrary_game<'py>(data: &Object<'py>) -> Result<Object<'py>> {
    if !(data.is_instance_of::<PyBytes>()
        || data.is_instance_of::<PyByteArray>()
        || data.is_instance_of::<PyMemoryView>())
    {
        return Err(wrong_type("data", "bytes", data));
    }
    let py = data.py();
    let bytes = cpython::call(&py.get_type::<PyBytes>(), &[data])?;
    let (first, rest) =
        bytes.extract::<&[u8]>().map_err(PyErr::from)?.split_first().unwrap_or((&0, &[]));
    let kind = GameKind::ALL[usize::from(*first) % GameKind::ALL.len()];
    Ok(for_kind!(kind, P => P::object(py, Game::arbitrary(rest)))?)
}
