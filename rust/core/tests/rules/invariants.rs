//! The checks that no setup can fail, shown positions that unchecked moves have broken.

use cardrules::internal::NoLog;
use cardrules::{CardLottery, Position, RacingDemon};

use crate::tables::set;

#[track_caller]
fn assert_found<P: Position>(setup: &str, entry: &str, fault: &str) {
    let mut position = set::<P>(2, "{}", setup).unwrap().position().clone();
    position.apply_unchecked(entry.parse().unwrap(), &mut NoLog);
    let faults = position.faults();
    assert!(faults.iter().any(|found| found.to_string().contains(fault)), "{faults:?}");
}

#[test]
fn a_broken_race_is_noticed() {
    let check = assert_found::<RacingDemon>;
    let setup = r#"{"seats": [{"demon": ["5c", "6c"], "columns": [["Kh"], ["3d"]], "stock": ["Ad"]},
        {"is_ready": false}], "centre": [{"top": "Ah"}]}"#;
    check(setup, "0: ready", "the counts of seats are wrong");
    check(setup, "0: centre Ad", "seat 0: Ad appears more than once");
    check(setup, "0: centre Ad", "seat 0: 5c is missing");
    check(setup, "0: column 5c 0", "column 0 (Kh 5c) must descend");
    check(setup, "0: column 5c 7", "seat 0: the summary of its columns is wrong");
    check(setup, "0: centre 3d 0", "seat 0: its score is");
    check(setup, "0: centre 3d 0", "the centre's summary is wrong");
}

#[test]
fn a_lottery_that_goes_on_after_its_end_is_noticed() {
    let setup = r#"{"seats": [{"hand": ["2c"]}, {"hand": []}], "end": "last_holder"}"#;
    assert_found::<CardLottery>(setup, "0: lead 2c", "the end does not fit");
}

#[test]
fn a_broken_lottery_is_noticed() {
    let setup = r#"{"seats": [{"hand": ["2c"]}], "dealers_deck": ["3c"]}"#;
    assert_found::<CardLottery>(
        setup,
        "1: lead 3c",
        "the dealer's deck: 3c appears more than once",
    );
}
