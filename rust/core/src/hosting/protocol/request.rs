//! What a client sends, which may be anything.

use std::fmt::Display;

use serde::Deserialize;
use serde_json::Value;

use super::{RefusedMessage, TableCode};
use crate::formats::{Json, JsonFault, explain};
use crate::hosting::positive::Positive;
use crate::model::Move;

/// The longest request that is read.
pub const MAX_REQUEST_BYTES: usize = 1024;

tags!(MoveTag = "move", Stuck = "stuck", Join = "join", Sync = "sync");

/// What a client sends to a table.
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(untagged, rename = "TableRequest")
)]
pub(crate) enum Request {
    Move(MoveRequest),
    Stuck(StuckRequest),
    Join(JoinRequest),
    Sync(SyncRequest),
}

/// A seat makes a move.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
pub(crate) struct MoveRequest {
    #[serde(rename = "type")]
    _type: MoveTag,
    /// The request's number. Each seat counts its own upwards, through the whole match.
    id: Positive,
    /// The game of the match, from 1.
    game_number: Positive,
    /// The move.
    #[cfg_attr(feature = "schema", schemars(with = "Move"))]
    r#move: String,
    /// The game's `move_count` as the sender saw it.
    #[cfg_attr(feature = "schema", schemars(range(max = crate::formats::LARGEST_NUMBER)))]
    seen: Option<u64>,
}

/// A seat says that it finds no way on in the race.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
pub(crate) struct StuckRequest {
    #[serde(rename = "type")]
    _type: Stuck,
    /// The request's number. Each seat counts its own upwards, through the whole match.
    id: Positive,
    /// The game of the match, from 1.
    game_number: Positive,
    /// The game's `move_count` as the sender saw it.
    #[cfg_attr(feature = "schema", schemars(range(max = crate::formats::LARGEST_NUMBER)))]
    seen: Option<u64>,
}

/// A person takes the seat back from its bot.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
pub(crate) struct JoinRequest {
    #[serde(rename = "type")]
    _type: Join,
    /// The request's number. Each seat counts its own upwards, through the whole match.
    id: Positive,
}

/// A client asks for what it has missed or, without both numbers, for a snapshot.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
pub(crate) struct SyncRequest {
    #[serde(rename = "type")]
    _type: Sync,
    /// The game that the client is showing.
    pub game_number: Option<Positive>,
    /// The game's `move_count` as the sender saw it.
    #[cfg_attr(feature = "schema", schemars(range(max = crate::formats::LARGEST_NUMBER)))]
    pub seen: Option<u64>,
}

impl Request {
    fn read(json: Json<'_>) -> Result<Self, JsonFault> {
        match json.get("type").and_then(|kind| kind.string().ok()).as_deref() {
            Some("move") => json.read(&["seen"]).map(Self::Move),
            Some("stuck") => json.read(&["seen"]).map(Self::Stuck),
            Some("join") => json.read(&[]).map(Self::Join),
            Some("sync") => json.read(&["game_number", "seen"]).map(Self::Sync),
            _ => Err(JsonFault::must_be("an object whose type is one of: move, stuck, join, sync")),
        }
    }
}

/// A request that has been read and checked.
pub(crate) enum Asked {
    Sync(SyncRequest),
    Order(Order),
}

/// A request that may change the table, and so has a number.
pub(crate) struct Order {
    pub id: Positive,
    /// `None` for one that holds in any game.
    pub game_number: Option<Positive>,
    pub seen: Option<u64>,
    pub deed: Deed,
}

#[derive(Clone, Copy)]
pub(crate) enum Deed {
    Move(Move),
    Stuck,
    Join,
}

impl Order {
    /// What a repeat must have in common with the first request of its number.
    pub fn gist(&self) -> String {
        let game = self.game_number.map_or(0, |number| number.0);
        match self.deed {
            Deed::Move(mv) => format!("{game} {mv}"),
            Deed::Stuck => format!("{game} stuck"),
            Deed::Join => " join".into(),
        }
    }
}

/// A client's message, in whatever form the host got it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Incoming<'a> {
    /// JSON text.
    Text(&'a str),
    /// JSON that the host has parsed already.
    Parsed(&'a Value),
    /// This many bytes, which are not text or were too many to decode.
    Unreadable(usize),
}

impl<'a> From<&'a str> for Incoming<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

fn too_large(id: Option<Positive>) -> Box<RefusedMessage> {
    let why = format!("A message may have up to {MAX_REQUEST_BYTES} bytes.");
    RefusedMessage::new(id, TableCode::TooLarge, why).into()
}

fn malformed(id: Option<Positive>, why: impl Display) -> Box<RefusedMessage> {
    RefusedMessage::new(id, TableCode::Malformed, format!("The message is malformed: {why}."))
        .into()
}

impl Incoming<'_> {
    /// The request, or the refusal of a message that is none.
    pub(crate) fn read(self) -> Result<Asked, Box<RefusedMessage>> {
        match self {
            Self::Text(text) if text.len() > MAX_REQUEST_BYTES => Err(too_large(None)),
            Self::Text(text) => read_text(text.strip_prefix('\u{feff}').unwrap_or(text)),
            Self::Parsed(value) => read_text(&value.to_string()),
            Self::Unreadable(bytes) if bytes > MAX_REQUEST_BYTES => Err(too_large(None)),
            Self::Unreadable(_) => Err(malformed(None, "it is not JSON, nor any text")),
        }
    }
}

fn read_text(text: &str) -> Result<Asked, Box<RefusedMessage>> {
    Json::parse(text).map(read_json).unwrap_or_else(|error| {
        // Some encoders write NaN and Infinity. No field takes them, but the sender should hear
        // which request and which field are at fault.
        let finite = text.replace("NaN", "0.5").replace("Infinity", "0.5");
        let named = Json::parse(&finite).ok().and_then(|json| read_json(json).err());
        Err(named
            .unwrap_or_else(|| malformed(None, format!("it is not JSON: {}", explain(&error)))))
    })
}

fn read_json(json: Json<'_>) -> Result<Asked, Box<RefusedMessage>> {
    let request = Request::read(json)
        .map_err(|fault| malformed(json.get("id").and_then(|id| id.read(&[]).ok()), fault))?;
    let (id, game_number, seen, deed) = match request {
        Request::Sync(sync) => return Ok(Asked::Sync(sync)),
        Request::Join(JoinRequest { id, .. }) => (id, None, None, Deed::Join),
        Request::Stuck(StuckRequest { id, game_number, seen, .. }) => {
            (id, Some(game_number), seen, Deed::Stuck)
        }
        Request::Move(MoveRequest { id, game_number, r#move, seen, .. }) => {
            if r#move.len() > MAX_REQUEST_BYTES {
                return Err(too_large(Some(id)));
            }
            let mv = r#move.parse().map_err(|why| malformed(Some(id), why))?;
            (id, Some(game_number), seen, Deed::Move(mv))
        }
    };
    Ok(Asked::Order(Order { id, game_number, seen, deed }))
}
