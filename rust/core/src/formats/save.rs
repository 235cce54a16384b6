//! Saves: a game as JSON.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::bytes::decode;
use super::file::{Format, check_version};
use super::json::{Json, JsonFault, explain, to_ascii_with};
use super::stored::{FORMAT_VERSION, RULES_VERSION, Stored, StoredStart, read_tree};
use crate::engine::{Game, Options as _, Position};
use crate::model::{Entry, Metadata, Result};

pub(crate) const GAME_SAVE: Format =
    Format { subject: "game", name: "cardrules-save", version: FORMAT_VERSION };

#[derive(Serialize)]
struct Count(u64);

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let count = u64::deserialize(from).map(Self);
        count.map_err(|_| D::Error::custom("version, rules and players must be whole numbers"))
    }
}

/// The fields of a save. The generic ones are written from the game's own types, and read as
/// unparsed JSON.
#[derive(Serialize, Deserialize)]
struct Save<Options, Start, Metadata, Moves> {
    format: String,
    version: Count,
    rules: Count,
    game: String,
    players: Count,
    options: Options,
    start: Start,
    metadata: Metadata,
    moves: Moves,
}

fn read_start(start: Json<'_>) -> Result<StoredStart, String> {
    let mut fields = read_tree("start", start, true)?.into_iter();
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
    /// Parses a save.
    pub fn from_json(text: &str) -> Result<Self> {
        GAME_SAVE.load(text, Self::read)
    }

    /// Parses a game's save, whether it is a whole file or a part of a match's or a table's.
    pub(crate) fn read(json: Json<'_>) -> Result<Self, JsonFault> {
        GAME_SAVE.version_of(json)?;
        if let Some(Ok(rules)) = json.get("rules").map(|rules| rules.read(&[])) {
            check_version("rules", rules, RULES_VERSION).map_err(JsonFault::other)?;
        }
        let save: Save<Json<'_>, Json<'_>, Json<'_>, Vec<Entry>> = json.read(&[])?;
        let blame = |part: Json<'_>, why: String| JsonFault::other(why).at(part.text());
        Ok(Self {
            game: save.game,
            players: save.players.0.try_into().unwrap_or(usize::MAX),
            options: read_tree("options", save.options, true)
                .map_err(|why| blame(save.options, why))?,
            start: read_start(save.start).map_err(|why| blame(save.start, why))?,
            metadata: Metadata::read(save.metadata).map_err(|why| blame(save.metadata, why))?,
            moves: save.moves,
            lines: Default::default(),
        })
    }
}

/// Serializes a game's moves without first collecting them.
struct Moves<'a, P: Position>(&'a Game<P>);

impl<P: Position> Serialize for Moves<'_, P> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.history())
    }
}

impl<P: Position> Game<P> {
    /// The game as a save: one line of JSON. It includes every hidden card, so keep it from the
    /// players during the game.
    ///
    /// A save of over 256 MiB cannot be read back: [`AnyGame::to_json`](crate::AnyGame::to_json)
    /// gives an error instead.
    ///
    /// # Examples
    ///
    /// ```
    /// # use cardrules::*;
    /// # let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// # let mut game = Game::from_seed(config, Seed::from(7));
    /// game.play(0, Move::Ready)?;
    /// let save = game.to_json();
    /// assert_eq!(Game::<RacingDemon>::from_json(&save)?, game);
    /// assert!(Game::<CardLottery>::from_json(&save).is_err());
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn to_json(&self) -> String {
        let save = Save {
            format: GAME_SAVE.name.into(),
            version: Count(GAME_SAVE.version),
            rules: Count(RULES_VERSION),
            game: P::NAME.into(),
            players: Count(self.position().players() as u64),
            options: self.position().options().saved(),
            start: StoredStart::of(&self.start),
            metadata: (),
            moves: Moves(self),
        };
        to_ascii_with(&save, &[("metadata", &[self.metadata.text().unwrap_or("{}")])])
    }

    /// Loads a save, in UTF-8 or UTF-16. Every move in it is checked again.
    ///
    /// # Errors
    ///
    /// [`Error::Load`](crate::Error::Load) if it is not a valid save of this game, or its format is
    /// newer than this release reads.
    pub fn from_json(save: impl AsRef<[u8]>) -> Result<Self> {
        Stored::from_json(&decode(save.as_ref())?)?.load()
    }
}
