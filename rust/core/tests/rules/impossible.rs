//! Each line of `impossible.jsonl` is a position with a part of each fault that it must be refused for.

use cardrules::internal::read_setup;
use cardrules::{
    CardLottery, Error, Game, Position, PositionFault, PositionPart, RacingDemon, Seed,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::tables::{config, set};

#[derive(Deserialize)]
struct Case {
    game: String,
    players: usize,
    options: Value,
    position: Value,
    faults: Vec<String>,
}

fn faults<P: Position>(case: &Case) -> Vec<PositionFault> {
    let (config, setup) =
        (config::<P>(case.players, &case.options), read_setup(&case.position.to_string()));
    match Game::from_position(config, &setup.unwrap(), Seed::from(1)) {
        Err(Error::Impossible(faults)) => faults,
        other => other.map(|_| Vec::new()).unwrap(),
    }
}

#[test]
fn an_impossible_position_is_refused_for_its_faults_and_no_others() {
    for line in include_str!("impossible.jsonl").lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let found = match case.game.as_str() {
            RacingDemon::NAME => faults::<RacingDemon>(&case),
            _ => faults::<CardLottery>(&case),
        };
        let are_named =
            found.iter().zip(&case.faults).all(|(fault, part)| fault.to_string().contains(part));
        assert!(are_named && found.len() == case.faults.len(), "{found:?} for {line}");
    }
}

#[test]
fn two_piles_that_are_too_long_are_a_fault_as_one_is() {
    let long = json!(vec!["2c"; 53]);
    let piles =
        ["discards", "bankers_deck", "dealers_deck", "hand", "set_aside", "shown", "played", "won"];
    for pair in piles.windows(2) {
        let mut setup = json!({"end": "stopped", "seats": [{}]});
        for &pile in pair {
            let is_shared = piles[..3].contains(&pile);
            (if is_shared { &mut setup } else { &mut setup["seats"][0] })[pile] = long.clone();
        }
        let error = set::<CardLottery>(2, "{}", &setup.to_string()).unwrap_err();
        assert!(error.to_string().contains("more than 52 cards"), "{pair:?}: {error}");
    }
}

#[test]
fn a_fault_names_the_part_that_has_it() {
    let parts = |error| match error {
        Error::Impossible(faults) => faults.iter().map(|fault| fault.part).collect::<Vec<_>>(),
        other => panic!("{other}"),
    };
    let race = r#"{"seats": [{}, {"columns": [["2c"], ["Kh", "5c"]]}],
        "centre": [{"top": "Ah"}, {"top": "2d", "owners": [0]}]}"#;
    assert_eq!(
        parts(set::<RacingDemon>(2, "{}", race).unwrap_err()),
        [PositionPart::CentrePile(1), PositionPart::Column { seat: 1, index: 1 }]
    );
    let lottery = r#"{"seats": [{"hand": ["2c"]}, {"hand": ["2c"], "shown": ["3c"]}]}"#;
    assert_eq!(
        parts(set::<CardLottery>(2, "{}", lottery).unwrap_err()),
        [PositionPart::Decks, PositionPart::Seat(1)]
    );
}
