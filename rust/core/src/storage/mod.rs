//! Saves and records. Both hold a start and the moves, and loading plays every move again, so
//! no file can give a position that the rules could not.

mod json;
mod metadata;
mod part;
mod record;
mod save;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub use metadata::Metadata;

use crate::game::Start;
use crate::text::{decode, is_blank, quote, shorten};
use crate::{Config, Deck, Entry, Error, Game, Options, Position, Result, Seed};

/// The version of both formats.
const FORMAT_VERSION: u64 = 1;
/// The version of the rules by which the moves are judged.
const RULES_VERSION: u64 = 1;

/// The largest save or record that is read.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// The deepest nesting of metadata.
pub const MAX_DEPTH: usize = 64;
/// JavaScript rounds whole numbers beyond this.
const LARGEST_NUMBER: f64 = 9_007_199_254_740_991.0;

fn unreadable(line: Option<usize>, reason: impl ToString) -> Error {
    Error::Load { line, reason: shorten(&reason.to_string(), 2000) }
}

fn text_of(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(unreadable(
            None,
            format!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20),
        ));
    }
    decode(bytes).map_err(|(line, reason)| unreadable(line, reason))
}

/// The text without the Markdown fence of a bug report round it. Its lines keep their numbers.
fn unfenced(text: &str) -> Result<&str> {
    let inside = || {
        let rest = text.trim_start_matches('\u{feff}').strip_prefix("```")?;
        rest[rest.find(['\r', '\n'])?..].trim_end_matches(is_blank).strip_suffix("```")
    };
    let text = inside().unwrap_or(text);
    if text.chars().all(is_blank) { Err(unreadable(None, "the file is empty")) } else { Ok(text) }
}

fn check_version(what: &str, version: u64, known: u64) -> Result<(), String> {
    match version {
        0 => Err(format!("there is no {what} version 0")),
        _ if version <= known => Ok(()),
        _ => Err(format!(
            "{what} version {version} is newer than this release of cardrules, which reads up to \
             version {known}: upgrade to open it"
        )),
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
enum StoredStart {
    Seed(Seed),
    Decks(Vec<Deck>),
    Position(Value),
}

impl StoredStart {
    /// A damaged seed is still nearly the seed, so the error does not echo it.
    fn seed(digits: &str) -> Result<Self, String> {
        let seed = digits.parse().map(Self::Seed);
        seed.map_err(|_| "the seed must be a whole number from 0 to 2**256 - 1".into())
    }
}

/// The lines of a record on which its headers stand.
#[derive(Debug, Default)]
struct HeaderLines {
    game: Option<usize>,
    players: Option<usize>,
    options: Option<usize>,
    start: Option<usize>,
}

/// A save or a record that has been parsed but not yet played.
#[derive(Debug)]
pub struct Stored {
    game: String,
    players: usize,
    options: Map<String, Value>,
    start: StoredStart,
    metadata: Metadata,
    moves: Vec<Entry>,
    header_lines: HeaderLines,
    /// For a record, the line of each move.
    move_lines: Vec<usize>,
}

impl Stored {
    /// Parses a save or a record, whichever it is.
    pub fn from_either(bytes: &[u8]) -> Result<Self> {
        let is_save = unfenced(&text_of(bytes)?)?.trim_start_matches(is_blank).starts_with('{');
        if is_save { Self::from_json(bytes) } else { Self::from_record(bytes) }
    }

    /// The [`Position::NAME`] of the game that this claims to be.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The error for a game that is none of those expected.
    pub fn wrong_game(&self, expected: &[&str]) -> Error {
        let reason =
            format!("the game is {}, not '{}'", quote(&self.game), expected.join("' or '"));
        unreadable(self.header_lines.game, reason)
    }

    /// Sets the game up and plays its moves, checking each.
    pub fn load<P: Position>(mut self) -> Result<Game<P>> {
        if self.game != P::NAME {
            return Err(self.wrong_game(&[P::NAME]));
        }
        // "none" is a word of some options, and how a person writes null for others.
        for spec in P::Options::specs().iter().filter(|spec| spec.nullable) {
            if let Some(value) = self.options.get_mut(&spec.name).filter(|value| *value == "none") {
                value.take();
            }
        }
        let lines = &self.header_lines;
        let options =
            P::Options::from_map(self.options).map_err(|why| unreadable(lines.options, why))?;
        let blamed = if P::PLAYERS.contains(&self.players) { lines.options } else { lines.players };
        let config = Config::new(self.players, options).map_err(|why| unreadable(blamed, why))?;
        let game = match &self.start {
            StoredStart::Seed(seed) => Ok(Game::from_seed(config, *seed)),
            StoredStart::Decks(decks) => Game::from_decks(config, decks),
            StoredStart::Position(setup) => read_setup(setup)
                .and_then(|setup| Game::from_position(config, &setup, Seed::from(0))),
        };
        let mut game = game.map_err(|why| unreadable(lines.start, why))?;
        for (index, &entry) in self.moves.iter().enumerate() {
            game.submit(entry, None).map_err(|why| {
                let code = match &why {
                    Error::Illegal(refusal) => format!(" ({})", <&str>::from(refusal.reason.code)),
                    _ => String::new(),
                };
                let reason = format!("move {}, '{entry}', is refused{code}: {why}", index + 1);
                unreadable(self.move_lines.get(index).copied(), reason)
            })?;
        }
        game.metadata = self.metadata;
        Ok(game)
    }
}

impl<P: Position> Start<P> {
    fn to_stored(&self) -> StoredStart {
        match self {
            Self::Seed(seed) => StoredStart::Seed(*seed),
            Self::Decks(decks) => StoredStart::Decks(decks.to_vec()),
            Self::Position(position) => {
                StoredStart::Position(serde_json::json!(position.to_setup()))
            }
        }
    }
}
