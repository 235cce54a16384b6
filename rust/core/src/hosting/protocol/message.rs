//! What a table sends.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::RefusedMessage;
use crate::games::{AnyNews, AnyView};
use crate::hosting::positive::Positive;

tags!(Ack = "ack", Snapshot = "snapshot", Events = "events", Status = "status");

/// A message for a client. It is for sending: serialize it as JSON.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Message(pub(crate) Sent);

/// Messages to send in order, each to a seat or, for `None`, to the spectators. Receivers who are
/// told the same share one message, which need be encoded only once.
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
    pub fn ack(id: Positive) -> Self {
        Self::Ack(AckMessage { r#type: Ack::Tag, id })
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
    /// The request's number.
    pub id: Positive,
}

/// All that the receiver sees now. It replaces whatever the client had.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct SnapshotMessage {
    pub r#type: Snapshot,
    /// The game of the match, from 1.
    pub game_number: Positive,
    /// The receiver's view.
    pub view: Box<AnyView>,
    /// A number above that of every request that the seat has made.
    pub next_id: u64,
}

/// What the receiver saw of some moves.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct EventsMessage {
    pub r#type: Events,
    /// The game of the match, from 1.
    pub game_number: Positive,
    /// The `move_count` before them. One above the client's is a gap.
    pub since: usize,
    /// The `move_count` after them.
    pub move_count: usize,
    /// The events.
    pub events: AnyNews,
    /// The view after them, at a table made `with_views`.
    pub view: Option<Box<AnyView>>,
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
}

/// All about the table that is not part of a game. It replaces any of a lower revision.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct StatusMessage {
    pub r#type: Status,
    /// It rises with every change.
    pub revision: u64,
    /// The game of the match, from 1.
    pub game_number: Positive,
    /// The most games that will be played.
    pub games: Option<Positive>,
    /// The total that ends the match.
    pub target_score: Option<Positive>,
    /// Each seat.
    pub seats: Vec<SeatStatus>,
    /// The shifts that the table will call before it stops the game.
    pub shifts_left: u64,
    /// Each seat's total over the finished games.
    pub totals: Vec<i64>,
    /// Between games, the seconds until the next deal.
    pub next_game_in: Option<f64>,
    /// The seats with the highest total, once all is over.
    pub winners: Vec<usize>,
}
