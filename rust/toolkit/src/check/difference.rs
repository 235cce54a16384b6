//! The first place at which a program's JSON differs from the engine's.

use std::fmt;

use cardrules::Move;
use cardrules::internal::shorten;
use serde_json::Value;

const MAX_VALUE_LENGTH: usize = 240;

pub(super) struct Difference {
    /// As in `views[0].seats[1].demon_size`.
    pub path: String,
    pub given: String,
    pub expected: String,
}

impl Difference {
    pub fn new(given: &Value, expected: Option<&Value>) -> Self {
        let show = |value: &Value| shorten(&value.to_string(), MAX_VALUE_LENGTH);
        let expected = expected.map_or_else(|| "no such field".into(), show);
        Self { path: String::new(), given: show(given), expected }
    }

    pub fn in_field(mut self, name: &str) -> Self {
        self.path = format!(".{}{}", shorten(name, 40), self.path);
        self
    }

    pub fn at_index(mut self, index: usize) -> Self {
        self.path = format!("[{index}]{}", self.path);
        self
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, Self { given, expected, .. }) = (self.path.trim_start_matches('.'), self);
        write!(f, "for {path} the program gave {given} and the engine {expected}")
    }
}

/// `given` may leave out any field, at any depth. `name` is that of the field that holds it.
pub(super) fn compare(name: &str, given: &Value, expected: &Value) -> Option<Difference> {
    let is_same = match (given, expected) {
        (Value::Object(fields), Value::Object(all)) => {
            return fields.iter().find_map(|(name, given)| {
                let difference = match all.get(name) {
                    Some(expected) => compare(name, given, expected),
                    None => Some(Difference::new(given, None)),
                };
                Some(difference?.in_field(name))
            });
        }
        (Value::Array(items), Value::Array(all)) if items.len() == all.len() => {
            let mut pairs = items.iter().zip(all).enumerate();
            let first = pairs.find_map(|(at, (a, b))| Some(compare("", a, b)?.at_index(at)))?;
            // These lists may be in any order. Cards as plain strings are a hand or the like; the
            // cards of an ordered pile are objects with an owner.
            let is_set =
                matches!(name, "legal_moves" | "winners" | "to_move") || all[0].is_string();
            if !is_set {
                return Some(first);
            }
            are_same_in_any_order(items, all)
        }
        (Value::Number(given), Value::Number(expected)) => given.as_f64() == expected.as_f64(),
        (Value::String(given), Value::String(expected)) if name == "move" => {
            given.parse::<Move>().ok() == expected.parse().ok()
        }
        _ => given == expected,
    };
    (!is_same).then(|| Difference::new(given, Some(expected)))
}

fn are_same_in_any_order(given: &[Value], expected: &[Value]) -> bool {
    let mut unmatched: Vec<_> = expected.iter().collect();
    given.iter().all(|item| {
        let place = unmatched.iter().position(|other| compare("", item, other).is_none());
        place.map(|place| unmatched.remove(place)).is_some()
    })
}
