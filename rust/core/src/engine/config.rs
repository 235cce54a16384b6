//! The number of players and the options, checked together.

use std::fmt;

use super::options::check_all;
use crate::engine::{Options, Position};
use crate::model::{Error, Expected, Result};

/// A number of players and a set of options, checked to make a valid game.
///
/// # Examples
///
/// ```
/// use cardrules::racing_demon::Options;
/// use cardrules::{Config, Error, RacingDemon};
///
/// let mut options = Options::nerts();
/// options.demon_size = 10;
/// assert_eq!(Config::<RacingDemon>::new(4, options)?.options().penalty, 2);
///
/// options.demon_size = 40;
/// assert!(matches!(Config::<RacingDemon>::new(4, options), Err(Error::BadOption(_))));
/// # Ok::<(), cardrules::Error>(())
/// ```
#[derive(Debug)]
pub struct Config<P: Position> {
    players: usize,
    options: P::Options,
}

impl<P: Position> Config<P> {
    /// Checks a number of players and options. `Default::default()` gives the traditional rules.
    ///
    /// # Errors
    ///
    /// [`Error::BadArgument`] if the game does not allow that many players, or an option does not
    /// fit them. [`Error::BadOption`] for an option out of range, and [`Error::Conflict`] for
    /// options that cannot be used together.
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

    pub(crate) fn bad_players(players: &dyn fmt::Display) -> Error {
        let expected = Expected::range(*P::PLAYERS.start(), *P::PLAYERS.end());
        Error::argument("players", expected, players)
    }

    /// The configuration of a position.
    pub fn of(position: &P) -> Self {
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

impl<P: Position> PartialEq for Config<P> {
    fn eq(&self, other: &Self) -> bool {
        (self.players, self.options) == (other.players, other.options)
    }
}
