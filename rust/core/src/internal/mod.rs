//! What the bindings and the toolkit need beyond the public API. It may change in any release.

pub mod arguments;
mod private_methods;
mod toolkit;

pub use private_methods::*;
pub use toolkit::*;

pub use crate::bots::{BotName, BotSettings, MAX_PLAYOUTS, choose_move};
pub use crate::engine::{
    Fits, Followable, Log, MoveSink, Movers, NoLog, Prediction, Progress, Rules, SharedView,
    Strategy, ViewerEvents,
};
pub use crate::formats::{
    LARGEST_NUMBER, MAX_DEPTH, MAX_FILE_BYTES, Stored, check_file_size, read_options, read_setup,
};
pub use crate::games::racing_demon::tableau::fits_on;
pub use crate::games::{AnySharedView, AnyViewerEvents, Subject};
pub use crate::hosting::for_bindings as table;
pub use crate::hosting::{
    MAX_MESSAGE_BYTES, MAX_REQUEST_BYTES, Scoresheet, describe_seats, load_any_file, shared_events,
    shared_view, view_after, view_sample,
};
pub use crate::model::{
    GameEvent, HasSchema, Phrase, Variable, Verdict, escape_controls, quote, suggestion,
};
pub use crate::review::{analyse, review};
#[cfg(feature = "schema")]
pub use crate::schema::{open_schema, schema};
pub use crate::words::Catalogue;
