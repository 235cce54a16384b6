//! A short string that one end chooses, and the other sends back.

use std::sync::Arc;

use serde::de::{Error as _, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};

use crate::hosting::positive::Positive;

/// A string of 1 to 40 ASCII letters, digits, hyphens and underscores.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline, description = ""))]
pub struct Name(
    #[cfg_attr(feature = "schema", schemars(with = "String", pattern("^[A-Za-z0-9_-]{1,40}$")))]
    pub(crate) Arc<str>,
);

impl Name {
    /// The string.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let name = String::deserialize(from)?;
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
        if (1..=40).contains(&name.len()) && name.bytes().all(is_plain) {
            return Ok(Self(name.into()));
        }
        let wanted = "from 1 to 40 ASCII letters, digits, hyphens and underscores";
        Err(D::Error::invalid_value(Unexpected::Other("that"), &wanted))
    }
}

/// Identifies a request among all those of its seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ticket {
    pub client: Option<Name>,
    pub id: Positive,
}
