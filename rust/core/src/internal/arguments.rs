//! The bindings' arguments, any of which may be left out or may fit no Rust type.

use std::fmt::Display;

use serde_json::{Map, Value};

use crate::cards::{Deck, Seed};
use crate::engine::{Config, Game, Options, Position};
use crate::formats::Json;
use crate::games::AnyGame;
use crate::hosting::Match;
use crate::model::{Conflict, Error, Expected, Result};

const DEFAULT_PLAYERS: usize = 4;

/// The default configuration, changed by whatever is given.
pub fn config<P: Position>(
    players: Option<usize>,
    options: Map<String, Value>,
) -> Result<Config<P>> {
    Config::new(players.unwrap_or(DEFAULT_PLAYERS), P::Options::from_map(options)?)
}

/// The same for the JSON of a position set by hand, whose seats give the default number of players.
pub fn config_of_position<P: Position>(
    position: &str,
    players: Option<usize>,
    options: Map<String, Value>,
) -> Result<Config<P>> {
    let seats = Json::parse(position).ok().and_then(|json| json.get("seats")?.items().ok());
    let listed = seats.map(Iterator::count).filter(|&count| count > 0);
    config(players.or(listed.map(|seats| seats.max(*P::PLAYERS.start()))), options)
}

/// A game dealt from a seed, from decks or, with neither, at random.
pub fn deal<P: Position>(
    config: Config<P>,
    seed: Option<Seed>,
    decks: Option<&[Deck]>,
) -> Result<Game<P>> {
    match (seed, decks) {
        (seed, None) => Ok(Game::from_seed(config, seed.map_or_else(Seed::from_entropy, Ok)?)),
        (None, Some(decks)) => Game::from_decks(config, decks),
        _ => Err(Conflict::SeedAndDecks.into()),
    }
}

/// The keywords of a match, other than its first game's.
#[allow(missing_docs, reason = "they are as in `Match::new`")]
pub struct MatchSettings {
    pub games: Option<u64>,
    pub target_score: Option<u64>,
    pub seed: Seed,
    pub growing_demon: bool,
}

impl MatchSettings {
    /// The match, with its first game dealt.
    pub fn start<P: Position>(self, config: Config<P>) -> Result<Match>
    where
        AnyGame: From<Game<P>>,
    {
        let series = Match::new(config, self.games, self.target_score, self.seed)?;
        if self.growing_demon { series.with_growing_demon() } else { Ok(series) }
    }
}

/// The error for a number of players that is no `usize`, such as -1.
#[cold]
pub fn bad_players<P: Position>(given: &dyn Display) -> Error {
    Config::<P>::bad_players(given)
}

/// The same for a seat.
#[cold]
pub fn bad_seat(players: usize, given: &dyn Display) -> Error {
    Error::argument("seat", Expected::range(0, players - 1), given)
}

/// The same for a move count, in a game that has made `max` moves.
#[cold]
pub fn bad_move_count(name: &str, max: usize, given: &dyn Display) -> Error {
    Error::argument(name, Expected::MoveCount { max }, given)
}
