//! Any text as a card or a move.

use cardrules::internal::{common_moves, move_index};
use cardrules::{Card, Entry, Error, Language, Move, MoveKind, Narrator};

use crate::checks;

pub fn card(text: &str) {
    let Some(card) = parsed(text.parse::<Card>()) else { return };
    assert_eq!(Card::new(card.rank(), card.suit()), Some(card));
    assert_eq!(card.to_string().parse(), Ok(card));
    assert_eq!(format!(" {text} ").parse(), Ok(card));
    assert_eq!(format!("follow {text}").parse(), Ok(Move::Follow(card)));
    for language in [Language::English, Language::Russian] {
        assert_eq!(Narrator::new(language, Vec::new()).card(card).parse(), Ok(card));
    }
}

pub fn any_move(text: &str) {
    if let Some(kind) = parsed(text.parse::<MoveKind>()) {
        assert_eq!(<&str>::from(kind).parse(), Ok(kind));
    }
    if let Some(entry) = parsed(text.parse::<Entry>()) {
        assert_eq!(entry.to_string().parse(), Ok(entry));
    }
    let Some(mv) = parsed(text.parse::<Move>()) else { return };
    assert_eq!(mv.to_string().parse(), Ok(mv));
    assert_eq!(Move::from_parts(mv.kind(), mv.cards(), mv.number()), Ok(mv));
    assert_eq!(format!("3: {text}").parse(), Ok(Entry::by(3, mv)));
    if let Some(&listed) = move_index(mv).and_then(|index| common_moves().get(index)) {
        assert_eq!(listed, mv);
    }
}

fn parsed<T>(result: Result<T, impl Into<Error>>) -> Option<T> {
    let result = result.map_err(Into::into);
    if let Err(error) = &result {
        assert!(matches!(error, Error::Notation(_) | Error::BadEntry { .. }), "{error:?}");
        checks::printable(error);
    }
    result.ok()
}
