//! Events read back from their JSON, passing over what a later release may have added.

use serde::Deserialize;
use strum::VariantNames;

use crate::engine::Followable;
use crate::formats::json::Json;
use crate::model::{Common, Event, EventKind, JsonFault, LegalMove, Transfer};

impl Json<'_> {
    /// `None` for an event of a type that this game does not have.
    pub(crate) fn read_event<P: Followable>(self) -> Result<Option<Event<P::Event>>, JsonFault> {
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

        let name = self.get("type").ok_or_else(|| JsonFault::must_be("an object with a type"))?;
        let name = name.string()?;
        let kind = if name == "legal_moves_changed" {
            let LegalMoves { move_number, transfers, legal_moves } = self.read_known()?;
            let kind = EventKind::Common(Common::LegalMovesChanged { legal_moves });
            return Ok(Some(Event { kind, move_number, transfers }));
        } else if Common::VARIANTS.contains(&&*name) {
            EventKind::Common(self.read_known()?)
        } else if P::Event::VARIANTS.contains(&&*name) {
            EventKind::Special(self.read_known()?)
        } else {
            return Ok(None);
        };
        let Envelope { move_number, transfers } = self.read_known()?;
        Ok(Some(Event { kind, move_number, transfers }))
    }
}
