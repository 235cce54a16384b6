//! A sample keeps all that its seat knows, and deals the rest anew.

use std::collections::BTreeSet;

use cardrules::{Card, CardLottery, Game, Position, RacingDemon, Seed};
use serde_json::{Value, json};

use crate::pinned;
use crate::tables::set;

fn check_sample<P: Position>(game: &Game<P>, seat: usize) {
    if !game.move_count().is_multiple_of(if P::IS_RACE { 20 } else { 3 }) {
        return;
    }
    let sample = game.sample(seat, Seed::from(5)).unwrap();
    sample.check_invariants().unwrap();
    let (position, sampled) = (game.position(), sample.position());
    assert_eq!(sampled.layout(Some(seat)), position.layout(Some(seat)));
    assert_eq!(sampled.legal_moves(seat), position.legal_moves(seat));
    // The two differ only in hidden cards, so the same seed must give the same sample of both.
    assert!(sample.sample(seat, Seed::from(5)).unwrap() == sample);
}

#[test]
fn a_sample_is_valid_looks_the_same_and_owes_nothing_to_hidden_cards() {
    for table in pinned::tables() {
        match table.game.as_str() {
            RacingDemon::NAME => drop(table.play::<RacingDemon>(check_sample)),
            _ => drop(table.play::<CardLottery>(check_sample)),
        }
    }
}

/// The setups of many samples for seat 0.
fn samples<P: Position>(game: &Game<P>) -> Vec<Value> {
    let sample = |seed| game.sample(0, Seed::from(seed)).unwrap();
    let valid = (0..20).map(sample).inspect(|sample| sample.check_invariants().unwrap());
    valid.map(|sample| json!(sample.position().to_setup())).collect()
}

fn values_at(setups: &[Value], pointer: &str) -> BTreeSet<String> {
    setups.iter().map(|setup| setup.pointer(pointer).unwrap().to_string()).collect()
}

#[track_caller]
fn assert_dealt_anew<P: Position>(game: &Game<P>, changing: &[&str], kept: &[&str]) {
    let (setups, original) = (samples(game), [json!(game.position().to_setup())]);
    for pointer in changing {
        assert!(values_at(&setups, pointer).len() > 1, "{pointer} never changes");
    }
    for pointer in kept {
        assert_eq!(values_at(&setups, pointer), values_at(&original, pointer), "{pointer}");
    }
}

#[test]
fn a_race_keeps_the_cards_that_have_shown() {
    let setup = r#"{"seats": [{"demon": ["2c", "3c", "4c"], "waste": ["5c", "6c", "7c", "8c"],
        "stock": ["9c", "Tc"], "shown": ["Tc"], "columns": [["Ah"]]}]}"#;
    let mut game = set::<RacingDemon>(1, "{}", setup).unwrap();
    assert_dealt_anew(
        &game,
        &["/seats/0/demon/1", "/seats/0/demon/2", "/seats/0/waste/0", "/seats/0/stock/0"],
        &["/seats/0/demon/0", "/seats/0/waste/1", "/seats/0/stock/1", "/seats/0/columns"],
    );
    game.play(0, "turn".parse().unwrap()).unwrap();
    assert_dealt_anew(
        &game,
        &["/seats/0/waste/0", "/seats/0/stock/0"],
        &["/seats/0/waste/1", "/seats/0/waste/4", "/seats/0/waste/5"],
    );
}

#[test]
fn a_card_uncovered_on_the_waste_stays_known() {
    let setup = r#"{"seats": [{"waste": ["5c", "6c", "7c", "8c", "Ad"], "columns": [["Ah"]]}]}"#;
    let mut game = set::<RacingDemon>(1, "{}", setup).unwrap();
    for mv in ["centre Ad", "turn"] {
        game.play(0, mv.parse().unwrap()).unwrap();
    }
    assert_dealt_anew(&game, &["/seats/0/waste/0"], &["/seats/0/waste/1", "/seats/0/waste/2"]);
}

#[test]
fn a_sample_of_a_race_is_never_stalled() {
    // Only an ace can be played, and about one deal in five leaves all four out of reach.
    let setup = r#"{"seats": [{"demon": ["Kc", null, null], "columns": [["2c"]], "stock": ["3c", "4c", "Ah"]}]}"#;
    let game = set::<RacingDemon>(1, r#"{"columns": 1}"#, setup).unwrap();
    assert_dealt_anew(&game, &["/seats/0/stock/2"], &[]);
}

#[test]
fn a_lottery_keeps_the_viewers_cards_and_those_shown() {
    let setup = r#"{"seats": [{"hand": ["2c", "3c"]}, {"hand": ["Ac", "Kh"], "shown": ["Ac"]}]}"#;
    let game = set::<CardLottery>(3, "{}", setup).unwrap();
    assert_dealt_anew(
        &game,
        &["/seats/1/hand/1", "/seats/2/hand", "/dealers_deck/0", "/bankers_deck/0"],
        &["/seats/0", "/seats/1/hand/0"],
    );
}

#[test]
fn only_a_looker_keeps_the_face_down_prizes() {
    for (lookers, is_known) in [("[0]", true), ("[1]", false)] {
        let setup = format!(
            r#"{{"lookers": {lookers}, "prizes": [{{"is_face_up": true}}, {{}}, {{}}, {{}}],
            "seats": [{{"set_aside": [null]}}, {{"set_aside": [null]}}]}}"#
        );
        let game = set::<CardLottery>(2, "{}", &setup).unwrap();
        let (mut changing, mut kept) = (vec!["/seats/1/set_aside"], vec!["/prizes/0", "/seats/0"]);
        if is_known { &mut kept } else { &mut changing }.extend(["/prizes/1", "/prizes/3"]);
        assert_dealt_anew(&game, &changing, &kept);
    }
}

/// How many samples give the other seat the ace of clubs, when it holds nearly every hidden card.
fn times_ace_is_held(phase: &str, is_face_up: bool) -> usize {
    let hand = Value::from(vec![Value::Null; 20]);
    let discards = json!(Card::all().skip(26).collect::<Vec<_>>());
    let setup = format!(
        r#"{{{phase}, "seats": [{{"hand": []}}, {{"hand": {hand}}}], "dealers_deck": ["Ac"],
        "prizes": [{{"card": "Ac", "is_face_up": {is_face_up}}}, {{}}, {{}}, {{}}], "deals": 1,
        "discards": {discards}}}"#
    );
    let game = set::<CardLottery>(2, r#"{"tickets": "all"}"#, &setup).unwrap();
    samples(&game).iter().filter(|setup| setup["seats"][1]["hand"][0] == "Ac").count()
}

#[test]
fn a_prize_that_was_called_and_not_won_is_in_no_hand() {
    assert_eq!(times_ace_is_held(r#""phase": "reveal", "next_slot": 1"#, true), 0);
    assert_eq!(times_ace_is_held(r#""phase": "deal""#, true), 0);
    assert!(times_ace_is_held(r#""phase": "reveal", "next_slot": 0"#, true) > 0);
    assert!(times_ace_is_held(r#""phase": "deal""#, false) > 0);
}

#[test]
fn an_unwon_card_stays_out_of_hands_that_take_every_other_card() {
    let cards: Vec<_> = Card::all().collect();
    let setup = json!({
        "phase": "reveal", "next_slot": 1, "prizes": [{"card": "Ac", "is_face_up": true}, {}, {}, {}],
        "seats": [{"hand": cards[1..4]}, {"hand": cards[4..7]}], "discards": cards[7..],
    });
    let game = set::<CardLottery>(2, "{}", &setup.to_string()).unwrap();
    for seed in 0..20 {
        game.sample(0, Seed::from(seed)).unwrap().check_invariants().unwrap();
    }
}
