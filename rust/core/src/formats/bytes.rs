//! The bytes that the crate's own `Game::from_json` and `Game::from_record` take.
//!
//! All else in the core takes text, which a binding decodes with its own language's library.

use std::borrow::Cow;

use super::limits::check_file_size;
use crate::model::{Error, Result};

/// The error for bytes that are not text. For UTF-8, `before` has the bytes before the fault, to
/// find its line; for UTF-16 it is `None`.
pub fn not_text(before: Option<&[u8]>) -> Error {
    let line = before.map(|bytes| 1 + bytes.iter().filter(|&&byte| byte == b'\n').count());
    Error::load(
        line,
        match line {
            Some(_) => "this is neither UTF-8 nor UTF-16 text: save the file as UTF-8",
            None => "the UTF-16 text is damaged or cut short",
        },
    )
}

/// Without a byte-order mark, UTF-16 is known by an ASCII first character.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    check_file_size(bytes.len())?;
    let unit = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => {
            let text = str::from_utf8(bytes).map(Cow::Borrowed);
            return text.map_err(|error| not_text(Some(&bytes[..error.valid_up_to()])));
        }
    };
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    match char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).collect() {
        Ok(text) if odd_byte.is_empty() => Ok(Cow::Owned(text)),
        _ => Err(not_text(None)),
    }
}
