//! The client of a table: messages and the time go in, and requests and a view come out.

mod clocks;
mod follower;
mod outbox;
mod receive;
mod resend;

use std::fmt;

use clocks::Clocks;
use follower::Following;
pub use follower::{view_after, view_sample};
use outbox::Outbox;
use resend::ResendTimer;
use serde::Serialize;

use super::positive::Positive;
use super::protocol::{Command, Name, RefusedMessage, Request, RequestKind, StatusMessage, Ticket};
use super::table::{Micros, host_time, seconds, span};
use crate::cards::Seed;
use crate::games::{AnyEvent, AnyView};
use crate::model::{Describe, Error, Expected, Move, Phrase, Place, Result, WrongTime};

/// The longest message that is read.
pub const MAX_MESSAGE_BYTES: usize = 16 << 20;
/// The most updates that are queued, so that a frontend which never takes them does not fill the
/// memory.
const MAX_UPDATES: usize = 1 << 16;

/// A game's number and its move count.
type Point = (u64, u64);

/// A request from a [`Client`]. Serialize it as JSON and send it to the table.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct ClientRequest(Request);

/// Something for a frontend to show.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Update {
    /// The view was replaced, with no events to explain the change: redraw everything.
    View(AnyView),
    /// Something happened.
    Event(AnyEvent),
    /// One of this client's requests was refused.
    Refused(Box<RefusedUpdate>),
}

/// The table's refusal of one of a client's requests.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RefusedUpdate {
    /// The table's message.
    #[serde(flatten)]
    pub message: RefusedMessage,
    /// The refused move, if the request was a move, and then the later moves that depended on it.
    pub taken_back: Vec<Move>,
}

impl Describe for Update {
    fn phrase(&self) -> Phrase {
        match self {
            Self::View(view) => view.phrase(),
            Self::Event(event) => event.phrase(),
            Self::Refused(refused) => refused.message.phrase(),
        }
    }
}

/// A `sync` request that still awaits one of its two answers: the events or snapshot, and the
/// status.
struct Sync {
    echo: Name,
    /// How far the client had got when it first asked.
    point: Point,
    revision: Option<u64>,
    is_for_snapshot: bool,
    has_events: bool,
    has_status: bool,
}

/// What to send again, though it may have arrived.
#[derive(Clone, Copy, Default)]
struct Resend {
    sync: bool,
    commands: bool,
}

/// A player's side of a connection to a [`Table`](super::Table).
///
/// It keeps the seat's view up to date, predicts the result of the seat's own moves, and resends
/// requests that get lost. It has no socket or clock: each call takes the time, in seconds on any
/// clock, and returns the requests to send. After each call, set a timer to call
/// [`tick`](Self::tick) at [`wake_at`](Self::wake_at).
///
/// # Errors
///
/// Every method that takes `now` fails with [`Error::BadArgument`] unless it is a number within
/// 2<sup>32</sup> of 0.
///
/// # Examples
///
/// ```
/// use cardrules::{AnyView, Client, Config, Game};
/// use cardrules::{Move, RacingDemon, Seed, Table, TableSettings};
/// use serde_json::to_string;
///
/// let config = Config::<RacingDemon>::new(2, Default::default())?;
/// let game = Game::from_seed(config, Seed::from(7));
/// let mut table = Table::new(game, 0.0, &TableSettings::default())?;
///
/// // A real program would send this JSON over a socket.
/// let mut client = Client::new(1.0)?;
/// for request in client.connect(0.0)? {
///     for (_, message) in table.receive(Some(0), to_string(&request)?.as_str(), 0.0, 0.0)? {
///         client.receive(&to_string(&message)?, 0.0)?;
///     }
/// }
///
/// // The move shows in the predicted view before the table has heard of it.
/// let requests = client.play(Move::Ready, 0.0)?;
/// assert_eq!(requests.len(), 1);
/// let Some(AnyView::RacingDemon(view)) = client.predicted() else { panic!() };
/// assert!(view.layout.seats[0].is_ready);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Client {
    /// A random name, so that this client's request ids cannot clash with those of another client
    /// on the seat, or of an earlier run.
    name: Name,
    next_id: u64,
    /// The table's name for the seat in the view.
    seat_id: Option<Name>,
    outbox: Outbox,
    game: Option<Box<dyn Following>>,
    game_number: u64,
    /// Whether the prediction was made before the view or the outbox last changed.
    is_prediction_stale: bool,
    status: Option<StatusMessage>,
    clocks: Clocks,
    updates: Vec<Update>,
    sync: Option<Sync>,
    /// How many `sync` requests have been started, not counting resends.
    rounds: u64,
    /// The latest point that any message has mentioned since the last `sync` began.
    furthest: Point,
    wants_sync: bool,
    wants_snapshot: bool,
    /// Each kind has a timer, so that a busy one cannot put off the other's resend.
    sync_timer: ResendTimer,
    command_timer: ResendTimer,
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut client = f.debug_struct("Client");
        client.field("view", &self.view()).field("wake_at", &self.wake_at()).finish_non_exhaustive()
    }
}

impl Client {
    /// The seconds to wait for an answer, where the caller does not say.
    pub const RESEND_AFTER: f64 = 1.0;

    /// A client that resends a request after this many seconds without an answer, and then less
    /// often. One second suits most networks.
    ///
    /// # Errors
    ///
    /// [`Error::BadArgument`] unless `resend_after` is above 0. Also [`Error::NoEntropy`].
    pub fn new(resend_after: f64) -> Result<Self> {
        let given = resend_after;
        let resend_after = span("resend_after", given)?;
        if resend_after == 0 {
            return Err(Error::argument("resend_after", Expected::AboveZero, given));
        }
        Ok(Self {
            name: Name(format!("{:015x}", Seed::from_entropy()?.modulo(1 << 60)).into()),
            next_id: 1,
            seat_id: None,
            outbox: Outbox::default(),
            game: None,
            game_number: 0,
            is_prediction_stale: false,
            status: None,
            clocks: Clocks::default(),
            updates: Vec::new(),
            sync: None,
            rounds: 0,
            furthest: (0, 0),
            wants_sync: false,
            wants_snapshot: false,
            sync_timer: ResendTimer::new(resend_after),
            command_timer: ResendTimer::new(resend_after),
        })
    }

    /// The view as the table has confirmed it; `None` before the first snapshot.
    pub fn view(&self) -> Option<AnyView> {
        self.game.as_ref().map(|game| game.view())
    }

    /// The view with this client's unanswered moves already made, which is the one to draw.
    pub fn predicted(&self) -> Option<AnyView> {
        self.prediction().map(|(view, _)| view).or_else(|| self.view())
    }

    /// The places in the [`predicted`](Self::predicted) view where those moves uncovered a card
    /// that is not known yet.
    pub fn unknown(&self) -> Vec<Place> {
        self.prediction().map(|(_, places)| places).unwrap_or_default()
    }

    fn prediction(&self) -> Option<(AnyView, Vec<Place>)> {
        self.game.as_ref()?.prediction()
    }

    /// The table's number for the game in the view.
    pub fn game_number(&self) -> Option<u64> {
        self.game.as_ref().map(|_| self.game_number)
    }

    /// The newest `status` message.
    pub fn status(&self) -> Option<&StatusMessage> {
        self.status.as_ref()
    }

    /// The same with its clocks as they stand at a time: each seat's `time_left`, `idle_time_left`
    /// and `next_game_in`. They run behind the table's by the time that a message takes to come.
    pub fn status_at(&self, now: f64) -> Result<Option<StatusMessage>> {
        let now = host_time(now)?;
        Ok(self.status().map(|status| self.clocks.counted_down(status, now)))
    }

    /// When to call [`tick`](Self::tick); `None` while nothing is unanswered.
    pub fn wake_at(&self) -> Option<f64> {
        [self.sync_timer.due(), self.command_timer.due()].into_iter().flatten().min().map(seconds)
    }

    /// Takes the updates that have come since the last call, in order. Each is returned only once.
    /// If over 65,536 have piled up, the present view comes in their place.
    pub fn take_updates(&mut self) -> Vec<Update> {
        let updates = std::mem::take(&mut self.updates);
        if updates.len() > MAX_UPDATES
            && let Some(view) = self.view()
        {
            return vec![Update::View(view)];
        }
        updates
    }

    /// Asks the table for everything that was missed, and resends the unanswered requests. Call it
    /// each time a connection opens.
    pub fn connect(&mut self, now: f64) -> Result<Vec<ClientRequest>> {
        let now = host_time(now)?;
        self.wants_snapshot |= self.sync.take().is_some_and(|sync| sync.is_for_snapshot);
        self.wants_sync = true;
        self.command_timer.clear();
        Ok(self.requests(now, Resend { sync: false, commands: true }))
    }

    /// Handles a message from the table. One that is malformed, repeated, late or of an unknown
    /// type is not an error, and does no harm.
    pub fn receive(&mut self, message: &str, now: f64) -> Result<Vec<ClientRequest>> {
        let now = host_time(now)?;
        if message.len() <= MAX_MESSAGE_BYTES {
            self.receive_text(message, now);
        }
        self.sync.take_if(|sync| sync.has_events && sync.has_status);
        Ok(self.requests(now, Resend::default()))
    }

    /// Makes a move in the predicted view, and returns the requests that send it.
    ///
    /// # Errors
    ///
    /// [`Error::Illegal`] if the move is illegal in that view. [`Error::WrongTime`] before the first
    /// snapshot, or for a spectator. Nothing is sent then.
    pub fn play(&mut self, mv: Move, now: f64) -> Result<Vec<ClientRequest>> {
        let now = host_time(now)?;
        let seen = self.seated()?.predict(mv)?;
        Ok(self.ask(RequestKind::Move(mv), seen, now))
    }

    /// Tells the table that the player can find no useful move in the race or, with `withdraw`,
    /// takes that back. The table shifts the stocks once everyone is stuck.
    ///
    /// # Errors
    ///
    /// [`Error::WrongTime`] before the first snapshot, or for a spectator.
    pub fn stuck(&mut self, withdraw: bool, now: f64) -> Result<Vec<ClientRequest>> {
        let (now, seen) = (host_time(now)?, self.seated()?.move_count());
        Ok(self.ask(RequestKind::Stuck { withdraw }, seen, now))
    }

    /// Takes the seat back from the bot that is playing it.
    ///
    /// # Errors
    ///
    /// [`Error::WrongTime`] before the first snapshot, or for a spectator.
    pub fn join(&mut self, now: f64) -> Result<Vec<ClientRequest>> {
        let (now, seen) = (host_time(now)?, self.seated()?.move_count());
        Ok(self.ask(RequestKind::Join, seen, now))
    }

    /// Sends again whatever has gone unanswered for too long. An early call does no harm.
    pub fn tick(&mut self, now: f64) -> Result<Vec<ClientRequest>> {
        let now = host_time(now)?;
        let resend =
            Resend { sync: self.sync_timer.fires(now), commands: self.command_timer.fires(now) };
        Ok(self.requests(now, resend))
    }

    fn seated(&mut self) -> Result<&mut Box<dyn Following>> {
        match &mut self.game {
            None => Err(WrongTime::NoView.into()),
            Some(game) if game.seat().is_none() => Err(WrongTime::Spectator.into()),
            Some(game) => Ok(game),
        }
    }

    fn point(&self) -> Point {
        (self.game_number, self.game.as_ref().map_or(0, |game| game.move_count()))
    }

    fn ask(&mut self, kind: RequestKind, seen: u64, now: Micros) -> Vec<ClientRequest> {
        let ticket = Ticket { client: Some(self.name.clone()), id: Positive(self.next_id) };
        self.outbox.push(Command {
            ticket,
            after: None,
            keep: false,
            seat_id: self.seat_id.clone(),
            kind,
            game_number: Positive(self.game_number),
            seen: Some(seen),
        });
        self.next_id += 1;
        self.requests(now, Resend::default())
    }

    /// The last step of every call: brings the prediction up to date, starts a `sync` if one is
    /// needed, and returns all that should be sent now.
    fn requests(&mut self, now: Micros, resend: Resend) -> Vec<ClientRequest> {
        self.update_prediction();
        let is_behind = self.furthest > self.point() || self.outbox.awaits_events();
        let begins = self.sync.is_none() && (is_behind || self.wants_sync || self.wants_snapshot);
        if begins {
            self.rounds += 1;
            self.sync = Some(Sync {
                echo: Name(format!("{}-{}", self.name.0, self.rounds).into()),
                point: self.point(),
                revision: self.status.as_ref().map(|status| status.revision),
                is_for_snapshot: self.wants_snapshot,
                has_events: false,
                has_status: false,
            });
            self.furthest = (0, 0);
            self.wants_sync = false;
            self.wants_snapshot = false;
        }
        let sync = self.sync.as_ref().filter(|_| begins || resend.sync).map(|sync| {
            let known = self.game.as_ref().filter(|_| !sync.is_for_snapshot);
            Request::sync(
                known.map(|game| (Positive(self.game_number), game.move_count())),
                sync.echo.clone(),
                self.seat_id.clone(),
            )
        });
        let requests = sync.into_iter().chain(self.outbox.take_due(resend.commands));
        self.sync_timer.wait_for(self.sync.as_ref().map(|_| self.rounds), now);
        self.command_timer.wait_for(self.outbox.oldest_unanswered().map(|id| id.0), now);
        requests.map(ClientRequest).collect()
    }

    /// Rebuilds the prediction from the confirmed view and the pending moves, skipping any that is no
    /// longer legal.
    fn update_prediction(&mut self) {
        let Some(game) = self.game.as_mut().filter(|_| self.is_prediction_stale) else { return };
        game.forget_prediction();
        for pending in &mut self.outbox.0 {
            let mv = pending.move_to_show(self.game_number);
            pending.is_illegal = mv.is_some_and(|mv| game.predict(mv).is_err());
        }
        self.is_prediction_stale = false;
    }

    /// Removes and returns the unanswered moves, from this index of the outbox on, that are now
    /// illegal.
    fn withdraw_illegal(&mut self, from: usize) -> Vec<Move> {
        self.is_prediction_stale = true;
        self.update_prediction();
        let mut withdrawn = Vec::new();
        for pending in self.outbox.0.split_off(from) {
            if pending.is_illegal && pending.is_unanswered() {
                withdrawn.extend(pending.move_to_show(self.game_number));
            } else {
                self.outbox.0.push_back(pending);
            }
        }
        withdrawn
    }

    fn hand_over(&mut self, update: Update) {
        // One more than the limit tells `take_updates` that some may be missing.
        if self.updates.len() <= MAX_UPDATES {
            self.updates.push(update);
        }
    }
}
