//! Declaring a game's options, and checking values against their limits.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::BySeat;
use crate::model::{Allowed, BadOption, Error, HasSchema, OptionSpec, Result};

/// Defines the enums of options whose value is one of a few words.
macro_rules! word_option {
    ($($(#[$doc:meta])+ $name:ident { $($word:ident),+ })+) => {$(
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
        #[derive(strum::VariantNames, strum::EnumString)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum $name { $($word),+ }

        impl $crate::engine::OptionValue for $name {
            fn allowed() -> $crate::model::Allowed {
                $crate::model::Allowed::words(<Self as strum::VariantNames>::VARIANTS)
            }

            fn from_value(value: &serde_json::Value) -> Option<Self> {
                value.as_str()?.parse().ok()
            }
        }
    )+};
}
pub(crate) use word_option;

/// Defines a game's `Options`, each with its type, its default and, for a number, its range.
macro_rules! options {
    (
        $(#[$doc:meta])+ $title:literal {$(
            $(#[$field_doc:meta])+
            $name:ident: $type:ty = $default:expr $(, $min:literal..=$max:literal)?;
        )+}
    ) => {
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields, rename = $title)]
        #[non_exhaustive]
        pub struct Options {$(
            $(#[$field_doc])+
            $(#[cfg_attr(feature = "schema", schemars(range(min = $min, max = $max)))])?
            pub $name: $type,
        )+}

        impl Default for Options {
            fn default() -> Self {
                Self { $($name: $default),+ }
            }
        }

        impl $crate::engine::Options for Options {
            fn specs() -> &'static [$crate::model::OptionSpec] {
                use $crate::model::OptionSpec;
                static SPECS: std::sync::LazyLock<Vec<OptionSpec>> = std::sync::LazyLock::new(|| {
                    vec![$(OptionSpec::of::<$type>(stringify!($name))$(.between($min, $max))?),+]
                });
                &SPECS
            }

            fn set(&mut self, name: &str, value: &serde_json::Value) -> Option<()> {
                match name {
                    $(stringify!($name) => {
                        self.$name = $crate::engine::OptionValue::from_value(value)?;
                    })+
                    _ => return None,
                }
                Some(())
            }
        }
    };
}
pub(crate) use options;

/// A type that an option can have.
pub(crate) trait OptionValue: Sized {
    const IS_NULLABLE: bool = false;

    fn allowed() -> Allowed;

    fn from_value(value: &Value) -> Option<Self>;
}

impl OptionValue for bool {
    fn allowed() -> Allowed {
        Allowed::Flag
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.as_bool()
    }
}

impl<T: OptionValue> OptionValue for Option<T> {
    const IS_NULLABLE: bool = true;

    fn allowed() -> Allowed {
        T::allowed()
    }

    fn from_value(value: &Value) -> Option<Self> {
        if value.is_null() { Some(None) } else { T::from_value(value).map(Some) }
    }
}

macro_rules! number_options {
    ($($type:ty),+) => {$(
        impl OptionValue for $type {
            fn allowed() -> Allowed {
                Allowed::Range { min: 0, max: Self::MAX as u64 }
            }

            fn from_value(value: &Value) -> Option<Self> {
                value.as_u64()?.try_into().ok()
            }
        }
    )+};
}
number_options!(u8, u16, i64, u64);

/// A handicap: how many cards a seat's demon gains or loses.
impl OptionValue for BySeat<i8> {
    fn allowed() -> Allowed {
        Allowed::BySeat { min: -25, max: 25 }
    }

    fn from_value(value: &Value) -> Option<Self> {
        by_seat(value)
    }
}

/// A team's number, which must be below the number of seats.
impl OptionValue for BySeat<u8> {
    fn allowed() -> Allowed {
        Allowed::BySeat { min: 0, max: 254 }
    }

    fn from_value(value: &Value) -> Option<Self> {
        by_seat(value)
    }
}

fn by_seat<T: Copy + Default + TryFrom<i64>>(value: &Value) -> Option<BySeat<T>> {
    let numbers = value.as_array()?.iter().map(|item| item.as_i64()?.try_into().ok());
    BySeat::new(&numbers.collect::<Option<Vec<T>>>()?).ok()
}

impl Allowed {
    pub(crate) fn words(words: &[&str]) -> Self {
        Self::Words { words: words.iter().map(|&word| word.into()).collect() }
    }
}

impl OptionSpec {
    pub(crate) fn of<T: OptionValue>(name: &str) -> Self {
        Self { name: name.into(), allowed: T::allowed(), nullable: T::IS_NULLABLE }
    }

    pub(crate) fn between(self, min: u64, max: u64) -> Self {
        Self { allowed: Allowed::Range { min, max }, ..self }
    }

    /// Checks a value for this option.
    ///
    /// # Errors
    ///
    /// [`Error::BadOption`] if it has the wrong type, or is out of range.
    pub fn check(&self, value: &Value) -> Result<()> {
        if self.accepts(value) {
            return Ok(());
        }
        Err(Error::BadOption(Box::new(BadOption { spec: self.clone(), given: value.clone() })))
    }
}

/// A game's house rules: [`racing_demon::Options`](crate::racing_demon::Options) or
/// [`card_lottery::Options`](crate::card_lottery::Options).
pub trait Options:
    Copy + Debug + Default + PartialEq + Send + Sync + Serialize + DeserializeOwned + HasSchema
{
    /// Every option, in a fixed order.
    fn specs() -> &'static [OptionSpec];

    /// Sets one option, without checking its range. `None` if the name or the type is wrong.
    fn set(&mut self, name: &str, value: &Value) -> Option<()>;

    /// The defaults, with the options named in a JSON object changed.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownOption`], or [`Error::BadOption`] for a value that is not allowed.
    ///
    /// # Examples
    ///
    /// ```
    /// use cardrules::{Options, racing_demon};
    ///
    /// let given = serde_json::Map::from_iter([("turn_size".to_owned(), 1.into())]);
    /// let options = racing_demon::Options::from_map(given.clone())?;
    /// assert_eq!(options.turn_size, 1);
    /// assert_eq!(options.changes(), given);
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    fn from_map(given: Map<String, Value>) -> Result<Self> {
        check_all::<Self>(&given)?;
        let mut options = Self::default();
        for (name, value) in &given {
            options.set(name, value).expect("an option's limits are within its type");
        }
        Ok(options)
    }

    /// Every option by name.
    fn to_map(&self) -> Map<String, Value> {
        match serde_json::to_value(self) {
            Ok(Value::Object(map)) => map,
            _ => unreachable!("options are a struct"),
        }
    }

    /// The options that differ from the defaults.
    fn changes(&self) -> Map<String, Value> {
        let defaults = Self::default().to_map();
        let mut map = self.to_map();
        map.retain(|name, value| defaults.get(name) != Some(value));
        map
    }
}

pub(super) fn check_all<O: Options>(given: &Map<String, Value>) -> Result<()> {
    for (name, value) in given {
        let Some(spec) = O::specs().iter().find(|spec| spec.name == *name) else {
            let known = O::specs().iter().map(|spec| spec.name.clone()).collect();
            return Err(Error::UnknownOption { name: name.as_str().into(), known });
        };
        spec.check(value)?;
    }
    Ok(())
}
