//! Writing JSON.

use std::fmt::Write;

use serde::Serialize;

/// One line of JSON with all but printable ASCII escaped, so that no encoding can damage it.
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

/// Writes `value`, and splices in JSON that we wrote earlier. For each key, in order, the pieces
/// replace the null under that key; a key with no pieces is skipped.
///
/// The keys are found by searching the text, so no field with a user's text may come before them.
/// serde_json's `RawValue` would not do, since it gives one key a special meaning.
pub(crate) fn to_ascii_with(value: &impl Serialize, fillings: &[(&str, &[&str])]) -> String {
    let text = to_ascii(value);
    let (mut rest, mut pieces) = (&*text, Vec::new());
    for (key, filling) in fillings.iter().filter(|(_, filling)| !filling.is_empty()) {
        let gap = format!("\"{key}\":null");
        let end = rest.find(&gap).expect("the value has a gap under the key") + gap.len();
        pieces.push(&rest[..end - "null".len()]);
        pieces.extend(*filling);
        rest = &rest[end..];
    }
    pieces.push(rest);
    pieces.concat()
}
