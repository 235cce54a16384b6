//! Python arguments as the core's types, with errors that name the value and what is allowed.

use std::ops::RangeInclusive;

use cardrules::{Config, Deck, Error, Options, Position, Seed};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFrozenSet, PyMapping, PySet, PyString};

use crate::errors::{Failure, Result, show, wrong_type, wrong_value};
use crate::{card, json};

pub type Object<'py> = Bound<'py, PyAny>;

const DEFAULT_PLAYERS: usize = 4;

/// An int, or `None` for one that is negative or too big. A bool is a mistake, not a number.
pub fn natural(name: &str, value: &Object<'_>) -> Result<Option<usize>> {
    // CPython converts to a signed number much faster than to an unsigned one.
    match value.extract::<i64>() {
        Ok(number) if !value.is_exact_instance_of::<PyBool>() => Ok(number.try_into().ok()),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Ok(None),
        _ => Err(wrong_type(name, "an int", value)),
    }
}

pub fn natural_in(name: &str, value: &Object<'_>, range: RangeInclusive<usize>) -> Result<usize> {
    let number = natural(name, value)?.filter(|number| range.contains(number));
    number.ok_or_else(|| {
        wrong_value(name, &format!("from {} to {}", range.start(), range.end()), value)
    })
}

/// The seed given, or else one from the operating system.
pub fn seed(value: Option<&Object<'_>>) -> Result<Seed> {
    let Some(value) = value else { return Ok(Seed::from_entropy()?) };
    if let Some(small) = natural("seed", value)? {
        return Ok(Seed::from(small as u64));
    }
    let bytes = value.call_method0("__index__")?.call_method1("to_bytes", (32, "little"));
    let bytes = bytes.and_then(|bytes| bytes.extract());
    bytes.map(Seed::from_le_bytes).map_err(|_| wrong_value("seed", "from 0 to 2**256 - 1", value))
}

/// The items of an ordered collection. An endless one is refused after `most`.
pub fn items<'py>(
    name: &str,
    allowed: &str,
    value: &Object<'py>,
    most: usize,
) -> Result<Vec<Object<'py>>> {
    let is_no_list = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>()
        || value.cast::<PyMapping>().is_ok();
    let iterator = value.try_iter().ok().filter(|_| !is_no_list);
    let items = iterator.ok_or_else(|| wrong_type(name, allowed, value))?.take(most + 1);
    match items.collect::<PyResult<Vec<_>>>()? {
        items if items.len() <= most => Ok(items),
        _ => {
            Err(Error::Setup(format!("{name} must be {allowed}, but has over {most} items")).into())
        }
    }
}

pub fn decks(value: &Object<'_>) -> Result<Vec<Deck>> {
    let deck = |(index, value): (usize, &Object<'_>)| {
        let name = format!("decks[{index}]");
        let cards = items(&name, "a list of 52 cards", value, 1000)?;
        let cards = cards.iter().map(card::extract).collect::<Result<Vec<_>>>();
        cards.and_then(|cards| Ok(Deck::new(&cards)?)).map_err(|failure| match failure {
            Failure::Core(why) if matches!(*why, Error::Type(_)) => {
                Error::Type(format!("{name}: {why}")).into()
            }
            Failure::Core(why) => Error::Setup(format!("{name}: {why}")).into(),
            other => other,
        })
    };
    items("decks", "a list of decks", value, 1000)?.iter().enumerate().map(deck).collect()
}

/// The number of players, if it is given.
pub fn players<P: Position>(value: Option<&Object<'_>>) -> Result<Option<usize>> {
    let count = |value| {
        natural("players", value)?.ok_or_else(|| Config::<P>::bad_players(&show(value)).into())
    };
    value.map(count).transpose()
}

pub fn config<P: Position>(
    players: Option<usize>,
    options: Option<&Bound<'_, PyDict>>,
) -> Result<Config<P>> {
    let mut given = serde_json::Map::new();
    for (name, value) in options.into_iter().flatten() {
        let name = name.str()?.to_string_lossy().into_owned();
        let value = json::from_python(&name, &value, json::Cards::Refused).map_err(|failure| {
            let spec = P::Options::specs().iter().find(|spec| spec.name == name);
            spec.map_or(failure, |spec| wrong_type(&name, &spec.to_string(), &value))
        })?;
        given.insert(name, value);
    }
    Ok(Config::new(players.unwrap_or(DEFAULT_PLAYERS), P::Options::from_map(given)?)?)
}
