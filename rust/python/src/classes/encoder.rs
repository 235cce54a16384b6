//! The native half of the PettingZoo environments, and the action numbers of all.

use std::cell::Cell;

use cardrules::internal::{Learnable, ObservationWriter};
use cardrules::{GameKind, for_kind};
use cardrules_toolkit::Actions;
use numpy::PyArray1;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::games::{self, Exposed};
use crate::convert::errors::{Failure, Result};
use crate::convert::moves::{self, PyMove};
use crate::cpython::{self, Object};

/// Numbers one game's moves, and turns its positions into NumPy's arrays.
#[pyclass(module = "cardrules._native", frozen)]
pub struct Encoder(GameKind, Actions);

thread_local! {
    /// An observation and a mask. Copying from memory that is in the cache is quicker than asking
    /// for new zeros, and no array has to be made while the game is locked.
    static SCRATCH: Cell<(Vec<f32>, Vec<i8>)> = Cell::default();
}

#[pymethods]
impl Encoder {
    #[new]
    fn new(game: &Object<'_>) -> Result<Self> {
        let kind = games::kind(game)?;
        Ok(Self(kind, for_kind!(kind, P => Actions::of::<P>())))
    }

    /// Each action's move; `None` for waiting.
    fn moves(&self, py: Python<'_>) -> PyResult<Vec<Option<Py<PyMove>>>> {
        self.1.moves().iter().map(|mv| mv.map(|mv| moves::object(py, mv)).transpose()).collect()
    }

    /// A move's action.
    fn action(&self, r#move: &Object<'_>) -> Result<usize> {
        let (mv, game) = (moves::extract(r#move)?, self.0.name());
        let refuse =
            || Failure::setup(format!("'{mv}' has no action: no seat of {game} can play it"));
        self.1.number(mv).ok_or_else(refuse)
    }

    /// A seat's observation and its mask, as an environment gives them.
    fn observe<'py>(&self, game: &Object<'py>, seat: usize) -> Result<Bound<'py, PyDict>> {
        let (py, Self(kind, actions)) = (game.py(), self);
        let (mut observation, mut mask) = SCRATCH.take();
        mask.clear();
        mask.resize(actions.moves().len(), 0);
        for_kind!(*kind, P => {
            let game = P::shared(game).ok_or_else(|| games::not_a_game(game))?.lock();
            game.check_seat(seat)?;
            observation.resize(game.position().lengths().observation, 0.0);
            actions.observe(game.position(), seat, &mut observation, &mut mask);
        });
        let seen = cpython::dict(py)?;
        seen.set_item(intern!(py, "observation"), PyArray1::from_slice(py, &observation))?;
        seen.set_item(intern!(py, "action_mask"), PyArray1::from_slice(py, &mask))?;
        SCRATCH.set((observation, mask));
        Ok(seen)
    }

    /// Seat 0's observation, and then the hidden cards.
    fn state<'py>(&self, game: &Object<'py>) -> Result<Bound<'py, PyArray1<f32>>> {
        let state = for_kind!(self.0, P => {
            let game = P::shared(game).ok_or_else(|| games::not_a_game(game))?.lock();
            let lengths = game.position().lengths();
            let mut state = vec![0.0; lengths.observation + lengths.secrets];
            let mut writer = ObservationWriter::new(&mut state);
            game.position().observe(0, &mut writer);
            game.position().write_secrets(&mut writer);
            state
        });
        Ok(PyArray1::from_vec(game.py(), state))
    }
}
