//! JSON as saves and records need it: written in ASCII, and read as editors leave it.

use std::borrow::Cow;
use std::fmt::Write;

use serde::Serialize;

use crate::text::{is_blank, shorten};

/// One line of JSON with every other character escaped, so that no encoding can damage it.
pub(super) fn to_ascii(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("our types have string keys");
    if text.bytes().all(|byte| byte < 0x7f) {
        return text;
    }
    let mut ascii = String::with_capacity(text.len());
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ ..0x7f) => ascii.push(byte.into()),
            _ => write!(ascii, "\\u{unit:04x}").expect("a string takes any text"),
        }
    }
    ascii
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

/// The parser's complaint without its position. It may echo the file, so its middle is cut.
pub(super) fn explain(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    let message = message.strip_suffix(&position).unwrap_or(&message);
    match message.rsplit_once(", expected ") {
        Some((found, expected)) => {
            format!("{}, expected {}", shorten(found, 70), shorten(expected, 300))
        }
        None => shorten(message, 400),
    }
}
