//! Text that comes from outside: reading it, and making it safe to show.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

/// Serializes a type through its `Display` and `FromStr`, and gives it a string schema.
macro_rules! serde_as_text {
    ($name:ident, $description:literal, $pattern:expr) => {
        serde_as_text!($name by |value, to| to.collect_str(value), $description, $pattern);
    };
    ($name:ident by |$value:ident, $to:ident| $write:expr, $description:literal, $pattern:expr) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, $to: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                $write
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                from.deserialize_str($crate::model::Parse(std::marker::PhantomData))
            }
        }

        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({
                    "description": $description,
                    "type": "string",
                    "pattern": $pattern,
                })
            }
        }
    };
}
pub(crate) use serde_as_text;

/// Reads a string as a `T`, without copying it.
pub(crate) struct Parse<T>(pub PhantomData<T>);

impl<T: FromStr<Err: fmt::Display>> serde::de::Visitor<'_> for Parse<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

/// Characters that keyboards and editors add without showing them.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}'
    )
}

pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// Escapes characters that could control a terminal, reorder a line or make XML ill-formed.
pub fn escape_controls(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        let steers = matches!(
            c,
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}'
        );
        if c.is_control() || steers {
            plain.extend(c.escape_default());
        } else {
            plain.push(c);
        }
    }
    plain
}

/// At most `limit` characters of `text`, with controls escaped.
pub fn shorten(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((cut, _)) => escape_controls(&text[..cut]) + "...",
        None => escape_controls(text),
    }
}

/// Outside text as an error message echoes it: short, escaped and in quotes.
pub fn quote(text: &str) -> String {
    format!("'{}'", shorten(text, 40))
}

/// The known word nearest to a misspelt one, if any is near.
pub(crate) fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(40).collect();
    known
        .map(|candidate| (strsim::damerau_levenshtein(&word, candidate), candidate))
        .filter(|&(distance, candidate)| distance <= 2 && distance * 2 < candidate.chars().count())
        .min()
        .map(|(_, nearest)| nearest)
}

/// " (did you mean 'x'?)" for that word, or nothing.
pub fn suggestion<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    nearest(word, known).map_or_else(String::new, |nearest| format!(" (did you mean '{nearest}'?)"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn echoed_text_is_short_and_inert() {
        assert_eq!(quote("a\x1b[2J\u{202e}\n"), r"'a\u{1b}[2J\u{202e}\n'");
        assert_eq!(quote(&"я".repeat(1000)), format!("'{}...'", "я".repeat(40)));
    }
}
