//! A count from 1.

use serde::de::{Error as _, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};

use crate::formats::LARGEST_NUMBER;
use crate::model::{Error, Expected, Result};

/// A whole number from 1 that JavaScript keeps exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline, description = ""))]
pub(crate) struct Positive(
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = LARGEST_NUMBER)))] pub u64,
);

impl Positive {
    pub fn new(name: &str, number: u64) -> Result<Self> {
        if (1..=LARGEST_NUMBER).contains(&number) {
            return Ok(Self(number));
        }
        Err(Error::argument(name, Expected::Range { min: 1, max: LARGEST_NUMBER }, number))
    }
}

impl<'de> Deserialize<'de> for Positive {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        u64::deserialize(from).ok().filter(|&number| number > 0).map(Self).ok_or_else(|| {
            let wanted = format!("a whole number from 1 to {LARGEST_NUMBER}");
            D::Error::invalid_value(Unexpected::Other("that"), &wanted.as_str())
        })
    }
}
