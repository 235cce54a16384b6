//! The catalogue of words.

use cardrules::internal::Subject;
use cardrules::{Card, Error, Move, Narrator};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::values::{array, parse, text};

fn narrator(language: &str, names: &str) -> Result<Narrator> {
    let name = |name: &Value| match name {
        Value::Null => Ok(None),
        name => Ok(Some(text("a name", name)?.into())),
    };
    let names = array("names", &parse(names)?)?.iter().map(name).collect::<Result<_>>()?;
    Ok(Narrator::new(language.parse()?, names))
}

/// The sentence for JSON of the kind of `Subject` that `subject` names.
#[wasm_bindgen]
pub fn describe(subject: &str, json: &str, language: &str, names: &str) -> Result<String> {
    let subject: Subject = subject.parse().map_err(|_| Error::NoWords)?;
    Ok(narrator(language, names)?.describe(&subject.read(json)?)?)
}

#[wasm_bindgen(js_name = describeMove)]
pub fn describe_move(mv: &str, language: &str) -> Result<String> {
    Ok(Narrator::new(language.parse()?, Vec::new()).describe(&mv.parse::<Move>()?)?)
}

#[wasm_bindgen(js_name = describeCard)]
pub fn describe_card(card: &str, language: &str) -> Result<String> {
    Ok(Narrator::new(language.parse()?, Vec::new()).card(card.parse::<Card>()?))
}

#[wasm_bindgen(js_name = describeSeats)]
pub fn describe_seats(
    before: &str,
    after: &str,
    language: &str,
    names: &str,
) -> Result<Vec<String>> {
    Ok(cardrules::internal::describe_seats(&narrator(language, names)?, before, after)?)
}
