//! A JSON value that is still text, so that nothing is built before it is known to be wanted.

use std::borrow::Cow;
use std::iter;

use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use super::{JsonFault, explain};
use crate::formats::LARGEST_NUMBER;

/// The text of exactly one well-formed value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Json<'a>(&'a str);

impl<'a> Json<'a> {
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str::<IgnoredAny>(text).map(|_| Self(text.trim_ascii()))
    }

    /// The value with which the text starts, and what follows it.
    pub fn split_first(text: &'a str) -> serde_json::Result<Option<(Self, &'a str)>> {
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
        let found = values.next().transpose()?;
        let (value, rest) = text.split_at(values.byte_offset());
        Ok(found.map(|_| (Self(value.trim_ascii_start()), rest)))
    }

    /// A fast path of `split_first` for the commonest part: a string with no escapes, in text that
    /// is known to be well formed.
    fn split_short(text: &'a str) -> Option<(Self, &'a str)> {
        let length =
            text.strip_prefix('"')?.bytes().position(|byte| matches!(byte, b'"' | b'\\'))?;
        let (value, rest) = text.split_at(length + 2);
        value.ends_with('"').then_some((Self(value), rest))
    }

    /// For the reader, which hands a value over as its text.
    pub(super) fn already_parsed(text: &'a str) -> Self {
        Self(text)
    }

    pub fn text(self) -> &'a str {
        self.0
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    /// The values between the brackets: an array's items, or an object's keys and values in turn.
    fn parts(self) -> impl Iterator<Item = Self> {
        let mut rest = &self.0[1..self.0.len() - 1];
        iter::from_fn(move || {
            let (part, after) =
                Self::split_short(rest).or_else(|| Self::split_first(rest).ok()?)?;
            rest = after.trim_ascii_start().get(1..).unwrap_or_default();
            Some(part)
        })
    }

    pub fn items(self) -> Result<impl Iterator<Item = Self>, JsonFault> {
        if self.is_array() { Ok(self.parts()) } else { Err(self.must_be("an array")) }
    }

    pub fn entries(
        self,
    ) -> Result<impl Iterator<Item = Result<(Cow<'a, str>, Self), JsonFault>>, JsonFault> {
        if !self.is_object() {
            return Err(self.must_be("an object"));
        }
        let mut parts = self.parts();
        let pairs = iter::from_fn(move || parts.next().zip(parts.next()));
        Ok(pairs.map(|(key, value)| Ok((key.string()?, value))))
    }

    /// An object's first value under this key.
    pub fn get(self, key: &str) -> Option<Self> {
        self.entries().ok()?.flatten().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn string(self) -> Result<Cow<'a, str>, JsonFault> {
        match self.0.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            None => Err(self.must_be("a string")),
            Some(plain) if !plain.contains('\\') => Ok(plain.into()),
            Some(_) => serde_json::from_str::<String>(self.0)
                .map(Cow::Owned)
                .map_err(|_| self.must_be("a string of valid Unicode")),
        }
    }

    /// The value as a whole number. `4.0` counts, since some databases keep every number as a
    /// float.
    pub fn whole_number(self) -> Option<i64> {
        self.0.parse().ok().or_else(|| {
            let is_whole = |n: &f64| n.fract() == 0.0 && n.abs() <= LARGEST_NUMBER as f64;
            self.0.parse().ok().filter(is_whole).map(|number| number as i64)
        })
    }

    pub(super) fn must_be(self, what: impl ToString) -> JsonFault {
        JsonFault::must_be(what).at(self.0)
    }

    /// Parses text that has been through [`compact`](super::compact), which bounds its depth.
    /// serde_json's own parser is not used, since it gives one key a special meaning.
    pub fn to_value(self, restores_whole_numbers: bool) -> Result<Value, JsonFault> {
        let inner = |value: Self| value.to_value(restores_whole_numbers);
        if self.is_array() {
            self.items()?.map(inner).collect()
        } else if self.is_object() {
            let field = |(key, value): (Cow<'_, str>, Self)| Ok((key.into_owned(), inner(value)?));
            let fields = self.entries()?.map(|entry| entry.and_then(field));
            fields.collect::<Result<Map<_, _>, _>>().map(Value::Object)
        } else if let Some(number) = self.whole_number().filter(|_| restores_whole_numbers) {
            Ok(number.into())
        } else {
            serde_json::from_str(self.0).map_err(|error| JsonFault::other(explain(&error)))
        }
    }
}
