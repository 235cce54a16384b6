//! Opening a file of any kind, for the games in it.

use super::match_save::MATCH_SAVE;
use super::table::TABLE_SAVE;
use super::{Hosted, Match, Table};
use crate::formats::Stored;
use crate::games::AnyGame;
use crate::model::Result;

/// The game or the match in a record, or in the save of a game, a match or a table.
pub fn load_any_file(text: &str) -> Result<Hosted> {
    if MATCH_SAVE.is_claimed_by_file(text) {
        Match::from_json(text).map(Hosted::Match)
    } else if TABLE_SAVE.is_claimed_by_file(text) {
        Table::from_json(text, None).map(Table::into_hosted)
    } else {
        AnyGame::load(Stored::from_either(text)?).map(Hosted::Game)
    }
}
