//! All that a table remembers besides its game. A save holds exactly these fields.

use std::borrow::Cow;
use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::clock::{Clock, Micros};
use super::played_deals::PlayedDeals;
use super::request_log::{NamedClients, REMEMBERED, RequestLog};
use super::settings::Settings;
use crate::bots::{Bot, BotName, BotSettings, Oversight};
use crate::cards::Card;
use crate::formats::LARGEST_NUMBER;
use crate::hosting::positive::Positive;
use crate::hosting::protocol::{Command, Name, PlayedBy, Ticket};
use crate::hosting::scoring::Version1Results;
use crate::model::Move;

/// How many of a seat's requests may be held in the window at once.
pub(crate) const MAX_WAITING: usize = 16;

/// A seat's move or, if `mv` is `None`, its claim to be stuck.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Action {
    /// The request's id; `None` for a bot's move.
    pub id: Option<Positive>,
    #[serde(rename = "move")]
    pub mv: Option<Move>,
    pub seen: Option<u64>,
    pub due: Micros,
    pub client: Option<Name>,
    #[serde(default)]
    pub withdraw: bool,
}

impl Action {
    pub fn ticket(&self) -> Option<Ticket> {
        Some(Ticket { client: self.client.clone(), id: self.id? })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Seat {
    pub played_by: PlayedBy,
    pub bot: BotName,
    /// For a bot that searches, its budget, if that is not the usual one.
    pub playouts: Option<u32>,
    /// How often its bot misses a card.
    pub oversight: Oversight,
    /// In place of the table's `bot_delay`.
    pub own_delay: Option<Micros>,
    pub is_stuck: bool,
    pub awaited_since: Micros,
    pub bot_due: Micros,
    /// Whether the game went on while a bot had the seat, so that its clients were not told.
    pub has_missed_moves: bool,
    /// The actions that the window holds.
    pub waiting: VecDeque<Action>,
    /// The latest that the host has given, if the window follows them.
    pub round_trips: VecDeque<Micros>,
    /// The commands that are kept until the one before them comes.
    pub early: Vec<Command>,
    /// A rate limit: each command adds `COMMAND_INTERVAL`, and commands are refused while this is
    /// more than `COMMAND_BURST` ahead of now.
    pub commands_paid_until: Micros,
    /// The log of the requests that name no client.
    #[serde(rename = "receipts")]
    pub unnamed: RequestLog,
    pub clients: NamedClients,
}

/// A card that has just been played to the centre.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct CentreCard {
    pub card: Card,
    pub seat: usize,
    pub at: Micros,
}

/// Why a table is suspended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Suspension {
    ByHost,
    /// No person has a seat. This ends when one takes a seat.
    Empty,
}

/// A person's seat, with `greedy` as its stand-in.
impl Default for Seat {
    fn default() -> Self {
        Self {
            played_by: PlayedBy::Person,
            bot: BotName::Greedy,
            playouts: None,
            oversight: Oversight::default(),
            own_delay: None,
            is_stuck: false,
            awaited_since: 0,
            bot_due: 0,
            has_missed_moves: false,
            waiting: VecDeque::new(),
            round_trips: VecDeque::new(),
            early: Vec::new(),
            commands_paid_until: 0,
            unnamed: RequestLog::default(),
            clients: NamedClients::default(),
        }
    }
}

impl Seat {
    pub fn set_bot(&mut self, bot: Bot) {
        let settings = BotSettings::from(bot);
        self.bot = settings.name;
        self.playouts = settings.playouts;
        self.oversight = settings.oversight;
    }

    pub fn bot(&self) -> Bot {
        BotSettings { name: self.bot, playouts: self.playouts, oversight: self.oversight }.into()
    }

    pub fn bot_delay(&self, settings: &Settings) -> Micros {
        self.own_delay.unwrap_or(settings.bot_delay)
    }

    /// A number above that of every request that the seat has made.
    pub fn next_id(&self) -> u64 {
        self.unnamed.next_id().max(self.clients.next_id())
    }

    pub fn log_of(&self, client: Option<&Name>) -> Cow<'_, RequestLog> {
        client.map_or(Cow::Borrowed(&self.unnamed), |name| self.clients.get(name))
    }

    /// Keeps a command that came before its `after`. The oldest may make way, and its client then
    /// sends it again.
    pub fn keep_early(&mut self, command: Command) {
        self.early.retain(|early| early.ticket != command.ticket);
        if self.early.len() == REMEMBERED {
            self.early.remove(0);
        }
        self.early.push(command);
    }

    /// Takes the kept command that was waiting for this one.
    pub fn take_early_after(&mut self, done: &Command) -> Option<Command> {
        let follows = |early: &Command| {
            early.after == Some(done.ticket.id) && early.ticket.client == done.ticket.client
        };
        Some(self.early.remove(self.early.iter().position(follows)?))
    }

    pub fn has_person(&self) -> bool {
        self.played_by == PlayedBy::Person
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct State {
    /// Tells this table's requests from another's.
    #[serde(default)]
    pub identity: u64,
    pub settings: Settings,
    pub clock: Clock,
    pub seats: Vec<Seat>,
    /// How many random numbers have been drawn from the table's seed.
    pub draws: u64,
    pub revision: u64,
    /// When this table began to play its present game.
    #[serde(default)]
    pub opened_at: Micros,
    /// The time of that game's last move then, if it had been at another table.
    #[serde(default)]
    pub centiseconds_before: u32,
    /// When the game last advanced, was shifted by the table, or ended.
    pub quiet_since: Micros,
    /// How many shifts the table has called since the race last made progress.
    pub shifts_called: u64,
    /// The `move_count` after the last shift.
    pub shifted_at: u64,
    /// The cards that a bot may not have noticed yet, oldest first.
    #[serde(default)]
    pub new_centre_cards: Vec<CentreCard>,
    pub suspension: Option<Suspension>,
    /// The games played before the last rematch.
    #[serde(default)]
    pub games_before: u64,
    #[serde(default)]
    pub played_deals: PlayedDeals,
    /// For a single game. A match has its own.
    #[serde(default)]
    pub version_1_results: Version1Results,
    /// Only in a version 1 save: whether `finish` ended a single game.
    #[serde(default, skip_serializing)]
    pub is_cut_short: bool,
}

impl State {
    pub fn new(identity: u64, settings: Settings, host: Micros, seats: Vec<Seat>) -> Self {
        Self {
            identity,
            settings,
            clock: Clock { host, now: 0 },
            seats,
            draws: 0,
            revision: 0,
            opened_at: 0,
            centiseconds_before: 0,
            quiet_since: 0,
            shifts_called: 0,
            shifted_at: 0,
            new_centre_cards: Vec::new(),
            suspension: None,
            games_before: 0,
            played_deals: PlayedDeals::default(),
            version_1_results: Version1Results::default(),
            is_cut_short: false,
        }
    }

    /// Follows the host's clock. The table's own time stands still while it is suspended.
    pub fn advance_to(&mut self, host: Micros) {
        match self.suspension {
            Some(_) => self.clock.skip_to(host),
            None => self.clock.advance_to(host),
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
            let own = [&mut seat.awaited_since, &mut seat.bot_due, &mut seat.commands_paid_until];
            own.into_iter().chain(waiting)
        });
        let of_cards = self.new_centre_cards.iter_mut().map(|played| &mut played.at);
        [&mut self.clock.now, &mut self.opened_at, &mut self.quiet_since]
            .into_iter()
            .chain(of_seats)
            .chain(of_cards)
    }

    /// Moves every time back by the same amount if one is too large for a save, which takes a
    /// host's clock that leaps back and forth by decades. A time that is clamped to 0 was over 70
    /// years ago.
    pub fn keep_times_in_range(&mut self) {
        const LATEST: Micros = LARGEST_NUMBER as Micros;
        // Nothing falls due more than three quarters of the range ahead.
        if self.clock.now > LATEST / 4 {
            let excess = self.times().map(|time| *time - LATEST).fold(0, Micros::max);
            for time in self.times() {
                *time = (*time - excess).max(0);
            }
        }
    }
}
