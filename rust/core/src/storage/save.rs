//! Saves: a game as JSON.

use serde::{Deserialize, Serialize};
use serde_json::Map;
use serde_json::value::RawValue;

use super::json::{explain, plain_spaces, read_part, to_ascii};
use super::{
    FORMAT_VERSION, HeaderLines, Metadata, RULES_VERSION, Stored, check_version, text_of,
    unreadable,
};
use crate::{Entry, Error, Game, Position, Result};

const FORMAT: &str = "cardrules-save";

/// Read first and alone, so that a newer save is refused as newer whatever else has changed.
#[derive(Deserialize)]
#[serde(expecting = "a save, which is a JSON object")]
struct Versions {
    format: String,
    version: u64,
    rules: Option<u64>,
}

/// The parts with no fixed shape are read raw, so that their size is known before they are built.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Save<Options, Start, Metadata> {
    format: String,
    version: u64,
    rules: u64,
    game: String,
    players: usize,
    options: Options,
    start: Start,
    metadata: Metadata,
    moves: Vec<Entry>,
}

fn not_a_save(error: &serde_json::Error) -> Error {
    let hint = if error.is_eof() { "the save is cut short" } else { "not a valid save" };
    unreadable(
        Some(error.line()),
        format!("{hint}: {} (column {})", explain(error), error.column()),
    )
}

impl Stored {
    /// Parses a save, in UTF-8 or UTF-16.
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        let text = text_of(bytes)?;
        let text = plain_spaces(&text);
        let versions: Versions = serde_json::from_str(&text).map_err(|error| not_a_save(&error))?;
        let refuse = |reason| unreadable(None, reason);
        if versions.format != FORMAT {
            return Err(refuse(format!(
                "the format is {}, not '{FORMAT}'",
                crate::quote(&versions.format)
            )));
        }
        check_version("save format", versions.version, FORMAT_VERSION).map_err(refuse)?;
        check_version("rules", versions.rules.unwrap_or(RULES_VERSION), RULES_VERSION)
            .map_err(refuse)?;

        let save: Save<&RawValue, &RawValue, &RawValue> =
            serde_json::from_str(&text).map_err(|error| not_a_save(&error))?;
        let metadata = read_part("metadata", save.metadata.get()).map_err(refuse)?;
        Ok(Self {
            game: save.game,
            players: save.players,
            options: read_part("options", save.options.get()).map_err(refuse)?,
            start: read_part("start", save.start.get()).map_err(refuse)?,
            metadata: Metadata::new(metadata).map_err(|why| unreadable(None, why))?,
            moves: save.moves,
            header_lines: HeaderLines::default(),
            move_lines: Vec::new(),
        })
    }
}

impl<P: Position> Game<P> {
    /// The game as a save. It holds every secret, and is not for players' eyes during the game.
    pub fn to_json(&self) -> String {
        to_ascii(&Save {
            format: FORMAT.into(),
            version: FORMAT_VERSION,
            rules: RULES_VERSION,
            game: P::NAME.into(),
            players: self.position().players(),
            options: self.position().options(),
            start: self.start.to_stored(),
            metadata: self.metadata.fields().unwrap_or(&Map::new()),
            moves: self.history().collect(),
        })
    }

    /// The game in a save, in UTF-8 or UTF-16.
    pub fn from_json(save: impl AsRef<[u8]>) -> Result<Self> {
        Stored::from_json(save.as_ref())?.load()
    }
}
