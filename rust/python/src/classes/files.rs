//! A game of whichever kind a file, or a fuzzer's bytes, give.

use cardrules::internal::{Stored, load_any, load_any_file};
use cardrules::{AnyGame, GameKind, Hosted, for_kind};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyMemoryView, PyString};

use super::games::{self, Exposed, to_python};
use super::matches::PyMatch;
use crate::convert::background::load;
use crate::convert::builder::plain;
use crate::convert::errors::{Failure, Result, wrong_type};
use crate::convert::setup;
use crate::cpython::{self, Object};

/// Loads a save of either game, or raises `LoadError`.
#[pyfunction]
pub fn from_json<'py>(text: &Object<'py>) -> Result<Object<'py>> {
    Ok(to_python(text.py(), load(text, AnyGame::from_json)?)?)
}

/// Loads a record of either game, or raises `LoadError`.
#[pyfunction]
pub fn from_record<'py>(text: &Object<'py>) -> Result<Object<'py>> {
    Ok(to_python(text.py(), load(text, AnyGame::from_record)?)?)
}

/// The game or the match in a record or in any save.
#[pyfunction]
pub fn from_any_file<'py>(text: &Object<'py>) -> Result<Object<'py>> {
    let py = text.py();
    Ok(match load(text, load_any_file)? {
        Hosted::Match(series) => PyMatch::of(py, series)?.into_pyobject(py)?.into_any(),
        hosted => to_python(py, hosted.game().clone())?,
    })
}

/// The game in a save or a record, whichever it is.
#[pyfunction]
pub fn from_either<'py>(text: &Object<'py>) -> Result<Object<'py>> {
    Ok(to_python(text.py(), load(text, |text| load_any(Stored::from_either(text)?))?)?)
}

/// Options typed as in a record's header.
#[pyfunction]
pub fn read_options<'py>(text: &Bound<'py, PyString>) -> Result<Object<'py>> {
    let options = cardrules::internal::read_options(&text.to_string_lossy())
        .map_err(|fault| Failure::setup(fault.to_string()))?;
    Ok(plain(text.py(), &options)?)
}

/// A valid game for any bytes, for coverage-guided fuzzers.
///
/// `game`, `players` (a number or a range) and options limit the game. The first bytes choose
/// whatever those leave open, and then about two bytes choose each move.
#[pyfunction]
#[pyo3(signature = (data, game = None, *, players = None, **options))]
pub fn arbitrary_game<'py>(
    data: &Object<'py>,
    game: Option<&Object<'py>>,
    players: Option<&Object<'py>>,
    options: Option<&Bound<'py, PyDict>>,
) -> Result<Object<'py>> {
    if !(data.is_instance_of::<PyBytes>()
        || data.is_instance_of::<PyByteArray>()
        || data.is_instance_of::<PyMemoryView>())
    {
        return Err(wrong_type("data", "bytes", data));
    }
    let py = data.py();
    let bytes = cpython::call(&py.get_type::<PyBytes>(), &[data])?;
    let (first, rest) =
        bytes.extract::<&[u8]>().map_err(PyErr::from)?.split_first().unwrap_or((&0, &[]));
    let play = |kind| {
        for_kind!(kind, P => {
            let game = cardrules::internal::arbitrary_game(&setup::scope::<P>(players, options)?, rest);
            Ok(P::object(py, game)?)
        })
    };
    if let Some(game) = game {
        return play(games::kind(game)?);
    }
    let (chosen, other) = match first % 2 {
        0 => (GameKind::RacingDemon, GameKind::CardLottery),
        _ => (GameKind::CardLottery, GameKind::RacingDemon),
    };
    // The arguments may suit only the other game. If they suit neither, the first error is raised.
    play(chosen).or_else(|why| play(other).map_err(|_| why))
}
