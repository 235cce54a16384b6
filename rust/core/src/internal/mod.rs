//! What the bindings and the toolkit need beyond the public API. It may change in any release.

mod toolkit;

pub use toolkit::*;

pub use crate::bots::{BotName, MOST_PLAYOUTS};
pub use crate::engine::{
    Fits, Followable, Guess, Log, MoveSink, Movers, News, Progress, Quiet, SharedView, Strategy,
};
pub use crate::formats::{
    LARGEST_NUMBER, MAX_DEPTH, MAX_FILE_BYTES, Stored, check_file_size, not_text, read_options,
    read_setup,
};
pub use crate::games::Subject;
pub use crate::games::any_game::{AnyNews, AnySharedView};
pub use crate::hosting::{
    MAX_MESSAGE_BYTES, MAX_REQUEST_BYTES, Scoresheet, describe_seats, shared_events, shared_view,
    view_after,
};
pub use crate::model::{
    GameEvent, HasSchema, Phrase, Variable, Verdict, escape_controls, quote, suggestion,
};
#[cfg(feature = "schema")]
pub use crate::schema::{open_schema, schema};
pub use crate::words::Catalogue;

/// Builds the lookup tables that are otherwise built on first use. If the process forked while
/// another thread was building one, the child would wait for it for ever.
pub fn build_tables() {
    use crate::{GameKind, Language, Move, Options, Position, for_kind};

    Move::common();
    crate::model::load_lexicon();
    Language::English.load();
    for &kind in GameKind::ALL {
        for_kind!(kind, P => <P as Position>::Options::specs());
    }
}
