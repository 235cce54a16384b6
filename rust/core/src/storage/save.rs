//! Saves: a game as JSON.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::json::{explain, plain_spaces, to_ascii};
use super::part::Part;
use super::{
    FORMAT_VERSION, HeaderLines, Metadata, RULES_VERSION, Stored, StoredStart, check_version,
    text_of, unfenced, unreadable,
};
use crate::{Entry, Error, Game, Position, Result};

const FORMAT: &str = "cardrules-save";

/// A whole number, with or without a decimal point.
#[derive(Serialize)]
struct Count(u64);

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let count = Part::deserialize(from)?.with_whole_numbers().0.as_u64().map(Self);
        count.ok_or_else(|| D::Error::custom("version, rules and players must be whole numbers"))
    }
}

/// Read first and alone, so that a newer save is refused as newer whatever else has changed.
#[derive(Deserialize)]
struct Versions {
    format: String,
    version: Count,
    rules: Option<Count>,
}

/// Three parts are written from the game's own types, and read as plain JSON.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Save<Options, Start, Metadata> {
    format: String,
    version: Count,
    rules: Count,
    game: String,
    players: Count,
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

fn read_start(start: Part) -> Result<StoredStart, String> {
    let mut fields = start.into_object("start")?.into_iter();
    let only = fields.next().filter(|_| fields.len() == 0).unwrap_or_default();
    match (only.0.as_str(), only.1) {
        ("seed", Value::String(digits)) => StoredStart::seed(&digits),
        ("seed", _) => Err("the seed must be a string, as JavaScript rounds big numbers".into()),
        ("decks", decks) => serde_json::from_value(decks)
            .map(StoredStart::Decks)
            .map_err(|error| format!("decks: {}", explain(&error))),
        ("position", setup) => Ok(StoredStart::Position(setup)),
        _ => Err("start must have one key: 'seed', 'decks' or 'position'".into()),
    }
}

impl Stored {
    /// Parses a save, in UTF-8 or UTF-16.
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        let text = text_of(bytes)?;
        let text = plain_spaces(unfenced(&text)?);
        let refuse = |reason| unreadable(None, reason);
        if !text.trim_start().starts_with('{') {
            return Err(refuse("this is not a save, which is JSON and starts with '{'".into()));
        }
        let versions: Versions = serde_json::from_str(&text).map_err(|error| not_a_save(&error))?;
        if versions.format != FORMAT {
            return Err(refuse(format!(
                "the format is {}, not '{FORMAT}'",
                crate::quote(&versions.format)
            )));
        }
        check_version("save format", versions.version.0, FORMAT_VERSION).map_err(refuse)?;
        check_version(
            "rules",
            versions.rules.map_or(RULES_VERSION, |rules| rules.0),
            RULES_VERSION,
        )
        .map_err(refuse)?;

        let save: Save<Part, Part, Part> =
            serde_json::from_str(&text).map_err(|error| not_a_save(&error))?;
        let metadata = save.metadata.into_object("metadata").map_err(refuse)?;
        Ok(Self {
            game: save.game,
            players: save.players.0.try_into().unwrap_or(usize::MAX),
            options: save.options.with_whole_numbers().into_object("options").map_err(refuse)?,
            start: read_start(save.start.with_whole_numbers()).map_err(refuse)?,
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
            version: Count(FORMAT_VERSION),
            rules: Count(RULES_VERSION),
            game: P::NAME.into(),
            players: Count(self.position().players() as u64),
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
