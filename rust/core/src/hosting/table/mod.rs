//! The table's public methods: messages and the time go in, and messages come out.

mod clock;
mod commands;
pub mod for_bindings;
mod hosted;
mod lifecycle;
mod mail;
mod play;
mod played_deals;
mod request_log;
mod save;
mod seating;
mod settings;
mod stalls;
mod state;
mod timers;
mod window;

use std::sync::Arc;

pub(super) use clock::{Micros, host_time, seconds, span};
pub use hosted::Hosted;
use mail::LastBroadcast;
pub(super) use request_log::{MAX_FREE_ID, REMEMBERED, UNREACHABLE_ID};
pub(super) use save::TABLE_SAVE;
use settings::Settings;
pub use settings::{Hold, TableSettings};
pub(super) use state::MAX_WAITING;
use state::{Seat, State};

use super::Match;
use super::protocol::{
    CheckedRequest, Incoming, Mail, Message, PlayedBy, RefusedMessage, StatusMessage, TableCode,
};
use crate::bots::Bot;
use crate::cards::Seed;
use crate::engine::Progress;
use crate::for_game;
use crate::formats::to_ascii;
use crate::games::AnyGame;
use crate::model::{Error, Expected, Metadata, Move, Phase, Result};

/// The server's side of a game or a match over a network.
///
/// It checks each client's requests, tells each seat only what that seat may see, runs the clocks
/// and plays the bots. It has no sockets, threads or clock: each call takes the time, in seconds on
/// any clock, and returns the [`Mail`] to send. After each call, set a timer to call
/// [`tick`](Self::tick) at [`wake_at`](Self::wake_at). [`Client`](crate::Client) is the other side.
///
/// # Errors
///
/// Every method that takes `now` fails with [`Error::BadArgument`] unless it is a number within
/// 2<sup>32</sup> of 0, and one that takes a seat can fail with [`Error::NoSuchSeat`]. A call that
/// fails changes nothing.
///
/// # Examples
///
/// ```
/// use cardrules::{Config, Game, RacingDemon, Message, Seed, Table, TableSettings};
///
/// let config = Config::<RacingDemon>::new(2, Default::default())?;
/// let game = Game::from_seed(config, Seed::from(7));
/// let mut table = Table::new(game, 0.0, &TableSettings::default())?;
/// let request = r#"{"type": "move", "id": 1, "game_number": 1, "move": "ready"}"#;
/// let mail = table.receive(Some(0), request, 0.5, 0.0)?;
///
/// // Everyone is sent the events, and then the sender is sent its answer.
/// let (seat, answer) = mail.last().unwrap();
/// assert_eq!(*seat, Some(0));
/// assert!(matches!(&**answer, Message::Ack(ack) if ack.id == 1));
/// assert_eq!(serde_json::to_string(&answer)?, r#"{"type":"ack","id":1}"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    /// Your own data. Saves keep it, and it is never sent to a client.
    pub metadata: Metadata,
    hosted: Hosted,
    seed: Seed,
    state: State,
    // These three cache the game's state after the last move; `refresh` renews them.
    phase: Phase,
    awaited: Vec<usize>,
    has_next_game: bool,
    last_broadcast: LastBroadcast,
    /// The answers to requests that the call in progress has yet to return.
    answers: Mail,
    /// Lets a binding cut a bot's search short.
    progress: Arc<Progress>,
}

fn seats(players: usize, settings: &TableSettings) -> Result<Vec<Seat>> {
    let mut seats = vec![Seat::default(); players];
    let no_seat = |name, number| Error::argument(name, Expected::SeatsAsKeys { players }, number);
    for &(number, bot) in &settings.bots {
        let seat = seats.get_mut(number).ok_or_else(|| no_seat("bots", number))?;
        seat.played_by = PlayedBy::Bot;
        seat.set_bot(bot);
    }
    for &(number, seconds) in &settings.bot_delays {
        let seat = seats.get_mut(number).ok_or_else(|| no_seat("bot_delay", number))?;
        seat.own_delay = Some(span("bot_delay", seconds)?);
    }
    Ok(seats)
}

/// A number that differs between tables, even if the host gives them all one seed. Every client is
/// told it, so the `opening` must hold no secret.
fn table_id(seed: Seed, opening: &str, time: Micros) -> u64 {
    seed.derive(&format!("cardrules-table-id{opening}"), time as u64).modulo(1 << 52)
}

impl Table {
    /// A table for a [`Game`](crate::Game), an [`AnyGame`] or a [`Match`].
    ///
    /// # Errors
    ///
    /// [`Error::BadArgument`] if a setting is out of range, or names a seat that does not exist.
    pub fn new(hosted: impl Into<Hosted>, now: f64, settings: &TableSettings) -> Result<Self> {
        let hosted = hosted.into();
        let seats = seats(hosted.game().players(), settings)?;
        let time = host_time(now)?;
        let seed = settings.seed.map_or_else(Seed::from_entropy, Ok)?;
        let id = table_id(seed, &to_ascii(&hosted.game().views(&[None])), time);
        let state = State::new(id, Settings::new(settings)?, time, seats);
        let mut table = Self::resumed(hosted, state, seed);
        table.open_game();
        table.suspend_if_empty();
        table.last_broadcast = table.present();
        Ok(table)
    }

    fn resumed(hosted: Hosted, state: State, seed: Seed) -> Self {
        let mut table = Self {
            metadata: Metadata::default(),
            hosted,
            seed,
            state,
            phase: Phase::Over,
            awaited: Vec::new(),
            has_next_game: false,
            last_broadcast: LastBroadcast::default(),
            answers: Mail::new(),
            progress: Arc::default(),
        };
        table.refresh();
        table.last_broadcast = table.present();
        table
    }

    /// The game in play, or the one just finished. It includes every hidden card.
    pub fn game(&self) -> &AnyGame {
        self.hosted.game()
    }

    /// The match, if the table hosts one. It includes every hidden card.
    pub fn as_match(&self) -> Option<&Match> {
        self.hosted.as_match()
    }

    pub(super) fn into_hosted(self) -> Hosted {
        self.hosted
    }

    /// The number of the present game, from 1. A rematch continues the count.
    pub fn game_number(&self) -> u64 {
        self.state.games_before + self.as_match().map_or(1, Match::game_number)
    }

    /// Whether the last game has ended.
    pub fn is_over(&self) -> bool {
        self.game().is_over() && !self.has_next_game
    }

    /// The status that a client would be sent at this time. Asking changes nothing, so call
    /// [`tick`](Self::tick) first if anything is due.
    pub fn status_at(&self, now: f64) -> Result<StatusMessage> {
        Ok(self.status(self.state.time_at(host_time(now)?)))
    }

    /// When to call [`tick`](Self::tick), on the host's clock; `None` while nothing will happen by
    /// itself.
    pub fn wake_at(&self) -> Option<f64> {
        self.next_due().map(|due| self.state.clock.for_host(due))
    }

    /// Handles a message from a seat's client, or from a spectator's for `None`. A bad message is
    /// answered with `refused`, and is never an error.
    ///
    /// `round_trip` is the round-trip time in seconds that you have measured for the seat, or 0: see
    /// [`window`](TableSettings::window). Send the mail that a spectator's
    /// message returns to that spectator alone.
    pub fn receive<'a>(
        &mut self,
        seat: Option<usize>,
        message: impl Into<Incoming<'a>>,
        now: f64,
        round_trip: f64,
    ) -> Result<Mail> {
        if let Some(seat) = seat {
            self.check_seat(seat)?;
        }
        let (time, round_trip) = (host_time(now)?, span("round_trip", round_trip)?);
        self.state.clock.notice_set_back(time);
        let refuse = |refusal| vec![(seat, Message::Refused(refusal).into())];
        Ok(match (message.into().read(), seat) {
            (Err(refusal), _) => refuse(*refusal),
            (Ok(CheckedRequest::Sync(sync)), _) => {
                if let Some(seat) = seat.filter(|_| round_trip > 0) {
                    self.note_round_trip(seat, round_trip);
                }
                self.catch_up(seat, &sync, self.state.time_at(time))
            }
            (Ok(CheckedRequest::Command(command)), Some(seat)) => {
                self.take_command(seat, command, time, round_trip)
            }
            (Ok(CheckedRequest::Command(command)), None) => {
                refuse(RefusedMessage::new(Some(command.ticket), TableCode::Spectator))
            }
        })
    }

    /// Does whatever is due: bots' moves, timeouts, held moves and the next deal. An early or a
    /// needless call does no harm.
    pub fn tick(&mut self, now: f64) -> Result<Mail> {
        self.state.advance_to(host_time(now)?);
        self.run_until(self.state.clock.now);
        Ok(self.collect_mail())
    }

    /// Gives a seat to a person, or back to one. If its bot has played meanwhile, the seat is sent
    /// a snapshot.
    pub fn join(&mut self, seat: usize, now: f64) -> Result<Mail> {
        self.check_seat(seat)?;
        self.act(now, |table| table.seat_person(seat))
    }

    /// Gives a seat to a bot. Until a person takes it back, the seat is sent answers to its
    /// requests, but no events.
    pub fn leave(&mut self, seat: usize, now: f64) -> Result<Mail> {
        self.check_seat(seat)?;
        self.act(now, |table| table.seat_bot(seat, None))
    }

    /// Like [`leave`](Self::leave), with this bot as the seat's stand-in from now on.
    pub fn leave_to(&mut self, seat: usize, bot: Bot, now: f64) -> Result<Mail> {
        self.check_seat(seat)?;
        self.act(now, |table| table.seat_bot(seat, Some(bot)))
    }

    /// Ends the game in play, if there is one, as `stopped`. A match goes on to its next. A game
    /// whose play has not begun counts for nothing.
    pub fn stop(&mut self, now: f64) -> Result<Mail> {
        self.act(now, |table| table.play_as_host(Move::Stop))
    }

    fn check_seat(&self, seat: usize) -> Result<()> {
        for_game!(self.game(), game => game.check_seat(seat))
    }

    fn act(&mut self, now: f64, action: impl FnOnce(&mut Self)) -> Result<Mail> {
        self.run_before(host_time(now)?);
        action(self);
        Ok(self.collect_mail())
    }

    /// Does what fell due before `time`. What is due exactly then waits for `tick`, since a move
    /// that ties with it may still arrive.
    fn run_before(&mut self, time: Micros) {
        self.state.advance_to(time);
        self.run_until(self.state.clock.now - 1);
    }
}
