//! Starting a game from the arguments of a binding's constructor, any of which may be left out.

use serde_json::{Map, Value};

use crate::cards::{Deck, Seed};
use crate::engine::{Config, Game, Options, Position};
use crate::formats::Json;
use crate::model::{Conflict, Result};

const DEFAULT_PLAYERS: usize = 4;

impl<P: Position> Config<P> {
    /// The defaults, changed by whatever is given.
    #[doc(hidden)]
    pub fn given(players: Option<usize>, options: Map<String, Value>) -> Result<Self> {
        Self::new(players.unwrap_or(DEFAULT_PLAYERS), P::Options::from_map(options)?)
    }

    /// Like `given`, for the JSON of a position set by hand. By default there are as many players as it lists
    /// seats.
    #[doc(hidden)]
    pub fn given_with(
        position: &str,
        players: Option<usize>,
        options: Map<String, Value>,
    ) -> Result<Self> {
        let seats = Json::parse(position).ok().and_then(|json| json.get("seats")?.items().ok());
        let listed = seats.map(Iterator::count).filter(|&count| count > 0);
        Self::given(players.or(listed.map(|seats| seats.max(*P::PLAYERS.start()))), options)
    }
}

impl<P: Position> Game<P> {
    /// A game dealt from a seed, from decks or, with neither, at random.
    #[doc(hidden)]
    pub fn dealt(config: Config<P>, seed: Option<Seed>, decks: Option<&[Deck]>) -> Result<Self> {
        match (seed, decks) {
            (seed, None) => Ok(Self::from_seed(config, seed.map_or_else(Seed::from_entropy, Ok)?)),
            (None, Some(decks)) => Self::from_decks(config, decks),
            _ => Err(Conflict::SeedAndDecks.into()),
        }
    }
}
