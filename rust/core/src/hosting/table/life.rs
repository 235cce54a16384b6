//! Suspending a table, ending it, and playing again.

use super::clock::host_time;
use super::state::{Seat, Suspension};
use super::{Hosted, Table};
use crate::formats::LARGEST_NUMBER;
use crate::hosting::protocol::Mail;
use crate::model::{Error, Move, Result};

/// No rematch starts after this many games, so that game numbers stay exact in JavaScript.
pub(super) const MOST_GAMES_BEFORE: u64 = LARGEST_NUMBER / 2;

fn wrong_time(is_so: bool, why: &str) -> Result<()> {
    if is_so { Err(Error::State(why.into())) } else { Ok(()) }
}

impl Table {
    /// Whether the table is suspended, with its clocks stopped.
    pub fn is_suspended(&self) -> bool {
        self.state.suspension.is_some()
    }

    /// Stops every clock, and refuses moves, until [`resume`](Self::resume).
    ///
    /// # Errors
    ///
    /// [`Error::State`] if the table is over, or this method has already suspended it.
    pub fn suspend(&mut self, now: f64) -> Result<Mail> {
        wrong_time(self.is_over(), "the table is over, so there is nothing to suspend")?;
        wrong_time(
            self.state.suspension == Some(Suspension::ByHost),
            "the table is suspended already",
        )?;
        self.act(now, |table| table.suspend_for(Suspension::ByHost))
    }

    /// Restarts the clocks where they stopped.
    ///
    /// # Errors
    ///
    /// [`Error::State`] if the table is not suspended.
    pub fn resume(&mut self, now: f64) -> Result<Mail> {
        wrong_time(!self.is_suspended(), "the table is not suspended")?;
        self.act(now, |table| {
            table.state.suspension = None;
            table.state.revise();
            table.count_stuck();
        })
    }

    /// Ends the game and the match. A game whose play has not begun adds nothing to the totals.
    ///
    /// # Errors
    ///
    /// [`Error::State`] if the table is already over.
    pub fn finish(&mut self, now: f64) -> Result<Mail> {
        wrong_time(self.is_over(), "the table is over already")?;
        let time = host_time(now)?;
        // This comes first, so that an overdue deal is not made only to be stopped.
        self.has_next_game = false;
        self.run_before(time);
        match &mut self.hosted {
            Hosted::Match(series) => series.is_cut_short = true,
            Hosted::Game(_) => self.state.is_cut_short = true,
        }
        self.play_as_host(Move::Stop);
        self.watch();
        self.state.suspension = None;
        self.state.revise();
        Ok(self.collect_mail())
    }

    /// Starts another game or match with the same seats, clients and settings. Game numbers and
    /// status revisions continue from where they were.
    ///
    /// # Errors
    ///
    /// [`Error::State`] unless the table is over. [`Error::Setup`] if the number of seats differs.
    pub fn rematch(&mut self, hosted: impl Into<Hosted>, now: f64) -> Result<Mail> {
        let hosted = hosted.into();
        wrong_time(!self.is_over(), "the table is not over: finish() it before a rematch")?;
        wrong_time(
            self.game_number() > MOST_GAMES_BEFORE,
            "the table has played all that it can count",
        )?;
        let (seats, given) = (self.state.seats.len(), hosted.game().players());
        if given != seats {
            return Err(Error::Setup(format!(
                "a rematch must be for the table's {seats} seats, not {given}"
            )));
        }
        self.act(now, |table| {
            (table.state.games_before, table.state.is_cut_short) = (table.game_number(), false);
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
