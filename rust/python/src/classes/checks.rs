//! The native half of `cardrules.check`, and of the search and shrinking in `cardrules.testing`.

use cardrules::internal::{Breadth, Order, Scope, Search, vectors};
use cardrules::{AnyGame, Config, Entry, Seed, for_game, for_kind};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::games::{self, Exposed};
use super::shared_game::entry_to_python;
use crate::convert::builder::plain;
use crate::convert::errors::{Failure, Result};
use crate::convert::{arguments, moves, setup};
use crate::cpython::Object;
use crate::sync::{Lock, detached};

type Entries<'py> = Vec<Object<'py>>;

fn snapshot(game: &Object<'_>) -> Result<AnyGame> {
    games::snapshot(game).ok_or_else(|| games::not_a_game(game))
}

fn entries_to_python(py: Python<'_>, entries: Vec<Entry>) -> PyResult<Entries<'_>> {
    entries.into_iter().map(|entry| entry_to_python(py, entry)).collect()
}

/// Deep games at the table of a given game.
#[pyclass(module = "cardrules._native", frozen)]
pub struct Sampler(Box<dyn Fn(Seed) -> AnyGame + Send + Sync>);

#[pymethods]
impl Sampler {
    #[new]
    fn new(game: &Object<'_>, games: u16) -> Result<Self> {
        for_game!(snapshot(game)?, at => {
            let sampler = detached(game.py(), || cardrules::internal::Sampler::new(Config::of(at.position()), games.into()));
            Ok(Self(Box::new(move |seed| sampler.game(seed).into())))
        })
    }

    fn game<'py>(&self, seed: &Object<'py>) -> Result<Object<'py>> {
        Ok(games::to_python(seed.py(), self.0(arguments::seed(Some(seed))?))?)
    }
}

/// Test games, one by one. Empty once a `Checker` has taken them.
#[pyclass(module = "cardrules._native", frozen)]
pub struct Trials(Lock<Option<Box<dyn cardrules::internal::Trials>>>);

impl Trials {
    fn new(trials: Box<dyn cardrules::internal::Trials>) -> Self {
        Self(Lock::new(Some(trials)))
    }
}

#[pymethods]
impl Trials {
    /// A game at its start, and the moves to send.
    fn next_trial<'py>(&self, py: Python<'py>) -> PyResult<Option<(Object<'py>, Entries<'py>)>> {
        let Some(trial) = detached(py, || self.0.lock().as_mut()?.next_trial()) else {
            return Ok(None);
        };
        Ok(Some((games::to_python(py, trial.start)?, entries_to_python(py, trial.entries)?)))
    }

    /// The same as a line of test vectors.
    fn next_vectors(&self, py: Python<'_>, with_views: bool) -> Option<String> {
        detached(py, || Some(vectors(self.0.lock().as_mut()?.next_trial()?, with_views)))
    }

    fn failed(&self, sent: usize) {
        self.0.lock().iter_mut().for_each(|trials| trials.failed(sent, None));
    }
}

/// Endless test games at these tables.
#[pyfunction]
pub fn search(
    game: &Object<'_>,
    players: &Object<'_>,
    options: &Bound<'_, PyDict>,
    breadth: &Object<'_>,
    seed: &Object<'_>,
) -> Result<Trials> {
    let flag = |name| arguments::flag(name, &breadth.get_item(name)?);
    let breadth = Breadth {
        any_options: flag("any_options")?,
        positions: flag("positions")?,
        any_moves: flag("any_moves")?,
        pile_numbers: flag("pile_numbers")?,
        host_moves: flag("host_moves")?,
    };
    let seed = arguments::seed(Some(seed))?;
    for_kind!(games::kind(game)?, P => {
        let scope = setup::scope::<P>(Some(players), Some(options))?;
        Ok(Trials::new(Box::new(Search::new(scope, breadth, seed))))
    })
}

/// Smaller games at these tables, given that these moves fail from the game's start.
#[pyfunction]
pub fn shrinker<'py>(
    game: &Object<'py>,
    entries: Vec<(Option<usize>, Object<'py>)>,
    players: Vec<usize>,
    options: &Bound<'py, PyDict>,
) -> Result<Option<Trials>> {
    for_kind!(snapshot(game)?.kind(), P => {
        let start = P::shared(game).ok_or_else(|| games::not_a_game(game))?.snapshot();
        let entry = |(seat, mv): (Option<usize>, Object<'_>)| {
            seat.map_or(Ok(()), |seat| start.check_seat(seat))?;
            Ok(Entry { seat, mv: moves::extract(&mv)? })
        };
        let entries = entries.into_iter().map(entry).collect::<Result<Vec<_>>>()?;
        let fixed = setup::options_given::<P>(Some(options))?;
        let scope = Scope::new(|size| players.contains(&size), fixed)?;
        Ok(detached(game.py(), || cardrules::internal::shrinker(&start, &entries, scope)).map(Trials::new))
    })
}

/// A game's moves, with near misses between them.
#[pyfunction]
pub fn with_probes<'py>(game: &Object<'py>, seed: &Object<'_>) -> Result<Entries<'py>> {
    let seed = arguments::seed(Some(seed))?;
    let entries = for_game!(snapshot(game)?, game => cardrules::internal::with_probes(&game, seed));
    Ok(entries_to_python(game.py(), entries)?)
}

/// A check in progress.
#[pyclass(module = "cardrules._native", frozen)]
pub struct Checker(Lock<cardrules::internal::Checker>);

#[pymethods]
impl Checker {
    /// Plays up to so many of the trials, or replays one game.
    #[new]
    fn new(trials: &Object<'_>, games: u64) -> Result<Self> {
        let checker = match trials.cast::<Trials>() {
            Ok(trials) => {
                let trials = trials.get().0.lock().take();
                let trials = trials.ok_or_else(|| Failure::state("the trials are taken"))?;
                cardrules::internal::Checker::searching(trials, games)
            }
            Err(_) => cardrules::internal::Checker::replaying(&snapshot(trials)?)?,
        };
        Ok(Self(Lock::new(checker)))
    }

    /// "restart", "done", or a line to send.
    fn order(&self, py: Python<'_>) -> String {
        match detached(py, || self.0.lock().order()) {
            Order::Send(line) => line,
            Order::Restart => "restart".into(),
            Order::Done => "done".into(),
        }
    }

    fn hear(&self, line: &str) {
        self.0.lock().hear(line);
    }

    fn broke_down(&self, why: &str, worth_shrinking: bool) {
        self.0.lock().broke_down(why, worth_shrinking);
    }

    fn move_on(&self) {
        self.0.lock().move_on();
    }

    #[getter]
    fn moves(&self) -> u64 {
        self.0.lock().moves()
    }

    #[getter]
    fn findings(&self) -> u64 {
        self.0.lock().findings()
    }

    fn report<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let report = self.0.lock().report();
        plain(py, &report)
    }
}
