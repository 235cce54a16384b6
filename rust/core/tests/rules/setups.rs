//! Positions set by hand: every real one can be set, and gaps are filled as documented.

use cardrules::internal::read_setup;
use cardrules::{Card, CardLottery, Config, Deck, Game, Position, RacingDemon, Seed};
use serde_json::json;

use crate::pinned;
use crate::tables::{config, json, set};

fn check_round_trip<P: Position>(game: &Game<P>, _mover: usize) {
    game.check_invariants().unwrap();
    let position = game.position();
    if P::IS_RACE && !game.move_count().is_multiple_of(10) && position.end().is_none() {
        return;
    }
    let config = Config::<P>::new(position.players(), *position.options()).unwrap();
    let setup = position.to_setup();
    let again = Game::from_position(config, &setup, Seed::from(0)).unwrap();
    assert_eq!(again.position().to_setup(), setup);
    assert_eq!(again.position().layout(Some(0)), position.layout(Some(0)));
    assert_eq!(again.position().to_move(), position.to_move());

    let mut reused = P::undealt(config);
    reused.clone_from(position);
    assert_eq!((reused.to_setup(), reused.faults()), (setup, vec![]));
    // Dealing in place must leave nothing of the game before.
    let deck = Deck::new(&Card::all().collect::<Vec<_>>()).unwrap();
    reused.deal(|| deck);
    assert_eq!(reused.faults(), []);
}

#[test]
fn every_position_of_a_real_game_can_be_set_and_copied() {
    for table in pinned::tables() {
        match table.game.as_str() {
            RacingDemon::NAME => drop(table.play::<RacingDemon>(check_round_trip)),
            _ => drop(table.play::<CardLottery>(check_round_trip)),
        }
    }
}

/// `expected` maps JSON pointers into the filled setup to values; a number stands for a length too.
#[track_caller]
fn assert_filled<P: Position>(players: usize, options: &str, setup: &str, expected: &str) {
    let filled = json!(set::<P>(players, options, setup).unwrap().position().to_setup());
    for (pointer, value) in json(expected).as_object().unwrap() {
        let found = filled.pointer(pointer).unwrap();
        match found.as_array() {
            Some(items) if value.is_number() => assert_eq!(json!(items.len()), *value, "{pointer}"),
            _ => assert_eq!(found, value, "{pointer}"),
        }
    }
}

#[test]
fn the_gaps_of_a_race_are_filled() {
    let check = assert_filled::<RacingDemon>;
    check(
        2,
        "{}",
        "{}",
        r#"{"/seats/1/demon": 13, "/seats/1/stock": 35, "/seats/1/columns/3": 1, "/seats/1/is_ready": true}"#,
    );
    check(
        1,
        "{}",
        r#"{"seats": [{"demon": [null, "2c"], "waste": ["3c", null], "stock": [null, "4c"]}]}"#,
        r#"{"/seats/0/demon/1": "2c", "/seats/0/waste/0": "3c", "/seats/0/stock/1": "4c", "/seats/0/stock": 44, "/seats/0/shown": 2}"#,
    );
    check(
        1,
        "{}",
        r#"{"centre": [{"top": "Kc"}, {"top": "Kd"}, {"top": "Kh"}]}"#,
        r#"{"/seats/0/demon": 9, "/seats/0/stock": 0}"#,
    );
    check(
        2,
        "{}",
        r#"{"centre": [{"top": "2c"}, {"top": "2c", "owners": [0, 1]}]}"#,
        r#"{"/centre/0/owners": [1, 0], "/centre/1/owners": [0, 1]}"#,
    );
    check(
        1,
        r#"{"columns": 1, "refill": "any"}"#,
        r#"{"seats": [{"columns": [[]]}]}"#,
        r#"{"/seats/0/stock": 39}"#,
    );
    check(
        1,
        r#"{"columns": 1, "refill": "any", "call_out": "manual"}"#,
        r#"{"seats": [{"columns": [[]], "demon": []}]}"#,
        r#"{"/seats/0/stock": 52}"#,
    );
}

#[test]
fn a_race_is_filled_so_that_it_is_not_stalled() {
    // Nothing can be played but the one ace that has no place yet.
    let setup = r#"{"seats": [{"demon": ["Kc", "Ac", "Ad", "Ah"], "columns": [["2h"]]}]}"#;
    let setup = read_setup(setup).unwrap();
    let config = config::<RacingDemon>(1, &json!({"columns": 1}));
    for seed in 0..12 {
        Game::from_position(config, &setup, Seed::from(seed)).unwrap().check_invariants().unwrap();
    }
}

#[test]
fn the_gaps_of_a_lottery_are_filled() {
    let check = assert_filled::<CardLottery>;
    let tricks = r#"{"variant": "tricks"}"#;
    check(
        3,
        "{}",
        "{}",
        r#"{"/phase": "lead", "/leader": 1, "/mover": 1, "/seats/2/hand": 3, "/seats/2/score": -10,
        "/deals": 1, "/is_first_lead": false, "/prizes": [null, null, null, null], "/bankers_deck": 52}"#,
    );
    check(3, tricks, "{}", r#"{"/phase": "lead"}"#);
    check(3, "{}", r#"{"seats": [{}, {"hand": []}]}"#, r#"{"/leader": 2, "/deals": 0}"#);
    check(
        3,
        "{}",
        r#"{"seats": [{}, {}, {"played": ["7h"]}]}"#,
        r#"{"/phase": "answer", "/leader": 2, "/mover": 0}"#,
    );
    check(
        3,
        tricks,
        r#"{"seats": [{"played": ["7h"]}, {"played": ["8h"]}]}"#,
        r#"{"/phase": "follow", "/leader": 0, "/mover": 2}"#,
    );
    check(3, tricks, r#"{"seats": [{"played": ["7h"]}], "mover": 2}"#, r#"{"/mover": 2}"#);
    check(
        3,
        "{}",
        r#"{"prizes": [{}, {}, {}, {"chips": 5}]}"#,
        r#"{"/phase": "reveal", "/mover": 1, "/prizes/3/chips": 5, "/is_first_lead": true}"#,
    );
    check(
        3,
        r#"{"banker": 2}"#,
        r#"{"phase": "stake", "next_slot": 2}"#,
        r#"{"/mover": 2, "/leader": 1, "/seats/0/hand": 0,
        "/prizes/0/chips": 1, "/prizes/1/chips": 2, "/prizes/2/chips": 0, "/prizes/0/is_face_up": false}"#,
    );
    check(
        3,
        "{}",
        r#"{"phase": "deal"}"#,
        r#"{"/mover": 0, "/seats/0/hand": 0, "/prizes/3/chips": 4, "/deals": 0}"#,
    );
    check(
        3,
        "{}",
        r#"{"phase": "reveal", "next_slot": 2}"#,
        r#"{"/prizes/1/is_face_up": true, "/prizes/2/is_face_up": false, "/prizes/2/chips": 3}"#,
    );
    check(
        3,
        "{}",
        r#"{"seats": [{"won": ["2c", "3c"]}], "discards": ["3c", "4c"]}"#,
        r#"{"/discards": ["2c", "3c", "4c"], "/bankers_deck": 50}"#,
    );
    check(
        2,
        "{}",
        r#"{"dealers_deck": [null, "2c"], "bankers_deck": ["3c"]}"#,
        r#"{"/dealers_deck/1": "2c", "/bankers_deck/0": "3c"}"#,
    );
    // Few fillings keep three called prizes out of so many hands by chance.
    check(12, "{}", r#"{"phase": "reveal", "next_slot": 3}"#, r#"{"/prizes/2/is_face_up": true}"#);
}
