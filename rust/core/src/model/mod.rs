//! The types that all games share: moves and their notation, phases, places, refusals, events and
//! errors.

mod dealing;
mod dialect;
mod entry;
mod error;
mod event;
mod faults;
mod has_schema;
mod legal_move;
mod metadata;
mod moves;
mod notation;
mod phase;
mod place;
mod refusal;
mod text;

pub use dialect::Dialect;
pub(crate) use dialect::spelt;
pub use entry::Entry;
pub use error::{Error, Result};
pub use event::{Common, Event, EventKind, GameEvent, Transfer};
pub(crate) use faults::{Faults, ensure};
pub use has_schema::HasSchema;
pub use legal_move::{LegalMove, Target};
pub(crate) use metadata::Contents;
pub use metadata::Metadata;
pub use moves::{CardOrPair, Move, MoveKind};
pub(crate) use moves::{MAX_COLUMNS, MAX_STAKE};
pub(crate) use notation::load_lexicon;
pub use notation::{NotationCode, NotationFault};
pub use phase::{End, Phase};
pub use place::{Area, Place};
pub(crate) use refusal::require;
pub use refusal::{Reason, Refusal, RefusalCode, Verdict};
pub(crate) use text::{Parse, is_blank, is_invisible, nearest, serde_as_text};
pub use text::{escape_controls, quote, shorten, suggestion};
