//! Checking options and table sizes. The limits are read from each options type's schema.

use std::fmt::{self, Debug};

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::text::{quote, shorten, suggestion};
use crate::{Error, Position, Result};

/// Defines the enums of options whose value is one of a few words.
macro_rules! word_option {
    ($($(#[$doc:meta])+ $name:ident { $($word:ident),+ })+) => {$(
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        #[schemars(inline)]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum $name { $($word),+ }
    )+};
}
pub(crate) use word_option;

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
    /// One of some words.
    Words {
        /// The words.
        words: Vec<String>,
    },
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
    pub(crate) fn all_of<O: JsonSchema>() -> Vec<Self> {
        let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
        let schema = settings.into_generator().into_root_schema_for::<O>().to_value();
        let properties = schema["properties"].as_object().into_iter().flatten();
        properties.map(|(name, property)| Self::from_schema(name, property)).collect()
    }

    fn from_schema(name: &str, property: &Value) -> Self {
        let allowed = match (property["enum"].as_array(), property["maximum"].as_u64()) {
            (Some(words), _) => Allowed::Words {
                words: words.iter().filter_map(Value::as_str).map(Into::into).collect(),
            },
            (_, Some(max)) => {
                Allowed::Range { min: property["minimum"].as_u64().unwrap_or(0), max }
            }
            _ => Allowed::Flag,
        };
        Self { name: name.into(), allowed, nullable: property["type"].is_array() }
    }

    fn check(&self, value: &Value) -> Result<()> {
        let (right_type, in_range) = match &self.allowed {
            _ if value.is_null() => (self.nullable, self.nullable),
            Allowed::Flag => (value.is_boolean(), value.is_boolean()),
            Allowed::Range { min, max } => (
                // A whole number too big for 64 bits arrives as a float.
                value.is_i64() || value.as_f64().is_some_and(|number| number.abs() > 9e18),
                value.as_u64().is_some_and(|number| (*min..=*max).contains(&number)),
            ),
            Allowed::Words { words } => (value.is_string(), words.iter().any(|word| value == word)),
        };
        if in_range {
            return Ok(());
        }
        let given = match value {
            Value::Null => "None".into(),
            Value::Bool(flag) => if *flag { "True" } else { "False" }.into(),
            Value::String(text) => quote(text),
            other => shorten(&other.to_string(), 40),
        };
        let message = format!("{} must be {self}, not {given}", self.name);
        Err(if right_type { Error::Setup(message) } else { Error::Type(message) })
    }
}

impl fmt::Display for OptionSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.allowed {
            Allowed::Flag => write!(f, "True or False")?,
            Allowed::Range { min, max } => write!(f, "a whole number from {min} to {max}")?,
            Allowed::Words { words } => write!(f, "'{}'", words.join("' or '"))?,
        }
        if self.nullable { write!(f, " or None") } else { Ok(()) }
    }
}

/// A game's house rules.
pub trait Options:
    Copy + Debug + Default + PartialEq + Send + Sync + Serialize + DeserializeOwned + JsonSchema
{
    /// Every option, in a fixed order.
    #[doc(hidden)]
    fn specs() -> &'static [OptionSpec];

    /// The defaults, changed by the options named.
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

fn check_all<O: Options>(given: &Map<String, Value>) -> Result<()> {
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

/// A number of players and options that are known to make a game.
#[derive(Debug, PartialEq)]
pub struct Config<P: Position> {
    players: usize,
    options: P::Options,
}

impl<P: Position> Config<P> {
    /// Checks the table's size, each option's limits, and that they suit each other.
    pub fn new(players: usize, options: P::Options) -> Result<Self> {
        if !P::PLAYERS.contains(&players) {
            return Err(Self::bad_players(&players));
        }
        if options != P::Options::default() {
            check_all::<P::Options>(&options.to_map())?;
        }
        P::check_config(players, &options)?;
        Ok(Self { players, options })
    }

    /// The error for a number of players that the game does not allow.
    #[doc(hidden)]
    pub fn bad_players(players: &dyn fmt::Display) -> Error {
        let (min, max) = (P::PLAYERS.start(), P::PLAYERS.end());
        Error::Setup(format!("players must be from {min} to {max}, not {players}"))
    }

    pub(crate) fn of(position: &P) -> Self {
        Self { players: position.players(), options: *position.options() }
    }

    /// The number of seats.
    pub fn players(&self) -> usize {
        self.players
    }

    /// The options.
    pub fn options(&self) -> &P::Options {
        &self.options
    }
}

impl<P: Position> Clone for Config<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Position> Copy for Config<P> {}
