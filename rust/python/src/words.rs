//! The catalogue of words, for the Python classes that describe and draw themselves.

use cardrules::Narrator;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{Object, items};
use crate::errors::{Result, wrong_type};
use crate::json;

pub fn narrator(language: &str, names: Option<&Object<'_>>) -> Result<Narrator> {
    let names = names
        .map_or(Ok(Vec::new()), |names| items("names", "a list of str by seat", names, 255))?;
    let text = |name: &Object<'_>| {
        if name.is_none() {
            return Ok(None);
        }
        let text = name.cast::<PyString>().map_err(|_| wrong_type("a name", "a str", name))?;
        Ok(Some(text.to_string_lossy().into_owned()))
    };
    Ok(Narrator::new(language.parse()?, names.iter().map(text).collect::<Result<_>>()?))
}

/// The sentence for an event or a refusal in its JSON form.
#[pyfunction]
pub fn describe(
    subject: &Object<'_>,
    language: &str,
    names: Option<&Object<'_>>,
) -> Result<String> {
    let subject = json::from_python("subject", subject, json::Cards::AsText)?;
    Ok(narrator(language, names)?.describe(&subject)?)
}

/// One entry of the catalogue, filled in from a dict.
#[pyfunction]
pub fn phrase(
    key: &str,
    fields: &Object<'_>,
    language: &str,
    names: Option<&Object<'_>>,
) -> Result<String> {
    let fields = json::from_python("fields", fields, json::Cards::AsText)?;
    Ok(narrator(language, names)?.phrase(key, &fields)?)
}
