//! The properties that the targets share.

use cardrules::internal::escape_controls;
use cardrules::{Config, Entry, Error, Game, Language, Narrator, Position, Seed};
use serde_json::json;

/// An error may quote its input, but never with a character that a terminal would obey.
pub fn printable(error: &Error) {
    let message = error.to_string();
    assert!(!message.is_empty());
    assert_eq!(escape_controls(&message), message);
}

/// Panics with the record of the game, which is easier to read than the fuzzer's bytes.
#[track_caller]
pub fn expect<P: Position, T>(game: &Game<P>, result: cardrules::Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}\n{}", game.to_record().unwrap()),
    }
}

#[track_caller]
pub fn ensure<P: Position>(game: &Game<P>, holds: bool, otherwise: &str) {
    assert!(holds, "{otherwise}\n{}", game.to_record().unwrap());
}

#[track_caller]
pub fn invariants<P: Position>(game: &Game<P>) {
    expect(game, game.check_invariants());
    let position = game.position();
    let can_move = (0..position.players()).any(|seat| position.count_moves(seat) > 0);
    ensure(game, can_move == position.end().is_none(), "only a running game has a legal move");
}

pub fn is_same<P: Position>(game: &Game<P>, other: &Game<P>) -> bool {
    game == other && game.position().to_setup() == other.position().to_setup()
}

/// The save and the record are ASCII, and give the game and its metadata back.
pub fn files<P: Position>(game: &Game<P>) {
    let (save, record) = (game.to_json().unwrap(), game.to_record().unwrap());
    ensure(game, save.is_ascii() && record.is_ascii(), "a file is not ASCII");
    for loaded in [Game::from_json(&save), Game::from_record(&record)] {
        let loaded = expect(game, loaded);
        ensure(game, is_same(game, &loaded), "a file gives another game");
        ensure(game, loaded.to_json().unwrap() == save, "a file changes when it is written again");
    }
}

/// The position, written out in full, can be set by hand.
pub fn setup<P: Position>(game: &Game<P>) {
    let (position, setup) = (game.position(), game.position().to_setup());
    let config = expect(game, Config::<P>::new(position.players(), *position.options()));
    let again = expect(game, Game::from_position(config, &setup, Seed::from(0)));
    ensure(game, again.position().to_setup() == setup, "setting the position by hand changes it");
}

/// A sample is valid, looks the same to its seat, and owes nothing to the hidden cards.
pub fn sample<P: Position>(game: &Game<P>, seat: usize, seed: Seed) {
    let sample = expect(game, game.sample(seat, seed));
    expect(game, sample.check_invariants());
    let look = |game: &Game<P>| {
        let mut view = expect(game, game.view(Some(seat)));
        view.move_count = 0;
        json!(view)
    };
    ensure(game, look(&sample) == look(game), "a sample looks different to its seat");
    let again = expect(game, sample.sample(seat, seed));
    ensure(game, again == sample, "a sample depends on cards that its seat has not seen");
}

/// Every legal move passes the single-move check.
pub fn listed_moves<P: Position>(game: &Game<P>, seat: usize) {
    let position = game.position();
    let listed = position.legal_moves(seat);
    let are_legal = listed.iter().all(|&mv| position.check(Entry::by(seat, mv)).is_ok());
    ensure(game, are_legal, "a move is listed but refused");
    ensure(game, listed.len() == position.count_moves(seat), "the moves are miscounted");
    ensure(game, listed.is_empty() != position.has_move(seat), "to_move is wrong");
}

pub fn told(subject: &serde_json::Value) {
    for language in [Language::English, Language::Russian] {
        let sentence = Narrator::new(language, Vec::new()).describe_json(&subject.to_string());
        assert!(sentence.is_ok(), "{sentence:?} for {subject}");
    }
}
