//! The parts of a table's messages, read back without what a later release may have added.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use strum::VariantNames;

use crate::engine::Followable;
use crate::formats::json::Json;
use crate::formats::limits::SETUP;
use crate::model::{Common, Event, EventKind, JsonFault, LegalMove, Transfer};

impl Json<'_> {
    /// `None` for an event of a type that this game does not have.
    pub(crate) fn read_event<P: Followable>(self) -> Result<Option<Event<P::Event>>, JsonFault> {
        read_event(self)
    }
}

fn read_event<E>(json: Json<'_>) -> Result<Option<Event<E>>, JsonFault>
where
    E: DeserializeOwned + VariantNames,
{
    #[derive(Deserialize)]
    struct Envelope {
        move_number: usize,
        transfers: Vec<Transfer>,
    }
    /// Reads `legal_moves_changed`, the longest event, in one pass. Reading it as an enum variant
    /// would make serde copy its fields first.
    #[derive(Deserialize)]
    struct LegalMoves {
        move_number: usize,
        transfers: Vec<Transfer>,
        legal_moves: Vec<LegalMove>,
    }

    let name = json.get("type").ok_or_else(|| JsonFault::must_be("an object with a type"))?;
    let name = name.string()?;
    let kind = if name == "legal_moves_changed" {
        let LegalMoves { move_number, transfers, legal_moves } = json.read_known()?;
        let kind = EventKind::Common(Common::LegalMovesChanged { legal_moves });
        return Ok(Some(Event { kind, move_number, transfers }));
    } else if Common::VARIANTS.contains(&&*name) {
        EventKind::Common(json.read_known()?)
    } else if E::VARIANTS.contains(&&*name) {
        EventKind::Special(json.read_known()?)
    } else {
        return Ok(None);
    };
    let Envelope { move_number, transfers } = json.read_known()?;
    Ok(Some(Event { kind, move_number, transfers }))
}

/// An object of any shape and a modest size, as a tree.
pub(crate) fn read_object(json: Json<'_>) -> Option<Map<String, Value>> {
    json.compact_object("it", SETUP).ok()?;
    json.to_map().ok()
}
