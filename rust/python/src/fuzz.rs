//! The native half of `cardrules.fuzz`, and `cardrules.arbitrary_game`.

use std::time::{Duration, Instant};

use cardrules::{FuzzTarget, Game, Position};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView};

use crate::arguments::Object;
use crate::errors::{Result, wrong_type};
use crate::games::{Exposed, NAMES, find_game, with_class};
use crate::long_run::Run;
use crate::shapes;

/// Fuzzes the games of these classes, and returns the report as a dict.
#[pyfunction]
pub fn fuzz<'py>(
    py: Python<'py>,
    games: Vec<Object<'py>>,
    seconds: Option<f64>,
    run: Run<'py>,
) -> Result<Object<'py>> {
    let target = |game: &Object<'py>| with_class!(game, P => Ok(FuzzTarget::of::<P>()));
    let targets = games.iter().map(target).collect::<Result<Vec<_>>>()?;
    let deadline = seconds
        .and_then(|seconds| Instant::now().checked_add(Duration::try_from_secs_f64(seconds).ok()?));
    let report = run.start(|games, seed, threads, progress| {
        cardrules::fuzz(&targets, games, deadline, seed, threads, progress)
    })?;
    Ok(shapes::plain(py, &report)?)
}

/// A valid game for any bytes, for coverage-guided fuzzers.
///
/// The first byte picks the game, the next ones the table, and then about two make each move.
#[pyfunction]
pub fn arbitrary_game<'py>(data: &Object<'py>) -> Result<Object<'py>> {
    if !(data.is_instance_of::<PyBytes>()
        || data.is_instance_of::<PyByteArray>()
        || data.is_instance_of::<PyMemoryView>())
    {
        return Err(wrong_type("data", "bytes", data));
    }
    let py = data.py();
    let bytes = py.get_type::<PyBytes>().call1((data,))?;
    let (first, rest) =
        bytes.extract::<&[u8]>().map_err(PyErr::from)?.split_first().unwrap_or((&0, &[]));
    let name = NAMES[usize::from(*first) % NAMES.len()];
    find_game!(P if P::NAME == name => Ok(P::object(py, Game::arbitrary(rest))?), else unreachable!("{name} is a game"))
}
