//! Shifting the stocks when a race makes no progress, and making progress if that does not help.

use super::Table;
use super::state::{Action, Seat};
use crate::games::RacingDemon;
use crate::hosting::protocol::RefusedMessage;
use crate::model::{Entry, Move, RefusalCode};

impl Table {
    /// The position, while a race is on.
    fn race(&self) -> Option<&RacingDemon> {
        self.game().as_race().filter(|_| self.is_racing()).map(|game| game.position())
    }

    pub(super) fn settle_stuck(&mut self, number: usize, action: Action) {
        let refusal = |code| RefusedMessage::new(action.ticket(), code);
        if !self.is_racing() {
            self.refuse(number, refusal(RefusalCode::WrongPhase));
        } else if action.seen.is_some_and(|seen| seen < self.state.shifted_at) {
            self.refuse(number, refusal(RefusalCode::Stale));
        } else {
            self.acknowledge(number, action.ticket());
            let seat = &mut self.state.seats[number];
            if seat.has_person() && seat.is_stuck == action.withdraw {
                seat.is_stuck = !action.withdraw;
                if action.withdraw {
                    self.start_clock(number);
                }
                self.state.revise();
                self.count_stuck();
            }
        }
    }

    /// Breaks the stall once every person has said that they are stuck, and every bot has seen that
    /// it is.
    pub(super) fn count_stuck(&mut self) {
        let Some(race) = self.race().filter(|_| !self.is_suspended()) else { return };
        let seats = &self.state.seats;
        let agrees = |(number, seat): (usize, &Seat)| {
            if seat.has_person() { seat.is_stuck } else { race.is_seen_to_be_stuck(number) }
        };
        if seats.iter().any(|seat| seat.is_stuck) && seats.iter().enumerate().all(agrees) {
            self.break_stall();
        }
    }

    pub(super) fn forget_stuck(&mut self) {
        for number in 0..self.state.seats.len() {
            if std::mem::take(&mut self.state.seats[number].is_stuck) {
                self.state.revise();
                self.start_clock(number);
            }
        }
    }

    pub(super) fn note_progress(&mut self, number: usize) {
        let state = &mut self.state;
        if std::mem::take(&mut state.seats[number].is_stuck) || state.shifts_called > 0 {
            state.revise();
        }
        state.shifts_called = 0;
        state.quiet_since = state.clock.now;
    }

    pub(super) fn break_stall(&mut self) {
        // With `on_stall="end"`, a shift can bury the last move that anyone has.
        let would_end = self.would_end(Entry::by_host(Move::Shift));
        let state = &mut self.state;
        state.quiet_since = state.clock.now;
        state.revise();
        if would_end || state.shifts_called >= state.settings.max_shifts {
            self.force_progress();
        } else {
            state.shifts_called += 1;
            self.play_as_host(Move::Shift);
        }
    }

    /// Plays for a seat until it makes progress, so that nobody ends a game by withholding a move.
    fn force_progress(&mut self) {
        self.forget_stuck();
        let Some(race) = self.race() else { return };
        let steps = (0..self.state.seats.len())
            .filter_map(|number| Some((number, race.step_towards_progress(number)?)));
        let (turning, showing): (Vec<_>, Vec<_>) = steps.partition(|&(_, mv)| mv == Move::Turn);
        // A running race always has a seat that can advance.
        let able = if showing.is_empty() { turning } else { showing };
        let (number, _) = able[self.draw().modulo(able.len() as u64) as usize];
        while let Some(mv) = self.race().and_then(|race| race.step_towards_progress(number)) {
            self.settle(number, Action { mv: Some(mv), ..Action::default() });
            if self.last_effects().is_progress {
                break;
            }
        }
    }
}
