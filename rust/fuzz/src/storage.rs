//! Any bytes as a record, or as the save of a game, a match or a table.

use cardrules::internal::table::may_search;
use cardrules::{AnyGame, Entry, Error, Match, Move, Result, Table, for_game};

use crate::checks;
use crate::host::Host;

/// How many times a loaded table is woken, to see that it can go on.
const TICKS: usize = 12;

pub fn record(bytes: &[u8]) {
    loaded(AnyGame::from_record(&String::from_utf8_lossy(bytes))).inspect(check);
}

pub fn save(bytes: &[u8]) {
    loaded(AnyGame::from_json(&String::from_utf8_lossy(bytes))).inspect(check);
}

/// A match that loads can be saved in both ways, and can go on to its next game.
pub fn match_save(bytes: &[u8]) {
    let Some(mut series) = loaded(Match::from_json(&String::from_utf8_lossy(bytes))) else {
        return;
    };
    check(series.game());
    for _ in 0..2 {
        for save in [series.to_json().unwrap(), series.to_brief_json().unwrap()] {
            let again = Match::from_json(&save).unwrap_or_else(|why| panic!("{why}\n{save}"));
            assert!(again == series, "a save gives another match: {save}");
            assert_eq!((again.totals(), again.winners()), (series.totals(), series.winners()));
            assert_eq!(again.to_json().unwrap(), save, "a save changes when it is written again");
        }
        if !series.game().is_over() {
            for_game!(series.game_mut(), game => game.submit(Entry::by_host(Move::Stop), None))
                .unwrap();
        }
        let is_over = series.is_over();
        assert_eq!(series.next_game().is_err(), is_over, "only a match that is over stops dealing");
    }
}

/// A table that loads can be saved again, answers every seat, and plays on.
pub fn table_save(bytes: &[u8]) {
    let loading = Table::from_json(&String::from_utf8_lossy(bytes), Some(0.0));
    // A bot that searches may be asked to think for seconds.
    let Some(table) = loaded(loading).filter(|table| !may_search(table, u32::MAX.into())) else {
        return;
    };
    let mut host = Host::new(table);
    host.save_and_load();
    for seat in 0..host.table.game().players().min(3) {
        let mail = host.receive(Some(seat), r#"{"type": "sync"}"#, 0.0);
        let (id, game) = (&mail[0].1["next_id"], host.table.game_number());
        let stuck = format!(r#"{{"type": "stuck", "id": {id}, "game_number": {game}}}"#);
        host.receive(Some(seat), &stuck, 0.0);
    }
    for _ in 0..TICKS {
        host.wake();
    }
    host.save_and_load();
}

fn loaded<T>(outcome: Result<T>) -> Option<T> {
    let check = |error: &Error| {
        assert!(matches!(error, Error::Load { .. }), "{error:?}");
        checks::printable(error);
    };
    outcome.inspect_err(check).ok()
}

fn check(game: &AnyGame) {
    for_game!(game, game => {
        checks::invariants(game);
        checks::files(game);
    });
}
