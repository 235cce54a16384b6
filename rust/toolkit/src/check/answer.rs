//! Reading a program's answer to one message, and comparing it with the engine's.

use std::collections::HashSet;

use cardrules::internal::quote;
use cardrules::{Entry, Game, Move, Position, RefusalCode};
use serde_json::{Map, Value, json};

use super::difference::{Difference, compare};

/// The fields of an answer, in the order in which they are compared.
pub(super) const FIELDS: [&str; 8] =
    ["accepted", "code", "end", "scores", "winners", "legal_moves", "view", "views"];

/// The engine's result for a message: `None` for a `start`, `Some(None)` for a move that was made,
/// and otherwise the refusal's code.
pub(super) type Outcome = Option<Option<RefusalCode>>;

/// The fields of a line, or what the program did wrong.
pub(super) fn read(line: &str, is_to_move: bool) -> Result<Map<String, Value>, String> {
    let line = line.trim_start_matches('\u{feff}');
    let printed = || format!("the program printed {}", quote(line.trim()));
    match serde_json::from_str(line) {
        Ok(Value::Object(fields))
            if !is_to_move || fields.get("accepted").is_some_and(Value::is_boolean) =>
        {
            Ok(fields)
        }
        Ok(Value::Object(_)) => {
            Err(format!("{}, with no \"accepted\" of true or false", printed()))
        }
        Ok(_) => Err(format!("{}, which is not a JSON object", printed())),
        Err(_) => Err(format!(
            "{}, which is not one line of JSON (logs belong on standard error)",
            printed()
        )),
    }
}

/// The engine's value for one of the [`FIELDS`].
pub(super) fn expected<P: Position>(
    game: &Game<P>,
    outcome: Outcome,
    field: &str,
) -> Option<Value> {
    let (position, seats) = (game.position(), 0..game.position().players());
    Some(match field {
        "accepted" => json!(outcome?.is_none()),
        "code" => json!(outcome?),
        "end" => json!(position.end()),
        "scores" => json!(position.scores()),
        "winners" => json!(position.winners()),
        "legal_moves" => seats.map(|seat| json!(position.legal_moves(seat))).collect(),
        "view" => json!(game.view(None).ok()),
        _ => seats.map(|seat| json!(game.view(Some(seat)).ok())).collect(),
    })
}

/// The first field that differs, a description that can end a sentence, and any move that was
/// wrongly listed or left out.
pub(super) fn judge<P: Position>(
    game: &Game<P>,
    outcome: Outcome,
    answer: &Map<String, Value>,
) -> Option<(&'static str, String, Option<Entry>)> {
    FIELDS.into_iter().find_map(|field| {
        let given = answer.get(field)?;
        if let Some(lists) = given.as_array().filter(|_| field == "legal_moves")
            && lists.len() == game.position().players()
        {
            let mut seats = lists.iter().enumerate();
            let (words, suspect) =
                seats.find_map(|(seat, list)| judge_moves(game.position(), seat, list))?;
            return Some((field, words, suspect));
        }
        let difference = compare(field, given, &expected(game, outcome, field)?)?.in_field(field);
        let code = outcome.flatten().filter(|_| field == "accepted");
        let code = code.map_or(String::new(), |code| format!(" ({})", <&str>::from(code)));
        Some((field, format!("{difference}{code}"), None))
    })
}

fn judge_moves<P: Position>(
    position: &P,
    seat: usize,
    given: &Value,
) -> Option<(String, Option<Entry>)> {
    let legal = position.legal_moves(seat);
    let tell = |detail: String, mv: Option<Move>| {
        let lists =
            Difference::new(given, Some(&json!(legal))).at_index(seat).in_field("legal_moves");
        Some((format!("{lists}{detail}"), mv.map(|mv| Entry::by(seat, mv))))
    };
    let Some(items) = given.as_array() else { return tell(String::new(), None) };
    let mut unlisted: HashSet<_> = legal.iter().copied().collect();
    for item in items {
        let Some(mv) = item.as_str().and_then(|text| text.parse::<Move>().ok()) else {
            return tell(format!(": {} is no move", Difference::new(item, None).given), None);
        };
        if !unlisted.remove(&mv) {
            let why = match position.check(Entry::by(seat, mv)) {
                Err(reason) => format!("is illegal ({})", <&str>::from(reason.code)),
                Ok(()) if legal.contains(&mv) => "is listed twice".into(),
                Ok(()) => "is accepted but not to be listed".into(),
            };
            return tell(format!(": '{mv}' {why}"), Some(mv));
        }
    }
    let &missing = legal.iter().find(|mv| unlisted.contains(mv))?;
    tell(format!(": '{missing}' is missing"), Some(missing))
}
