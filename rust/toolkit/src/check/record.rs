//! The record of a game in which a program failed.

use std::fmt::Display;

use cardrules::{AnyGame, Entry, Error, Game, LoadFault, Metadata, Position, Result, for_game};
use serde::{Deserialize, Serialize};
use serde_json::{Map, json};

use super::finding::Finding;
use super::ignore::Ignored;
use crate::explore::TestGame;

/// A record holds only moves that were made, so the rest goes in its metadata, under `check`.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Extras {
    /// Each refused move, with the number of moves made before it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    refused: Vec<(usize, Entry)>,
    /// The record of a game to play first.
    #[serde(skip_serializing_if = "Option::is_none")]
    earlier_game: Option<String>,
    /// The names that were passed over.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ignore: Vec<String>,
    /// The places in an answer that were not compared.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    muted: Vec<String>,
}

/// All that is needed to show a fault again.
pub(super) struct Replay {
    /// The record's own game, after any that is to be played first.
    pub test_games: Vec<TestGame>,
    pub ignored: Ignored,
    pub muted: Vec<String>,
}

pub(super) fn write_record(finding: &Finding, sentence: &str, muted: &[String]) -> String {
    let extras = Extras {
        refused: Vec::new(),
        earlier_game: finding.earlier.clone().map(|game| record_of(game, Extras::default())),
        ignore: finding.playback.referee.ignored.words(),
        muted: muted.to_vec(),
    };
    format!("# {sentence}\n{}", record_of(finding.playback.played(), extras))
}

fn record_of(test_game: TestGame, mut extras: Extras) -> String {
    for_game!(test_game.start, game => {
        let mut game = game;
        for entry in test_game.entries {
            if game.submit(entry, None).is_err() {
                extras.refused.push((game.move_count(), entry));
            }
        }
        let mut fields = Map::new();
        if extras != Extras::default() {
            fields.insert("check".to_owned(), json!(extras));
        }
        game.metadata = Metadata::new(fields).unwrap_or_default();
        game.to_record().unwrap_or_else(|error| format!("# {error}\n"))
    })
}

pub(super) fn read_replay(game: &AnyGame) -> Result<Replay> {
    let (own, extras) = for_game!(game.clone(), game => read_test_game(game))?;
    let mut test_games = vec![own];
    if let Some(record) = extras.earlier_game {
        let (earlier, _) = for_game!(AnyGame::from_record(&record)?, game => read_test_game(game))?;
        test_games.insert(0, earlier);
    }
    let ignored = Ignored::named(&extras.ignore).map_err(damaged)?;
    Ok(Replay { test_games, ignored, muted: extras.muted })
}

fn read_test_game<P: Position>(game: Game<P>) -> Result<(TestGame, Extras)>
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
    let mut entries = extras.refused.clone();
    entries.extend(game.history().enumerate());
    entries.sort_by_key(|&(made, _)| made);
    let entries = entries.into_iter().map(|(_, entry)| entry).collect();
    Ok((TestGame { start: game.at(0)?.into(), entries }, extras))
}

fn damaged(why: impl Display) -> Error {
    Error::load(None, LoadFault::BadMetadata { key: "check", fault: serde::de::Error::custom(why) })
}
