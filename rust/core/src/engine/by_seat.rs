//! The value of an option that has a number for each seat.

use std::fmt;
use std::ops::Deref;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::model::{Error, Expected, MAX_SEATS, Result};

/// A number for each seat, as the options `handicaps` and `teams` take. It reads as a slice, and is
/// stored inline so that options can be `Copy`.
///
/// # Examples
///
/// ```
/// use cardrules::racing_demon::Options;
/// use cardrules::{BySeat, Config, RacingDemon};
///
/// let mut options = Options::default();
/// options.teams = Some(BySeat::new(&[0, 1, 0, 1])?);
/// assert!(Config::<RacingDemon>::new(4, options).is_ok());
/// # Ok::<(), cardrules::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BySeat<T> {
    seats: u8,
    numbers: [T; MAX_SEATS],
}

impl<T: Copy + Default> BySeat<T> {
    /// Copies the numbers, in seat order.
    ///
    /// # Errors
    ///
    /// [`Error::BadArgument`] for more than 255 numbers.
    pub fn new(given: &[T]) -> Result<Self> {
        let too_long = |_| Error::argument("seats", Expected::range(0, MAX_SEATS), given.len());
        let seats = given.len().try_into().map_err(too_long)?;
        let mut numbers = [T::default(); MAX_SEATS];
        numbers[..given.len()].copy_from_slice(given);
        Ok(Self { seats, numbers })
    }
}

impl<T> Deref for BySeat<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.numbers[..self.seats.into()]
    }
}

impl<T: fmt::Debug> fmt::Debug for BySeat<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<T: Serialize> Serialize for BySeat<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(to)
    }
}

impl<'de, T: Copy + Default + Deserialize<'de>> Deserialize<'de> for BySeat<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::new(&Vec::deserialize(from)?).map_err(D::Error::custom)
    }
}

#[cfg(feature = "schema")]
impl<T: schemars::JsonSchema> schemars::JsonSchema for BySeat<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        Vec::<T>::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Vec::<T>::json_schema(generator)
    }
}
