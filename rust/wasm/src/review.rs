//! Hints and reviews.

use wasm_bindgen::prelude::*;

use crate::bots::playouts;
use crate::failure::Result;
use crate::game::{NativeGame, seat_in};
use crate::keywords::Keywords;
use crate::values::write;

#[wasm_bindgen]
pub fn analyse(game: &NativeGame, seat: f64, keywords: &str) -> Result<String> {
    let seat = seat_in(&game.0, seat)?;
    let (budget, seed) = Keywords::only(keywords, |given| Ok((playouts(given)?, given.seed()?)))?;
    Ok(write(&game.0.analyse(seat, budget, seed)?))
}

#[wasm_bindgen]
pub fn review(game: &NativeGame, keywords: &str) -> Result<String> {
    let seed = Keywords::only(keywords, Keywords::seed)?;
    Ok(write(&game.0.review(seed)?))
}
