//! The native half of `cardrules.env.vector`, and the opponents of `cardrules.env.single`.

use std::num::NonZeroU8;
use std::sync::Arc;

use cardrules::internal::{BotSettings, Progress};
use cardrules::{Bot, for_kind};
use cardrules_toolkit::{Array, Batch, BatchSettings, Reset};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyString};

use super::{bots, games};
use crate::convert::arguments::{self, natural_in};
use crate::convert::background::Background;
use crate::convert::errors::{Failure, Result};
use crate::convert::setup;
use crate::cpython::{self, New, Object};
use crate::sync::{Lock, detached};

/// One of a batch's arrays, as `numpy.asarray` takes it. Python can neither move nor free the
/// memory, which lasts as long as this object or the batch.
#[pyclass(name = "Array", module = "cardrules._native", frozen)]
pub struct PyArray(Array);

#[pymethods]
impl PyArray {
    #[getter]
    fn name(&self) -> &str {
        self.0.name
    }

    #[getter(__array_interface__)]
    fn interface<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let Array { item, shape, .. } = &self.0;
        // SAFETY: Rust cannot enforce this. `VectorEnv` holds its lock over each call of the batch
        // and each use of the arrays. With `copy=False` it hands out views of two of them, and
        // docs/learning.md tells users not to touch those while another thread is in a call.
        #[expect(unsafe_code)]
        let address = unsafe { self.0.address() };
        let interface = cpython::dict(py)?;
        let order = if cfg!(target_endian = "big") { '>' } else { '<' };
        let ints = |ints: &[usize]| {
            cpython::tuple(py, ints.iter().map(|&int| PyInt::new(py, int).into_any()))
        };
        interface.set_item("version", 3)?;
        interface.set_item("typestr", format!("{order}{item}"))?;
        interface.set_item("shape", ints(shape)?)?;
        // The 0 says that it is not read-only.
        interface.set_item("data", ints(&[address, 0])?)?;
        Ok(interface)
    }
}

/// `num_envs`, `opponents`, `max_steps`, `compact` and `threads`.
#[derive(FromPyObject)]
pub struct BatchArguments<'py>(
    Object<'py>,
    Option<Object<'py>>,
    u64,
    Object<'py>,
    Option<Object<'py>>,
);

impl BatchArguments<'_> {
    fn read(&self, players: usize) -> Result<BatchSettings> {
        let Self(games, opponents, max_steps, compact, threads) = self;
        Ok(BatchSettings {
            games: natural_in("num_envs", games, 1..=Batch::max_games(players) as u64)? as usize,
            opponents: opponents.as_ref().map(|bots| read_opponents(bots, players)).transpose()?,
            max_steps: *max_steps,
            is_compact: arguments::flag("compact", compact)?,
            threads: arguments::threads(threads.as_ref())?,
        })
    }
}

/// One bot for all the other seats, or a list with one for each.
fn read_opponents(given: &Object<'_>, players: usize) -> Result<Vec<Bot>> {
    let others = players - 1;
    if given.is_instance_of::<PyString>() || cpython::iter(given).is_err() {
        return Ok(vec![bots::built_in(given)?; others]);
    }
    let allowed = "a bot, or a list with one for each other seat";
    let items = arguments::items("opponents", allowed, given, 1000)?;
    if items.len() != others {
        return Err(cardrules_toolkit::Error::OpponentCount { others, given: items.len() }.into());
    }
    items.iter().map(bots::built_in).collect()
}

/// `cardrules.bots._Settings`.
type BotTuple = (&'static str, Option<u32>, f64);

/// Refuses bad opponents. Returns each one's settings.
#[pyfunction]
pub fn check_opponents(opponents: &Object<'_>, players: NonZeroU8) -> Result<New<Vec<BotTuple>>> {
    let bots = read_opponents(opponents, players.get().into())?;
    let settings = bots.into_iter().map(BotSettings::from);
    Ok(New(settings.map(|bot| (bot.name.into(), bot.playouts, bot.oversight.into())).collect()))
}

/// Games that are stepped together.
#[pyclass(name = "Batch", module = "cardrules._native", frozen)]
pub struct PyBatch {
    /// `None` once it is closed.
    batch: Arc<Lock<Option<Batch>>>,
    arrays: Vec<Array>,
    /// For calls that are too short to be cancelled. There is none if an opponent searches.
    uncancelled: Option<Arc<Progress>>,
}

impl PyBatch {
    /// Does work with the GIL released or, if it may be long, where Ctrl-C can cut it short.
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Batch, &Arc<Progress>) -> cardrules_toolkit::Result<T> + Send + 'static,
    ) -> Result<T> {
        let batch = Arc::clone(&self.batch);
        let work = move |progress: &Arc<Progress>| {
            batch.lock().as_mut().map(|batch| work(batch, progress)).transpose()
        };
        let outcome = match &self.uncancelled {
            Some(progress) => detached(py, || work(progress))?,
            None => {
                let progress = Arc::default();
                Background::start(Arc::clone(&progress), move |_| work(&progress))?.wait(py)?
            }
        };
        outcome.ok_or_else(|| Failure::state("the environment is closed"))
    }
}

#[pymethods]
impl PyBatch {
    #[new]
    fn new<'py>(
        game: &Object<'py>,
        players: &Object<'py>,
        options: &Bound<'py, PyDict>,
        settings: BatchArguments<'py>,
    ) -> Result<New<Self>> {
        for_kind!(games::kind(game)?, P => {
            let config = setup::config::<P>(setup::players::<P>(Some(players))?, Some(options))?;
            let settings = settings.read(config.players())?;
            let mut bots = settings.opponents.iter().flatten();
            let may_search = bots.any(|bot| matches!(bot, Bot::Search { .. }));
            let batch = detached(game.py(), || Batch::new(config, settings))?;
            Ok(New(Self {
                arrays: batch.arrays().to_vec(),
                batch: Arc::new(Lock::new(Some(batch))),
                uncancelled: (!may_search).then(Arc::default),
            }))
        })
    }

    fn arrays(&self) -> New<Vec<PyArray>> {
        New(self.arrays.iter().cloned().map(PyArray).collect())
    }

    /// Fixes the random choices from now on.
    fn seed(&self, py: Python<'_>, seed: &Object<'_>) -> Result<()> {
        let seed = arguments::seed(Some(seed))?;
        self.run(py, move |batch, _| {
            batch.seed(seed);
            Ok(())
        })
    }

    /// Deals the chosen games anew, each from its seed if it has one. `chosen` has a byte for each.
    fn reset(&self, py: Python<'_>, seeds: &Bound<'_, PyList>, chosen: &[u8]) -> Result<()> {
        let mut resets = Reset::list_for(chosen.len())?;
        for (seed, &is_chosen) in seeds.iter().zip(chosen) {
            resets.push(match is_chosen {
                0 => Reset::Keep,
                _ if seed.is_none() => Reset::Next,
                _ => Reset::Seed(arguments::seed(Some(&seed))?),
            });
        }
        self.run(py, |batch, progress| batch.reset(resets, progress))
    }

    /// Takes the actions that are in their array.
    fn step(&self, py: Python<'_>) -> Result<()> {
        let Some(rejected) = self.run(py, Batch::step)? else { return Ok(()) };
        let message = PyString::new(py, &rejected.to_string()).into_any();
        let error = PyErr::from(Failure::from(rejected.error));
        error.value(py).setattr("args", cpython::tuple(py, [message].into_iter())?)?;
        Err(error.into())
    }

    /// Deals anew the games that the last step ended.
    fn deal_ended(&self, py: Python<'_>) -> Result<()> {
        self.run(py, |batch, progress| {
            batch.deal_ended(progress);
            Ok(())
        })
    }

    /// Raises an error if some game has ended, and has not been reset.
    fn check_none_ended(&self, py: Python<'_>) -> Result<()> {
        self.run(py, |batch, _| batch.check_none_ended())
    }

    /// Fills the array of actions with random ones.
    fn pick(&self, py: Python<'_>) -> Result<()> {
        self.run(py, |batch, _| batch.pick())
    }

    /// Ends the threads, and frees the games.
    fn close(&self, py: Python<'_>) {
        detached(py, || drop(self.batch.lock().take()));
    }
}
