//! Reading a program's answer to one message, in memory that a right answer could need.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;

use cardrules::internal::{quote, shorten};
use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::judge::expected;
use super::referee::Referee;

/// The fields of an answer, in the order in which they are compared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Field {
    Accepted,
    Code,
    End,
    Scores,
    Winners,
    LegalMoves,
    View,
    Views,
}

impl Field {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn has_views(self) -> bool {
        matches!(self, Self::View | Self::Views)
    }
}

pub(super) const MAX_UNKNOWN_FIELDS: usize = 10;
/// How many JSON values an answer may hold beyond those of a right one.
const SPARE_VALUES: usize = 100_000;

#[derive(Clone, Default)]
pub(super) struct Answer {
    pub fields: BTreeMap<Field, Value>,
    /// The names of some fields that the protocol does not have.
    pub unknown: Vec<String>,
}

impl Answer {
    /// The answer to the referee's last message, or what the program did wrong.
    pub fn read(line: &str, referee: &Referee) -> Result<Self, String> {
        let line = line.trim_start_matches('\u{feff}');
        let printed = || format!("the program printed {}", quote(line.trim()));
        let values_left = Cell::new(max_values(line, referee));
        let mut reader = serde_json::Deserializer::from_str(line);
        let answer = reader.deserialize_map(AnswerReader(ValueReader(&values_left)));
        match answer.and_then(|answer| reader.end().map(|()| answer)) {
            Ok(answer) if referee.last.is_some() && answer.accepted().is_none() => {
                Err(format!("{}, with no \"accepted\" of true or false", printed()))
            }
            Ok(answer) => Ok(answer),
            Err(_) if values_left.get() == 0 => {
                Err(format!("{}, which holds far more than a right answer could", printed()))
            }
            Err(_) if serde_json::from_str::<IgnoredAny>(line).is_ok() => {
                Err(format!("{}, which is not a JSON object of the protocol", printed()))
            }
            Err(_) => Err(format!(
                "{}, which is not one line of JSON (logs belong on standard error)",
                printed()
            )),
        }
    }

    pub fn accepted(&self) -> Option<bool> {
        self.fields.get(&Field::Accepted)?.as_bool()
    }
}

/// A value takes some forty times more memory than its text can, so their number is limited.
fn max_values(line: &str, referee: &Referee) -> usize {
    if line.len() < SPARE_VALUES {
        return SPARE_VALUES;
    }
    // A view has less than one value for each four bytes, and a seat's adds its moves or its hand.
    let view_bytes = expected(referee, Field::View).map_or(0, |view| view.to_string().len());
    SPARE_VALUES + (referee.players() + 1) * (view_bytes / 4 + 5000)
}

/// Keeps the protocol's fields, and skips the rest without building them.
struct AnswerReader<'a>(ValueReader<'a>);

impl<'de> Visitor<'de> for AnswerReader<'_> {
    type Value = Answer;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Answer, A::Error> {
        let mut answer = Answer::default();
        while let Some(name) = map.next_key::<String>()? {
            if let Ok(field) = name.parse() {
                answer.fields.insert(field, map.next_value_seed(self.0)?);
            } else {
                map.next_value::<IgnoredAny>()?;
                if answer.unknown.len() < MAX_UNKNOWN_FIELDS {
                    answer.unknown.push(shorten(&name, 40));
                }
            }
        }
        Ok(answer)
    }
}

/// Builds a `Value`, and counts down the values that may still be built.
#[derive(Clone, Copy)]
struct ValueReader<'a>(&'a Cell<usize>);

impl<'de> DeserializeSeed<'de> for ValueReader<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Value, D::Error> {
        let left = self.0.get().checked_sub(1).ok_or_else(|| Error::custom("too many values"))?;
        self.0.set(left);
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ValueReader<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self)? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut fields = Map::new();
        while let Some(name) = map.next_key()? {
            fields.insert(name, map.next_value_seed(self)?);
        }
        Ok(fields.into())
    }
}
