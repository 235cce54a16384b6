//! Any bytes as a record or a save.

use cardrules::{CardLottery, Error, Game, Position, RacingDemon, Result, Stored};

use crate::checks;

pub fn record(bytes: &[u8]) {
    load(Stored::from_record(&String::from_utf8_lossy(bytes)));
}

pub fn save(bytes: &[u8]) {
    load(Stored::from_json(&String::from_utf8_lossy(bytes)));
}

fn load(stored: Result<Stored>) {
    let loaded = stored.and_then(|stored| match stored.game() {
        RacingDemon::NAME => stored.load::<RacingDemon>().map(check),
        _ => stored.load::<CardLottery>().map(check),
    });
    if let Err(error) = loaded {
        assert!(matches!(error, Error::Load { .. }), "{error:?}");
        checks::printable(&error);
    }
}

fn check<P: Position>(game: Game<P>) {
    checks::invariants(&game);
    checks::files(&game);
}
