//! The native half of `cardrules.bots`.

use cardrules::{Bot, Progress};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{self, Object, natural_in};
use crate::errors::{Result, wrong_type};
use crate::games::{Exposed, find_game};
use crate::long_run;
use crate::moves::{self, PyMove};

/// A built-in bot from its name and, for `search`, its playouts.
pub fn extract(name: &Object<'_>, playouts: Option<&Object<'_>>) -> Result<Bot> {
    let name = name.cast::<PyString>().map_err(|_| wrong_type("a bot", "a name or a Bot", name))?;
    Ok(match (name.to_string_lossy().parse()?, playouts) {
        (Bot::Search { .. }, Some(playouts)) => Bot::Search {
            playouts: Some(natural_in("playouts", playouts, 1..=1_000_000_000)? as u32),
        },
        (bot, _) => bot,
    })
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
    let mv = find_game!(P if let Some(shared) = P::shared(game) => {
        let (seat, game) = (shared.seat(seat)?, shared.snapshot());
        let choose = |progress: &Progress| bot.choose(&game, seat, seed, choices_made, progress);
        match bot {
            Bot::Search { playouts: Some(_) } => long_run::run(py, None, choose)?,
            Bot::Search { playouts: None } => py.detach(|| choose(&Progress::default()))?,
            _ => choose(&Progress::default())?,
        }
    }, else return Err(wrong_type("game", "a RacingDemon or a CardLottery", game)));
    Ok(moves::object(py, mv)?)
}
