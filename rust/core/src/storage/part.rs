//! The parts of a file that have no fixed shape, read within limits.

use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::{LARGEST_NUMBER, MAX_DEPTH};
use crate::text::quote;

const MAX_VALUES: usize = 1 << 20;

/// Any JSON. Unlike a plain `Value`, it stops at the limits before it has built too much, refuses
/// a repeated key, and gives no key a special meaning.
pub(super) struct Part(pub Value);

impl Part {
    /// Stores that keep every number as a float write 4 as 4.0, which JSON does not tell apart.
    pub fn with_whole_numbers(mut self) -> Self {
        fn restore(value: &mut Value) {
            match value {
                Value::Array(items) => items.iter_mut().for_each(restore),
                Value::Object(fields) => fields.values_mut().for_each(restore),
                _ => {
                    let is_whole = |n: &f64| n.fract() == 0.0 && n.abs() <= LARGEST_NUMBER;
                    if let Some(number) = value.as_f64().filter(is_whole) {
                        *value = (number as i64).into();
                    }
                }
            }
        }
        restore(&mut self.0);
        self
    }

    pub fn into_object(self, name: &str) -> Result<Map<String, Value>, String> {
        match self.0 {
            Value::Object(fields) => Ok(fields),
            _ => Err(format!("{name} must be a JSON object")),
        }
    }
}

impl<'de> Deserialize<'de> for Part {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Reader { depth: 0, values_read: &mut 0 }.deserialize(from).map(Self)
    }
}

struct Reader<'a> {
    depth: usize,
    values_read: &'a mut usize,
}

impl Reader<'_> {
    fn inner<E: Error>(&mut self) -> Result<Reader<'_>, E> {
        if self.depth == MAX_DEPTH {
            return Err(E::custom(format!("it is nested deeper than the limit of {MAX_DEPTH}")));
        }
        Ok(Reader { depth: self.depth + 1, values_read: self.values_read })
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        *self.values_read += 1;
        if *self.values_read > MAX_VALUES {
            return Err(Error::custom(format!("a part is over the limit of {MAX_VALUES} values")));
        }
        from.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),+) => {$(
        fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        }
    )+};
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut source: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = source.next_element_seed(self.inner()?)? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut source: A) -> Result<Value, A::Error> {
        let mut fields = Map::new();
        while let Some(key) = source.next_key::<String>()? {
            if fields.contains_key(&key) {
                return Err(Error::custom(format!("the key {} is given twice", quote(&key))));
            }
            fields.insert(key, source.next_value_seed(self.inner()?)?);
        }
        Ok(Value::Object(fields))
    }
}
