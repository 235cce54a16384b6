//! Suspending a table, ending it, and playing again.

use super::clock::host_time;
use super::state::{Seat, Suspension};
use super::{Hosted, Table};
use crate::formats::LARGEST_NUMBER;
use crate::hosting::protocol::Mail;
use crate::hosting::scoring::Version1Results;
use crate::model::{Conflict, Move, Result, WrongTime};

/// No rematch starts after this many games, so that game numbers stay exact in JavaScript.
pub(super) const MAX_GAMES_BEFORE: u64 = LARGEST_NUMBER / 2;

impl Table {
    /// Whether the table is suspended, with its clocks stopped.
    pub fn is_suspended(&self) -> bool {
        self.state.suspension.is_some()
    }

    /// Stops every clock, and refuses moves, until [`resume`](Self::resume).
    ///
    /// # Errors
    ///
    /// [`WrongTime`] if the table is over, or this method has already suspended it.
    pub fn suspend(&mut self, now: f64) -> Result<Mail> {
        if self.is_over() {
            return Err(WrongTime::TableOver.into());
        }
        if self.state.suspension == Some(Suspension::ByHost) {
            return Err(WrongTime::Suspended.into());
        }
        self.act(now, |table| table.suspend_for(Suspension::ByHost))
    }

    /// Restarts the clocks where they stopped. With
    /// [`suspend_when_empty`](super::TableSettings::suspend_when_empty), an empty table stays
    /// suspended until a person takes a seat.
    ///
    /// # Errors
    ///
    /// [`WrongTime`] if the table is not suspended.
    pub fn resume(&mut self, now: f64) -> Result<Mail> {
        if !self.is_suspended() {
            return Err(WrongTime::NotSuspended.into());
        }
        self.act(now, |table| {
            table.state.suspension = None;
            table.state.revise();
            table.suspend_if_empty();
            table.count_stuck();
        })
    }

    /// Ends the game and the match. A game whose play has not begun adds nothing to the totals.
    ///
    /// # Errors
    ///
    /// [`WrongTime`] if the table is already over.
    pub fn finish(&mut self, now: f64) -> Result<Mail> {
        if self.is_over() {
            return Err(WrongTime::TableOver.into());
        }
        let time = host_time(now)?;
        // This comes first, so that an overdue deal is not made only to be stopped.
        self.has_next_game = false;
        self.run_before(time);
        if let Hosted::Match(series) = &mut self.hosted {
            series.cut_short();
        }
        self.play_as_host(Move::Stop);
        self.refresh();
        self.state.suspension = None;
        self.state.revise();
        Ok(self.collect_mail())
    }

    /// Starts another game or match with the same clients and settings. Game numbers and status
    /// revisions continue from where they were.
    ///
    /// It may have any number of seats. Each is played by whoever had that seat, and one that is
    /// new by a person.
    ///
    /// # Errors
    ///
    /// [`WrongTime`] unless the table is over. [`Conflict`] for a deal that this table has
    /// played, since its players know the cards.
    pub fn rematch(&mut self, hosted: impl Into<Hosted>, now: f64) -> Result<Mail> {
        let hosted = hosted.into();
        if !self.is_over() {
            return Err(WrongTime::TableNotOver.into());
        }
        if self.game_number() > MAX_GAMES_BEFORE {
            return Err(WrongTime::TooManyGames.into());
        }
        let played = self.state.played_deals.with(&self.hosted);
        if played.would_repeat(&hosted) {
            return Err(Conflict::DealPlayedBefore.into());
        }
        self.act(now, |table| {
            table.state.games_before = table.game_number();
            table.state.played_deals = played;
            table.state.version_1_results = Version1Results::default();
            table.state.seats.resize_with(hosted.game().players(), Seat::default);
            table.hosted = hosted;
            table.open_game();
            table.state.revise();
            table.suspend_if_empty();
        })
    }

    fn suspend_for(&mut self, why: Suspension) {
        if !self.is_over() {
            self.state.suspension = Some(why);
            self.state.revise();
        }
    }

    pub(super) fn suspend_if_empty(&mut self) {
        let is_empty = !self.state.seats.iter().any(Seat::has_person);
        if self.state.settings.suspend_when_empty && is_empty && !self.is_suspended() {
            self.suspend_for(Suspension::Empty);
        }
    }
}
