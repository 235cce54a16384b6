//! The native half of `cardrules.bots`.

use cardrules::{Bot, BotName, MOST_PLAYOUTS, Progress, for_game};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::games;
use crate::convert::arguments::{self, natural_in};
use crate::convert::background;
use crate::convert::errors::{Result, wrong_class, wrong_type};
use crate::convert::moves::{self, PyMove};
use crate::cpython::{Object, get};

/// A built-in bot from its name and, for `search`, its playouts.
pub fn extract(name: &Object<'_>, playouts: Option<&Object<'_>>) -> Result<Bot> {
    let name = name.cast::<PyString>().map_err(|_| wrong_type("a bot", "a name or a Bot", name))?;
    Ok(match (name.to_string_lossy().parse::<BotName>()?.into(), playouts) {
        (Bot::Search { .. }, Some(playouts)) => Bot::Search {
            playouts: Some(natural_in("playouts", playouts, 1..=MOST_PLAYOUTS.into())? as u32),
        },
        (bot, _) => bot,
    })
}

/// The same from a name, or from what `cardrules.bots` makes. Its seed is left to the table.
pub fn for_table(bot: &Object<'_>) -> Result<Bot> {
    if bot.is_instance_of::<PyString>() {
        return extract(bot, None);
    }
    let class = bot.get_type();
    if class.name()? != "_BuiltIn" || class.module()? != "cardrules.bots" {
        return Err(wrong_class("a bot", "given by its name, or be a built-in one", bot));
    }
    extract(&get(bot, "_name")?, Some(&get(bot, "_playouts")?).filter(|budget| !budget.is_none()))
}

/// Refuses a bot's arguments if they are bad, and returns its seed, drawing one if there is none.
#[pyfunction]
pub fn check_bot(
    name: &Object<'_>,
    playouts: Option<&Object<'_>>,
    seed: Option<&Object<'_>>,
) -> Result<String> {
    extract(name, playouts)?;
    Ok(arguments::seed(seed)?.to_string())
}

/// A built-in bot's move.
#[pyfunction]
pub fn bot_move(
    game: &Object<'_>,
    seat: &Object<'_>,
    name: &Object<'_>,
    playouts: Option<&Object<'_>>,
    seed: &Object<'_>,
    choices_made: u64,
) -> Result<Py<PyMove>> {
    let (py, bot, seed) = (game.py(), extract(name, playouts)?, arguments::seed(Some(seed))?);
    let copy = games::snapshot(game).ok_or_else(|| games::not_a_game(game))?;
    let seat = games::seat_in(&copy, seat)?;
    let choose = move |progress: &Progress| for_game!(&copy, game => bot.choose(game, seat, seed, choices_made, progress));
    let mv = match bot {
        Bot::Search { playouts } => background::run(py, playouts.is_some(), choose)?,
        _ => choose(&Progress::default())?,
    };
    Ok(moves::object(py, mv)?)
}
