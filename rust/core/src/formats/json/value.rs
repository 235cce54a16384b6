//! A JSON value that is still text, so that nothing is built before it is known to be wanted.

use std::borrow::Cow;
use std::iter;

use serde::de::IgnoredAny;

use crate::formats::limits::LARGEST_NUMBER;
use crate::model::JsonFault;

/// The text of exactly one well-formed value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Json<'a> {
    text: &'a str,
    /// Where it starts in the text that was parsed.
    offset: usize,
}

impl<'a> Json<'a> {
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str::<IgnoredAny>(text)?;
        Ok(Self::well_formed(text, 0))
    }

    /// The value with which the text starts, and what follows it.
    pub fn split_first(text: &'a str) -> serde_json::Result<Option<(Self, &'a str)>> {
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
        let found = values.next().transpose()?;
        let (value, rest) = text.split_at(values.byte_offset());
        Ok(found.map(|_| (Self::well_formed(value, 0), rest)))
    }

    /// For text that has been parsed before, or that we wrote.
    pub(in crate::formats) fn well_formed(text: &'a str, offset: usize) -> Self {
        let indent = text.len() - text.trim_ascii_start().len();
        Self { text: text.trim_ascii(), offset: offset + indent }
    }

    pub fn text(self) -> &'a str {
        self.text
    }

    pub fn offset(self) -> usize {
        self.offset
    }

    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn items(self) -> Result<impl Iterator<Item = Self>, JsonFault> {
        let mut cursor = Cursor::new(self);
        cursor.open(b'[')?;
        Ok(iter::from_fn(move || cursor.has_more().then(|| cursor.value())))
    }

    pub fn entries(
        self,
    ) -> Result<impl Iterator<Item = Result<(Cow<'a, str>, Self), JsonFault>>, JsonFault> {
        Cursor::new(self).entries()
    }

    /// An object's first value under this key.
    pub fn get(self, key: &str) -> Option<Self> {
        self.entries().ok()?.flatten().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn string(self) -> Result<Cow<'a, str>, JsonFault> {
        match self.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            None => Err(JsonFault::wrong_type("a string").at(self.offset)),
            Some(plain) if !plain.contains('\\') => Ok(plain.into()),
            Some(_) => serde_json::from_str::<String>(self.text)
                .map(Cow::Owned)
                .map_err(|_| JsonFault::must_be("a string of valid Unicode").at(self.offset)),
        }
    }

    /// The value as a whole number. `4.0` counts, since some databases keep every number as a
    /// float.
    pub fn whole_number(self) -> Option<i64> {
        self.text.parse().ok().or_else(|| {
            let is_whole = |n: &f64| n.fract() == 0.0 && n.abs() <= LARGEST_NUMBER as f64;
            self.text.parse().ok().filter(is_whole).map(|number| number as i64)
        })
    }
}

/// A place in well-formed JSON. It checks no syntax, and so can pass over commas and colons.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    rest: &'a str,
    offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(json: Json<'a>) -> Self {
        Self { rest: json.text, offset: json.offset }
    }

    fn take(&mut self, bytes: usize) -> Json<'a> {
        let (text, rest) = self.rest.split_at(bytes);
        let taken = Json { text, offset: self.offset };
        self.rest = rest;
        self.offset += bytes;
        taken
    }

    fn count(&self, is_counted: impl Fn(&u8) -> bool) -> usize {
        self.rest.bytes().take_while(is_counted).count()
    }

    /// Goes to the next value or closing bracket, and gives its first byte.
    pub fn peek(&mut self) -> Option<u8> {
        self.take(self.count(|byte| byte.is_ascii_whitespace() || matches!(byte, b',' | b':')));
        self.rest.bytes().next()
    }

    /// Where the next value starts.
    pub fn next_offset(&mut self) -> usize {
        self.peek();
        self.offset
    }

    /// Whether the array or the object has another item.
    pub fn has_more(&mut self) -> bool {
        !matches!(self.peek(), None | Some(b']' | b'}'))
    }

    /// Takes a string, a number, a word or one sign of punctuation. It is empty at the end.
    pub fn token(&mut self) -> Json<'a> {
        self.take(self.count(u8::is_ascii_whitespace));
        let length = match self.rest.as_bytes() {
            [b'[' | b']' | b'{' | b'}' | b',' | b':', ..] => 1,
            bytes @ [b'"', ..] => {
                let mut end = 1;
                while bytes[end] != b'"' {
                    end += if bytes[end] == b'\\' { 2 } else { 1 };
                }
                end + 1
            }
            _ => self.count(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)),
        };
        self.take(length)
    }

    /// Takes the next value whole.
    pub fn value(&mut self) -> Json<'a> {
        self.peek();
        let mut start = *self;
        let mut depth = 0_usize;
        loop {
            match self.token().text {
                "[" | "{" => depth += 1,
                "]" | "}" => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                return start.take(self.offset - start.offset);
            }
        }
    }

    /// Enters the array or the object that starts with this bracket.
    pub fn open(&mut self, bracket: u8) -> Result<(), JsonFault> {
        if self.peek() != Some(bracket) {
            let expected = if bracket == b'[' { "an array" } else { "an object" };
            return Err(JsonFault::wrong_type(expected).at(self.offset));
        }
        self.take(1);
        Ok(())
    }

    /// The keys and values of the object that starts here.
    pub fn entries(
        mut self,
    ) -> Result<impl Iterator<Item = Result<(Cow<'a, str>, Json<'a>), JsonFault>>, JsonFault> {
        self.open(b'{')?;
        let pairs = iter::from_fn(move || self.has_more().then(|| (self.value(), self.value())));
        Ok(pairs.map(|(key, value)| Ok((key.string()?, value))))
    }
}
