//! What all saves share: stray characters from editors, the format and version fields, and errors.

use std::borrow::Cow;

use serde::Deserialize;

use crate::formats::json::Json;
use crate::formats::limits::check_file_size;
use crate::formats::pasted::{split_at_json, up_to_fence};
use crate::model::{Error, JsonFault, JsonProblem, LoadFault, NewerVersion, Result, is_blank};

/// A kind of save.
pub(crate) struct Format {
    /// What is saved, as errors name it: a game, a match or a table.
    pub subject: &'static str,
    pub name: &'static str,
    /// The newest version that is read.
    pub version: u64,
}

impl Format {
    /// Reads a whole file with `read`, and reports any fault with its line.
    pub fn load<T>(
        &self,
        text: &str,
        read: impl FnOnce(Json<'_>) -> Result<T, JsonFault>,
    ) -> Result<T> {
        check_contents(text)?;
        let Some((above, text)) = split_at_json(text) else {
            return Err(Error::load(None, LoadFault::NotASave));
        };
        let lines_above = above.matches('\n').count();
        let text = plain_spaces(text);
        let text = if above.chars().all(is_blank) { &text } else { up_to_fence(&text)? };
        let json = Json::parse(text).map_err(|error| {
            Error::load(Some(lines_above + error.line()), self.syntax_error(text, &error))
        })?;
        read(json).map_err(|fault| {
            let before = fault.offset().and_then(|offset| text.get(..offset));
            let line = before.map(|before| lines_above + 1 + before.matches('\n').count());
            match fault.problem() {
                JsonProblem::NewerVersion(newer) => Error::load(line, *newer),
                _ => Error::load(line, LoadFault::BadSave { of: self.subject, fault }),
            }
        })
    }

    fn syntax_error(&self, text: &str, error: &serde_json::Error) -> LoadFault {
        let fault = if has_trailing_comma(text, error) {
            JsonProblem::Syntax("a comma stands before a closing bracket".into()).into()
        } else {
            JsonFault::syntax(error)
        };
        let column = error.column();
        if error.is_eof() {
            LoadFault::CutShort { fault, column }
        } else {
            LoadFault::NotJson { of: self.subject, fault, column }
        }
    }

    /// Whether a whole file says that it is a save of this kind.
    pub fn is_claimed_by_file(&self, text: &str) -> bool {
        self.load(text, |json| Ok(self.is_claimed_by(json))) == Ok(true)
    }

    /// Whether the value says that it is a save of this kind.
    pub fn is_claimed_by(&self, json: Json<'_>) -> bool {
        json.get("format").is_some_and(|name| name.string().is_ok_and(|name| name == self.name))
    }

    /// The version. It is read first and alone, so that a newer save is refused as newer whatever
    /// else has changed.
    pub fn version_of(&self, json: Json<'_>) -> Result<u64, JsonFault> {
        let name: String = field(json, "format")?;
        if name != self.name {
            let wrong =
                JsonProblem::WrongFormat { of: self.subject, found: name, expected: self.name };
            return Err(wrong.into());
        }
        let version = field(json, "version")?;
        check_version("save format", version, self.version)?;
        Ok(version)
    }
}

/// Detects a trailing comma, for which the parser says only that it expected a key or a value.
fn has_trailing_comma(text: &str, error: &serde_json::Error) -> bool {
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let read = text.get(..lines_before.map(str::len).sum::<usize>() + error.column());
    let before_bracket = read.and_then(|read| read.strip_suffix(['}', ']']));
    error.is_syntax() && before_bracket.is_some_and(|before| before.trim_end().ends_with(','))
}

fn field<'a, T: Deserialize<'a>>(json: Json<'a>, key: &'static str) -> Result<T, JsonFault> {
    if !json.is_object() {
        return Err(JsonFault::wrong_type("an object").at(json.offset()));
    }
    let value = json.get(key).ok_or_else(|| JsonProblem::MissingFields(vec![key]))?;
    value.read(&[]).map_err(|fault| fault.under(key))
}

pub(super) fn check_version(of: &'static str, version: u64, known: u64) -> Result<(), JsonFault> {
    match version {
        0 => Err(JsonFault::inconsistent(format!("there is no {of} version 0"))),
        _ if version <= known => Ok(()),
        _ => Err(JsonProblem::NewerVersion(NewerVersion { of, version, known }).into()),
    }
}

/// Refuses a file that is too large, has nothing in it, or was decoded wrongly.
pub(super) fn check_contents(text: &str) -> Result<()> {
    check_file_size(text.len())?;
    if text.chars().all(is_blank) {
        return Err(Error::load(None, LoadFault::Empty));
    }
    // Every record and save has a bracket, which only a wide encoding follows with a zero.
    if text.contains("[\0") || text.contains("{\0") {
        return Err(Error::load(None, LoadFault::UnmarkedUtf16));
    }
    Ok(())
}

/// Turns no-break spaces, byte-order marks and the like into plain spaces outside strings, and
/// escapes the tabs inside them, which JSON forbids.
pub(super) fn plain_spaces(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\t') {
        return text.into();
    }
    let (mut in_string, mut is_escaped) = (false, false);
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        in_string ^= c == '"' && !is_escaped;
        match c {
            '\t' if in_string && !is_escaped => plain.push_str("\\t"),
            _ if !in_string && !c.is_ascii() && is_blank(c) => plain.push(' '),
            _ => plain.push(c),
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    plain.into()
}
