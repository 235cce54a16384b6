//! The places at which a program's JSON differs from the engine's.

use std::fmt;

use cardrules::Move;
use cardrules::internal::shorten;
use serde_json::Value;

const MAX_VALUE_LENGTH: usize = 240;
const MAX_MISMATCHES: usize = 30;

pub(super) struct Mismatch {
    /// As in `.views[0].seats[1].demon_size`.
    path: String,
    /// The names in the path, innermost first.
    names: Vec<String>,
    given: String,
    expected: String,
}

pub(super) fn show(value: &Value) -> String {
    shorten(&value.to_string(), MAX_VALUE_LENGTH)
}

impl Mismatch {
    pub fn new(given: &Value, expected: Option<&Value>) -> Self {
        let expected = expected.map_or_else(|| "no such field".into(), show);
        Self { path: String::new(), names: Vec::new(), given: show(given), expected }
    }

    pub fn in_field(mut self, name: &str) -> Self {
        let name = shorten(name, 40);
        self.path = format!(".{name}{}", self.path);
        self.names.push(name);
        self
    }

    pub fn at_index(mut self, index: usize) -> Self {
        self.path = format!("[{index}]{}", self.path);
        self
    }

    /// The start of the path, alike for every seat and viewer, as in `view.seats.demon_size`.
    pub fn place(&self) -> String {
        let names = self.names.iter().rev().take(3);
        let names = names.map(|name| if name == "views" { "view" } else { name });
        names.collect::<Vec<_>>().join(".")
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, Self { given, expected, .. }) = (self.path.trim_start_matches('.'), self);
        write!(f, "for {path} the program gave {given} and the engine {expected}")
    }
}

/// The first mismatch under each name. `given` may leave out any field, at any depth. `name` is
/// that of the field that holds it.
pub(super) fn compare(name: &str, given: &Value, expected: &Value) -> Vec<Mismatch> {
    let is_same = match (given, expected) {
        (Value::Object(fields), Value::Object(all)) => {
            let mismatches = fields.iter().flat_map(|(name, given)| {
                let mismatches = match all.get(name) {
                    Some(expected) => compare(name, given, expected),
                    None => vec![Mismatch::new(given, None)],
                };
                mismatches.into_iter().map(move |mismatch| mismatch.in_field(name))
            });
            return mismatches.take(MAX_MISMATCHES).collect();
        }
        (Value::Array(items), Value::Array(all)) if items.len() == all.len() => {
            let mismatches = compare_items(items, all);
            // These lists may be in any order. Cards as plain strings are a hand or the like; the
            // cards of an ordered pile are objects with an owner.
            let is_set = matches!(name, "legal_moves" | "winners" | "to_move")
                || all.first().is_some_and(Value::is_string);
            if mismatches.is_empty() || !is_set {
                return mismatches;
            }
            are_same_in_any_order(items, all)
        }
        (Value::Number(given), Value::Number(expected)) => given.as_f64() == expected.as_f64(),
        (Value::String(given), Value::String(expected)) if name == "move" => {
            given.parse::<Move>().ok() == expected.parse().ok()
        }
        _ => given == expected,
    };
    if is_same { Vec::new() } else { vec![Mismatch::new(given, Some(expected))] }
}

fn compare_items(given: &[Value], expected: &[Value]) -> Vec<Mismatch> {
    let mut mismatches: Vec<Mismatch> = Vec::new();
    for (index, (given, expected)) in given.iter().zip(expected).enumerate() {
        for mismatch in compare("", given, expected) {
            let is_new = mismatches.iter().all(|other| other.names != mismatch.names);
            if is_new && mismatches.len() < MAX_MISMATCHES {
                mismatches.push(mismatch.at_index(index));
            }
        }
    }
    mismatches
}

fn are_same_in_any_order(given: &[Value], expected: &[Value]) -> bool {
    let mut unmatched: Vec<_> = expected.iter().collect();
    given.iter().all(|item| {
        let place = unmatched.iter().position(|other| compare("", item, other).is_empty());
        place.map(|place| unmatched.remove(place)).is_some()
    })
}
