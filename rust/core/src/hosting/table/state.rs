//! All that a table remembers besides its game. A save holds exactly these fields.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::clock::{Clock, Micros};
use super::receipts::{NamedClients, Receipts};
use super::settings::Settings;
use crate::bots::{Bot, BotName, Oversight};
use crate::formats::{LARGEST_NUMBER, is_default};
use crate::hosting::positive::Positive;
use crate::hosting::protocol::{Name, PlayedBy, Ticket};
use crate::model::Move;

/// How many of a seat's requests may be held in the window at once.
pub(crate) const MOST_WAITING: usize = 16;

/// A seat's move or, if `mv` is `None`, its claim to be stuck.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Action {
    /// The request's id; `None` for a bot's move.
    pub id: Option<Positive>,
    #[serde(rename = "move")]
    pub mv: Option<Move>,
    pub seen: Option<u64>,
    pub due: Micros,
    #[serde(default, skip_serializing_if = "is_default")]
    pub client: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub withdraw: bool,
}

impl Action {
    pub fn ticket(&self) -> Option<Ticket> {
        Some(Ticket { client: self.client.clone(), id: self.id? })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Seat {
    pub played_by: PlayedBy,
    pub bot: BotName,
    pub is_stuck: bool,
    pub awaited_since: Micros,
    pub bot_due: Micros,
    pub waiting: VecDeque<Action>,
    /// The receipts of the requests that name no client.
    pub receipts: Receipts,
    #[serde(default, skip_serializing_if = "NamedClients::is_unused")]
    pub clients: NamedClients,
    /// For a bot that searches, its budget, if that is not the usual one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub playouts: Option<u32>,
    /// How often its bot misses a card.
    #[serde(default, skip_serializing_if = "is_default")]
    pub oversight: Oversight,
    /// In place of the table's `bot_delay`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub own_delay: Option<Micros>,
}

/// Why a table is suspended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Suspension {
    ByHost,
    /// No person has a seat. This ends when one takes a seat.
    Empty,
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
            clients: NamedClients::default(),
            playouts: None,
            oversight: Oversight::default(),
            own_delay: None,
        }
    }

    pub fn bot(&self) -> Bot {
        Bot::new(self.bot, self.playouts, self.oversight)
    }

    pub fn bot_delay(&self, settings: &Settings) -> Micros {
        self.own_delay.unwrap_or(settings.bot_delay)
    }

    /// A number above that of every request that the seat has made.
    pub fn next_id(&self) -> u64 {
        self.receipts.next_id().max(self.clients.next_id())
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
    /// How many random numbers have been drawn from the table's seed.
    pub draws: u64,
    pub revision: u64,
    /// When the game last advanced, was shifted by the table, or ended.
    pub quiet_since: Micros,
    /// How many shifts the table has called since the race last made progress.
    pub shifts_called: u64,
    /// The `move_count` after the last shift.
    pub shifted_at: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub suspension: Option<Suspension>,
    /// The games played before the last rematch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub games_before: u64,
    /// Whether `finish` ended a single game. A match has its own flag for this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_cut_short: bool,
}

/// The fields that a save leaves out when they are not used.
pub(super) const OPTIONAL_FIELDS: &[&str] = &[
    "as_text",
    "client",
    "clients",
    "games_before",
    "hold",
    "is_cut_short",
    "metadata",
    "notation",
    "oversight",
    "own_delay",
    "playouts",
    "suspend_when_empty",
    "suspension",
    "withdraw",
];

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
            suspension: None,
            games_before: 0,
            is_cut_short: false,
        }
    }

    /// Follows the host's clock. The table's own time stands still while it is suspended.
    pub fn follow(&mut self, host: Micros) {
        match self.suspension {
            Some(_) => self.clock.host = host,
            None => self.clock.follow(host),
        }
    }

    /// The table's time at this time of the host's, without updating the clock.
    pub fn time_at(&self, host: Micros) -> Micros {
        if self.suspension.is_some() { self.clock.now } else { self.clock.at(host) }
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

    /// Moves every time back by the same amount if one is too large for a save, which takes a
    /// host's clock that leaps back and forth by decades. A time that is clamped to 0 was over 70
    /// years ago.
    pub fn keep_times_in_range(&mut self) {
        const LATEST: Micros = LARGEST_NUMBER as Micros;
        // Nothing falls due more than three quarters of the range ahead.
        if self.clock.now > LATEST / 4 {
            let excess = self.times().map(|time| *time - LATEST).fold(0, Micros::max);
            self.times().for_each(|time| *time = (*time - excess).max(0));
        }
    }
}
