//! The built-in bots. JavaScript keeps each one's name and keywords, and passes them in.

use cardrules::internal::{BotName, BotSettings, MAX_PLAYOUTS, Progress, choose_move};
use cardrules::{Bot, Oversight, Seed, for_game};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::game::{NativeGame, seat_in};
use crate::keywords::Keywords;
use crate::values::{self, whole};

/// The keyword `playouts`, of a search or of hints.
pub fn playouts(given: &mut Keywords) -> Result<Option<u32>> {
    let budget = |name: &str, value: &_| whole(name, value, 1..=MAX_PLAYOUTS.into());
    Ok(given.optional("playouts", budget)?.map(|playouts| playouts as u32))
}

fn read(name: &str, keywords: &str) -> Result<(Bot, Seed)> {
    let name = name.parse()?;
    Keywords::only(keywords, |given| {
        let seed = given.seed()?;
        let mut oversight = Oversight::default();
        if name != BotName::Random {
            oversight = given.or("oversight", 0.0, values::number)?.try_into()?;
        }
        let playouts = if name == BotName::Search { playouts(given)? } else { None };
        Ok((BotSettings { name, playouts, oversight }.into(), seed))
    })
}

/// Reads a table's bot from a pair of its name and its keywords. The table supplies the seed.
pub fn for_table(pair: &Value) -> Result<Bot> {
    Ok(read(values::text("a bot", &pair[0])?, values::text("a bot", &pair[1])?)?.0)
}

/// Refuses a bot's keywords if they are bad. Returns its seed, drawing one if there is none.
#[wasm_bindgen(js_name = checkBot)]
pub fn check_bot(name: &str, keywords: &str) -> Result<String> {
    Ok(read(name, keywords)?.1.to_string())
}

#[wasm_bindgen(js_name = botMove)]
pub fn bot_move(
    game: &NativeGame,
    seat: f64,
    name: &str,
    keywords: &str,
    choices_made: f64,
) -> Result<String> {
    let (bot, seed) = read(name, keywords)?;
    let seat = seat_in(&game.0, seat)?;
    let made = choices_made as u64;
    let progress = Progress::default();
    Ok(for_game!(&game.0, game => choose_move(bot, game, seat, seed, made, &progress))?.to_string())
}
