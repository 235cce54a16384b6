//! The parts of a file that have no fixed shape, checked against their limits as they are read.

use std::collections::HashSet;
use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Number;

use super::{explain, to_ascii};
use crate::formats::LARGEST_NUMBER;
use crate::model::quote;

/// How much a part may hold.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub depth: usize,
    pub values: usize,
    /// The size, once written compactly.
    pub mebibytes: usize,
    /// Whether to refuse numbers that JavaScript would round.
    pub exact_numbers: bool,
}

/// Rewrites a part as compact ASCII JSON, within the limits. It builds no tree, and refuses a
/// repeated key.
pub(crate) fn compact<'de>(
    name: &str,
    part: impl Deserializer<'de, Error = serde_json::Error>,
    limits: Limits,
) -> Result<String, String> {
    let mut copy = Copier { limits, text: Some(String::new()), depth: 0, values: 0 };
    let read = Value { copy: &mut copy, before: "" }.deserialize(part);
    read.map_err(|error| format!("{name}: {}", explain(&error)))?;
    copy.text.ok_or_else(|| format!("{name} is over the limit of {} MiB", limits.mebibytes))
}

struct Copier {
    limits: Limits,
    /// `None` once it is too long.
    text: Option<String>,
    depth: usize,
    values: usize,
}

impl Copier {
    fn room_for(&mut self, bytes: usize) -> Option<&mut String> {
        self.text.take_if(|text| text.len() + bytes > self.limits.mebibytes << 20);
        self.text.as_mut()
    }

    fn write(&mut self, more: &str) {
        self.room_for(more.len()).into_iter().for_each(|text| text.push_str(more));
    }

    fn write_string(&mut self, string: &str) {
        if self.room_for(string.len()).is_some() {
            self.write(&to_ascii(&string));
        }
    }

    fn write_number<E: Error>(&mut self, number: Number) -> Result<(), E> {
        let is_exact = number.as_f64().is_some_and(|n| n.abs() <= LARGEST_NUMBER as f64);
        if self.limits.exact_numbers && !is_exact {
            return Err(E::custom(format!(
                "it has {number}, and JavaScript rounds numbers past 2**53 - 1: use a string"
            )));
        }
        self.write(&number.to_string());
        Ok(())
    }

    fn open<E: Error>(&mut self, bracket: &str) -> Result<(), E> {
        let most = self.limits.depth;
        if self.depth == most {
            return Err(E::custom(format!("it is nested deeper than the limit of {most}")));
        }
        self.depth += 1;
        self.write(bracket);
        Ok(())
    }

    fn close(&mut self, bracket: &str) {
        self.depth -= 1;
        self.write(bracket);
    }
}

/// One value to copy, with the comma or colon that goes before it.
struct Value<'a> {
    copy: &'a mut Copier,
    before: &'static str,
}

impl<'de> DeserializeSeed<'de> for Value<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        self.copy.values += 1;
        let most = self.copy.limits.values;
        if self.copy.values > most {
            return Err(Error::custom(format!("it is over the limit of {most} values")));
        }
        self.copy.write(self.before);
        from.deserialize_any(self.copy)
    }
}

impl<'de> Visitor<'de> for &mut Copier {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.write("null");
        Ok(())
    }

    fn visit_bool<E>(self, flag: bool) -> Result<(), E> {
        self.write(if flag { "true" } else { "false" });
        Ok(())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.write_number(number.into())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.write_number(number.into())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        self.write_number(Number::from_f64(number).ok_or_else(|| E::custom("it is not finite"))?)
    }

    fn visit_str<E>(self, string: &str) -> Result<(), E> {
        self.write_string(string);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.open("[")?;
        let mut before = "";
        while items.next_element_seed(Value { copy: self, before })?.is_some() {
            before = ",";
        }
        self.close("]");
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        self.open("{")?;
        let mut keys = HashSet::new();
        while let Some(key) = fields.next_key::<String>()? {
            if keys.contains(&key) {
                return Err(Error::custom(format!("the key {} is given twice", quote(&key))));
            }
            self.write(if keys.is_empty() { "" } else { "," });
            self.write_string(&key);
            if self.text.is_some() {
                keys.insert(key);
            }
            fields.next_value_seed(Value { copy: self, before: ":" })?;
        }
        self.close("}");
        Ok(())
    }
}
