//! What a client sends.

use serde::{Deserialize, Serialize};

use super::{Name, Ticket};
use crate::formats::{Json, JsonFault, is_default};
use crate::hosting::positive::Positive;
use crate::model::Move;

tags!(MoveTag = "move", Stuck = "stuck", Join = "join", Sync = "sync");

/// What a client sends to a table.
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[derive(Clone, Debug, Serialize)]
#[serde(untagged, rename = "TableRequest")]
pub(crate) enum Request {
    Move(MoveRequest),
    Stuck(StuckRequest),
    Join(JoinRequest),
    Sync(SyncRequest),
}

/// A seat makes a move.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
pub(crate) struct MoveRequest {
    r#type: MoveTag,
    /// The request's id. Each client counts its ids upwards, for as long as the table lasts.
    id: Positive,
    /// The number of the game that it is meant for, from 1.
    game_number: Positive,
    /// The move.
    #[cfg_attr(feature = "schema", schemars(with = "Move"))]
    r#move: String,
    /// The game's `move_count` as the sender saw it.
    #[cfg_attr(feature = "schema", schemars(range(max = crate::formats::LARGEST_NUMBER)))]
    seen: Option<u64>,
    /// A name that the sender chooses, so that several clients on one seat can count their ids
    /// separately.
    #[serde(skip_serializing_if = "Option::is_none")]
    client: Option<Name>,
    /// The id of an earlier request from this sender that the table must receive first.
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<Positive>,
}

/// A seat says that it can find no useful move in the race.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
pub(crate) struct StuckRequest {
    r#type: Stuck,
    /// The request's id. Each client counts its ids upwards, for as long as the table lasts.
    id: Positive,
    /// The number of the game that it is meant for, from 1.
    game_number: Positive,
    /// The game's `move_count` as the sender saw it.
    #[cfg_attr(feature = "schema", schemars(range(max = crate::formats::LARGEST_NUMBER)))]
    seen: Option<u64>,
    /// A name that the sender chooses, so that several clients on one seat can count their ids
    /// separately.
    #[serde(skip_serializing_if = "Option::is_none")]
    client: Option<Name>,
    /// The id of an earlier request from this sender that the table must receive first.
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<Positive>,
    /// Whether the seat takes back its claim to be stuck.
    #[serde(default, skip_serializing_if = "is_default")]
    withdraw: bool,
}

/// A person takes the seat back from its bot.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
pub(crate) struct JoinRequest {
    r#type: Join,
    /// The request's id. Each client counts its ids upwards, for as long as the table lasts.
    id: Positive,
    /// A name that the sender chooses, so that several clients on one seat can count their ids
    /// separately.
    #[serde(skip_serializing_if = "Option::is_none")]
    client: Option<Name>,
    /// The id of an earlier request from this sender that the table must receive first.
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<Positive>,
}

/// A client asks for the events that it has missed. Unless it gives both `game_number` and `seen`,
/// it gets a snapshot.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
pub(crate) struct SyncRequest {
    r#type: Sync,
    /// The game that the client is showing.
    pub game_number: Option<Positive>,
    /// The game's `move_count` as the sender saw it.
    #[cfg_attr(feature = "schema", schemars(range(max = crate::formats::LARGEST_NUMBER)))]
    pub seen: Option<u64>,
    /// A string for both answers to repeat, so that the client can tell them from older messages.
    pub echo: Option<Name>,
    /// Whether the missed events should come with the resulting view.
    #[serde(default)]
    pub with_view: bool,
}

impl Request {
    pub fn sync(seen: Option<(Positive, u64)>, echo: Name) -> Self {
        let (game_number, seen) = seen.unzip();
        Self::Sync(SyncRequest {
            r#type: Sync::Tag,
            game_number,
            seen,
            echo: Some(echo),
            with_view: true,
        })
    }

    pub(super) fn read(json: Json<'_>) -> Result<Self, JsonFault> {
        match json.get("type").and_then(|kind| kind.string().ok()).as_deref() {
            Some("move") => json.read(&["seen", "client", "after"]).map(Self::Move),
            Some("stuck") => json.read(&["seen", "client", "after", "withdraw"]).map(Self::Stuck),
            Some("join") => json.read(&["client", "after"]).map(Self::Join),
            Some("sync") => {
                json.read(&["game_number", "seen", "echo", "with_view"]).map(Self::Sync)
            }
            _ => Err(JsonFault::must_be("an object whose type is one of: move, stuck, join, sync")),
        }
    }
}

/// A request that has been read and checked.
pub(crate) enum Asked {
    Sync(SyncRequest),
    Order(Order),
}

/// A request that may change the table, and so has an id.
#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub ticket: Ticket,
    pub after: Option<Positive>,
    pub deed: Deed,
    /// Ignored for a `join`, as `seen` is, since that applies in any game.
    pub game_number: Positive,
    pub seen: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Move(Move),
    Stuck { withdraw: bool },
    Join,
}

impl Order {
    /// A summary of the request. A repeat must have the same summary as the first request with its
    /// id.
    pub fn gist(&self) -> String {
        let game = self.game_number.0;
        match self.deed {
            Deed::Move(mv) => format!("{game} {mv}"),
            Deed::Stuck { withdraw: false } => format!("{game} stuck"),
            Deed::Stuck { withdraw: true } => format!("{game} not stuck"),
            Deed::Join => " join".into(),
        }
    }

    /// The game that it is meant for, if that matters.
    pub fn game(&self) -> Option<u64> {
        (self.deed != Deed::Join).then_some(self.game_number.0)
    }
}

impl From<Order> for Request {
    fn from(
        Order { ticket: Ticket { client, id }, after, deed, game_number, seen }: Order,
    ) -> Self {
        match deed {
            Deed::Move(mv) => {
                let (r#type, r#move) = (MoveTag::Tag, mv.to_string());
                Self::Move(MoveRequest { r#type, id, game_number, r#move, seen, client, after })
            }
            Deed::Stuck { withdraw } => Self::Stuck(StuckRequest {
                r#type: Stuck::Tag,
                id,
                game_number,
                seen,
                client,
                after,
                withdraw,
            }),
            Deed::Join => Self::Join(JoinRequest { r#type: Join::Tag, id, client, after }),
        }
    }
}

impl Request {
    /// The same request, with any move read by `read_move`.
    pub(super) fn checked<E>(
        self,
        read_move: impl FnOnce(&str) -> Result<Move, E>,
    ) -> Result<Asked, E> {
        let order = |client, id, after, deed, game_number, seen| {
            Asked::Order(Order { ticket: Ticket { client, id }, after, deed, game_number, seen })
        };
        Ok(match self {
            Self::Sync(sync) => Asked::Sync(sync),
            Self::Join(JoinRequest { id, client, after, .. }) => {
                order(client, id, after, Deed::Join, Positive(1), None)
            }
            Self::Stuck(StuckRequest {
                id, game_number, seen, client, after, withdraw, ..
            }) => order(client, id, after, Deed::Stuck { withdraw }, game_number, seen),
            Self::Move(MoveRequest { id, game_number, r#move, seen, client, after, .. }) => {
                order(client, id, after, Deed::Move(read_move(&r#move)?), game_number, seen)
            }
        })
    }
}
