//! Options as people type them, in a record's header or on a command line.

use serde_json::{Map, Value};

use super::syntax::{SEPARATORS, plain_value};
use crate::model::RecordFault;

/// Enough for every option, with a number for each seat in several.
const MAX_WORDS: usize = 4000;

/// Reads `name=value` pairs. A list is `[0, 2]`, or just `0,2` if it has several numbers.
pub fn read_options(text: &str) -> Result<Map<String, Value>, RecordFault> {
    let spaced = plain_value(text)
        .replace(SEPARATORS, " = ")
        .replace(['[', '('], " [ ")
        .replace([']', ')'], " ] ");
    let words: Vec<_> = spaced
        .split(|c: char| c.is_whitespace() || matches!(c, ',' | ';'))
        .filter(|word| !word.is_empty())
        .take(MAX_WORDS + 1)
        .collect();
    if words.len() > MAX_WORDS {
        return Err(RecordFault::TooManyOptions { max_words: MAX_WORDS });
    }
    let mut options = Map::new();
    let mut rest = &words[..];
    while !rest.is_empty() {
        // An option runs up to the name before the next equals sign.
        let next_sign = rest.iter().skip(3).position(|&word| word == "=");
        let (option, after) = rest.split_at(next_sign.map_or(rest.len(), |at| at + 2));
        rest = after;
        let is_number = |word: &&str| word.parse::<i64>().is_ok();
        let list = |items: &[&str]| items.iter().map(|item| read_word(item)).collect();
        let value = match option {
            [_, "=", "[", items @ .., "]"] => list(items),
            [_, "=", word] => read_word(word),
            [_, "=", items @ ..] if items.len() > 1 && items.iter().all(is_number) => list(items),
            _ => return Err(RecordFault::BadOption { given: option.join(" ") }),
        };
        if options.insert(option[0].replace('-', "_"), value).is_some() {
            return Err(RecordFault::RepeatedOption { name: option[0].into() });
        }
    }
    Ok(options)
}

fn read_word(word: &str) -> Value {
    match word {
        "true" => Value::Bool(true),
        "false" => Value::Bool(false),
        "null" => Value::Null,
        _ => word.parse::<i64>().map_or_else(|_| word.into(), Value::from),
    }
}
