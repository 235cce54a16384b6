//! Records: a game as text that a person can read and edit.

use std::fmt::Write;

use serde_json::{Map, Value};

use super::bytes::decode;
use super::file::{check_version, contents, plain_spaces};
use super::json::{Json, explain, to_ascii};
use super::limits::MAX_LINE_BYTES;
use super::stored::{FORMAT_VERSION, Lines, RULES_VERSION, Stored, StoredStart, read_tree};
use crate::cards::Deck;
use crate::engine::{Game, Options, Position};
use crate::model::{Error, Metadata, Result, is_blank, is_invisible, quote, suggestion};

const TAGS: [&str; 9] =
    ["format", "rules", "game", "players", "options", "seed", "deck", "position", "metadata"];
/// Straight, and as word processors replace them.
const QUOTES: [char; 9] = ['"', '\'', '“', '”', '„', '‘', '’', '«', '»'];

impl<P: Position> Game<P> {
    /// The game as a record. It holds every secret, and is not for players' eyes during the game.
    ///
    /// A record of over 256 MiB cannot be read back:
    /// [`AnyGame::to_record`](crate::AnyGame::to_record) gives an error instead.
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
            format!("{name}={}", value.to_string().trim_matches(['"', '[', ']']))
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

    /// The game in a record, in UTF-8 or UTF-16.
    pub fn from_record(record: impl AsRef<[u8]>) -> Result<Self> {
        Stored::from_record(&decode(record.as_ref())?)?.load()
    }
}

impl Stored {
    /// Parses a record.
    pub fn from_record(text: &str) -> Result<Self> {
        let text = contents(text)?;
        let mut headers = Headers::default();
        let mut moves = Vec::new();
        // A carriage return alone ends a line too.
        let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
        for (number, line) in (1..).zip(lines) {
            let line = line.trim_matches(is_blank);
            let refuse = |reason: String| Error::load(Some(number), reason);
            if line.len() > MAX_LINE_BYTES {
                let limit = MAX_LINE_BYTES >> 20;
                return Err(refuse(format!("the line is over the limit of {limit} MiB")));
            } else if let Some(header) = line.strip_prefix('[') {
                if !moves.is_empty() {
                    return Err(refuse(
                        "a header must come before the moves, and a record holds one game".into(),
                    ));
                }
                headers.read(header, number).map_err(refuse)?;
            } else if line.starts_with('{') {
                return Err(refuse("this looks like a JSON save, not a record".into()));
            } else if TAGS.iter().any(|tag| starts_with_word(line, tag)) {
                return Err(refuse("a header stands in brackets, as in [Players \"4\"]".into()));
            } else if let Some(entry) = line.split('#').next().filter(|entry| !entry.is_empty()) {
                moves.push(entry.trim_end().parse().map_err(|why| Error::load(Some(number), why))?);
                headers.lines.moves.push(number);
            }
        }
        let missing =
            |header: &str| Error::load(None, format!("the record has no {header} header"));
        Ok(Self {
            game: headers.game.ok_or_else(|| missing("[Game]"))?,
            players: headers.players.ok_or_else(|| missing("[Players]"))?,
            options: headers.options,
            start: headers.start.ok_or_else(|| missing("[Seed], [Deck] or [Position]"))?,
            metadata: headers.metadata,
            moves,
            lines: headers.lines,
        })
    }
}

fn starts_with_word(line: &str, word: &str) -> bool {
    line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

#[derive(Default)]
struct Headers {
    game: Option<String>,
    players: Option<usize>,
    options: Map<String, Value>,
    start: Option<StoredStart>,
    metadata: Metadata,
    lines: Lines,
    tags_read: Vec<&'static str>,
}

impl Headers {
    /// Reads a header line from after its opening bracket.
    fn read(&mut self, text: &str, line: usize) -> Result<(), String> {
        let text = text.trim_start_matches(is_blank);
        let (name, rest) =
            text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
        let tag = *TAGS.iter().find(|tag| tag.eq_ignore_ascii_case(name)).ok_or_else(|| {
            format!(
                "unknown header {}{}",
                quote(name),
                suggestion(&name.to_lowercase(), TAGS.into_iter())
            )
        })?;
        if !self.tags_read.contains(&tag) {
            self.tags_read.push(tag);
        } else if tag != "deck" {
            return Err(format!("the header {} is given twice", quote(name)));
        }
        match tag {
            "position" => {
                let setup = read_json(tag, rest, |json| read_tree(tag, json, true))?;
                self.set_start(StoredStart::Position(setup.into()), line)
            }
            "metadata" => read_json(tag, rest, Metadata::read).map(|read| self.metadata = read),
            _ => self.read_plain(tag, &read_value(rest)?, line),
        }
    }

    fn read_plain(&mut self, tag: &str, value: &str, line: usize) -> Result<(), String> {
        let number = || {
            value
                .parse::<u64>()
                .map_err(|_| format!("{tag} must be a whole number, not {}", quote(value)))
        };
        match tag {
            "format" => check_version("record format", number()?, FORMAT_VERSION)?,
            "rules" => check_version("rules", number()?, RULES_VERSION)?,
            "game" => {
                let words: Vec<_> = value
                    .split(|c: char| c.is_whitespace() || c == '_')
                    .filter(|w| !w.is_empty())
                    .collect();
                (self.game, self.lines.game) = (Some(words.join("-")), Some(line));
            }
            "players" => {
                (self.players, self.lines.players) =
                    (Some(number()?.try_into().unwrap_or(usize::MAX)), Some(line));
            }
            "options" => (self.options, self.lines.options) = (read_options(value)?, Some(line)),
            "seed" => self.set_start(StoredStart::seed(value)?, line)?,
            _ => {
                let deck = Deck::try_from(value.to_owned()).map_err(|why| why.to_string())?;
                match &mut self.start {
                    Some(StoredStart::Decks(decks)) => decks.push(deck),
                    _ => self.set_start(StoredStart::Decks(vec![deck]), line)?,
                }
            }
        }
        Ok(())
    }

    fn set_start(&mut self, start: StoredStart, line: usize) -> Result<(), String> {
        self.lines.start = Some(line);
        match self.start.replace(start) {
            None => Ok(()),
            Some(_) => Err("a record starts from only one of [Seed], [Deck] and [Position]".into()),
        }
    }
}

/// Checks that a header's value is followed by its bracket, and at most a comment.
fn check_close(rest: &str) -> Result<(), String> {
    let after = rest
        .trim_start_matches(is_blank)
        .strip_prefix(']')
        .map(|after| after.trim_start_matches(is_blank));
    match after {
        Some(after) if after.is_empty() || after.starts_with('#') => Ok(()),
        _ => Err("a header must end with ']', and have its line to itself".into()),
    }
}

/// A plain header's value, in lower case and without its quotes.
fn read_value(text: &str) -> Result<String, String> {
    let (value, rest) = text.split_at(text.find(']').unwrap_or(text.len()));
    check_close(rest)?;
    let value: String =
        value.chars().filter(|&c| !is_invisible(c) && !QUOTES.contains(&c)).collect();
    Ok(value.trim().to_lowercase())
}

fn read_json<T>(
    tag: &str,
    text: &str,
    read: impl FnOnce(Json<'_>) -> Result<T, String>,
) -> Result<T, String> {
    let text = plain_spaces(text);
    let found = Json::split_first(&text).map_err(|error| format!("{tag}: {}", explain(&error)))?;
    let (json, rest) = found.ok_or_else(|| format!("{tag} must be a JSON object"))?;
    check_close(rest)?;
    read(json)
}

fn read_options(text: &str) -> Result<Map<String, Value>, String> {
    let spaced = text.replace('=', " = ");
    let words: Vec<_> = spaced
        .split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '(' | ')' | '[' | ']'))
        .filter(|w| !w.is_empty())
        // No game has so many options or seats, so one of these will be refused.
        .take(1000)
        .collect();
    let (mut options, mut rest) = (Map::new(), &words[..]);
    while !rest.is_empty() {
        let [name, "=", value, ..] = *rest else {
            let option = rest[..rest.len().min(3)].join(" ");
            return Err(format!("options are written name=value, not {}", quote(&option)));
        };
        let number = |word: &&str| word.replace('−', "-").parse::<i64>().ok();
        let numbers: Vec<_> = rest[2..].iter().map_while(number).collect();
        rest = &rest[2 + numbers.len().max(1)..];
        let value = match (value, &numbers[..]) {
            ("true", _) => Value::Bool(true),
            ("false", _) => Value::Bool(false),
            ("null", _) => Value::Null,
            (word, []) => word.into(),
            (_, &[number]) => number.into(),
            _ => numbers.into(),
        };
        if options.insert(name.into(), value).is_some() {
            return Err(format!("the option {} is given twice", quote(name)));
        }
    }
    Ok(options)
}
