//! Comparing a program's answer with the engine's, and telling one kind of difference from another.

use std::collections::HashSet;

use cardrules::{End, Entry, Move, MoveKind, Position, RefusalCode, for_game};
use serde_json::{Value, json};

use super::answer::{Answer, Field};
use super::compare::{Mismatch, compare, show};
use super::ignore::Convention;
use super::referee::Referee;

/// The kind of a difference. Shrinking keeps it, so that one fault is not swapped for another.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Symptom {
    /// The program accepts or lists a move that earns this code.
    Allows(RefusalCode),
    /// The program refuses or leaves out a legal move with this verb.
    Forbids(MoveKind),
    /// The program gives another code than this one.
    WrongCode(Option<RefusalCode>),
    /// A move that both refused, with this code, changed the program's state.
    ChangedByRefusal(RefusalCode),
    /// Any other wrong value, by its place and the way in which the game has ended.
    WrongValue(String, Option<End>),
    /// The program broke down on a move that earns this code, or on any other message.
    Breakdown(Option<RefusalCode>),
}

#[derive(Clone)]
pub(super) struct Difference {
    pub symptom: Symptom,
    /// The part of the answer, as in `scores` or `view.seats.waste`.
    pub place: String,
    /// A description that can end a sentence.
    pub words: String,
    /// A move that was wrongly listed or left out.
    pub listed: Option<Entry>,
}

/// The engine's value for a field.
pub(super) fn expected(referee: &Referee, field: Field) -> Option<Value> {
    let seats = 0..referee.players();
    Some(match field {
        Field::Accepted => json!(referee.last?.1.code.is_none()),
        Field::Code => json!(referee.last?.1.code),
        Field::End => json!(referee.end()),
        Field::Scores => for_game!(&referee.game, game => json!(game.position().scores())),
        Field::Winners => for_game!(&referee.game, game => json!(game.position().winners())),
        Field::LegalMoves => seats.map(|seat| json!(legal_moves(referee, seat))).collect(),
        Field::View => view(referee, None),
        Field::Views => seats.map(|seat| view(referee, Some(seat))).collect(),
    })
}

fn legal_moves(referee: &Referee, seat: usize) -> Vec<Move> {
    let mut moves = for_game!(&referee.game, game => game.position().legal_moves(seat));
    moves.retain(|&mv| !referee.passes_over(Entry::by(seat, mv)));
    moves
}

fn view(referee: &Referee, viewer: Option<usize>) -> Value {
    let mut view = for_game!(&referee.game, game => json!(game.view(viewer).ok()));
    trim_view(referee, viewer, &mut view);
    view
}

/// Takes out of a view what is passed over.
fn trim_view(referee: &Referee, viewer: Option<usize>, view: &mut Value) {
    let Some(fields) = view.as_object_mut() else { return };
    // The engine counts the moves that it makes unasked, and the program may or may not.
    if referee.ignored.has(Convention::Ready) || referee.ignored.has(Convention::TurnOverAndShow) {
        fields.shift_remove("move_count");
    }
    if let (Some(seat), Some(Value::Array(moves))) = (viewer, fields.get_mut("legal_moves")) {
        moves.retain(|legal| {
            read_move(&legal["move"]).is_none_or(|mv| !referee.passes_over(Entry::by(seat, mv)))
        });
    }
}

fn read_move(text: &Value) -> Option<Move> {
    text.as_str()?.parse().ok()
}

/// The differences in the answer, in the order of the fields, but for those at muted places.
pub(super) fn judge(referee: &Referee, answer: &Answer, muted: &[String]) -> Vec<Difference> {
    let mut differences = Vec::new();
    for (&field, given) in &answer.fields {
        let mut found = match given {
            Value::Array(lists)
                if field == Field::LegalMoves && lists.len() == referee.players() =>
            {
                let mut seats = lists.iter().enumerate();
                Vec::from_iter(seats.find_map(|(seat, list)| judge_moves(referee, seat, list)))
            }
            _ => judge_field(referee, field, given),
        };
        found.retain(|difference| !muted.contains(&difference.place));
        let is_of_state = !matches!(field, Field::Accepted | Field::Code);
        if is_of_state && let Some(code) = referee.last_refusal() {
            // The answer before this one was right, so the refused move is the cause.
            for difference in &mut found {
                difference.symptom = Symptom::ChangedByRefusal(code);
                difference.listed = None;
                difference.words = format!(
                    "which was rightly refused ({}) but changed the program's state: {}",
                    <&str>::from(code),
                    difference.words
                );
            }
        }
        differences.append(&mut found);
    }
    differences
}

fn judge_field(referee: &Referee, field: Field, given: &Value) -> Vec<Difference> {
    let Some(expected) = expected(referee, field) else { return Vec::new() };
    let mismatches = if field.has_views() && !referee.ignored.names().is_empty() {
        let mut given = given.clone();
        match &mut given {
            Value::Array(views) => {
                for (seat, view) in views.iter_mut().enumerate().take(referee.players()) {
                    trim_view(referee, Some(seat), view);
                }
            }
            view => trim_view(referee, None, view),
        }
        compare(field.name(), &given, &expected)
    } else {
        compare(field.name(), given, &expected)
    };
    let describe = |mismatch: Mismatch| {
        let mismatch = mismatch.in_field(field.name());
        let (place, mut words) = (mismatch.place(), mismatch.to_string());
        let symptom = match (field, referee.last, referee.last_refusal()) {
            (Field::Accepted, _, Some(code)) => {
                words += &format!(" ({})", <&str>::from(code));
                Symptom::Allows(code)
            }
            (Field::Accepted, Some((entry, _)), None) => Symptom::Forbids(entry.mv.kind()),
            (Field::Code, _, code) => Symptom::WrongCode(code),
            _ => Symptom::WrongValue(place.clone(), referee.end()),
        };
        Difference { symptom, place, words, listed: None }
    };
    mismatches.into_iter().map(describe).collect()
}

fn judge_moves(referee: &Referee, seat: usize, given: &Value) -> Option<Difference> {
    let legal = legal_moves(referee, seat);
    let tell = |detail: String, symptom: Option<Symptom>, mv: Option<Move>| {
        let lists =
            Mismatch::new(given, Some(&json!(legal))).at_index(seat).in_field("legal_moves");
        Some(Difference {
            symptom: symptom.unwrap_or_else(|| Symptom::WrongValue(lists.place(), None)),
            place: lists.place(),
            words: format!("{lists}{detail}"),
            listed: mv.map(|mv| Entry::by(seat, mv)),
        })
    };
    let Some(items) = given.as_array() else { return tell(String::new(), None, None) };
    let mut unlisted: HashSet<_> = legal.iter().copied().collect();
    for item in items {
        let Some(mv) = read_move(item) else {
            return tell(format!(": {} is no move", show(item)), None, None);
        };
        if !unlisted.remove(&mv) && !referee.passes_over(Entry::by(seat, mv)) {
            let refusal = referee.refusal(Entry::by(seat, mv));
            let why = match refusal {
                Some(code) => format!("is illegal ({})", <&str>::from(code)),
                None if legal.contains(&mv) => "is listed twice".into(),
                None => "is accepted but not to be listed".into(),
            };
            return tell(format!(": '{mv}' {why}"), refusal.map(Symptom::Allows), Some(mv));
        }
    }
    let &missing = legal.iter().find(|mv| unlisted.contains(mv))?;
    let symptom = Symptom::Forbids(missing.kind());
    tell(format!(": '{missing}' is missing"), Some(symptom), Some(missing))
}
