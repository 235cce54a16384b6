//! Turns of a race that random games seldom reach.

use cardrules::internal::{Movers, Rules};
use cardrules::{Game, Move, Position, RacingDemon};

use crate::tables::set;

fn play(game: &mut Game<RacingDemon>, entry: &str) {
    game.submit(entry.parse().unwrap(), None).unwrap();
    game.check_invariants().unwrap();
}

#[test]
fn a_seat_that_plays_its_last_waste_card_can_no_longer_turn() {
    let setup = r#"{"seats": [{"waste": ["As"]}], "centre": [{"top": "Kc"}, {"top": "Kd"}, {"top": "Kh"}]}"#;
    let mut game = set::<RacingDemon>(2, "{}", setup).unwrap();
    assert_eq!(game.position().movers(), Movers::Everyone);
    play(&mut game, "0: centre As");
    assert_eq!(game.position().movers(), Movers::Some);
    assert!(!game.legal_moves(0).unwrap().contains(&Move::Turn));
    play(&mut game, "host: shift");
}

#[test]
fn each_king_in_the_centre_earns_its_bonus() {
    let setup = r#"{"seats": [{"demon": ["Kh", "2s"], "columns": [["As"]]}], "centre": [{"top": "Kc"}, {"top": "Qh"}]}"#;
    let mut game = set::<RacingDemon>(1, r#"{"king_bonus": 5, "penalty": 3}"#, setup).unwrap();
    assert_eq!(game.position().scores(), [25 + 5 - 6]);
    play(&mut game, "0: centre Kh");
    assert_eq!(game.position().scores(), [26 + 10 - 3]);
}

/// Whether the table can advance, when only the columns of seat 0 could let it.
fn can_advance(column_moves: &str, columns: &str, buried: &str) -> bool {
    // The centre wants 6s. Every other card that could be played lies deep in a demon.
    let setup = format!(
        r#"{{"centre": [{{"top": "5s", "owners": [1, 1, 1, 1, 1]}}], "seats": [
        {{"columns": {columns}, "demon": ["Kc", "Ac", "Ad", "Ah", "As", {buried}]}},
        {{"columns": [["Kd"], ["Kh"]], "demon": ["Kc", "Ac", "Ad", "Ah", "6s", "Qc", "Qs"]}}]}}"#
    );
    let options = format!(r#"{{"columns": 2, "column_moves": "{column_moves}"}}"#);
    match set::<RacingDemon>(2, &options, &setup) {
        Ok(_) => true,
        Err(error) if error.to_string().contains("the table is stalled") => false,
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn a_stall_allows_for_what_moves_between_columns_can_do() {
    for (columns, buried, expected) in [
        // 5d can move to 6c, which uncovers 6s.
        (r#"[["6s", "5d"], ["6c"]]"#, r#""4c", "4s", "5h""#, [true, false, false]),
        // 5d can move to 6c, which empties a column.
        (r#"[["5d"], ["6c"]]"#, r#""4c", "4s", "5h", "6s""#, [true, true, false]),
        // 6h can move to 7c and back, to no purpose.
        (r#"[["8d", "7s", "6h"], ["7c"]]"#, r#""5c", "5s", "6d", "6s""#, [false, false, false]),
    ] {
        let found = ["runs", "whole", "none"].map(|moves| can_advance(moves, columns, buried));
        assert_eq!(found, expected, "{columns}");
    }
}
