//! The names and the punctuation of a record's headers.

use crate::model::{is_blank, is_invisible};

pub(super) const TAGS: [&str; 10] = [
    "format", "rules", "game", "players", "options", "seed", "deck", "position", "metadata",
    "timed",
];
/// Straight quotes, and those that word processors put in their place.
pub(super) const QUOTES: [char; 9] = ['"', '\'', '“', '”', '„', '‘', '’', '«', '»'];
/// What people put between a name and its value.
pub(super) const SEPARATORS: [char; 3] = ['=', ':', '：'];

/// The letters that the text starts with, and the rest.
pub(super) fn split_name(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(is_blank);
    text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()))
}

pub(super) fn tag_named(name: &str) -> Option<&'static str> {
    TAGS.into_iter().find(|tag| tag.eq_ignore_ascii_case(name))
}

/// In lower case, without quotes, and with a word processor's dashes as hyphens.
pub(super) fn plain_value(text: &str) -> String {
    let shown = text.chars().filter(|&c| !is_invisible(c) && !QUOTES.contains(&c));
    let hyphen = |c| if matches!(c, '\u{2010}'..='\u{2014}' | '\u{2212}') { '-' } else { c };
    lower_case(shown.map(hyphen).collect::<String>().trim())
}

/// `str::to_lowercase` differs only at the end of a Greek word, for which it needs large tables.
pub(super) fn lower_case(text: &str) -> String {
    text.chars().flat_map(char::to_lowercase).collect()
}
