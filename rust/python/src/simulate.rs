//! The native half of `cardrules.simulate`.

use std::sync::OnceLock;

use cardrules::{Bot, Config, Game, Player, Strategy, Tally};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::{self, Object};
use crate::errors::Result;
use crate::games::{Exposed, with_class};
use crate::long_run::Run;
use crate::{bots, moves, shapes};

/// A seat's player as Python gives it: a name with its playouts, or a function.
enum Given {
    Bot(Bot),
    Function(Py<PyAny>),
}

fn extract(player: Object<'_>) -> Result<Given> {
    if !player.is_instance_of::<PyTuple>() {
        return Ok(Given::Function(player.unbind()));
    }
    let (name, playouts): (Object<'_>, Option<Object<'_>>) = player.extract()?;
    bots::extract(&name, playouts.as_ref()).map(Given::Bot)
}

fn play<P: Exposed + Strategy>(
    config: Config<P>,
    given: Option<Vec<Given>>,
    run: &Run<'_>,
) -> Result<Tally> {
    let given =
        given.unwrap_or_else(|| (0..config.players()).map(|_| Given::Bot(Bot::Random)).collect());
    let first_error = OnceLock::new();
    let tally = run.start(|games, seed, threads, progress| {
        let ask = |function: &Py<PyAny>, sample: Game<P>, seat: usize| {
            let answer = Python::attach(|py| -> PyResult<_> {
                Ok(moves::extract(&function.bind(py).call1((P::object(py, sample)?, seat))?)?)
            });
            answer.map_err(|error| first_error.set(error)).inspect_err(|_| progress.cancel()).ok()
        };
        let ask = &ask;
        let players = given.iter().map(|player| match player {
            Given::Bot(bot) => Player::Bot(*bot),
            Given::Function(function) => {
                Player::Custom(Box::new(move |sample, seat| ask(function, sample, seat)))
            }
        });
        cardrules::simulate(config, &players.collect::<Vec<_>>(), games, seed, threads, progress)
    })?;
    first_error.into_inner().map_or(Ok(tally), |error| Err(error.into()))
}

/// Plays whole games, and returns the tally as a dict.
#[pyfunction]
pub fn simulate<'py>(
    game: &Object<'py>,
    players: Option<&Object<'py>>,
    options: &Bound<'py, PyDict>,
    bots: Option<Vec<Object<'py>>>,
    run: Run<'py>,
) -> Result<Object<'py>> {
    let given =
        bots.map(|bots| bots.into_iter().map(extract).collect::<Result<_>>()).transpose()?;
    let tally = with_class!(game, P => {
        play(arguments::config::<P>(arguments::players::<P>(players)?, Some(options))?, given, &run)
    })?;
    Ok(shapes::plain(game.py(), &tally)?)
}
