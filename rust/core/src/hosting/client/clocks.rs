//! The table's clocks, as a client counts them down.
//!
//! The table sends no status when a move only starts, restarts or stops a clock. So the client
//! works that out from the events, as the table does.

use crate::games::racing_demon::is_progress;
use crate::hosting::protocol::{PlayedBy, SeatStatus, StatusMessage};
use crate::hosting::table::{Micros, seconds};
use crate::model::{Common, Event, EventKind, Phase};

/// A clock that is running: it had `left` seconds at the time `at`.
#[derive(Clone, Copy)]
struct Countdown {
    left: f64,
    at: Micros,
}

#[derive(Clone, Copy)]
struct SeatClock {
    running: Option<Countdown>,
    /// The seconds that it starts from; `None` for a bot, a seat that is stuck, or no limit.
    allowed: Option<f64>,
}

#[derive(Default)]
pub(super) struct Clocks {
    seats: Vec<SeatClock>,
    idle: Option<Countdown>,
    idle_time: Option<f64>,
    next_game: Option<Countdown>,
}

impl Clocks {
    /// As a status that has just come gives them.
    pub fn of(status: &StatusMessage, now: Micros) -> Self {
        let seat_clock = |seat: &SeatStatus| SeatClock {
            running: start(seat.time_left, now),
            allowed: status
                .move_time
                .filter(|_| seat.played_by == PlayedBy::Person && !seat.is_stuck),
        };
        Self {
            seats: status.seats.iter().map(seat_clock).collect(),
            idle: start(status.idle_time_left, now),
            idle_time: status.idle_time,
            next_game: start(status.next_game_in, now),
        }
    }

    pub fn follow<H>(&mut self, event: &Event<H>, now: Micros) {
        match &event.kind {
            EventKind::Common(Common::Played { seat: Some(seat), .. }) => {
                if let Some(clock) = self.seats.get_mut(*seat) {
                    clock.running = start(clock.allowed, now);
                }
            }
            EventKind::Common(Common::Awaiting { phase, to_move }) => {
                for (seat, clock) in self.seats.iter_mut().enumerate() {
                    let running = clock.running.or(start(clock.allowed, now));
                    clock.running = running.filter(|_| to_move.binary_search(&seat).is_ok());
                }
                self.idle =
                    self.idle.or(start(self.idle_time, now)).filter(|_| *phase == Phase::Race);
            }
            EventKind::Common(Common::Ended { .. }) => {
                for clock in &mut self.seats {
                    clock.running = None;
                }
                self.idle = None;
            }
            _ => {}
        }
        if self.idle.is_some() && event.transfers.iter().any(is_progress) {
            self.idle = start(self.idle_time, now);
        }
    }

    /// The status that these clocks came from, with the times that are left.
    pub fn counted_down(&self, status: &StatusMessage, now: Micros) -> StatusMessage {
        let passed =
            |at: Micros| if status.is_suspended { 0.0 } else { seconds((now - at).max(0)) };
        let left = |clock: Option<Countdown>| {
            clock.map(|Countdown { left, at }| (left - passed(at)).max(0.0))
        };
        let mut status = status.clone();
        for (seat, clock) in status.seats.iter_mut().zip(&self.seats) {
            seat.time_left = left(clock.running);
        }
        status.idle_time_left = left(self.idle);
        status.next_game_in = left(self.next_game);
        status
    }
}

fn start(left: Option<f64>, at: Micros) -> Option<Countdown> {
    left.map(|left| Countdown { left, at })
}
