//! A game as a save or a record holds it, and playing it again.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::file::check_contents;
use super::json::{self, Json, compact};
use super::limits::SETUP;
use super::pasted::{split_at_json, starts_as_json};
use super::record::has_header;
use crate::cards::{Deck, Seed};
use crate::engine::{Config, Game, Options, Position, Start};
use crate::model::{Entry, Error, Metadata, Result, quote, shorten};

/// The version of both formats.
pub(super) const FORMAT_VERSION: u64 = 1;
/// The version of the rules by which the moves are judged.
pub(super) const RULES_VERSION: u64 = 1;

/// Options or a start, as a tree.
pub(super) fn read_tree(
    name: &str,
    json: Json<'_>,
    restores_whole_numbers: bool,
) -> Result<Map<String, Value>, String> {
    let text = compact(name, &mut serde_json::Deserializer::from_str(json.text()), SETUP)?;
    match Json::parse(&text).map(|json| json.to_value(restores_whole_numbers)) {
        Ok(Ok(Value::Object(fields))) => Ok(fields),
        _ => Err(format!("{name} must be a JSON object")),
    }
}

/// Reads a position set by hand, naming the part that is at fault.
pub fn read_setup<S: DeserializeOwned>(setup: &Value) -> Result<S> {
    serde_path_to_error::deserialize(setup).map_err(|error| {
        let (path, why) = (shorten(&error.path().to_string(), 60), json::explain(error.inner()));
        let message = format!(
            "position{}{}: {why}",
            if path == "." { "" } else { " at " },
            path.trim_start_matches('.')
        );
        if why.starts_with("invalid type") { Error::Type(message) } else { Error::Setup(message) }
    })
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredStart {
    Seed(Seed),
    Decks(Vec<Deck>),
    Position(Value),
}

impl StoredStart {
    pub fn of<P: Position>(start: &Start<P>) -> Self {
        match start {
            Start::Seed(seed) => Self::Seed(*seed),
            Start::Decks(decks) => Self::Decks(decks.to_vec()),
            Start::Position(position) => Self::Position(serde_json::json!(position.to_setup())),
        }
    }

    pub fn seed(digits: &str) -> Result<Self, String> {
        read_seed(digits).map(Self::Seed)
    }
}

/// Parses a seed. The error does not quote it, since a damaged seed would still give most of it
/// away.
pub(crate) fn read_seed(digits: &str) -> Result<Seed, String> {
    digits.parse().map_err(|_| "the seed must be a whole number from 0 to 2**256 - 1".into())
}

/// The lines of a record on which its headers and its moves stand.
#[derive(Debug, Default)]
pub(super) struct Lines {
    pub game: Option<usize>,
    pub players: Option<usize>,
    pub options: Option<usize>,
    pub start: Option<usize>,
    pub moves: Vec<usize>,
}

/// A save or a record that has been parsed but not yet played.
#[derive(Debug)]
pub struct Stored {
    pub(super) game: String,
    pub(super) players: usize,
    pub(super) options: Map<String, Value>,
    pub(super) start: StoredStart,
    pub(super) metadata: Metadata,
    pub(super) moves: Vec<Entry>,
    pub(super) lines: Lines,
}

impl Stored {
    /// Parses a save or a record, whichever it is.
    pub fn from_either(text: &str) -> Result<Self> {
        check_contents(text)?;
        let is_save = starts_as_json(text) || (!has_header(text) && split_at_json(text).is_some());
        if is_save { Self::from_json(text) } else { Self::from_record(text) }
    }

    /// The [`Position::NAME`] of the game that this claims to be.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The error for a game that is none of those expected.
    pub fn wrong_game(&self, expected: &[&str]) -> Error {
        let reason =
            format!("the game is {}, not '{}'", quote(&self.game), expected.join("' or '"));
        Error::load(self.lines.game, reason)
    }

    /// Sets the game up and plays its moves, checking each.
    pub fn load<P: Position>(mut self) -> Result<Game<P>> {
        if self.game != P::NAME {
            return Err(self.wrong_game(&[P::NAME]));
        }
        // "none" is a real value of some options. For those that can be null, it means null.
        for spec in P::Options::specs().iter().filter(|spec| spec.nullable) {
            if let Some(value) = self.options.get_mut(&spec.name).filter(|value| *value == "none") {
                value.take();
            }
        }
        let lines = &self.lines;
        let options =
            P::Options::from_map(self.options).map_err(|why| Error::load(lines.options, why))?;
        let blamed = if P::PLAYERS.contains(&self.players) { lines.options } else { lines.players };
        let config = Config::new(self.players, options).map_err(|why| Error::load(blamed, why))?;
        let game = match &self.start {
            StoredStart::Seed(seed) => Ok(Game::from_seed(config, *seed)),
            StoredStart::Decks(decks) => Game::from_decks(config, decks),
            StoredStart::Position(setup) => read_setup(setup)
                .and_then(|setup| Game::from_position(config, &setup, Seed::from(0))),
        };
        let mut game = game.map_err(|why| Error::load(lines.start, why))?;
        for (index, &entry) in self.moves.iter().enumerate() {
            game.submit(entry, None).map_err(|why| {
                let code = match &why {
                    Error::Illegal(refusal) => format!(" ({})", <&str>::from(refusal.reason.code)),
                    _ => String::new(),
                };
                let reason = format!("move {}, '{entry}', is refused{code}: {why}", index + 1);
                Error::load(lines.moves.get(index).copied(), reason)
            })?;
        }
        game.metadata = self.metadata;
        Ok(game)
    }
}
