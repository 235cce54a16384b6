//! Normalising text, so that all the ways of typing the same words read alike.

use std::borrow::Cow;

use crate::model::{is_blank, is_invisible};

/// The most bytes of a card or a move, not counting spare blanks.
const MAX_BYTES: usize = 400;
const STRESS_MARK: char = '\u{301}';

/// Makes text lower case, composes accents, and turns commas and runs of spaces into one space.
/// Drops invisible characters and a closing full stop or exclamation mark. `None` if the text is
/// too long.
pub(super) fn normalise(text: &str) -> Option<Cow<'_, str>> {
    let is_word =
        |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if text.len() <= MAX_BYTES && text.split(' ').all(is_word) {
        let has_capitals = text.bytes().any(|byte| byte.is_ascii_uppercase());
        return Some(if has_capitals { text.to_ascii_lowercase().into() } else { text.into() });
    }
    let mut plain = String::with_capacity(text.len().min(MAX_BYTES));
    for c in text
        .trim_end_matches(|c| is_blank(c) || matches!(c, '.' | '!'))
        .chars()
        .filter(|&c| !is_invisible(c) && c != STRESS_MARK)
    {
        if !c.is_whitespace() && c != ',' {
            plain.extend(c.to_lowercase());
        } else if !plain.is_empty() && !plain.ends_with(' ') {
            plain.push(' ');
        }
        if plain.len() > MAX_BYTES {
            return None;
        }
    }
    if plain.is_ascii() {
        return Some(plain.into());
    }
    // These are the only accented letters in the lexicon. Full Unicode normalisation would make the
    // JavaScript package a fifth larger.
    Some(plain.replace("и\u{306}", "й").replace("е\u{308}", "е").replace('ё', "е").into())
}
