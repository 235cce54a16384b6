//! The ways to start a game.

use cardrules::internal::{Stored, load_any, quote, read_setup};
use cardrules::{Card, Deck, Error, Game, GameKind, Options, for_kind, racing_demon};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::game::NativeGame;
use crate::keywords::Keywords;
use crate::values::{self, array, parse, text, write};

pub fn kind(name: &str) -> Result<GameKind> {
    let kind = GameKind::ALL.iter().copied().find(|kind| kind.name() == name);
    kind.ok_or_else(|| Failure::setup(format!("there is no game called {}", quote(name))))
}

fn decks(name: &str, value: &Value) -> Result<Vec<Deck>> {
    let deck = |(index, value)| {
        let name = format!("{name}[{index}]");
        let blame = |why: Error| Failure::setup(format!("{name}: {why}"));
        let card = |card| {
            let card = text(&format!("a card in {name}"), card)?.parse::<Card>();
            card.map_err(|fault| blame(fault.into()))
        };
        let cards = array(&name, value)?.iter().map(card).collect::<Result<Vec<Card>>>()?;
        Deck::new(&cards).map_err(blame)
    };
    array(name, value)?.iter().enumerate().map(deck).collect()
}

#[wasm_bindgen]
pub fn deal(game: &str, keywords: &str) -> Result<NativeGame> {
    let mut given = Keywords::parse(keywords)?;
    let seed = given.optional("seed", values::seed)?;
    let decks = given.optional("decks", decks)?;
    Ok(NativeGame(for_kind!(kind(game)?, P => {
        let config = cardrules::internal::arguments::config::<P>(given.players::<P>()?, given.house_rules::<P>()?)?;
        cardrules::internal::arguments::deal(config, seed, decks.as_deref())?.into()
    })))
}

/// The options in which the American game differs.
#[wasm_bindgen]
pub fn nerts() -> String {
    write(&racing_demon::Options::nerts().changes())
}

#[wasm_bindgen(js_name = fromPosition)]
pub fn from_position(game: &str, position: &str, keywords: &str) -> Result<NativeGame> {
    values::object("position", parse(position)?)?;
    let mut given = Keywords::parse(keywords)?;
    let seed = given.seed()?;
    Ok(NativeGame(for_kind!(kind(game)?, P => {
        let config = cardrules::internal::arguments::config_of_position::<P>(position, given.players::<P>()?, given.house_rules::<P>()?)?;
        Game::from_position(config, &read_setup(position)?, seed)?.into()
    })))
}

fn load(stored: Stored, game: Option<String>) -> Result<NativeGame> {
    Ok(NativeGame(match game {
        Some(game) => for_kind!(kind(&game)?, P => stored.load::<P>()?.into()),
        None => load_any(stored)?,
    }))
}

/// The game in a save, which must be of `game` if that is given.
#[wasm_bindgen(js_name = fromJson)]
pub fn from_json(text: &str, game: Option<String>) -> Result<NativeGame> {
    load(Stored::from_json(text)?, game)
}

/// The game in a record, which must be of `game` if that is given.
#[wasm_bindgen(js_name = fromRecord)]
pub fn from_record(text: &str, game: Option<String>) -> Result<NativeGame> {
    load(Stored::from_record(text)?, game)
}

#[wasm_bindgen(js_name = sortKey)]
pub fn sort_key(game: &str, card: &str) -> Result<u8> {
    let card = card.parse::<Card>()?;
    Ok(for_kind!(kind(game)?, P => <P as cardrules::Position>::sort_key(card)))
}
