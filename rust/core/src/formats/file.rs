//! What all saves share: stray characters from editors, the format and version fields, and errors.

use std::borrow::Cow;

use serde::Deserialize;

use super::json::{Complaint, Json, JsonFault, explain};
use super::limits::check_file_size;
use super::pasted::{split_at_json, up_to_fence};
use crate::model::{Error, Result, is_blank, quote, shorten};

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
            return Err(Error::load(None, "this is not a save, which is JSON and starts with '{'"));
        };
        let lines_above = above.matches('\n').count();
        let text = plain_spaces(text);
        let text = if above.chars().all(is_blank) { &text } else { up_to_fence(&text)? };
        let invalid = format!("not a valid save of a {}", self.subject);
        let json = Json::parse(text).map_err(|error| {
            let hint = if error.is_eof() { "the save is cut short" } else { &invalid };
            let why = match has_trailing_comma(text, &error) {
                true => "a comma stands before a closing bracket".into(),
                false => explain(&error),
            };
            let reason = format!("{hint}: {why} (column {})", error.column());
            Error::load(Some(lines_above + error.line()), reason)
        })?;
        read(json).map_err(|fault| {
            let before =
                fault.address().and_then(|at| text.get(..at.checked_sub(text.as_ptr().addr())?));
            let line = before.map(|before| lines_above + 1 + before.matches('\n').count());
            match fault.complaint() {
                Complaint::UnknownField { name, .. } => {
                    let name = shorten(name, 40);
                    Error::load(line, format!("{invalid}: unknown field `{name}`: {fault}"))
                }
                _ => Error::load(line, format!("{invalid}: {fault}")),
            }
        })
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
            let (name, Self { subject, name: ours, .. }) = (quote(&name), self);
            let why = format!("the format is {name}, but a {subject} has the format '{ours}'");
            return Err(JsonFault::other(why));
        }
        let version = field(json, "version")?;
        check_version("save format", version, self.version).map_err(JsonFault::other)?;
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
    json.entries().map(drop)?;
    let value = json.get(key).ok_or_else(|| Complaint::Lacks(vec![key]))?;
    value.read(&[]).map_err(|fault| fault.under(key))
}

pub(super) fn check_version(what: &str, version: u64, known: u64) -> Result<(), String> {
    match version {
        0 => Err(format!("there is no {what} version 0")),
        _ if version <= known => Ok(()),
        _ => Err(format!(
            "{what} version {version} is newer than this release of cardrules, which reads up to \
             version {known}: upgrade to open it"
        )),
    }
}

/// Refuses a file that is too large or has nothing in it.
pub(super) fn check_contents(text: &str) -> Result<()> {
    check_file_size(text.len())?;
    if text.chars().all(is_blank) { Err(Error::load(None, "the file is empty")) } else { Ok(()) }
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
