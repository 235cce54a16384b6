//! Records: a game as text that a person can read and edit.

mod headers;
mod lookalikes;
mod numbering;
mod options;
mod reader;

use std::fmt::Write;

use serde_json::Value;

pub use self::options::read_options;
pub(super) use self::reader::has_header;
use super::bytes::decode;
use super::json::to_ascii;
use super::stored::{FORMAT_VERSION, RULES_VERSION, Stored, StoredStart};
use crate::engine::{Game, Options, Position};
use crate::model::Result;

impl<P: Position> Game<P> {
    /// The game as a record: text with some headers and then one move a line. It includes every
    /// hidden card, so keep it from the players during the game.
    ///
    /// A record of over 256 MiB cannot be read back:
    /// [`AnyGame::to_record`](crate::AnyGame::to_record) gives an error instead.
    ///
    /// # Examples
    ///
    /// ```
    /// # use cardrules::*;
    /// # let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// # let mut game = Game::from_seed(config, Seed::from(7));
    /// game.play(0, Move::Ready)?;
    /// assert!(game.to_record().ends_with("[Seed \"7\"]\n\n0: ready\n"));
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn to_record(&self) -> String {
        let position = self.position();
        let mut text = format!(
            "[Format \"{FORMAT_VERSION}\"]\n[Rules \"{RULES_VERSION}\"]\n[Game \"{}\"]\n[Players \"{}\"]\n",
            P::NAME,
            position.players()
        );
        let mut line =
            |line: std::fmt::Arguments| writeln!(text, "{line}").expect("a string takes any text");
        let option = |(name, value): (String, Value)| {
            format!("{name}={}", value.to_string().trim_matches('"'))
        };
        let options: Vec<_> = position.options().changes().into_iter().map(option).collect();
        if !options.is_empty() {
            line(format_args!("[Options \"{}\"]", options.join(" ")));
        }
        match StoredStart::of(&self.start) {
            StoredStart::Seed(seed) => line(format_args!("[Seed \"{seed}\"]")),
            StoredStart::Decks(decks) => {
                decks
                    .into_iter()
                    .for_each(|deck| line(format_args!("[Deck \"{}\"]", String::from(deck))));
            }
            StoredStart::Position(setup) => line(format_args!("[Position {}]", to_ascii(&setup))),
        }
        if let Some(fields) = self.metadata.text() {
            line(format_args!("[Metadata {fields}]"));
        }
        line(format_args!(""));
        self.history().for_each(|entry| line(format_args!("{entry}")));
        if let Some(end) = position.end() {
            line(format_args!("# end: {}; scores: {:?}", <&str>::from(end), position.scores()));
        }
        text
    }

    /// Loads a record, in UTF-8 or UTF-16. Every move in it is checked again.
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
    pub fn from_record(record: impl AsRef<[u8]>) -> Result<Self> {
        Stored::from_record(&decode(record.as_ref())?)?.load()
    }
}
