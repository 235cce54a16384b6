//! Saves: a game as JSON.

use serde::{Deserialize, Serialize, Serializer};

use crate::cards::{Deck, Seed};
use crate::engine::{Game, Position, Start, Timing};
use crate::formats::file::{Format, check_version};
use crate::formats::json::{Json, ObjectWriter};
use crate::formats::limits::{SETUP, readable};
use crate::formats::stored::{FORMAT_VERSION, RULES_VERSION, Stored, StoredStart, read_seed};
use crate::model::{Entry, JsonFault, Metadata, Result};

const GAME_SAVE: Format =
    Format { subject: "game", name: "cardrules-save", version: FORMAT_VERSION };

/// The fields of a save, as they are read.
#[derive(Deserialize)]
#[expect(dead_code, reason = "the format and the versions are read first, by themselves")]
struct Save<'a> {
    format: String,
    version: u64,
    rules: u64,
    game: String,
    players: u64,
    #[serde(borrow)]
    options: Json<'a>,
    start: Json<'a>,
    metadata: Json<'a>,
    moves: Vec<Entry>,
    centiseconds: Option<Vec<u32>>,
    by_bot: Option<Vec<u8>>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum WrittenStart<'a, Setup> {
    Seed(Seed),
    Decks(&'a [Deck]),
    Position(Setup),
}

fn read_start(start: Json<'_>) -> Result<StoredStart, JsonFault> {
    start.compact_object("start", SETUP)?;
    let fields = start.entries()?.take(2).collect::<Result<Vec<_>, _>>()?;
    let read =
        match &fields[..] {
            [(key, seed)] if key == "seed" => match seed.string() {
                Ok(digits) => read_seed(&digits).map(StoredStart::Seed),
                Err(_) => Err(JsonFault::wrong_type("a string, as JavaScript rounds big numbers")
                    .under("seed")),
            },
            [(key, decks)] if key == "decks" => {
                decks.read(&[]).map(StoredStart::Decks).map_err(|fault| fault.under(key))
            }
            [(key, setup)] if key == "position" => Ok(StoredStart::Position(setup.text().into())),
            _ => Err(JsonFault::must_be("an object with one key: 'seed', 'decks' or 'position'")
                .under("start")),
        };
    read.map_err(|fault| fault.at(start.offset()))
}

fn read_timings(
    times: Option<Vec<u32>>,
    by_bot: Option<Vec<u8>>,
    moves: usize,
) -> Result<Option<Vec<Timing>>, JsonFault> {
    let (times, by_bot) = match (times, by_bot) {
        (None, None) => return Ok(None),
        (Some(times), Some(by_bot)) if times.len() == moves && by_bot.len() == moves => {
            (times, by_bot)
        }
        _ => {
            let why = "centiseconds and by_bot must both be null, or both have one for each move";
            return Err(JsonFault::inconsistent(why));
        }
    };
    if let Some(index) = by_bot.iter().position(|&flag| flag > 1) {
        return Err(JsonFault::must_be("0 or 1").under(index).under("by_bot"));
    }
    if let Some(before) = times.windows(2).position(|pair| pair[1] < pair[0]) {
        let fault = JsonFault::must_be("no earlier than the time before it");
        return Err(fault.under(before + 1).under("centiseconds"));
    }
    let timing = |(centiseconds, flag)| Timing { centiseconds, by_bot: flag == 1 };
    Ok(Some(times.into_iter().zip(by_bot).map(timing).collect()))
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
            check_version("rules", rules, RULES_VERSION)?;
        }
        let save: Save<'_> = json.read(&["centiseconds", "by_bot"])?;
        save.options.compact_object("options", SETUP)?;
        Ok(Self {
            game: save.game,
            players: save.players.try_into().unwrap_or(usize::MAX),
            options: save.options.read(&[])?,
            start: read_start(save.start)?,
            metadata: Metadata::read(save.metadata)?,
            timings: read_timings(save.centiseconds, save.by_bot, save.moves.len())?,
            moves: save.moves,
            lines: Default::default(),
        })
    }
}

/// Serializes as a list, without first collecting the items.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0())
    }
}

impl<P: Position> Game<P> {
    /// The game as a save: one line of JSON. It includes every hidden card, so keep it from the
    /// players during the game.
    ///
    /// # Errors
    ///
    /// [`Error::TooLargeToSave`](crate::Error::TooLargeToSave) if it would be over 256 MiB.
    ///
    /// # Examples
    ///
    /// ```
    /// # use cardrules::*;
    /// # let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// # let mut game = Game::from_seed(config, Seed::from(7));
    /// game.play(0, Move::Ready)?;
    /// let save = game.to_json()?;
    /// assert_eq!(Game::<RacingDemon>::from_json(&save)?, game);
    /// assert!(Game::<CardLottery>::from_json(&save).is_err());
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn to_json(&self) -> Result<String> {
        let start = match &self.start {
            Start::Seed(seed) => WrittenStart::Seed(*seed),
            Start::Decks(decks) => WrittenStart::Decks(decks),
            Start::Position(position) => WrittenStart::Position(position.to_setup()),
        };
        let mut save = ObjectWriter::default();
        save.field("format", GAME_SAVE.name);
        save.field("version", &GAME_SAVE.version);
        save.field("rules", &RULES_VERSION);
        save.field("game", P::NAME);
        save.field("players", &self.position().players());
        save.field("options", self.position().options());
        save.field("start", &start);
        save.json("metadata", self.metadata.text().unwrap_or("{}"));
        save.field("moves", &List(|| self.history()));
        let timings = self.each_timing();
        let timings = timings.as_ref();
        save.field(
            "centiseconds",
            &timings.map(|all| List(|| all.clone().map(|one| one.centiseconds))),
        );
        save.field(
            "by_bot",
            &timings.map(|all| List(|| all.clone().map(|one| u8::from(one.by_bot)))),
        );
        readable(save.finish())
    }

    /// Loads a save. Every move in it is checked again.
    ///
    /// # Errors
    ///
    /// [`Error::Load`](crate::Error::Load) if it is not a valid save of this game, or its format is
    /// newer than this release reads.
    pub fn from_json(save: &str) -> Result<Self> {
        Stored::from_json(save)?.load()
    }
}
