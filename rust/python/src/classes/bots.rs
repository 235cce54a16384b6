//! The native half of `cardrules.bots`.

use cardrules::internal::{BotName, BotSettings, MAX_PLAYOUTS, Progress, choose_move};
use cardrules::{Bot, for_game};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::games;
use crate::convert::arguments::{self, natural_in};
use crate::convert::errors::{Result, wrong_class, wrong_type};
use crate::convert::moves::{self, PyMove};
use crate::convert::{background, registry};
use crate::cpython::{New, Object, get};

/// A built-in bot's name, playouts and oversight: `cardrules.bots._Settings`.
#[derive(FromPyObject)]
pub struct BotArguments<'py>(Object<'py>, Option<Object<'py>>, Object<'py>);

impl BotArguments<'_> {
    pub fn read(&self) -> Result<Bot> {
        let Self(name, playouts, oversight) = self;
        let name = read_name(name)?;
        let budget = |playouts| natural_in("playouts", playouts, 1..=MAX_PLAYOUTS.into());
        let playouts = playouts.as_ref().map(budget).transpose()?.map(|playouts| playouts as u32);
        let oversight = arguments::real("oversight", "a number from 0 to 1", oversight)?;
        Ok(BotSettings { name, playouts, oversight: oversight.try_into()? }.into())
    }
}

fn read_name(name: &Object<'_>) -> Result<BotName> {
    let name = name.cast::<PyString>().map_err(|_| wrong_type("a bot", "a name or a Bot", name))?;
    Ok(name.to_string_lossy().parse()?)
}

/// A bot from a name, or from what `cardrules.bots` makes. Its own seed is not used.
pub fn built_in(bot: &Object<'_>) -> Result<Bot> {
    if bot.is_instance_of::<PyString>() {
        return Ok(read_name(bot)?.into());
    }
    if !bot.get_type().is(registry::class(bot.py(), "_BuiltIn")?) {
        return Err(wrong_class("a bot", "given by its name, or be a built-in one", bot));
    }
    get(bot, "_settings")?.extract::<BotArguments<'_>>()?.read()
}

/// Refuses a bot's arguments if they are bad. Returns its playouts and oversight as plain numbers,
/// and its seed, drawing one if there is none.
#[pyfunction]
pub fn check_bot(
    bot: BotArguments<'_>,
    seed: Option<&Object<'_>>,
) -> Result<New<(Option<u32>, f64, String)>> {
    let BotSettings { playouts, oversight, .. } = bot.read()?.into();
    Ok(New((playouts, oversight.into(), arguments::seed(seed)?.to_string())))
}

/// A built-in bot's move.
#[pyfunction]
pub fn bot_move(
    game: &Object<'_>,
    seat: &Object<'_>,
    bot: BotArguments<'_>,
    seed: &Object<'_>,
    choices_made: u64,
) -> Result<Py<PyMove>> {
    let py = game.py();
    let bot = bot.read()?;
    let seed = arguments::seed(Some(seed))?;
    let copy = games::snapshot(game)?;
    let seat = games::seat_in(&copy, seat)?;
    let choose = move |progress: &Progress| for_game!(&copy, game => choose_move(bot, game, seat, seed, choices_made, progress));
    let mv = match bot {
        Bot::Search { playouts, .. } => background::run(py, playouts.is_some(), choose)?,
        _ => choose(&Progress::default())?,
    };
    Ok(moves::object(py, mv)?)
}
