//! Shifting the stocks when a race makes no progress, and stopping it if that does not help.

use super::Table;
use super::state::{Action, Seat};
use crate::engine::Position;
use crate::for_game;
use crate::hosting::protocol::RefusedMessage;
use crate::model::{Move, RefusalCode};

impl Table {
    pub(super) fn hear_stuck(&mut self, number: usize, action: Action) {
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

    /// Breaks the stall once every person has said that they are stuck, and no bot can advance.
    pub(super) fn count_stuck(&mut self) {
        let seats = &self.state.seats;
        let agrees = |(number, seat): (usize, &Seat)| {
            seat.is_stuck
                || !seat.has_person()
                    && !for_game!(self.game(), game => game.position().can_advance(number))
        };
        let is_asked = self.is_racing()
            && self.state.suspension.is_none()
            && seats.iter().any(|seat| seat.is_stuck);
        if is_asked && seats.iter().enumerate().all(agrees) {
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

    pub(super) fn note_advance(&mut self, number: usize) {
        let state = &mut self.state;
        if std::mem::take(&mut state.seats[number].is_stuck) || state.shifts_called > 0 {
            state.revise();
        }
        (state.shifts_called, state.quiet_since) = (0, state.clock.now);
    }

    pub(super) fn break_stall(&mut self) {
        let state = &mut self.state;
        if state.shifts_called >= state.settings.max_shifts {
            return self.play_as_host(Move::Stop);
        }
        (state.shifts_called, state.quiet_since) = (state.shifts_called + 1, state.clock.now);
        state.revise();
        self.play_as_host(Move::Shift);
    }
}
