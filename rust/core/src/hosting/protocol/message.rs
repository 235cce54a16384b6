//! What a table sends.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};

use super::{Name, RefusedMessage, Ticket};
use crate::games::{AnyEvent, AnySharedView, AnyView, AnyViewerEvents};
#[cfg(feature = "schema")]
use crate::hosting::positive::Positive;

tags!(Ack = "ack", Snapshot = "snapshot", Events = "events", Status = "status");

/// Messages to send in order, each to a seat or, for `None`, to the spectators. Receivers of an
/// identical message share one `Arc`, so it need be encoded only once.
pub type Mail = Vec<(Option<usize>, Arc<Message>)>;

/// What a table sends to a client, as JSON.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, rename = "TableMessage")]
#[allow(missing_docs, reason = "each is described by its type")]
#[non_exhaustive]
pub enum Message {
    Ack(AckMessage),
    Refused(RefusedMessage),
    Snapshot(SnapshotMessage),
    Events(EventsMessage),
    Status(StatusMessage),
}

impl Message {
    pub(crate) fn ack(Ticket { client, id }: Ticket) -> Self {
        Self::Ack(AckMessage { r#type: Ack::Tag, id: id.0, client })
    }
}

/// A message's events, each in the `Arc` that other receivers' messages may share.
pub fn shared_events(message: &Message) -> Option<&AnyViewerEvents> {
    match message {
        Message::Events(message) => Some(&message.events),
        _ => None,
    }
}

/// A message's view, with its layout in the `Arc` that other receivers' views may share.
pub fn shared_view(message: &Message) -> Option<&AnySharedView> {
    match message {
        Message::Events(message) => message.view.as_deref(),
        Message::Snapshot(message) => Some(&message.view),
        _ => None,
    }
}

/// A request was carried out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AckMessage {
    pub(crate) r#type: Ack,
    /// The request's id.
    #[cfg_attr(feature = "schema", schemars(with = "Positive"))]
    pub id: u64,
    /// The request's `client`, if it had one. The answer is for that client alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<Name>,
}

/// All that the receiver sees now. It replaces whatever the client had.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SnapshotMessage {
    pub(crate) r#type: Snapshot,
    /// The number of the game, from 1. A rematch continues the count.
    #[cfg_attr(feature = "schema", schemars(with = "Positive"))]
    pub game_number: u64,
    /// The receiver's view.
    pub(crate) view: Box<AnySharedView>,
    /// An id higher than that of every request that the seat has made.
    pub next_id: u64,
    /// Names this table and the receiver's seat. A request that repeats it can act for no other.
    pub seat_id: Name,
    /// The `echo` of the `sync` request that this answers, if it had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub echo: Option<Name>,
}

impl SnapshotMessage {
    /// The receiver's view.
    pub fn view(&self) -> AnyView {
        self.view.unshared()
    }
}

/// The events that the receiver saw in one or more moves.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct EventsMessage {
    pub(crate) r#type: Events,
    /// The number of the game, from 1. A rematch continues the count.
    #[cfg_attr(feature = "schema", schemars(with = "Positive"))]
    pub game_number: u64,
    /// The `move_count` before these moves. If it is higher than the client's, the client has
    /// missed a message and should send `sync`.
    pub since: usize,
    /// The `move_count` after these moves.
    pub move_count: usize,
    /// The events.
    pub(crate) events: AnyViewerEvents,
    /// The view after these moves, if the table was made with `with_views` or the `sync` request
    /// had `with_view`.
    pub(crate) view: Option<Box<AnySharedView>>,
    /// The `echo` of the `sync` request that this answers, if it had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub echo: Option<Name>,
}

impl EventsMessage {
    /// The events.
    pub fn events(&self) -> Vec<AnyEvent> {
        self.events.unshared()
    }

    /// The view after them, if the message has it.
    pub fn view(&self) -> Option<AnyView> {
        self.view.as_ref().map(|view| view.unshared())
    }
}

/// Who makes a seat's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline, description = ""))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "see `SeatStatus::played_by`")]
#[non_exhaustive]
pub enum PlayedBy {
    Person,
    Away,
    Bot,
}

/// Takes a word from a later release to mean that no person is playing.
fn known_or_away<'de, D: Deserializer<'de>>(from: D) -> Result<PlayedBy, D::Error> {
    Ok(match &*String::deserialize(from)? {
        "person" => PlayedBy::Person,
        "bot" => PlayedBy::Bot,
        _ => PlayedBy::Away,
    })
}

/// Who plays a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SeatStatus {
    /// `away` is a person who ran out of time, for whom a bot plays until they are back.
    #[serde(deserialize_with = "known_or_away")]
    pub played_by: PlayedBy,
    /// Whether the seat has said that it is stuck.
    pub is_stuck: bool,
    /// While a person's clock runs, the seconds until a bot plays for them.
    pub time_left: Option<f64>,
}

/// The state of the table apart from the game: seats, clocks and totals. It replaces any status
/// with a lower revision.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct StatusMessage {
    pub(crate) r#type: Status,
    /// A number that rises with every change of status.
    pub revision: u64,
    /// The number of the game, from 1. A rematch continues the count.
    #[cfg_attr(feature = "schema", schemars(with = "Positive"))]
    pub game_number: u64,
    /// The most games that will be played.
    #[cfg_attr(feature = "schema", schemars(with = "Option<Positive>"))]
    pub games: Option<u64>,
    /// The total that ends the match.
    #[cfg_attr(feature = "schema", schemars(with = "Option<Positive>"))]
    pub target_score: Option<u64>,
    /// Each seat.
    pub seats: Vec<SeatStatus>,
    /// How many more shifts the table will call before it plays for a seat that can make progress.
    pub shifts_left: u64,
    /// Each seat's total over the finished games.
    pub totals: Vec<i64>,
    /// Between games, the seconds until the next deal.
    pub next_game_in: Option<f64>,
    /// Whether the last game has ended.
    #[serde(default)]
    pub is_over: bool,
    /// The seats with the highest total, once the last game has ended; empty if no game counted.
    pub winners: Vec<usize>,
    /// The `game_number` of the match's first game, which is above 1 after a rematch.
    #[cfg_attr(feature = "schema", schemars(with = "Positive"))]
    pub first_game_number: u64,
    /// Whether the table is suspended. Then no move is taken, and every clock stands still.
    pub is_suspended: bool,
    /// The seconds that a person has for each move; null for no limit.
    pub move_time: Option<f64>,
    /// The seconds that a race may go without progress before the table shifts; null for no limit.
    pub idle_time: Option<f64>,
    /// In a race with an `idle_time`, the seconds left until the table steps in.
    pub idle_time_left: Option<f64>,
    /// Each team's total over the finished games, by team number; null if there are no teams.
    pub team_totals: Option<Vec<i64>>,
    /// The `echo` of the `sync` request that this answers, if it had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub echo: Option<Name>,
}
