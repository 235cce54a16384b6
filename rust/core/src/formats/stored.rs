//! A game as a save or a record holds it, and playing it again.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::cards::{Deck, Seed};
use crate::engine::{Config, Game, Options, Position, Timing, Timings};
use crate::formats::json::Json;
use crate::model::{Entry, Error, JsonFault, LoadFault, Metadata, Result};

/// The version of both formats. Version 1 had no times of moves. It left out `lacks` in a position while it was empty, and
/// its saves left out `handicaps`, `teams` and `hidden_start` while they had their defaults.
pub(super) const FORMAT_VERSION: u64 = 2;
/// The version of the rules by which the moves are judged.
pub(super) const RULES_VERSION: u64 = 1;

/// Reads a position set by hand from its JSON, naming the part that is at fault.
pub fn read_setup<S: DeserializeOwned>(setup: &str) -> Result<S> {
    let json = Json::parse(setup).map_err(|error| JsonFault::syntax(&error));
    json.and_then(Json::read_known).map_err(Error::BadPosition)
}

#[derive(Debug)]
pub(super) enum StoredStart {
    Seed(Seed),
    Decks(Vec<Deck>),
    /// JSON, which can be read only once the game is known.
    Position(String),
}

/// Parses a seed. The error does not quote it, since a damaged seed would still give most of it
/// away.
pub(crate) fn read_seed(digits: &str) -> Result<Seed, JsonFault> {
    digits
        .parse()
        .map_err(|_| JsonFault::must_be("a whole number from 0 to 2**256 - 1").under("seed"))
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
    /// One for each move, in order of time.
    pub(super) timings: Option<Vec<Timing>>,
    pub(super) lines: Lines,
}

impl Stored {
    /// The [`Position::NAME`] of the game that this claims to be.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The error for a game that is none of those expected.
    pub fn wrong_game(&self, expected: &[&'static str]) -> Error {
        let fault = LoadFault::WrongGame { found: self.game.clone(), expected: expected.into() };
        Error::load(self.lines.game, fault)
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
            game.submit(entry, None).map_err(|cause| {
                let fault = LoadFault::BadMove { number: index + 1, entry, cause };
                Error::load(lines.moves.get(index).copied(), fault)
            })?;
        }
        game.timings = self.timings.map(Timings::new);
        game.metadata = self.metadata;
        Ok(game)
    }
}
