//! The objects that no type gives a shape, such as metadata.

use std::borrow::Cow;

use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use super::reader::FieldRule;
use super::value::{Cursor, Json};
use super::writer::to_ascii;
use crate::formats::limits::Limits;
use crate::model::{JsonFault, JsonProblem};

impl Json<'_> {
    /// The object as compact ASCII text, if it is within the limits and repeats no key. No tree is
    /// built. A fault is reported under `name`.
    pub(in crate::formats) fn compact_object(
        self,
        name: &str,
        limits: Limits,
    ) -> Result<String, JsonFault> {
        let named = |fault: JsonFault| match fault.problem() {
            JsonProblem::WrongType { .. } | JsonProblem::WrongValue { .. } => {
                fault.under(name).at(self.offset())
            }
            // A limit is the whole object's, and a path as deep as one would bury the reason.
            _ => fault.without_path().under(name),
        };
        if !self.is_object() {
            return Err(named(JsonFault::wrong_type("a JSON object")));
        }
        self.read_within::<IgnoredAny>(FieldRule::Exact { optional: &[] }, limits)
            .map_err(named)?;
        let max_bytes = limits.mebibytes << 20;
        let too_large = || JsonFault::from(JsonProblem::TooLarge { max_bytes });
        self.compact(max_bytes).ok_or_else(|| too_large().under(name).at(self.offset()))
    }

    fn compact(self, max_bytes: usize) -> Option<String> {
        /// `\u0041` for `A`: no string shrinks by more than this.
        const LONGEST_ESCAPE: usize = 6;
        let mut cursor = Cursor::new(self);
        let mut text = String::new();
        while text.len() <= max_bytes {
            let token = cursor.token();
            match token.text().bytes().next() {
                None => return Some(text),
                Some(b'"') if token.text().len() > max_bytes * LONGEST_ESCAPE => return None,
                Some(b'"' | b'-' | b'0'..=b'9') => text += &to_ascii(&token.to_value().ok()?),
                Some(_) => text += token.text(),
            }
        }
        None
    }

    /// The value as a tree, with `4.0` still a float. Its depth must have been bounded by
    /// [`compact_object`](Self::compact_object). `Value::deserialize` would not do: if any crate in
    /// the program turns on serde_json's `raw_value`, it gives one key a special meaning.
    fn to_value(self) -> Result<Value, JsonFault> {
        if self.is_array() {
            self.items()?.map(Self::to_value).collect()
        } else if self.is_object() {
            self.to_map().map(Value::Object)
        } else {
            serde_json::from_str(self.text()).map_err(|error| JsonFault::syntax(&error))
        }
    }

    pub(in crate::formats) fn to_map(self) -> Result<Map<String, Value>, JsonFault> {
        let field = |(key, value): (Cow<'_, str>, Self)| Ok((key.into_owned(), value.to_value()?));
        self.entries()?.map(|entry| entry.and_then(field)).collect()
    }
}
