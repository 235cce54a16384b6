//! Views and events read back from their JSON, passing over what a later release may have added.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use strum::VariantNames;

use super::json::{Json, JsonFault, explain};
use crate::engine::Followable;
use crate::model::{Common, Event, EventKind, LegalMove, Transfer};

impl Json<'_> {
    /// The value as a `T`, without the fields that `T` does not know.
    pub(crate) fn read_known<T: DeserializeOwned>(self) -> Result<T, JsonFault> {
        serde_json::from_str(self.text()).map_err(|error| JsonFault::other(explain(&error)))
    }

    /// `None` for an event of an unknown type.
    pub(crate) fn read_event<P: Followable>(
        self,
    ) -> Result<Option<Event<P::Happening>>, JsonFault> {
        #[derive(Deserialize)]
        struct Envelope {
            move_number: usize,
            transfers: Vec<Transfer>,
        }
        /// Reads `legal_moves_changed`, the longest event, in one pass. Reading it as an enum
        /// variant would make serde copy its fields first.
        #[derive(Deserialize)]
        struct LegalMoves {
            move_number: usize,
            transfers: Vec<Transfer>,
            legal_moves: Vec<LegalMove>,
        }

        let kind = self
            .get("type")
            .ok_or_else(|| JsonFault::must_be("an object with a type"))?
            .string()?;
        let what = if kind == "legal_moves_changed" {
            let LegalMoves { move_number, transfers, legal_moves } = self.read_known()?;
            let what = EventKind::Common(Common::LegalMovesChanged { legal_moves });
            return Ok(Some(Event { what, move_number, transfers }));
        } else if Common::VARIANTS.contains(&&*kind) {
            EventKind::Common(self.read_known()?)
        } else if P::Happening::VARIANTS.contains(&&*kind) {
            EventKind::Special(self.read_known()?)
        } else {
            return Ok(None);
        };
        let Envelope { move_number, transfers } = self.read_known()?;
        Ok(Some(Event { what, move_number, transfers }))
    }
}
