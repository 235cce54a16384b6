//! Reading saves and records.

use std::borrow::Cow;

use cardrules::{Error, Game, Position, Stored};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyString};

use crate::arguments::Object;
use crate::errors::{Result, wrong_type};
use crate::games::{Exposed, NAMES, find_game};

type Parser = fn(&[u8]) -> cardrules::Result<Stored>;

fn parse(text: &Object<'_>, parser: Parser) -> Result<Stored> {
    let bytes: Cow<'_, [u8]> = if let Ok(string) = text.cast::<PyString>() {
        let invalid =
            |_| Error::Load { line: None, reason: "the text is not valid Unicode".into() };
        string.to_str().map_err(invalid)?.as_bytes().into()
    } else if let Ok(bytes) = text.cast::<PyBytes>() {
        bytes.as_bytes().into()
    } else if let Ok(bytes) = text.cast::<PyByteArray>() {
        bytes.to_vec().into()
    } else {
        return Err(wrong_type("text", "a str or bytes", text));
    };
    Ok(text.py().detach(|| parser(&bytes))?)
}

pub fn load<P: Position>(text: &Object<'_>, parser: Parser) -> Result<Game<P>> {
    let stored = parse(text, parser)?;
    Ok(text.py().detach(|| stored.load())?)
}

fn load_any<'py>(text: &Object<'py>, parser: Parser) -> Result<Object<'py>> {
    let (py, stored) = (text.py(), parse(text, parser)?);
    find_game!(P if stored.game() == P::NAME => {
        Ok(P::object(py, py.detach(|| stored.load())?)?)
    }, else Err(stored.wrong_game(NAMES).into()))
}

/// The game in a save, whichever it is. Bytes may be UTF-8 or UTF-16.
#[pyfunction]
pub fn from_json<'py>(text: &Object<'py>) -> Result<Object<'py>> {
    load_any(text, Stored::from_json)
}

/// The game in a record, whichever it is. Bytes may be UTF-8 or UTF-16.
#[pyfunction]
pub fn from_record<'py>(text: &Object<'py>) -> Result<Object<'py>> {
    load_any(text, Stored::from_record)
}

/// The game in a save or a record, whichever it is.
#[pyfunction]
pub fn from_either<'py>(text: &Object<'py>) -> Result<Object<'py>> {
    load_any(text, Stored::from_either)
}
