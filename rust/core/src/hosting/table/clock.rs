//! The table's own time: whole microseconds since it opened.
//!
//! Whole numbers make a tie exact, and survive any JSON library.

use serde::{Deserialize, Serialize};

use crate::model::{Error, Expected, Result};

/// A time or a span, in microseconds.
pub(crate) type Micros = i64;

pub(super) const SECOND: Micros = 1_000_000;
/// Up to this many seconds an `f64` is exact to the microsecond, so a call at `wake_at` is never
/// early.
const MAX_SECONDS: i64 = 1 << 32;
pub(crate) const LONGEST_SPAN: Micros = MAX_SECONDS * SECOND;
/// A reading this far behind the latest is a clock that was set back. Any less may be the skew
/// between two of the host's machines: up to a minute, with some jitter.
const SET_BACK: Micros = 61 * SECOND;

fn micros(name: &str, seconds: f64, least: i64) -> Result<Micros> {
    if (least as f64..=MAX_SECONDS as f64).contains(&seconds) {
        return Ok((seconds * SECOND as f64).round_ties_even() as Micros);
    }
    let expected = Expected::Seconds { min: least, max: MAX_SECONDS };
    Err(Error::argument(name, expected, format!("{seconds:?}")))
}

pub(crate) fn span(name: &str, seconds: f64) -> Result<Micros> {
    micros(name, seconds, 0)
}

pub(crate) fn host_time(now: f64) -> Result<Micros> {
    micros("now", now, -MAX_SECONDS)
}

pub(crate) fn seconds(micros: Micros) -> f64 {
    micros as f64 / SECOND as f64
}

/// Follows the highest reading of the host's clock, so that two clocks which differ add their skew
/// only once.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub host: Micros,
    pub now: Micros,
}

impl Clock {
    pub fn advance_to(&mut self, host: Micros) {
        self.now = self.at(host);
        self.skip_to(host);
    }

    /// Follows the host's clock with no time passing at the table.
    pub fn skip_to(&mut self, host: Micros) {
        self.notice_set_back(host);
        self.host = self.host.max(host);
    }

    /// Goes on from a clock that was set back, since waiting for it would freeze the table.
    pub fn notice_set_back(&mut self, host: Micros) {
        if host <= self.host - SET_BACK {
            self.host = host;
        }
    }

    /// The table's time at this time of the host's, without updating the clock.
    pub fn at(self, host: Micros) -> Micros {
        self.now + (host - self.host).max(0)
    }

    /// Converts a time of the table's to the host's clock.
    pub fn for_host(self, time: Micros) -> f64 {
        seconds(self.host + (time - self.now).max(0))
    }
}
