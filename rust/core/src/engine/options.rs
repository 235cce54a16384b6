//! Declaring a game's options, and checking values against their limits.

use std::fmt::{self, Debug};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::BySeat;
use crate::model::{Dialect, Error, HasSchema, Result, quote, shorten, suggestion};

/// Defines the enums of options whose value is one of a few words.
macro_rules! word_option {
    ($($(#[$doc:meta])+ $name:ident { $($word:ident),+ })+) => {$(
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
        #[serde(rename_all = "snake_case")]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum $name { $($word),+ }

        impl $crate::engine::OptionValue for $name {
            fn allowed() -> $crate::engine::Allowed {
                $crate::engine::Allowed::words(&[$(Self::$word),+])
            }
        }
    )+};
}
pub(crate) use word_option;

/// Defines a game's `Options`, each with its type, its default and, for a number, its range.
/// Saves leave out one that is marked `@optional` while it has its default.
macro_rules! options {
    (
        $(#[$doc:meta])+ $title:literal {$(
            $(#[$field_doc:meta])+
            $(@$optional:ident)? $name:ident: $type:ty = $default:expr $(, $min:literal..=$max:literal)?;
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
            fn specs() -> &'static [$crate::engine::OptionSpec] {
                use $crate::engine::OptionSpec;
                static SPECS: std::sync::LazyLock<Vec<OptionSpec>> = std::sync::LazyLock::new(|| {
                    vec![$(OptionSpec::of::<$type>(stringify!($name))$(.between($min, $max))?),+]
                });
                &SPECS
            }

            fn saved(&self) -> impl serde::Serialize {
                struct Saved<'a>(&'a Options);
                impl serde::Serialize for Saved<'_> {
                    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                        use serde::ser::SerializeMap;
                        let mut map = to.serialize_map(None)?;
                        $(if stringify!($($optional)?).is_empty() || self.0.$name != $default {
                            map.serialize_entry(stringify!($name), &self.0.$name)?;
                        })+
                        map.end()
                    }
                }
                Saved(self)
            }
        }
    };
}
pub(crate) use options;

/// A type that an option can have.
pub(crate) trait OptionValue {
    const IS_NULLABLE: bool = false;

    fn allowed() -> Allowed;
}

impl OptionValue for bool {
    fn allowed() -> Allowed {
        Allowed::Flag
    }
}

impl<T: OptionValue> OptionValue for Option<T> {
    const IS_NULLABLE: bool = true;

    fn allowed() -> Allowed {
        T::allowed()
    }
}

macro_rules! number_options {
    ($($type:ty),+) => {$(
        impl OptionValue for $type {
            fn allowed() -> Allowed {
                Allowed::Range { min: 0, max: Self::MAX as u64 }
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
}

/// A team's number, which must be below the number of seats.
impl OptionValue for BySeat<u8> {
    fn allowed() -> Allowed {
        Allowed::BySeat { min: 0, max: 254 }
    }
}

/// The values that one option accepts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Allowed {
    /// True or false.
    Flag,
    /// A whole number in a range.
    Range {
        /// The least.
        min: u64,
        /// The greatest.
        max: u64,
    },
    /// A list with a whole number in a range for each seat.
    BySeat {
        /// The least.
        min: i64,
        /// The greatest.
        max: i64,
    },
    /// One of some words.
    Words {
        /// The words.
        words: Vec<String>,
    },
}

impl Allowed {
    pub(crate) fn words(variants: &[impl Serialize]) -> Self {
        let word = |variant| serde_json::json!(variant).as_str().map(Into::into);
        Self::Words { words: variants.iter().filter_map(word).collect() }
    }
}

/// One option's name and limits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct OptionSpec {
    /// The name, as a keyword argument.
    pub name: String,
    /// The values accepted.
    pub allowed: Allowed,
    /// Whether null is accepted too.
    pub nullable: bool,
}

impl OptionSpec {
    pub(crate) fn of<T: OptionValue>(name: &str) -> Self {
        Self { name: name.into(), allowed: T::allowed(), nullable: T::IS_NULLABLE }
    }

    pub(crate) fn between(self, min: u64, max: u64) -> Self {
        Self { allowed: Allowed::Range { min, max }, ..self }
    }

    /// Refuses a value of the wrong type, or one that is out of range.
    pub fn check(&self, value: &Value) -> Result<()> {
        let (right_type, in_range) = match &self.allowed {
            _ if value.is_null() => (self.nullable, self.nullable),
            Allowed::Flag => (value.is_boolean(), value.is_boolean()),
            Allowed::Range { min, max } => (
                is_whole(value),
                value.as_u64().is_some_and(|number| (*min..=*max).contains(&number)),
            ),
            Allowed::BySeat { min, max } => {
                let all = |test: &dyn Fn(&Value) -> bool| {
                    value.as_array().is_some_and(|items| items.iter().all(test))
                };
                let fits = |item: &Value| item.as_i64().is_some_and(|n| (*min..=*max).contains(&n));
                (all(&is_whole), all(&fits) && value.get(255).is_none())
            }
            Allowed::Words { words } => (value.is_string(), words.iter().any(|word| value == word)),
        };
        if in_range {
            return Ok(());
        }
        let Dialect { yes, no, null, .. } = Dialect::current();
        let given = match value {
            Value::Null => null.into(),
            Value::Bool(flag) => if *flag { yes } else { no }.into(),
            Value::String(text) => quote(text),
            other => shorten(&other.to_string(), 40),
        };
        let message = format!("{} must be {self}, not {given}", self.name);
        Err(if right_type { Error::Setup(message) } else { Error::Type(message) })
    }
}

/// A whole number too big for 64 bits arrives as a float.
fn is_whole(value: &Value) -> bool {
    value.is_i64() || value.as_f64().is_some_and(|number| number.abs() > 9e18)
}

impl fmt::Display for OptionSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Dialect { yes, no, null, .. } = Dialect::current();
        match &self.allowed {
            Allowed::Flag => write!(f, "{yes} or {no}")?,
            Allowed::Range { min, max } => write!(f, "a whole number from {min} to {max}")?,
            Allowed::BySeat { min, max } => {
                write!(f, "a list with a whole number from {min} to {max} for each seat,")?;
            }
            Allowed::Words { words } => write!(f, "'{}'", words.join("' or '"))?,
        }
        if self.nullable { write!(f, " or {null}") } else { Ok(()) }
    }
}

/// A game's house rules: [`racing_demon::Options`](crate::racing_demon::Options) or
/// [`card_lottery::Options`](crate::card_lottery::Options).
pub trait Options:
    Copy + Debug + Default + PartialEq + Send + Sync + Serialize + DeserializeOwned + HasSchema
{
    /// Every option, in a fixed order.
    #[doc(hidden)]
    fn specs() -> &'static [OptionSpec];

    /// The options as a save has them.
    #[doc(hidden)]
    fn saved(&self) -> impl Serialize;

    /// The defaults, with the options named in a JSON object changed.
    ///
    /// # Errors
    ///
    /// [`Error::Setup`] for an unknown name or a value out of range, and [`Error::Type`] for a
    /// value of the wrong type.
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
        if given.is_empty() {
            return Ok(Self::default());
        }
        check_all::<Self>(&given)?;
        serde_json::from_value(given.into()).map_err(|error| Error::Setup(error.to_string()))
    }

    /// Every option by name.
    fn to_map(&self) -> Map<String, Value> {
        match serde_json::to_value(self) {
            Ok(Value::Object(map)) => map,
            _ => Map::new(),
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
    let names = || O::specs().iter().map(|spec| spec.name.as_str());
    given.iter().try_for_each(|(name, value)| {
        let spec = O::specs().iter().find(|spec| spec.name == *name).ok_or_else(|| {
            let (nearest, all) =
                (suggestion(name, names()), names().collect::<Vec<_>>().join(", "));
            Error::Setup(format!("unknown option {}{nearest}; the options are {all}", quote(name)))
        })?;
        spec.check(value)
    })
}
