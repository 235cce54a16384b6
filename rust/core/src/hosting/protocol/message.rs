//! What a table sends.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Name, RefusedMessage, Ticket};
use crate::games::{AnyNews, AnySharedView};
use crate::hosting::positive::Positive;

tags!(Ack = "ack", Snapshot = "snapshot", Events = "events", Status = "status");

/// A message from a [`Table`](crate::Table). Serialize it as JSON and send it to a client.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Message(pub(crate) Sent);

// For a binding that converts only once the parts that several messages share.
#[doc(hidden)]
impl Message {
    pub fn events(&self) -> Option<&AnyNews> {
        match &self.0 {
            Sent::Events(message) => Some(&message.events),
            _ => None,
        }
    }

    pub fn view(&self) -> Option<&AnySharedView> {
        match &self.0 {
            Sent::Events(message) => message.view.as_deref(),
            Sent::Snapshot(message) => Some(&message.view),
            _ => None,
        }
    }
}

/// Messages to send in order, each to a seat or, for `None`, to the spectators. Receivers of an
/// identical message share one `Arc`, so it need be encoded only once.
pub type Mail = Vec<(Option<usize>, Arc<Message>)>;

/// What a table sends to a client.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, rename = "TableMessage")]
pub(crate) enum Sent {
    Ack(AckMessage),
    Refused(RefusedMessage),
    Snapshot(SnapshotMessage),
    Events(EventsMessage),
    Status(StatusMessage),
}

impl Sent {
    pub fn ack(Ticket { client, id }: Ticket) -> Self {
        Self::Ack(AckMessage { r#type: Ack::Tag, id, client })
    }

    pub fn shared(self) -> Arc<Message> {
        Arc::new(Message(self))
    }
}

/// A request was carried out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct AckMessage {
    pub r#type: Ack,
    /// The request's id.
    pub id: Positive,
    /// The request's `client`, if it had one. The answer is for that client alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<Name>,
}

/// All that the receiver sees now. It replaces whatever the client had.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct SnapshotMessage {
    pub r#type: Snapshot,
    /// The number of the game, from 1. A rematch continues the count.
    pub game_number: Positive,
    /// The receiver's view.
    pub view: Box<AnySharedView>,
    /// An id higher than that of every request that the seat has made.
    pub next_id: u64,
    /// The `echo` of the `sync` request that this answers, if it had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub echo: Option<Name>,
}

/// The events that the receiver saw in one or more moves.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct EventsMessage {
    pub r#type: Events,
    /// The number of the game, from 1. A rematch continues the count.
    pub game_number: Positive,
    /// The `move_count` before these moves. If it is higher than the client's, the client has
    /// missed a message and should send `sync`.
    pub since: usize,
    /// The `move_count` after these moves.
    pub move_count: usize,
    /// The events.
    pub events: AnyNews,
    /// The view after these moves, if the table was made with `with_views` or the `sync` request
    /// had `with_view`.
    pub view: Option<Box<AnySharedView>>,
    /// The `echo` of the `sync` request that this answers, if it had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub echo: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "snake_case")]
pub(crate) enum PlayedBy {
    Person,
    Away,
    Bot,
}

/// Who plays a seat.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct SeatStatus {
    /// `away` is a person who ran out of time, for whom a bot plays until they are back.
    pub played_by: PlayedBy,
    /// Whether the seat has said that it is stuck.
    pub is_stuck: bool,
    /// While a person's clock runs, the seconds until a bot plays for them.
    pub time_left: Option<f64>,
}

/// The state of the table apart from the game: seats, clocks and totals. It replaces any status
/// with a lower revision.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct StatusMessage {
    pub r#type: Status,
    /// A number that rises with every change of status.
    pub revision: u64,
    /// The number of the game, from 1. A rematch continues the count.
    pub game_number: Positive,
    /// The most games that will be played.
    pub games: Option<Positive>,
    /// The total that ends the match.
    pub target_score: Option<Positive>,
    /// Each seat.
    pub seats: Vec<SeatStatus>,
    /// How many more shifts the table will call before it stops the game.
    pub shifts_left: u64,
    /// Each seat's total over the finished games.
    pub totals: Vec<i64>,
    /// Between games, the seconds until the next deal.
    pub next_game_in: Option<f64>,
    /// The seats with the highest total, once the last game is over.
    pub winners: Vec<usize>,
    /// The `game_number` of the match's first game, which is above 1 after a rematch.
    pub first_game_number: Positive,
    /// Whether the table is suspended. Then no move is taken, and every clock stands still.
    pub is_suspended: bool,
    /// The seconds that a person has for each move; null for no limit.
    pub move_time: Option<f64>,
    /// The seconds that a race may go without progress before the table shifts; null for no limit.
    pub idle_time: Option<f64>,
    /// In a race with an `idle_time`, the seconds left until the table shifts or stops the game.
    pub idle_time_left: Option<f64>,
    /// Each team's total over the finished games, by team number; null if there are no teams.
    pub team_totals: Option<Vec<i64>>,
    /// The `echo` of the `sync` request that this answers, if it had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub echo: Option<Name>,
}
