//! Any bytes as a record or a save.

use cardrules::{AnyGame, Error, Game, Match, Position, Result, Table, for_game};

use crate::checks;

pub fn record(bytes: &[u8]) {
    load(AnyGame::from_record(&String::from_utf8_lossy(bytes)));
}

pub fn save(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    load(AnyGame::from_json(&text));
    load(Match::from_json(&text).map(|series| series.game().clone()));
    load(Table::from_json(&text, None).map(|table| table.game().clone()));
}

fn load(loaded: Result<AnyGame>) {
    match loaded {
        Ok(game) => for_game!(game, game => check(game)),
        Err(error) => {
            assert!(matches!(error, Error::Load { .. }), "{error:?}");
            checks::printable(&error);
        }
    }
}

fn check<P: Position>(game: Game<P>) {
    checks::invariants(&game);
    checks::files(&game);
}
