//! The native half of `cardrules.env.vector`.

use std::sync::Arc;

use cardrules::internal::Progress;
use cardrules::{Bot, for_kind};
use cardrules_toolkit::{Array, Batch, BatchSettings, Reset};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyString};

use super::{bots, games};
use crate::convert::arguments::{self, natural_in};
use crate::convert::background::Background;
use crate::convert::errors::{Failure, Result};
use crate::convert::setup;
use crate::cpython::{self, Object};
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
pub struct Settings<'py>(Object<'py>, Option<Object<'py>>, u64, Object<'py>, Option<Object<'py>>);

impl Settings<'_> {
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
    if given.is_instance_of::<PyString>() || cpython::iter(given).is_err() {
        return Ok(vec![bots::built_in(given)?; players - 1]);
    }
    let allowed = "a bot, or a list with one for each other seat";
    arguments::items("opponents", allowed, given, 1000)?.iter().map(bots::built_in).collect()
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
        settings: Settings<'py>,
    ) -> Result<Self> {
        for_kind!(games::kind(game)?, P => {
            let config = setup::config::<P>(setup::players::<P>(Some(players))?, Some(options))?;
            let settings = settings.read(config.players())?;
            let mut bots = settings.opponents.iter().flatten();
            let may_search = bots.any(|bot| matches!(bot, cardrules::Bot::Search { .. }));
            let batch = detached(game.py(), || Batch::new(config, settings))?;
            Ok(Self {
                arrays: batch.arrays().to_vec(),
                batch: Arc::new(Lock::new(Some(batch))),
                uncancelled: (!may_search).then(Arc::default),
            })
        })
    }

    fn arrays<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let wrap = |array: &Array| Ok(Bound::new(py, PyArray(array.clone()))?.into_any());
        let arrays = self.arrays.iter().map(wrap).collect::<PyResult<Vec<_>>>()?;
        Ok(cpython::list(py, arrays.into_iter())?.into_any())
    }

    /// Deals the chosen games anew, each from its seed if it has one.
    fn reset(&self, py: Python<'_>, seeds: Vec<Object<'_>>, chosen: Vec<bool>) -> Result<()> {
        let read = |(seed, is_chosen): (&Object<'_>, bool)| match is_chosen {
            false => Ok(Reset::Keep),
            true if seed.is_none() => Ok(Reset::Next),
            true => arguments::seed(Some(seed)).map(Reset::Seed),
        };
        let resets = seeds.iter().zip(chosen).map(read).collect::<Result<_>>()?;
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

    /// Fills that array with random ones.
    fn pick(&self, py: Python<'_>) -> Result<()> {
        self.run(py, |batch, _| batch.pick())
    }

    /// Ends the threads, and frees the games.
    fn close(&self, py: Python<'_>) {
        detached(py, || drop(self.batch.lock().take()));
    }
}
