//! The native half of `cardrules.simulate`.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{self, Object, natural_in};
use crate::errors::Result;
use crate::games::with_class;
use crate::{long_run, shapes};

const MOST_GAMES: usize = 1 << 48;

/// Plays whole games, and returns the tally as a dict.
#[pyfunction]
pub fn simulate<'py>(
    game: &Object<'py>,
    players: Option<&Object<'py>>,
    options: &Bound<'py, PyDict>,
    games: &Object<'py>,
    seed: Option<&Object<'py>>,
    threads: Option<&Object<'py>>,
    report: Option<&Object<'py>>,
) -> Result<Object<'py>> {
    let games = natural_in("games", games, 1..=MOST_GAMES)? as u64;
    let (seed, threads) = (arguments::seed(seed)?, long_run::threads(threads)?);
    let tally = with_class!(game, P => {
        let config = arguments::config::<P>(arguments::players::<P>(players)?, Some(options))?;
        long_run::run(game.py(), report, |progress| cardrules::simulate(config, 0..games, seed, threads, progress))
    })?;
    Ok(shapes::plain(game.py(), &tally)?)
}
