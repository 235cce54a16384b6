//! Sentences and labels, for the Python classes that describe and draw themselves.

use std::sync::LazyLock;

use cardrules::internal::{Catalogue, Phrase, Subject, Variable};
use cardrules::{Error, Language};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt};

use crate::convert::arguments::{is_mapping, narrator};
use crate::convert::errors::{Result, wrong_class};
use crate::convert::json;
use crate::cpython::{New, Object};

/// The core's catalogue with the words of drawings and of the terminal game added.
fn catalogue(language: Language) -> &'static Catalogue {
    static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| {
        Catalogue::extended(
            Language::English,
            &[include_str!("../words/drawing.en.ftl"), include_str!("../words/terminal.en.ftl")],
        )
    });
    static RUSSIAN: LazyLock<Catalogue> = LazyLock::new(|| {
        Catalogue::extended(
            Language::Russian,
            &[include_str!("../words/drawing.ru.ftl"), include_str!("../words/terminal.ru.ftl")],
        )
    });
    if language == Language::Russian { &RUSSIAN } else { &ENGLISH }
}

/// The sentence for an event, a refusal or a `refused` message, as a `Table` sends them.
#[pyfunction]
#[pyo3(signature = (message, /, language = "en", names = None))]
pub fn describe(
    message: &Object<'_>,
    language: &str,
    names: Option<&Object<'_>>,
) -> Result<String> {
    if !is_mapping(message)? {
        return Err(wrong_class("message", "a dict", message));
    }
    describe_as("any", message, language, names)
}

/// A sentence for each seat whose player has left, run out of time or come, between two statuses.
#[pyfunction]
#[pyo3(signature = (before, after, /, language = "en", names = None))]
pub fn describe_seats(
    before: &Object<'_>,
    after: &Object<'_>,
    language: &str,
    names: Option<&Object<'_>>,
) -> Result<New<Vec<String>>> {
    let (before, after) = (json::text("before", before)?, json::text("after", after)?);
    Ok(New(cardrules::internal::describe_seats(&narrator(language, names)?, &before, &after)?))
}

fn read(subject: &str, data: &Object<'_>) -> Result<Phrase> {
    let subject: Subject = subject.parse().map_err(|_| Error::NoWords)?;
    Ok(subject.read(&json::text("message", data)?)?)
}

/// The sentence for the dict of an "event", a "refusal", a "notation" fault or a "view".
#[pyfunction]
pub fn describe_as(
    subject: &str,
    data: &Object<'_>,
    language: &str,
    names: Option<&Object<'_>>,
) -> Result<String> {
    Ok(narrator(language, names)?.describe(&read(subject, data)?)?)
}

/// The same with its seat as "you", if the terminal game has such a sentence.
#[pyfunction]
pub fn describe_to_player(
    subject: &str,
    data: &Object<'_>,
    language: &str,
    names: Option<&Object<'_>>,
) -> Result<Option<String>> {
    let narrator = narrator(language, names)?;
    let mut phrase = read(subject, data)?;
    phrase.key.insert_str(0, "terminal-you-");
    Ok(catalogue(narrator.language).say(&phrase, &narrator).ok())
}

/// One entry of the catalogue, filled in from ints and strs. The field `seat` is shown as a name,
/// and `index` as an ordinal.
#[pyfunction]
pub fn phrase(
    key: &str,
    fields: &Bound<'_, PyDict>,
    language: &str,
    names: Option<&Object<'_>>,
) -> Result<String> {
    let mut phrase = Phrase::new(key);
    for (name, value) in fields {
        let name: String = name.extract()?;
        let variable = match name.as_str() {
            "seat" => Variable::Seats(vec![value.extract()?]),
            "index" => Variable::Index(value.extract()?),
            _ if value.is_instance_of::<PyInt>() => Variable::Number(value.extract()?),
            _ => Variable::Text(value.extract()?),
        };
        phrase = phrase.with(&name, variable);
    }
    let narrator = narrator(language, names)?;
    Ok(catalogue(narrator.language).say(&phrase, &narrator)?)
}
