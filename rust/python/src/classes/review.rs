//! The native half of `cardrules.analyse` and `cardrules.review`.

use cardrules::internal::{self, MAX_PLAYOUTS, Progress};
use pyo3::prelude::*;

use super::games;
use crate::convert::arguments::{self, natural_in};
use crate::convert::background;
use crate::convert::builder::plain;
use crate::convert::errors::Result;
use crate::cpython::Object;

/// A dict for each of a seat's legal moves, best first.
#[pyfunction]
pub fn analyse<'py>(
    game: &Object<'py>,
    seat: &Object<'py>,
    playouts: Option<&Object<'py>>,
    seed: Option<&Object<'py>>,
) -> Result<Object<'py>> {
    let copy = games::snapshot(game)?;
    let (seat, seed) = (games::seat_in(&copy, seat)?, arguments::seed(seed)?);
    let playouts = playouts.map(|count| natural_in("playouts", count, 1..=MAX_PLAYOUTS.into()));
    let playouts = playouts.transpose()?.map(|count| count as u32);
    let work = move |progress: &Progress| internal::analyse(&copy, seat, playouts, seed, progress);
    Ok(plain(game.py(), &background::run(game.py(), true, work)?)?)
}

/// A finished game's review, as a dict.
#[pyfunction]
pub fn review<'py>(game: &Object<'py>, seed: Option<&Object<'py>>) -> Result<Object<'py>> {
    let copy = games::snapshot(game)?;
    let seed = arguments::seed(seed)?;
    let work = move |progress: &Progress| internal::review(&copy, seed, progress);
    Ok(plain(game.py(), &background::run(game.py(), true, work)?)?)
}
