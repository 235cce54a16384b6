//! Reads untrusted JSON into our types, more strictly than serde does by itself.
//!
//! An object must have each of its struct's fields once and no other, `1.0` is the number 1, and a
//! fault names its path without echoing the value.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;

use serde::de::value::CowStrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};

use super::{Complaint, Json, JsonFault};
use crate::formats::LARGEST_NUMBER;
use crate::model::quote;

type Result<T> = std::result::Result<T, JsonFault>;

/// The newtype name by which `Json` asks the reader for a value's unparsed text.
const UNREAD: &str = "Json";

impl<'a> Json<'a> {
    /// The value as a `T`. Only the fields named in `optional` may be left out, at any depth.
    pub fn read<T: Deserialize<'a>>(self, optional: &[&str]) -> Result<T> {
        T::deserialize(Reader { json: self, optional }).map_err(|fault| fault.at(self.text()))
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Json<'a> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        struct Unread;

        impl<'de> Visitor<'de> for Unread {
            type Value = Json<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("JSON")
            }

            fn visit_borrowed_str<E>(self, text: &'de str) -> std::result::Result<Json<'de>, E> {
                Ok(Json::already_parsed(text))
            }
        }
        from.deserialize_newtype_struct(UNREAD, Unread)
    }
}

#[derive(Clone, Copy)]
struct Reader<'de, 'a> {
    json: Json<'de>,
    optional: &'a [&'a str],
}

impl<'de> Reader<'de, '_> {
    fn part<T: DeserializeSeed<'de>>(
        self,
        key: &dyn fmt::Display,
        json: Json<'de>,
        seed: T,
    ) -> Result<T::Value> {
        seed.deserialize(Self { json, ..self }).map_err(|fault| fault.at(json.text()).under(key))
    }

    fn visit_entries<V: Visitor<'de>>(
        self,
        entries: impl Iterator<Item = Result<(Cow<'de, str>, Json<'de>)>>,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_map(Entries { reader: self, entries, current: None })
    }
}

fn given_twice(key: &str, value: Json<'_>) -> JsonFault {
    JsonFault::other(format!("the key {} is given twice", quote(key))).at(value.text())
}

impl<'de> Deserializer<'de> for Reader<'de, '_> {
    type Error = JsonFault;

    /// Reads only scalars, so that no input is read deeper than our types go.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let json = self.json;
        match (json.text(), json.whole_number()) {
            (_, Some(number)) => visitor.visit_i64(number),
            ("null", _) => visitor.visit_unit(),
            ("true" | "false", _) => self.deserialize_bool(visitor),
            (text, _) if text.starts_with('"') => self.deserialize_str(visitor),
            (text, _) => match text.parse() {
                Ok(number) => visitor.visit_f64(number),
                Err(_) => Err(json.must_be(&visitor as &dyn de::Expected)),
            },
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor
            .visit_bool(self.json.text().parse().map_err(|_| self.json.must_be("true or false"))?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let number = self.json.whole_number().and_then(|number| number.try_into().ok());
        let wrong = || self.json.must_be(format!("a whole number from 0 to {LARGEST_NUMBER}"));
        visitor.visit_u64(number.filter(|&number| number <= LARGEST_NUMBER).ok_or_else(wrong)?)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let number = self.json.whole_number();
        visitor.visit_i64(number.ok_or_else(|| self.json.must_be("a whole number"))?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        CowStrDeserializer::new(self.json.string()?).deserialize_str(visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.json.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        match name {
            UNREAD => visitor.visit_borrowed_str(self.json.text()),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        _words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let word = self.json.string().unwrap_or_default();
        visitor.visit_enum(CowStrDeserializer::new(word))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(Items { reader: self, items: self.json.items()?.enumerate() })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let mut keys = HashSet::new();
        let entries = self.json.entries()?.map(|entry| {
            let (key, value) = entry?;
            if keys.insert(key.clone()) { Ok((key, value)) } else { Err(given_twice(&key, value)) }
        });
        self.visit_entries(entries, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let mut given = Vec::with_capacity(known.len());
        let has =
            |given: &[(Cow<'_, str>, _)], name: &str| given.iter().any(|(key, _)| key == name);
        for entry in self.json.entries()? {
            let (key, value) = entry?;
            if !known.contains(&&*key) {
                let unknown = Complaint::UnknownField { name: key.into(), known };
                return Err(JsonFault::from(unknown).at(value.text()));
            } else if has(&given, &key) {
                return Err(given_twice(&key, value));
            }
            given.push((key, value));
        }
        let is_lacking = |name: &&str| !has(&given, name) && !self.optional.contains(name);
        let mut lacking: Vec<_> = known.iter().copied().filter(is_lacking).collect();
        if !lacking.is_empty() {
            lacking.sort_unstable();
            return Err(Complaint::Lacks(lacking).into());
        }
        self.visit_entries(given.into_iter().map(Ok), visitor)
    }

    forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 u32 f32 f64 char bytes byte_buf unit unit_struct tuple tuple_struct
        identifier ignored_any
    }
}

struct Items<'de, 'a, I> {
    reader: Reader<'de, 'a>,
    items: I,
}

impl<'de, I: Iterator<Item = (usize, Json<'de>)>> de::SeqAccess<'de> for Items<'de, '_, I> {
    type Error = JsonFault;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        self.items.next().map(|(index, item)| self.reader.part(&index, item, seed)).transpose()
    }
}

struct Entries<'de, 'a, I> {
    reader: Reader<'de, 'a>,
    entries: I,
    current: Option<(Cow<'de, str>, Json<'de>)>,
}

impl<'de, I> de::MapAccess<'de> for Entries<'de, '_, I>
where
    I: Iterator<Item = Result<(Cow<'de, str>, Json<'de>)>>,
{
    type Error = JsonFault;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.current = self.entries.next().transpose()?;
        let read = |(key, _): &(Cow<'_, str>, _)| {
            seed.deserialize(Key(key)).map_err(|fault| fault.under(key))
        };
        self.current.as_ref().map(read).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        let (key, value) = self.current.take().expect("serde asks for a key before its value");
        self.reader.part(&key, value, seed)
    }
}

/// Reads an object's key, which may be a number written as a string.
struct Key<'a>(&'a str);

impl<'de> Deserializer<'de> for Key<'_> {
    type Error = JsonFault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.0)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        // One spelling for each number, so that a repeated key is seen as such.
        let number = self.0.parse::<u64>().ok().filter(|number| number.to_string() == self.0);
        let number = number.filter(|&number| number <= LARGEST_NUMBER);
        visitor.visit_u64(number.ok_or_else(|| JsonFault::must_be("a whole number"))?)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
