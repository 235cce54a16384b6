//! A game in which a program failed, and its record.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::playback::Playback;
use crate::for_game;
use crate::games::AnyGame;
use crate::model::{Entry, Error, Metadata, Result};
use crate::runs::Trial;

#[derive(Clone)]
pub(super) struct Finding {
    /// As it stood at the failure.
    pub playback: Playback,
    /// The game that the same process played just before.
    pub earlier: Option<Trial>,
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
    /// The trial as far as its failure.
    pub fn trial(&self) -> Trial {
        let Playback { trial, sent, .. } = &self.playback;
        Trial { start: trial.start.clone(), entries: trial.entries[..*sent].to_vec() }
    }

    pub fn record(&self) -> String {
        let earlier = self.earlier.as_ref().map(|trial| write_record(trial, None));
        format!("# {}\n{}", self.sentence, write_record(&self.trial(), earlier))
    }
}

fn write_record(trial: &Trial, earlier_game: Option<String>) -> String {
    for_game!(trial.start.clone(), game => {
        let mut game = game;
        let refusal = |&entry| game.submit(entry, None).is_err().then(|| (game.move_count(), entry));
        let extras = json!(Extras { refused: trial.entries.iter().filter_map(refusal).collect(), earlier_game });
        let fields = (extras != json!({})).then(|| ("check".to_owned(), extras));
        game.metadata = Metadata::new(Map::from_iter(fields)).unwrap_or_default();
        game.to_record().unwrap_or_else(|error| format!("# {error}\n"))
    })
}

/// The trials that a record stands for: its own, after any that is to be played first.
pub(super) fn read_trials(game: &AnyGame) -> Result<Vec<Trial>> {
    let (trial, earlier) = read_trial(game)?;
    let earlier = earlier.map(|record| read_trial(&AnyGame::from_record(&record)?)).transpose()?;
    Ok(earlier.map(|(trial, _)| trial).into_iter().chain([trial]).collect())
}

fn read_trial(game: &AnyGame) -> Result<(Trial, Option<String>)> {
    for_game!(game.clone(), game => {
        let mut game = game;
        let damaged = |why: &dyn std::fmt::Display| Error::load(None, format!("the metadata's \"check\" is damaged: {why}"));
        let extras: Option<&Value> = game.metadata.fields().and_then(|fields| fields.get("check"));
        let Extras { refused, earlier_game } = extras.map_or(Ok(Extras::default()), Extras::deserialize).map_err(|why| damaged(&why))?;
        for (_, entry) in &refused {
            entry.seat.map_or(Ok(()), |seat| game.check_seat(seat)).map_err(|why| damaged(&why))?;
        }
        let mut entries: Vec<_> = refused.into_iter().chain(game.history().enumerate()).collect();
        entries.sort_by_key(|&(made, _)| made);
        game.rewind(0);
        let entries = entries.into_iter().map(|(_, entry)| entry).collect();
        Ok((Trial { start: game.into(), entries }, earlier_game))
    })
}
