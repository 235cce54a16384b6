//! The header lines of a record.

use serde_json::{Map, Value};

use super::options::read_options;
use super::syntax::{SEPARATORS, TAGS, plain_value, split_name, tag_named};
use crate::cards::Deck;
use crate::engine::Timing;
use crate::formats::file::{check_version, plain_spaces};
use crate::formats::json::Json;
use crate::formats::limits::SETUP;
use crate::formats::stored::{
    FORMAT_VERSION, Lines, RULES_VERSION, Stored, StoredStart, read_seed,
};
use crate::model::{Entry, Error, JsonFault, LoadFault, Metadata, RecordFault, Result, is_blank};

#[derive(Default)]
pub(super) struct Headers {
    game: Option<String>,
    players: Option<usize>,
    options: Map<String, Value>,
    start: Option<StoredStart>,
    metadata: Metadata,
    /// Also set by a move that has a time.
    pub is_timed: bool,
    lines: Lines,
    tags_read: Vec<&'static str>,
}

impl Headers {
    /// Completes the record with its moves, and the timing and the line number of each.
    pub fn with_moves(
        self,
        moves: Vec<Entry>,
        timings: Vec<Timing>,
        lines: Vec<usize>,
    ) -> Result<Stored> {
        let missing = |header| Error::load(None, RecordFault::MissingHeader { header });
        Ok(Stored {
            game: self.game.ok_or_else(|| missing("[Game]"))?,
            players: self.players.ok_or_else(|| missing("[Players]"))?,
            options: self.options,
            start: self.start.ok_or_else(|| missing("[Seed], [Deck] or [Position]"))?,
            metadata: self.metadata,
            moves,
            timings: self.is_timed.then_some(timings),
            lines: Lines { moves: lines, ..self.lines },
        })
    }

    /// Reads a header line from after its opening bracket.
    pub fn read(&mut self, text: &str, line: usize) -> Result<(), LoadFault> {
        let (name, rest) = split_name(text);
        let rest = rest.trim_start_matches(is_blank);
        let rest = rest.strip_prefix(SEPARATORS).unwrap_or(rest);
        let unknown = || RecordFault::UnknownHeader { name: name.into(), known: &TAGS };
        let tag = tag_named(name).ok_or_else(unknown)?;
        if !self.tags_read.contains(&tag) {
            self.tags_read.push(tag);
        } else if tag != "deck" {
            return Err(RecordFault::RepeatedHeader { name: name.into() }.into());
        }
        match tag {
            "position" => {
                let setup = read_json(tag, rest, |json| json.compact_object(tag, SETUP))?;
                self.set_start(StoredStart::Position(setup), line)
            }
            "metadata" => {
                self.metadata = read_json(tag, rest, Metadata::read)?;
                Ok(())
            }
            _ => self.read_plain(tag, &read_value(rest)?, line),
        }
    }

    fn read_plain(&mut self, tag: &'static str, value: &str, line: usize) -> Result<(), LoadFault> {
        let number = || {
            value
                .parse::<u64>()
                .map_err(|_| RecordFault::NotANumber { header: tag, given: value.into() })
        };
        match tag {
            "format" => check_version("record format", number()?, FORMAT_VERSION)?,
            "rules" => check_version("rules", number()?, RULES_VERSION)?,
            "game" => {
                let words: Vec<_> = value
                    .split(|c: char| c.is_whitespace() || c == '_')
                    .filter(|w| !w.is_empty())
                    .collect();
                self.game = Some(words.join("-"));
                self.lines.game = Some(line);
            }
            "players" => {
                self.players = Some(number()?.try_into().unwrap_or(usize::MAX));
                self.lines.players = Some(line);
            }
            "options" => {
                self.options = read_options(value)?;
                self.lines.options = Some(line);
            }
            "timed" => {
                let wrong = |_| RecordFault::NotAFlag { header: tag, given: value.into() };
                self.is_timed = value.parse().map_err(wrong)?;
            }
            "seed" => self.set_start(StoredStart::Seed(read_seed(value)?), line)?,
            _ => {
                let deck = Deck::try_from(value.to_owned())?;
                match &mut self.start {
                    Some(StoredStart::Decks(decks)) => decks.push(deck),
                    _ => self.set_start(StoredStart::Decks(vec![deck]), line)?,
                }
            }
        }
        Ok(())
    }

    fn set_start(&mut self, start: StoredStart, line: usize) -> Result<(), LoadFault> {
        self.lines.start = Some(line);
        match self.start.replace(start) {
            None => Ok(()),
            Some(_) => Err(RecordFault::SeveralStarts.into()),
        }
    }
}

/// Checks that a header's value is followed by its bracket, and at most a comment.
fn check_close(rest: &str) -> Result<(), RecordFault> {
    let after = rest
        .trim_start_matches(is_blank)
        .strip_prefix(']')
        .map(|after| after.trim_start_matches(is_blank));
    match after {
        Some(after) if after.is_empty() || after.starts_with('#') => Ok(()),
        _ => Err(RecordFault::UnclosedHeader),
    }
}

/// A plain header's value, as [`plain_value`] gives it. It may hold lists in brackets.
fn read_value(text: &str) -> Result<String, RecordFault> {
    let mut depth = 0;
    let close = text.find(|c| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        depth < 0
    });
    let (value, rest) = text.split_at(close.unwrap_or(text.len()));
    check_close(rest)?;
    Ok(plain_value(value))
}

fn read_json<T>(
    tag: &str,
    text: &str,
    read: impl FnOnce(Json<'_>) -> Result<T, JsonFault>,
) -> Result<T, LoadFault> {
    let text = plain_spaces(text);
    let found = Json::split_first(&text).map_err(|error| JsonFault::syntax(&error).under(tag))?;
    let (json, rest) = found.ok_or_else(|| JsonFault::wrong_type("a JSON object").under(tag))?;
    check_close(rest)?;
    Ok(read(json)?)
}
