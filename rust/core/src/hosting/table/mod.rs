//! The table's public methods: messages and the time go in, and messages come out.

mod agenda;
mod clock;
mod hosted;
mod life;
mod mail;
mod orders;
mod play;
mod receipts;
mod save;
mod seating;
mod settings;
mod stalls;
mod state;

pub(super) use clock::Micros;
pub(super) use clock::{host_time, seconds, span};
pub use hosted::Hosted;
use mail::Told;
pub(super) use receipts::REMEMBERED;
use settings::Settings;
pub use settings::{Hold, TableSettings};
pub(super) use state::MOST_WAITING;
use state::{Seat, State};

use super::Match;
use super::protocol::{Asked, Incoming, Mail, PlayedBy, RefusedMessage, Sent, TableCode};
use crate::bots::BotName;
use crate::cards::Seed;
use crate::for_game;
use crate::games::AnyGame;
use crate::model::{Error, Metadata, Move, Phase, Result, spelt};

/// The server's side of a game or a match over a network.
///
/// It checks each client's requests, tells each seat only what that seat may see, runs the clocks
/// and plays the bots. It has no sockets, threads or clock: each call takes the time, in seconds on
/// any clock, and returns the [`Mail`] to send. After each call, set a timer to call
/// [`tick`](Self::tick) at [`wake_at`](Self::wake_at). [`Client`](crate::Client) is the other side.
///
/// # Errors
///
/// Every method that takes `now` fails with [`Error::Setup`] unless it is a number within
/// 2<sup>32</sup> of 0, and so does one given a seat that does not exist. A call that fails changes
/// nothing.
///
/// # Examples
///
/// ```
/// use cardrules::{Config, Game, RacingDemon, Seed, Table, TableSettings};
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
    // These three cache the game's state after the last move; `watch` refreshes them.
    phase: Phase,
    awaited: Vec<usize>,
    has_next_game: bool,
    told: Told,
    /// The answers to requests that the call in progress has yet to return.
    answers: Mail,
}

fn seats(players: usize, settings: &TableSettings) -> Result<Vec<Seat>> {
    let mut seats = vec![Seat::new(PlayedBy::Person, BotName::Greedy); players];
    let no_seat = |name, number| {
        let (name, last) = (spelt(name), players - 1);
        Error::Setup(format!("a seat in {name} must be from 0 to {last}, not {number}"))
    };
    for &(number, bot) in &settings.bots {
        let (name, playouts, oversight) = bot.settings();
        *seats.get_mut(number).ok_or_else(|| no_seat("bots", number))? =
            Seat { playouts, oversight, ..Seat::new(PlayedBy::Bot, name) };
    }
    for &(number, seconds) in &settings.bot_delays {
        let seat = seats.get_mut(number).ok_or_else(|| no_seat("bot_delay", number))?;
        seat.own_delay = Some(span("bot_delay", seconds)?);
    }
    Ok(seats)
}

impl Table {
    /// A table for a [`Game`](crate::Game), an [`AnyGame`] or a [`Match`].
    ///
    /// # Errors
    ///
    /// [`Error::Setup`] if a setting is out of range, or names a seat that does not exist.
    pub fn new(hosted: impl Into<Hosted>, now: f64, settings: &TableSettings) -> Result<Self> {
        let hosted = hosted.into();
        let seats = seats(hosted.game().players(), settings)?;
        let state = State::new(Settings::new(settings)?, host_time(now)?, seats);
        let seed = settings.seed.map_or_else(Seed::from_entropy, Ok)?;
        let mut table = Self::resumed(hosted, state, seed);
        table.open_game();
        table.suspend_if_empty();
        table.told = table.all_told();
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
            told: Told::default(),
            answers: Mail::new(),
        };
        table.watch();
        table.told = table.all_told();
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

    /// The number of the present game, from 1. A rematch continues the count.
    #[doc(hidden)]
    pub fn game_number(&self) -> u64 {
        self.state.games_before + self.as_match().map_or(1, Match::game_number)
    }

    /// Whether the last game has ended.
    pub fn is_over(&self) -> bool {
        self.game().is_over() && !self.has_next_game
    }

    /// When to call [`tick`](Self::tick), on the host's clock; `None` while nothing will happen by
    /// itself.
    pub fn wake_at(&self) -> Option<f64> {
        self.next_due().map(|due| self.state.clock.for_host(due))
    }

    /// The setting of the same name, for a binding to read or change.
    #[doc(hidden)]
    pub fn as_text(&mut self) -> &mut bool {
        &mut self.state.settings.as_text
    }

    /// Whether a call may take milliseconds, for a bot that searches.
    #[doc(hidden)]
    pub fn may_search(&self) -> bool {
        self.state.seats.iter().any(|seat| seat.bot == BotName::Search)
    }

    /// Handles a message from a seat's client, or from a spectator's for `None`. A bad message is
    /// answered with `refused`, and is never an error.
    ///
    /// `round_trip` is the round-trip time in seconds that you have measured for the seat, or 0. It
    /// matters only with a [`window`](TableSettings::window). Send the mail that a spectator's
    /// message returns to that spectator alone.
    pub fn receive<'a>(
        &mut self,
        seat: Option<usize>,
        message: impl Into<Incoming<'a>>,
        now: f64,
        round_trip: f64,
    ) -> Result<Mail> {
        seat.map_or(Ok(()), |seat| self.check_seat(seat))?;
        let (time, round_trip) = (host_time(now)?, span("round_trip", round_trip)?);
        let refuse = |refusal| vec![(seat, Sent::Refused(refusal).shared())];
        Ok(match (message.into().read(), seat) {
            (Err(refusal), _) => refuse(*refusal),
            (Ok(Asked::Sync(sync)), _) => self.catch_up(seat, &sync, self.state.time_at(time)),
            (Ok(Asked::Order(order)), Some(seat)) => {
                self.take_order(seat, &order, time, round_trip)
            }
            (Ok(Asked::Order(order)), None) => {
                refuse(RefusedMessage::new(Some(order.ticket), TableCode::Spectator))
            }
        })
    }

    /// Does whatever is due: bots' moves, timeouts, held moves and the next deal. An early or a
    /// needless call does no harm.
    pub fn tick(&mut self, now: f64) -> Result<Mail> {
        self.state.follow(host_time(now)?);
        self.run_until(self.state.clock.now);
        Ok(self.collect_mail())
    }

    /// Gives a seat to a person, or back to one. Their client should then send `sync`.
    pub fn join(&mut self, seat: usize, now: f64) -> Result<Mail> {
        self.check_seat(seat)?;
        self.act(now, |table| table.seat_person(seat))
    }

    /// Gives a seat to a bot. Until a person takes it back, the seat is sent answers to its
    /// requests, but no events.
    pub fn leave(&mut self, seat: usize, now: f64) -> Result<Mail> {
        self.check_seat(seat)?;
        self.act(now, |table| table.seat_bot(seat))
    }

    /// Ends the game in play, if there is one, as `stopped`. A match goes on to its next.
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
        self.state.follow(time);
        self.run_until(self.state.clock.now - 1);
    }
}
