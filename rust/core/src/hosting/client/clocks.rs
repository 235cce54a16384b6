//! The table's clocks, as a client counts them down.
//!
//! The table sends no status when a move only starts, restarts or stops a clock. So the client
//! works that out from the events, as the table does.

use serde_json::{Map, Value};

use crate::engine::Position;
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
    is_suspended: bool,
}

impl Clocks {
    /// As a status that has just come gives them.
    pub fn of(status: &Map<String, Value>, now: Micros) -> Self {
        let number = |name| status.get(name).and_then(Value::as_f64);
        let seat_clock = |seat: &Value| SeatClock {
            running: start(seat["time_left"].as_f64(), now),
            allowed: number("move_time")
                .filter(|_| seat["played_by"] == "person" && seat["is_stuck"] != true),
        };
        let seats = status.get("seats").and_then(Value::as_array).into_iter().flatten();
        Self {
            seats: seats.map(seat_clock).collect(),
            idle: start(number("idle_time_left"), now),
            idle_time: number("idle_time"),
            next_game: start(number("next_game_in"), now),
            is_suspended: status.get("is_suspended") == Some(&Value::Bool(true)),
        }
    }

    pub fn follow<P: Position>(&mut self, event: &Event<P::Event>, now: Micros) {
        match &event.kind {
            EventKind::Common(Common::Played { seat: Some(seat), .. }) => {
                if let Some(clock) = self.seats.get_mut(*seat) {
                    clock.running = start(clock.allowed, now);
                }
            }
            EventKind::Common(Common::Awaiting { phase, to_move }) => {
                for (seat, clock) in self.seats.iter_mut().enumerate() {
                    let running = clock.running.or(start(clock.allowed, now));
                    clock.running = running.filter(|_| to_move.contains(&seat));
                }
                self.idle =
                    self.idle.or(start(self.idle_time, now)).filter(|_| *phase == Phase::Race);
            }
            EventKind::Common(Common::Ended { .. }) => {
                self.seats.iter_mut().for_each(|clock| clock.running = None);
                self.idle = None;
            }
            _ => {}
        }
        let mut moved = event.transfers.iter();
        if self.idle.is_some() && moved.any(|cards| P::gains_ground(cards.source, cards.target)) {
            self.idle = start(self.idle_time, now);
        }
    }

    /// Writes the times that are left into the status that these clocks came from.
    pub fn write(&self, status: &mut Map<String, Value>, now: Micros) {
        let left = |clock: Option<Countdown>| {
            let passed =
                |at: Micros| if self.is_suspended { 0.0 } else { seconds((now - at).max(0)) };
            Value::from(clock.map(|Countdown { left, at }| (left - passed(at)).max(0.0)))
        };
        let seats = status.get_mut("seats").and_then(Value::as_array_mut).into_iter().flatten();
        for (seat, clock) in seats.zip(&self.seats) {
            if let Some(seat) = seat.as_object_mut() {
                seat.insert("time_left".into(), left(clock.running));
            }
        }
        status.insert("idle_time_left".into(), left(self.idle));
        status.insert("next_game_in".into(), left(self.next_game));
    }
}

fn start(left: Option<f64>, at: Micros) -> Option<Countdown> {
    left.map(|left| Countdown { left, at })
}
