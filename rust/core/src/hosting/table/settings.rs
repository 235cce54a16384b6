//! How a table is run.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::clock::{Micros, span};
use crate::bots::Bot;
use crate::cards::Seed;
use crate::formats::LARGEST_NUMBER;
use crate::model::{Error, Expected, Result, quote};

/// Which moves of a race are held back for the [`window`](TableSettings::window).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hold {
    /// Every move.
    #[default]
    All,
    /// Only moves to the centre, a move that would end the game, and a seat's moves that follow one
    /// of its held moves.
    Centre,
}

impl FromStr for Hold {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        match word {
            "all" => Ok(Self::All),
            "centre" => Ok(Self::Centre),
            _ => Err(Error::argument("hold", Expected::OneOf(&["all", "centre"]), quote(word))),
        }
    }
}

/// How a table is run. Start from the default and change what you need. Times are in seconds.
///
/// # Examples
///
/// ```
/// use cardrules::{Bot, Config, Game, RacingDemon, Seed, Table, TableSettings};
///
/// let config = Config::<RacingDemon>::new(2, Default::default())?;
/// let game = Game::from_seed(config, Seed::from(7));
/// let mut settings = TableSettings::default();
/// settings.bots = vec![(1, Bot::GREEDY)];
/// settings.move_time = None;
///
/// // The bot gets ready by itself, and the person has no time limit.
/// let mut table = Table::new(game, 0.0, &settings)?;
/// table.tick(10.0)?;
/// assert_eq!((table.game().to_move(), table.wake_at()), (vec![0], None));
/// # Ok::<(), cardrules::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableSettings {
    /// The seats that start with a bot.
    pub bots: Vec<(usize, Bot)>,
    /// The seed that decides ties and the bots' choices; `None`, the default, for a random one.
    pub seed: Option<Seed>,
    /// The longest that a move in the race is held back. Each move is held for this long minus its
    /// seat's round-trip time, so that a faster connection does not win races. With `None`, the
    /// default, it is the longest of the people's recent round trips, up to 0.3.
    pub window: Option<f64>,
    /// Which moves are held back for the window.
    pub hold: Hold,
    /// The mean time that a bot takes for a move; by default 1.5.
    pub bot_delay: f64,
    /// Seats whose bots have their own mean time, in place of `bot_delay`.
    pub bot_delays: Vec<(usize, f64)>,
    /// How long a person may take before a bot plays for them: by default 60; `None` for no limit.
    pub move_time: Option<f64>,
    /// How long a race may go without progress before the table shifts the stocks: by default 45;
    /// `None` for no limit. Progress is a card played to the centre, or from a demon or a waste.
    pub idle_time: Option<f64>,
    /// How many shifts in a row the table calls before it plays for a seat that can make
    /// progress; by default 3.
    pub max_shifts: u64,
    /// The time between the games of a match; by default 10.
    pub pause: f64,
    /// Whether each `events` message also carries the resulting view, for clients that only draw
    /// views.
    pub with_views: bool,
    /// Whether the table is suspended while no person has a seat.
    pub suspend_when_empty: bool,
}

impl Default for TableSettings {
    fn default() -> Self {
        Self {
            bots: Vec::new(),
            seed: None,
            window: None,
            hold: Hold::All,
            bot_delay: 1.5,
            bot_delays: Vec::new(),
            suspend_when_empty: false,
            move_time: Some(60.0),
            idle_time: Some(45.0),
            max_shifts: 3,
            pause: 10.0,
            with_views: false,
        }
    }
}

/// The settings that a table keeps, checked and converted to microseconds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Settings {
    pub window: Option<Micros>,
    pub bot_delay: Micros,
    pub move_time: Option<Micros>,
    pub idle_time: Option<Micros>,
    pub max_shifts: u64,
    pub pause: Micros,
    pub with_views: bool,
    /// Whether a binding hands messages to its host as JSON text. The table only remembers it.
    #[serde(default)]
    pub as_text: bool,
    #[serde(default)]
    pub hold: Hold,
    #[serde(default)]
    pub suspend_when_empty: bool,
}

fn limit(name: &str, seconds: Option<f64>) -> Result<Option<Micros>> {
    let Some(seconds) = seconds else { return Ok(None) };
    match span(name, seconds)? {
        0 => Err(Error::argument(name, Expected::AboveZero, seconds)),
        limit => Ok(Some(limit)),
    }
}

impl Settings {
    pub fn new(given: &TableSettings) -> Result<Self> {
        let max_shifts = given.max_shifts;
        if max_shifts > LARGEST_NUMBER {
            let expected = Expected::Range { min: 0, max: LARGEST_NUMBER };
            return Err(Error::argument("max_shifts", expected, max_shifts));
        }
        Ok(Self {
            window: given.window.map(|seconds| span("window", seconds)).transpose()?,
            bot_delay: span("bot_delay", given.bot_delay)?,
            move_time: limit("move_time", given.move_time)?,
            idle_time: limit("idle_time", given.idle_time)?,
            max_shifts,
            pause: span("pause", given.pause)?.max(1),
            with_views: given.with_views,
            as_text: false,
            hold: given.hold,
            suspend_when_empty: given.suspend_when_empty,
        })
    }
}
