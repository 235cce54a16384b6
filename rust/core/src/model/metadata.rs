//! The host's own data about a game.

use std::sync::{Arc, OnceLock};

use serde_json::{Map, Value};

/// Your own data about a game, a match or a table: a JSON object that saves and records keep.
///
/// # Examples
///
/// ```
/// use cardrules::{Config, Game, Metadata, RacingDemon, Seed};
///
/// let config = Config::<RacingDemon>::new(2, Default::default())?;
/// let mut game = Game::from_seed(config, Seed::from(7));
/// let fields = serde_json::Map::from_iter([("room".to_owned(), "kitchen".into())]);
/// game.metadata = Metadata::new(fields)?;
///
/// let loaded = Game::<RacingDemon>::from_json(&game.to_json()?)?;
/// assert_eq!(loaded.metadata.fields().unwrap()["room"], "kitchen");
/// # Ok::<(), cardrules::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Metadata(pub(crate) Option<Arc<Contents>>);

/// Parsed JSON takes many times the memory of its text, so `fields` is built only on request.
#[derive(Debug)]
pub(crate) struct Contents {
    pub text: Box<str>,
    pub fields: OnceLock<Map<String, Value>>,
}
