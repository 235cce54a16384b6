//! Writing JSON.

use std::fmt::Write;

use serde::Serialize;

/// One line of JSON with every other character escaped, so that no encoding can damage it.
pub(crate) fn to_ascii(value: &impl Serialize) -> String {
    const DELETE: u8 = 0x7f;
    let text = serde_json::to_string(value).expect("our types have plain keys");
    if text.is_ascii() && !text.as_bytes().contains(&DELETE) {
        return text;
    }
    let mut ascii = String::with_capacity(text.len());
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ ..DELETE) => ascii.push(byte.into()),
            _ => write!(ascii, "\\u{unit:04x}").expect("a string takes any text"),
        }
    }
    ascii
}

/// Writes `value` with JSON that we wrote earlier in place of its first null under `key`.
///
/// No text of a user's may come before that field. serde_json's `RawValue` would not do, since it
/// gives one key a special meaning.
pub(crate) fn to_ascii_with(value: &impl Serialize, key: &str, pieces: &[&str]) -> String {
    let (text, gap) = (to_ascii(value), format!("\"{key}\":null"));
    let (before, after) = text.split_once(&gap).expect("the value has a gap under the key");
    [&[before, &gap[..gap.len() - "null".len()]], pieces, &[after]].concat().concat()
}
