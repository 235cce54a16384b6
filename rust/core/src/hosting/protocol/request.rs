//! What a client sends.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Name, Ticket};
use crate::formats::{Json, JsonFault};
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
    /// Whether the table should keep a request that comes before its `after`, and carry it out once
    /// that has come.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    keep: bool,
    /// The `seat_id` of the sender's last snapshot. Any other seat or table refuses the request.
    #[serde(skip_serializing_if = "Option::is_none")]
    seat_id: Option<Name>,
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
    /// Whether the table should keep a request that comes before its `after`, and carry it out once
    /// that has come.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    keep: bool,
    /// The `seat_id` of the sender's last snapshot. Any other seat or table refuses the request.
    #[serde(skip_serializing_if = "Option::is_none")]
    seat_id: Option<Name>,
    /// Whether the seat takes back its claim to be stuck.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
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
    /// Whether the table should keep a request that comes before its `after`, and carry it out once
    /// that has come.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    keep: bool,
    /// The `seat_id` of the sender's last snapshot. Any other seat or table refuses the request.
    #[serde(skip_serializing_if = "Option::is_none")]
    seat_id: Option<Name>,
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
    /// The `seat_id` of the sender's last snapshot. Any other seat or table answers with a snapshot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat_id: Option<Name>,
}

impl Request {
    pub fn sync(seen: Option<(Positive, u64)>, echo: Name, seat_id: Option<Name>) -> Self {
        let (game_number, seen) = seen.unzip();
        Self::Sync(SyncRequest {
            r#type: Sync::Tag,
            game_number,
            seen,
            echo: Some(echo),
            with_view: true,
            seat_id,
        })
    }

    pub(super) fn read(json: Json<'_>) -> Result<Self, JsonFault> {
        match json.get("type").and_then(|kind| kind.string().ok()).as_deref() {
            Some("move") => {
                json.read(&["seen", "client", "after", "keep", "seat_id"]).map(Self::Move)
            }
            Some("stuck") => json
                .read(&["seen", "client", "after", "keep", "seat_id", "withdraw"])
                .map(Self::Stuck),
            Some("join") => json.read(&["client", "after", "keep", "seat_id"]).map(Self::Join),
            Some("sync") => {
                json.read(&["game_number", "seen", "echo", "with_view", "seat_id"]).map(Self::Sync)
            }
            _ => Err(JsonFault::must_be("an object whose type is one of: move, stuck, join, sync")),
        }
    }
}

/// A request that has been read and checked.
pub(crate) enum CheckedRequest {
    Sync(SyncRequest),
    Command(Command),
}

/// A request that may change the table, and so has an id.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Command {
    pub ticket: Ticket,
    pub after: Option<Positive>,
    pub keep: bool,
    pub seat_id: Option<Name>,
    pub kind: RequestKind,
    /// Ignored for a `join`, as `seen` is, since that applies in any game.
    pub game_number: Positive,
    pub seen: Option<u64>,
}

/// What a command asks for. Saves hold it as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) enum RequestKind {
    Move(Move),
    Stuck { withdraw: bool },
    Join,
}

impl From<RequestKind> for String {
    fn from(kind: RequestKind) -> Self {
        match kind {
            RequestKind::Move(mv) => mv.to_string(),
            RequestKind::Stuck { withdraw: false } => "stuck".into(),
            RequestKind::Stuck { withdraw: true } => "not stuck".into(),
            RequestKind::Join => "join".into(),
        }
    }
}

impl TryFrom<String> for RequestKind {
    type Error = <Move as FromStr>::Err;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Ok(match &*text {
            "stuck" => Self::Stuck { withdraw: false },
            "not stuck" => Self::Stuck { withdraw: true },
            "join" => Self::Join,
            mv => Self::Move(mv.parse()?),
        })
    }
}

impl Command {
    /// A summary, which a repeat must share with the first request that had its id.
    pub fn fingerprint(&self) -> String {
        let game = self.game().map(|game| game.to_string()).unwrap_or_default();
        format!("{game} {}", String::from(self.kind))
    }

    /// The game that it is meant for, if that matters.
    pub fn game(&self) -> Option<u64> {
        (self.kind != RequestKind::Join).then_some(self.game_number.0)
    }
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        let Command { ticket, after, keep, seat_id, kind, game_number, seen } = command;
        let Ticket { client, id } = ticket;
        match kind {
            RequestKind::Move(mv) => {
                let (r#type, r#move) = (MoveTag::Tag, mv.to_string());
                Self::Move(MoveRequest {
                    r#type,
                    id,
                    game_number,
                    r#move,
                    seen,
                    client,
                    after,
                    keep,
                    seat_id,
                })
            }
            RequestKind::Stuck { withdraw } => {
                let r#type = Stuck::Tag;
                Self::Stuck(StuckRequest {
                    r#type,
                    id,
                    game_number,
                    seen,
                    client,
                    after,
                    keep,
                    seat_id,
                    withdraw,
                })
            }
            RequestKind::Join => {
                Self::Join(JoinRequest { r#type: Join::Tag, id, client, after, keep, seat_id })
            }
        }
    }
}

impl Request {
    /// The same request, with any move read by `read_move`.
    pub(super) fn checked<E>(
        self,
        read_move: impl FnOnce(&str) -> Result<Move, E>,
    ) -> Result<CheckedRequest, E> {
        Ok(CheckedRequest::Command(match self {
            Self::Sync(sync) => return Ok(CheckedRequest::Sync(sync)),
            Self::Join(JoinRequest { id, client, after, keep, seat_id, .. }) => {
                let (ticket, kind) = (Ticket { client, id }, RequestKind::Join);
                Command { ticket, after, keep, seat_id, kind, game_number: Positive(1), seen: None }
            }
            Self::Stuck(request) => {
                let StuckRequest { id, game_number, seen, client, after, keep, seat_id, .. } =
                    request;
                let kind = RequestKind::Stuck { withdraw: request.withdraw };
                Command {
                    ticket: Ticket { client, id },
                    after,
                    keep,
                    seat_id,
                    kind,
                    game_number,
                    seen,
                }
            }
            Self::Move(request) => {
                let kind = RequestKind::Move(read_move(&request.r#move)?);
                let MoveRequest { id, game_number, seen, client, after, keep, seat_id, .. } =
                    request;
                Command {
                    ticket: Ticket { client, id },
                    after,
                    keep,
                    seat_id,
                    kind,
                    game_number,
                    seen,
                }
            }
        }))
    }
}
