//! Each failure carries its values.

use cardrules::internal::read_setup;
use cardrules::{
    Config, Conflict, Deck, Dialect, Entry, EntryFault, Error, ErrorKind, Expected, Game,
    JsonProblem, LoadFault, Move, Options, RacingDemon, RecordFault, Seed, card_lottery,
    racing_demon,
};
use serde_json::{Value, json};

fn game() -> Game<RacingDemon> {
    Game::from_seed(Config::new(2, Default::default()).unwrap(), Seed::from(7))
}

fn options<O: Options>(given: Value) -> Result<O, Error> {
    O::from_map(given.as_object().unwrap().clone())
}

fn load_fault(result: Result<Game<RacingDemon>, Error>) -> (Option<usize>, LoadFault) {
    let Err(Error::Load { line, fault }) = result else { panic!("{result:?}") };
    (line, *fault)
}

#[test]
fn an_argument_has_its_name_and_what_is_allowed() {
    let Err(Error::BadArgument(bad)) = Config::<RacingDemon>::new(0, Default::default()) else {
        panic!()
    };
    assert_eq!((&*bad.name, bad.expected), ("players", Expected::Range { min: 1, max: 255 }));
    assert_eq!(game().view(Some(2)), Err(Error::NoSuchSeat { seat: 2, players: 2 }));
    let config = Config::<RacingDemon>::new(2, Default::default()).unwrap();
    let conflict = Conflict::DeckCount { players: 2, needed: 2, given: 0 };
    assert_eq!(Game::from_decks(config, &[]), Err(Error::Conflict(conflict)));
}

#[test]
fn one_error_can_be_worded_in_two_dialects() {
    let shouting = Dialect { yes: "YES", no: "NO", null: "NIL", name: str::to_uppercase };
    let error = options::<card_lottery::Options>(json!({"pairs": null})).unwrap_err();
    assert_eq!(error.message(shouting), "pairs must be YES or NO, not NIL");
    assert_eq!(error.to_string(), "pairs must be true or false, not null");
    assert_eq!(error.kind(), ErrorKind::Type);
    let error = game().events(None, 1).unwrap_err();
    assert_eq!(error.message(shouting), "SINCE must be from 0 to the game's MOVE_COUNT, 0, not 1");
}

#[test]
fn an_option_has_its_limits_and_the_value_given() {
    let error = options::<racing_demon::Options>(json!({"columns": 9})).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Setup);
    let Error::BadOption(bad) = error else { panic!() };
    assert_eq!((&*bad.spec.name, bad.given), ("columns", json!(9)));
}

#[test]
fn a_deck_has_the_cards_that_are_wrong() {
    let mut cards = *game().decks().unwrap()[0].cards();
    let lost = std::mem::replace(&mut cards[0], game().decks().unwrap()[0].cards()[1]);
    let expected =
        Error::BadDeck { count: 52, repeated: [cards[0]].into(), missing: [lost].into() };
    assert_eq!(Deck::new(&cards), Err(expected));
}

#[test]
fn a_position_has_the_path_to_its_fault() {
    for (setup, path, kind) in [
        (r#"{"seats": [{}, {"demon": "2h"}]}"#, "seats 1 demon", ErrorKind::Type),
        (r#"{"seats": [{"demon": ["invalid type"]}]}"#, "seats 0 demon 0", ErrorKind::Setup),
        (r#"{"out": 0.5}"#, "out", ErrorKind::Type),
        (r#"{"out": 256}"#, "out", ErrorKind::Setup),
        (r#"{"end": 1}"#, "end", ErrorKind::Type),
        (r#"{"end": "soon"}"#, "end", ErrorKind::Setup),
    ] {
        let error = read_setup::<racing_demon::Setup>(setup).unwrap_err();
        let Error::BadPosition(fault) = &error else { panic!("{error}") };
        assert_eq!((&*fault.path().join(" "), error.kind()), (path, kind), "{error}");
    }
}

#[test]
fn a_file_has_its_line_and_its_cause() {
    let headers = "[Game racing-demon]\n[Players 2]\n[Seed 7]\n";
    let record = |rest| load_fault(Game::from_record(&format!("{headers}{rest}")));
    let cause = Error::NoSuchSeat { seat: 2, players: 2 };
    let refused = LoadFault::BadMove { number: 2, entry: Entry::by(2, Move::Ready), cause };
    assert_eq!(record("0: ready\n2: ready"), (Some(5), refused));
    assert!(matches!(record("[Rules 9]").1, LoadFault::NewerVersion(newer) if newer.version == 9));
    let gap = RecordFault::WrongMoveNumber { expected: 2 };
    assert_eq!(record("1. 0: ready\n3. 1: ready"), (Some(5), gap.into()));
    let twice = RecordFault::RepeatedHeader { name: "Players".into() };
    assert_eq!(record("[Players 2]"), (Some(4), twice.into()));

    let save = game().to_json().unwrap();
    let changed = |old, new| load_fault(Game::from_json(&save.replace(old, new)));
    let (_, fault) = changed(r#""rules":1"#, r#""rules":9"#);
    assert!(matches!(fault, LoadFault::NewerVersion(newer) if newer.version == 9));
    let (line, fault) = changed(r#""moves":[]"#, "\"moves\":[\n\"0: ready\",\n7]");
    let LoadFault::BadSave { fault, .. } = fault else { panic!() };
    assert_eq!((line, fault.path().join(".")), (Some(3), "moves.1".into()));
    assert!(matches!(fault.problem(), JsonProblem::WrongType { .. }));
    let (_, fault) = changed(r#""metadata":{}"#, r#""metadata":{"a":1,"a":2}"#);
    let LoadFault::BadSave { fault, .. } = fault else { panic!() };
    assert_eq!(fault.problem(), &JsonProblem::RepeatedKey("a".into()));
    assert!(matches!(changed("null}", "nu").1, LoadFault::CutShort { .. }));
}

#[test]
fn an_entry_says_which_part_is_wrong() {
    let fault = EntryFault::NotHostsMove;
    assert_eq!(
        "host: turn".parse::<Entry>(),
        Err(Error::BadEntry { text: "host: turn".into(), fault })
    );
}
