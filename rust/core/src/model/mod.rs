//! The types that all games share: moves and their notation, phases, places, refusals, events and
//! errors.

mod dealing;
mod entry;
mod error;
mod event;
mod has_schema;
mod legal_move;
mod metadata;
mod moves;
mod notation;
mod phase;
mod phrase;
mod place;
mod refusal;
mod review;
mod text;

pub use entry::{Entry, EntryFault};
pub use error::{
    Allowed, BadArgument, BadOption, Conflict, Dialect, Error, ErrorKind, EventFault, Expected,
    JsonFault, JsonProblem, LoadFault, NewerVersion, OptionSpec, PositionFault, PositionPart,
    RecordFault, Result, WrongTime,
};
pub(crate) use error::{Faults, MAX_SEATS, ensure};
pub use event::{Common, Event, EventKind, GameEvent, Transfer};
pub use has_schema::HasSchema;
pub use legal_move::{LegalMove, Target};
pub(crate) use metadata::Contents;
pub use metadata::Metadata;
pub use moves::{CardOrPair, Move, MoveKind};
pub(crate) use moves::{MAX_COLUMNS, MAX_STAKE};
pub(crate) use notation::{Meanings, Situation, load_lexicon};
pub use notation::{NotationCode, NotationFault};
pub use phase::{End, Phase};
pub use phrase::{Describe, Phrase, Variable};
pub use place::{Area, Place};
pub(crate) use refusal::require;
pub use refusal::{Reason, Refusal, RefusalCode, Verdict};
pub use review::{Hint, Miss, MissKind, Review, ScoreParts, SeatReview};
pub(crate) use text::{Parse, is_blank, is_invisible, nearest, serde_as_text};
pub use text::{escape_controls, quote, shorten, suggestion};
