//! Private methods of public types, wrapped so that they stay out of the public API.

use crate::engine::{Game, Options, Position, ViewerEvents};
use crate::for_kind;
use crate::formats::Stored;
use crate::games::{AnyGame, GameKind};
use crate::model::{Move, NotationCode, NotationFault, Result, load_lexicon};
use crate::words::Language;

/// The length of [`common_moves`].
pub const COMMON_MOVE_COUNT: usize = Move::COMMON_COUNT;

/// Every move with no pile number, and no column or stake beyond the options' limits.
pub fn common_moves() -> &'static [Move] {
    Move::common()
}

/// A number for each move that could ever be legal: for a common one, its index among those.
#[inline]
pub fn move_index(mv: Move) -> Option<usize> {
    mv.index()
}

/// As [`Game::events`], for at most `max_moves` moves.
pub fn events_of<P: Position>(
    game: &Game<P>,
    viewer: Option<usize>,
    since: usize,
    max_moves: usize,
) -> Result<ViewerEvents<P>> {
    game.events_of(viewer, since, max_moves)
}

/// Plays a parsed save or record of either game.
pub fn load_any(stored: Stored) -> Result<AnyGame> {
    AnyGame::load(stored)
}

/// A fault with only its code and its text filled in.
pub fn notation_fault(code: NotationCode, text: &str) -> Box<NotationFault> {
    NotationFault::new(code, text)
}

/// Builds the lookup tables that are otherwise built on first use. If the process forked while
/// another thread was building one, the child would wait for it for ever.
pub fn build_tables() {
    Move::common();
    load_lexicon();
    Language::English.load();
    for &kind in GameKind::ALL {
        for_kind!(kind, P => <P as Position>::Options::specs());
    }
}
