//! The one reader of JSON into our types. `4.0` is the number 4, and a fault names its path and
//! its place without echoing the value.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;

use serde::de::value::{BorrowedStrDeserializer, CowStrDeserializer, MapDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, Error as _, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};

use super::value::{Cursor, Json};
use crate::formats::limits::{LARGEST_NUMBER, Limits, MESSAGE, SETUP};
use crate::model::{JsonFault, JsonProblem, shorten};

type Result<T> = std::result::Result<T, JsonFault>;

impl<'a> Json<'a> {
    /// The value as a `T`, strictly. An object must have each of its struct's fields once and no
    /// other. Only those named in `optional` may be left out, at any depth.
    pub fn read<T: Deserialize<'a>>(self, optional: &[&str]) -> Result<T> {
        self.read_within(FieldRule::Exact { optional }, SETUP)
    }

    /// The value as a `T`, by `T`'s own rules for fields. Unless it denies unknown fields, those
    /// that a later release has added are passed over.
    pub fn read_known<T: Deserialize<'a>>(self) -> Result<T> {
        self.read_within(FieldRule::AsDeclared, MESSAGE)
    }

    pub(super) fn read_within<T: Deserialize<'a>>(
        self,
        fields: FieldRule<'_>,
        limits: Limits,
    ) -> Result<T> {
        let mut reader = Reader { cursor: Cursor::new(self), fields, limits, depth: 0, values: 0 };
        T::deserialize(&mut reader).map_err(|fault| fault.at(self.offset()))
    }
}

/// Which fields an object may have.
#[derive(Clone, Copy)]
pub(super) enum FieldRule<'a> {
    Exact { optional: &'a [&'a str] },
    AsDeclared,
}

/// The newtype name by which a field of type [`Json`] asks the reader to leave its value unread.
const UNREAD: &str = "Json";

impl<'de: 'a, 'a> Deserialize<'de> for Json<'a> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        struct Unread;

        impl<'de> Visitor<'de> for Unread {
            type Value = Json<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("JSON")
            }

            fn visit_map<A: de::MapAccess<'de>>(
                self,
                mut map: A,
            ) -> std::result::Result<Json<'de>, A::Error> {
                let entry = map.next_entry()?;
                let (offset, text) = entry.ok_or_else(|| de::Error::missing_field("text"))?;
                Ok(Json::well_formed(text, offset))
            }
        }
        from.deserialize_newtype_struct(UNREAD, Unread)
    }
}

struct Reader<'de, 'a> {
    cursor: Cursor<'de>,
    fields: FieldRule<'a>,
    /// These bound the parts that no type gives a shape, which `depth` and `values` measure.
    limits: Limits,
    depth: usize,
    values: usize,
}

impl<'de> Reader<'de, '_> {
    fn part<T: DeserializeSeed<'de>>(
        &mut self,
        key: &dyn fmt::Display,
        seed: T,
    ) -> Result<T::Value> {
        let offset = self.cursor.next_offset();
        seed.deserialize(&mut *self).map_err(|fault| fault.at(offset).under(key))
    }

    fn object<V: Visitor<'de>>(&mut self, visitor: V, checks_keys: bool) -> Result<V::Value> {
        self.cursor.open(b'{')?;
        let keys_read = checks_keys.then(HashSet::new);
        let value =
            visitor.visit_map(ObjectAccess { reader: self, keys_read, key: Cow::Borrowed("") })?;
        self.close().map(|()| value)
    }

    fn close(&mut self) -> Result<()> {
        if self.cursor.has_more() {
            return Err(JsonFault::must_be("shorter"));
        }
        self.cursor.token();
        Ok(())
    }

    fn whole_number(&mut self, min: i64, max: i64) -> Result<i64> {
        let expected = || match max {
            i64::MAX => "a whole number".to_owned(),
            _ => format!("a whole number from {min} to {max}"),
        };
        match self.cursor.value().whole_number() {
            Some(number) if (min..=max).contains(&number) => Ok(number),
            Some(_) => Err(JsonFault::must_be(expected())),
            None => Err(JsonFault::wrong_type(expected())),
        }
    }

    fn any_number<V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value> {
        let json = self.cursor.value();
        let number = json.text().parse::<f64>().ok().filter(|number| number.is_finite());
        let number = number.ok_or(JsonProblem::NumberOutOfRange)?;
        if self.limits.exact_numbers && number.abs() > LARGEST_NUMBER as f64 {
            return Err(JsonProblem::InexactNumber(shorten(json.text(), 40)).into());
        }
        match json.whole_number() {
            Some(whole) => visitor.visit_i64(whole),
            None => visitor.visit_f64(number),
        }
    }

    fn any_container<V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value> {
        let max = self.limits.depth;
        if self.depth == max {
            return Err(JsonProblem::TooDeep { max }.into());
        }
        self.depth += 1;
        let value = match self.cursor.peek() {
            Some(b'[') => self.deserialize_seq(visitor),
            _ => self.deserialize_map(visitor),
        };
        self.depth -= 1;
        value
    }
}

fn given_twice(key: &str) -> JsonFault {
    JsonProblem::RepeatedKey(key.into()).into()
}

/// Checks an object's keys before any of its values, so that all that it lacks are named together.
fn check_keys(object: Cursor<'_>, known: &'static [&'static str], optional: &[&str]) -> Result<()> {
    let mut lacking = known.to_vec();
    for entry in object.entries()? {
        let (key, value) = entry?;
        match lacking.iter().position(|name| *name == key) {
            Some(index) => lacking.swap_remove(index),
            None if known.contains(&&*key) => return Err(given_twice(&key).at(value.offset())),
            None => return Err(JsonFault::unknown_field(&key, known).at(value.offset())),
        };
    }
    lacking.retain(|name| !optional.contains(name));
    lacking.sort_unstable();
    if lacking.is_empty() { Ok(()) } else { Err(JsonProblem::MissingFields(lacking).into()) }
}

macro_rules! whole_numbers {
    ($($method:ident: $min:expr, $max:expr;)+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.visit_i64(self.whole_number($min as i64, $max as i64)?)
        }
    )+};
}

impl<'de> Deserializer<'de> for &mut Reader<'de, '_> {
    type Error = JsonFault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let first = self.cursor.peek();
        let is_container = matches!(first, Some(b'[' | b'{'));
        self.values += usize::from(is_container || self.depth > 0);
        if self.values > self.limits.values {
            let max = self.limits.values;
            return Err(JsonProblem::TooManyValues { max }.into());
        }
        match first {
            _ if is_container => self.any_container(visitor),
            Some(b'"') => self.deserialize_str(visitor),
            Some(b't' | b'f') => self.deserialize_bool(visitor),
            Some(b'n') => {
                self.cursor.token();
                visitor.visit_unit()
            }
            _ => self.any_number(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if let FieldRule::Exact { .. } = self.fields {
            return self.deserialize_any(visitor);
        }
        self.cursor.value();
        visitor.visit_unit()
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let flag = self.cursor.value().text().parse();
        visitor.visit_bool(flag.map_err(|_| JsonFault::wrong_type("true or false"))?)
    }

    whole_numbers! {
        deserialize_u8: 0, u8::MAX;
        deserialize_u16: 0, u16::MAX;
        deserialize_u32: 0, u32::MAX;
        deserialize_u64: 0, LARGEST_NUMBER;
        deserialize_i8: i8::MIN, i8::MAX;
        deserialize_i32: i32::MIN, i32::MAX;
        deserialize_i64: i64::MIN, i64::MAX;
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.cursor.value().string()? {
            Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
            Cow::Owned(text) => visitor.visit_string(text),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.cursor.peek() != Some(b'n') {
            return visitor.visit_some(self);
        }
        self.cursor.token();
        visitor.visit_none()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        if name != UNREAD {
            return visitor.visit_newtype_struct(self);
        }
        let json = self.cursor.value();
        let entry = (json.offset(), BorrowedStrDeserializer::new(json.text()));
        visitor.visit_map(MapDeserializer::new([entry].into_iter()))
    }

    /// Reads only enums that are written as a word.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let word = self.cursor.value().string();
        let word =
            word.map_err(|_| JsonFault::wrong_type(format!("'{}'", words.join("' or '"))))?;
        visitor.visit_enum(CowStrDeserializer::new(word))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.cursor.open(b'[')?;
        let value = visitor.visit_seq(Items { reader: self, count: 0 })?;
        self.close().map(|()| value)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.object(visitor, matches!(self.fields, FieldRule::Exact { .. }))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        if let FieldRule::Exact { optional } = self.fields {
            check_keys(self.cursor, known, optional)?;
        }
        self.object(visitor, false)
    }

    forward_to_deserialize_any! {
        i16 f32 f64 char bytes byte_buf unit unit_struct tuple tuple_struct identifier
    }
}

struct Items<'de, 'a, 'r> {
    reader: &'r mut Reader<'de, 'a>,
    count: usize,
}

impl<'de> de::SeqAccess<'de> for Items<'de, '_, '_> {
    type Error = JsonFault;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        if !self.reader.cursor.has_more() {
            return Ok(None);
        }
        let item = self.reader.part(&self.count, seed)?;
        self.count += 1;
        Ok(Some(item))
    }
}

struct ObjectAccess<'de, 'a, 'r> {
    reader: &'r mut Reader<'de, 'a>,
    /// `None` where repeated keys are not looked for.
    keys_read: Option<HashSet<Cow<'de, str>>>,
    key: Cow<'de, str>,
}

impl<'de> de::MapAccess<'de> for ObjectAccess<'de, '_, '_> {
    type Error = JsonFault;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        if !self.reader.cursor.has_more() {
            return Ok(None);
        }
        let json = self.reader.cursor.token();
        self.key = json.string()?;
        if self.keys_read.as_mut().is_some_and(|keys| !keys.insert(self.key.clone())) {
            return Err(given_twice(&self.key).at(json.offset()));
        }
        seed.deserialize(Key(&self.key)).map(Some).map_err(|fault| fault.at(json.offset()))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        self.reader.part(&self.key, seed)
    }
}

/// Reads an object's key, which may be a number written as a string.
struct Key<'de, 'a>(&'a Cow<'de, str>);

impl<'de> Deserializer<'de> for Key<'de, '_> {
    type Error = JsonFault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Cow::Borrowed(key) => visitor.visit_borrowed_str(key),
            Cow::Owned(key) => visitor.visit_str(key),
        }
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        // One spelling for each number, so that a repeated key is seen as such.
        let number = self.0.parse::<u64>().ok().filter(|number| number.to_string() == *self.0);
        let number = number.filter(|&number| number <= LARGEST_NUMBER);
        let number = number.ok_or_else(|| JsonFault::must_be("a whole number"));
        number.and_then(|number| visitor.visit_u64(number)).map_err(|fault| fault.under(self.0))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
