//! All that a table remembers besides its game. A save holds exactly these fields.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::clock::{Clock, Micros};
use super::receipts::Receipts;
use super::settings::Settings;
use crate::bots::BotName;
use crate::formats::LARGEST_NUMBER;
use crate::hosting::positive::Positive;
use crate::hosting::protocol::PlayedBy;
use crate::model::Move;

/// The requests of each seat that may wait in the window.
pub(super) const MOST_WAITING: usize = 16;

/// A move, or with none a seat's word that it is stuck.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Action {
    /// `None` for a bot's.
    pub id: Option<Positive>,
    #[serde(rename = "move")]
    pub mv: Option<Move>,
    pub seen: Option<u64>,
    pub due: Micros,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Seat {
    pub played_by: PlayedBy,
    pub bot: BotName,
    pub is_stuck: bool,
    pub awaited_since: Micros,
    pub bot_due: Micros,
    pub waiting: VecDeque<Action>,
    pub receipts: Receipts,
}

impl Seat {
    pub fn new(played_by: PlayedBy, bot: BotName) -> Self {
        Self {
            played_by,
            bot,
            is_stuck: false,
            awaited_since: 0,
            bot_due: 0,
            waiting: VecDeque::new(),
            receipts: Receipts::default(),
        }
    }

    pub fn has_person(&self) -> bool {
        self.played_by == PlayedBy::Person
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct State {
    pub settings: Settings,
    pub clock: Clock,
    pub seats: Vec<Seat>,
    /// The numbers drawn from the table's seed.
    pub draws: u64,
    pub revision: u64,
    /// When the game last advanced, was shifted by the table, or ended.
    pub quiet_since: Micros,
    /// The table's shifts since anything advanced.
    pub shifts_called: u64,
    /// The `move_count` after the last shift.
    pub shifted_at: u64,
}

impl State {
    pub fn new(settings: Settings, host: Micros, seats: Vec<Seat>) -> Self {
        let clock = Clock { host, now: 0 };
        Self {
            settings,
            clock,
            seats,
            draws: 0,
            revision: 0,
            quiet_since: 0,
            shifts_called: 0,
            shifted_at: 0,
        }
    }

    /// Notes that the status has changed.
    pub fn revise(&mut self) {
        self.revision = (self.revision + 1).min(LARGEST_NUMBER);
    }

    pub fn times(&mut self) -> impl Iterator<Item = &mut Micros> {
        let of_seats = self.seats.iter_mut().flat_map(|seat| {
            let waiting = seat.waiting.iter_mut().map(|action| &mut action.due);
            [&mut seat.awaited_since, &mut seat.bot_due].into_iter().chain(waiting)
        });
        [&mut self.clock.now, &mut self.quiet_since].into_iter().chain(of_seats)
    }

    /// Moves every time back if one is past what a save can hold, as it is after the host's clock
    /// has leapt back and forth by decades. A time that stops at 0 was over 70 years ago.
    pub fn keep_times_in_range(&mut self) {
        const LATEST: Micros = LARGEST_NUMBER as Micros;
        // Nothing falls due more than three quarters of the range ahead.
        if self.clock.now > LATEST / 4 {
            let excess = self.times().map(|time| *time - LATEST).fold(0, Micros::max);
            self.times().for_each(|time| *time = (*time - excess).max(0));
        }
    }
}
