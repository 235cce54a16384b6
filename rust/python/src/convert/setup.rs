//! The arguments that start a game: its players, options, decks or position.

use cardrules::internal::{Scope, arguments::bad_players, read_setup};
use cardrules::{Config, Deck, Game, Options, Position};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyRange, PyString};
use serde_json::{Map, Value};

use super::arguments::{self, is_mapping, items, natural};
use super::errors::{PYTHON, Result, show, wrong_type};
use super::{card, json};
use crate::cpython::Object;
use crate::sync::detached;

fn decks(value: &Object<'_>) -> Result<Vec<Deck>> {
    let deck = |(index, value): (usize, &Object<'_>)| {
        let name = format!("decks[{index}]");
        let cards = items(&name, "a list of 52 cards", value, 1000)?;
        let cards = cards.iter().map(card::extract).collect::<Result<Vec<_>>>();
        cards.and_then(|cards| Ok(Deck::new(&cards)?)).map_err(|failure| failure.inside(&name))
    };
    items("decks", "a list of decks", value, 1000)?.iter().enumerate().map(deck).collect()
}

/// The number of players, if it is given.
pub fn players<P: Position>(value: Option<&Object<'_>>) -> Result<Option<usize>> {
    let count =
        |value| natural("players", value)?.ok_or_else(|| bad_players::<P>(&show(value)).into());
    value.map(count).transpose()
}

pub fn config<P: Position>(
    players: Option<usize>,
    options: Option<&Bound<'_, PyDict>>,
) -> Result<Config<P>> {
    Ok(cardrules::internal::arguments::config(players, options_given::<P>(options)?)?)
}

/// The configs with these options, and with a number of players or any in a range.
pub fn scope<P: Position>(
    players: Option<&Object<'_>>,
    options: Option<&Bound<'_, PyDict>>,
) -> Result<Scope<P>> {
    let fixed = options_given::<P>(options)?;
    Ok(match players {
        None => Scope::new(|_| true, fixed)?,
        Some(range) if range.is_instance_of::<PyRange>() => {
            Scope::new(|size| range.contains(size).unwrap_or(false), fixed)?
        }
        Some(_) => {
            let players = config::<P>(self::players::<P>(players)?, options)?.players();
            Scope::new(|size| size == players, fixed)?
        }
    })
}

pub fn options_given<P: Position>(
    options: Option<&Bound<'_, PyDict>>,
) -> Result<Map<String, Value>> {
    let mut given = Map::new();
    for (name, value) in options.into_iter().flatten() {
        let name = name.cast::<PyString>().map_err(PyErr::from)?.to_string_lossy().into_owned();
        let value = json::from_python(&name, &value, json::Cards::Refused).map_err(|failure| {
            let spec = P::Options::specs().iter().find(|spec| spec.name == name);
            spec.map_or(failure, |spec| wrong_type(&name, &spec.allowed_in_words(PYTHON), &value))
        })?;
        given.insert(name, value);
    }
    Ok(given)
}

pub fn new_game<P: Position>(
    players: Option<&Object<'_>>,
    seed: Option<&Object<'_>>,
    decks: Option<&Object<'_>>,
    options: Option<&Bound<'_, PyDict>>,
) -> Result<Game<P>> {
    let config = config(self::players::<P>(players)?, options)?;
    let seed = seed.map(|seed| arguments::seed(Some(seed))).transpose()?;
    Ok(cardrules::internal::arguments::deal(
        config,
        seed,
        decks.map(self::decks).transpose()?.as_deref(),
    )?)
}

pub fn game_from_position<P: Position>(
    position: &Object<'_>,
    players: Option<&Object<'_>>,
    seed: Option<&Object<'_>>,
    options: Option<&Bound<'_, PyDict>>,
) -> Result<Game<P>> {
    if !is_mapping(position)? {
        return Err(wrong_type("position", "a dict", position));
    }
    let setup = json::text("position", position)?;
    let config = cardrules::internal::arguments::config_of_position(
        &setup,
        self::players::<P>(players)?,
        options_given::<P>(options)?,
    )?;
    let seed = arguments::seed(seed)?;
    Ok(detached(position.py(), || Game::from_position(config, &read_setup(&setup)?, seed))?)
}
