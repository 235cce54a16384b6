//! Records: a game as text that a person can read and edit.

// Each module uses only those above it.
mod syntax;

mod numbering;

mod times;

mod options;

mod headers;

mod lookalikes;

mod reader;

use std::fmt::{self, Write};

pub use self::options::read_options;
pub(super) use self::reader::has_header;
use crate::engine::{Game, Options, Position, Start};
use crate::formats::json::to_ascii;
use crate::formats::limits::readable;
use crate::formats::stored::{FORMAT_VERSION, RULES_VERSION, Stored};
use crate::model::Result;

impl<P: Position> Game<P> {
    /// The game as a record: text with some headers and then one move a line. It includes every
    /// hidden card, so keep it from the players during the game.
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
    /// assert!(game.to_record()?.ends_with("[Seed \"7\"]\n\n0: ready\n"));
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn to_record(&self) -> Result<String> {
        let mut text = String::new();
        self.write_record(&mut text).expect("a string takes any text");
        readable(text)
    }

    fn write_record(&self, to: &mut String) -> fmt::Result {
        let position = self.position();
        writeln!(to, "[Format \"{FORMAT_VERSION}\"]\n[Rules \"{RULES_VERSION}\"]")?;
        writeln!(to, "[Game \"{}\"]\n[Players \"{}\"]", P::NAME, position.players())?;
        let mut options = Vec::new();
        for (name, value) in position.options().changes() {
            options.push(format!("{name}={}", value.to_string().trim_matches('"')));
        }
        if !options.is_empty() {
            writeln!(to, "[Options \"{}\"]", options.join(" "))?;
        }
        match &self.start {
            Start::Seed(seed) => writeln!(to, "[Seed \"{seed}\"]")?,
            Start::Decks(decks) => {
                for &deck in decks.iter() {
                    writeln!(to, "[Deck \"{}\"]", String::from(deck))?;
                }
            }
            Start::Position(start) => writeln!(to, "[Position {}]", to_ascii(&start.to_setup()))?,
        }
        if let Some(fields) = self.metadata.text() {
            writeln!(to, "[Metadata {fields}]")?;
        }
        if self.timings.is_some() {
            writeln!(to, "[Timed \"true\"]")?;
        }
        writeln!(to)?;
        for (index, entry) in self.history().enumerate() {
            write!(to, "{entry}")?;
            if let Some(timings) = &self.timings {
                times::write_timing(to, timings.get(index))?;
            }
            writeln!(to)?;
        }
        if let Some(end) = position.end() {
            writeln!(to, "# end: {}; scores: {:?}", <&str>::from(end), position.scores())?;
        }
        Ok(())
    }

    /// Loads a record. Every move in it is checked again.
    ///
    /// # Errors
    ///
    /// [`Error::Load`](crate::Error::Load), with the line at fault where there is one, if it is not
    /// a valid record of this game.
    ///
    /// # Examples
    ///
    /// ```
    /// use cardrules::{Error, Game, RacingDemon};
    ///
    /// let record = "[Game racing-demon]\n[Players 2]\n[Seed 7]\n0: ready\n0: turn";
    /// let loaded = Game::<RacingDemon>::from_record(record);
    /// // Seat 1 is not ready, so seat 0 cannot turn yet.
    /// assert!(matches!(loaded, Err(Error::Load { line: Some(5), .. })));
    /// ```
    pub fn from_record(record: &str) -> Result<Self> {
        Stored::from_record(record)?.load()
    }
}
