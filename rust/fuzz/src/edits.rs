//! Small changes to JSON. Random text is almost never a position or a message, but these often are.

use arbitrary::{Result, Unstructured};
use cardrules::Card;
use serde_json::{Value, json};

const WORDS: [&str; 15] = [
    "out",
    "blocked",
    "all_played",
    "last_holder",
    "first_out",
    "stopped",
    "ready",
    "race",
    "stake",
    "deal",
    "reveal",
    "lead",
    "answer",
    "follow",
    "over",
];

/// The JSON pointer of every part but the cards in piles, which would crowd out the rest.
fn list_parts(part: &Value, pointer: String, parts: &mut Vec<String>) {
    for (name, field) in part.as_object().into_iter().flatten() {
        list_parts(field, format!("{pointer}/{name}"), parts);
    }
    for (index, item) in part.as_array().into_iter().flatten().enumerate() {
        if !item.is_string() {
            list_parts(item, format!("{pointer}/{index}"), parts);
        }
    }
    parts.push(pointer);
}

/// Changes one part. What an edit cuts out is `held`, for a later one to put back.
pub fn edit(whole: &mut Value, held: &mut Value, choices: &mut Unstructured) -> Result<()> {
    let mut parts = Vec::new();
    list_parts(whole, String::new(), &mut parts);
    let part = whole.pointer_mut(choices.choose(&parts)?).expect("the part was listed");
    let (action, which) = (choices.int_in_range(0..=7_u8)?, choices.arbitrary::<u8>()?);
    let among = |count: usize| usize::from(which) % count;
    match (action, part) {
        (0, Value::Object(fields)) => fields.clear(),
        (1..=6, Value::Object(fields)) if !fields.is_empty() => {
            let name = fields.keys().nth(among(fields.len())).expect("in range").clone();
            fields.remove(&name);
        }
        (0..=1, Value::Array(items)) if !items.is_empty() => {
            *held = items.remove(among(items.len()))
        }
        (2, Value::Array(items)) => items.truncate(among(items.len() + 1)),
        (3..=4, Value::Array(items)) => items.insert(among(items.len() + 1), held.take()),
        (_, Value::Array(items)) => items.push(scalar(choices)?),
        (0..=5, Value::Number(number)) => *number = (which % 8).into(),
        (0..=5, Value::Bool(flag)) => *flag = !*flag,
        (0..=3, other @ (Value::String(_) | Value::Null)) => {
            *other = json!(WORDS[among(WORDS.len())])
        }
        (_, other) => *other = scalar(choices)?,
    }
    Ok(())
}

fn scalar(choices: &mut Unstructured) -> Result<Value> {
    Ok(match choices.int_in_range(0..=7_u8)? {
        0 => Value::Null,
        1..=4 => json!(Card::all().nth(choices.choose_index(52)?)),
        5 => json!(choices.int_in_range(0..=4)?),
        6 => json!(choices.arbitrary::<i64>()? >> choices.int_in_range(0..=63)?),
        _ => json!([]),
    })
}
