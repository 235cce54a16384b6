//! A game in which a program failed, and its record.

use std::fmt::Display;

use cardrules::{AnyGame, Entry, Error, Game, Metadata, Position, Result, for_game};
use serde::{Deserialize, Serialize};
use serde_json::{Map, json};

use super::playback::Playback;
use crate::explore::TestGame;

#[derive(Clone)]
pub(super) struct Finding {
    /// As it stood at the failure.
    pub playback: Playback,
    /// The game that the same process played just before.
    pub earlier: Option<TestGame>,
    /// The field that differs; `None` if the program broke down.
    pub field: Option<&'static str>,
    pub sentence: String,
}

/// A record holds only moves that were made, so the rest goes in its metadata, under `check`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Extras {
    /// Each refused move, with the number of moves made before it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    refused: Vec<(usize, Entry)>,
    /// The record of a game to play first.
    #[serde(skip_serializing_if = "Option::is_none")]
    earlier_game: Option<String>,
}

impl Finding {
    /// The test game as far as its failure.
    pub fn test_game(&self) -> TestGame {
        let Playback { test_game, sent, .. } = &self.playback;
        TestGame { start: test_game.start.clone(), entries: test_game.entries[..*sent].to_vec() }
    }

    pub fn record(&self) -> String {
        let earlier = self.earlier.as_ref().map(|test_game| write_record(test_game, None));
        format!("# {}\n{}", self.sentence, write_record(&self.test_game(), earlier))
    }
}

fn write_record(test_game: &TestGame, earlier_game: Option<String>) -> String {
    for_game!(test_game.start.clone(), game => record_of(game, &test_game.entries, earlier_game))
}

fn record_of<P: Position>(
    mut game: Game<P>,
    entries: &[Entry],
    earlier_game: Option<String>,
) -> String {
    let mut refused = Vec::new();
    for &entry in entries {
        if game.submit(entry, None).is_err() {
            refused.push((game.move_count(), entry));
        }
    }
    let mut fields = Map::new();
    if !refused.is_empty() || earlier_game.is_some() {
        fields.insert("check".to_owned(), json!(Extras { refused, earlier_game }));
    }
    game.metadata = Metadata::new(fields).unwrap_or_default();
    game.to_record().unwrap_or_else(|error| format!("# {error}\n"))
}

/// The test games that a record stands for: its own, after any that is to be played first.
pub(super) fn read_test_games(game: &AnyGame) -> Result<Vec<TestGame>> {
    let (own, earlier) = for_game!(game.clone(), game => read_test_game(game))?;
    let Some(record) = earlier else { return Ok(vec![own]) };
    let (earlier, _) = for_game!(AnyGame::from_record(&record)?, game => read_test_game(game))?;
    Ok(vec![earlier, own])
}

/// The test game, and the record of any earlier one.
fn read_test_game<P: Position>(game: Game<P>) -> Result<(TestGame, Option<String>)>
where
    AnyGame: From<Game<P>>,
{
    let extras = match game.metadata.fields().and_then(|fields| fields.get("check")) {
        Some(extras) => Extras::deserialize(extras).map_err(damaged)?,
        None => Extras::default(),
    };
    for seat in extras.refused.iter().filter_map(|(_, entry)| entry.seat) {
        game.check_seat(seat).map_err(damaged)?;
    }
    let mut entries = extras.refused;
    entries.extend(game.history().enumerate());
    entries.sort_by_key(|&(made, _)| made);
    let entries = entries.into_iter().map(|(_, entry)| entry).collect();
    Ok((TestGame { start: game.at(0)?.into(), entries }, extras.earlier_game))
}

fn damaged(why: impl Display) -> Error {
    Error::load(None, format!("the metadata's \"check\" is damaged: {why}"))
}
