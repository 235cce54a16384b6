//! The native half of `cardrules.env.observe`, and the action numbers of every environment.

use std::cell::Cell;

use cardrules::internal::{Learnable, ObservationWriter};
use cardrules::{GameKind, for_kind};
use cardrules_toolkit::Actions;
use numpy::{Element, PyArray1};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::games::{self, Exposed};
use crate::convert::errors::{Failure, Result};
use crate::convert::moves::{self, PyMove};
use crate::cpython::{self, New, Object};

/// Numbers one game's moves, and turns its positions into NumPy's arrays.
#[pyclass(module = "cardrules._native", frozen)]
pub struct Encoder {
    kind: GameKind,
    actions: Actions,
}

thread_local! {
    /// An observation and a mask. Copying from memory that is in the cache is quicker than asking
    /// for new zeros, and no array has to be made while the game is locked.
    static SCRATCH: Cell<(Vec<f32>, Vec<i8>)> = Cell::default();
}

#[pymethods]
impl Encoder {
    #[new]
    fn new(game: &Object<'_>) -> Result<New<Self>> {
        let kind = games::kind(game)?;
        Ok(New(Self { kind, actions: for_kind!(kind, P => Actions::of::<P>()) }))
    }

    /// Each action's move; `None` for waiting.
    fn moves(&self, py: Python<'_>) -> PyResult<New<Vec<Option<Py<PyMove>>>>> {
        let object = |mv: &Option<_>| mv.map(|mv| moves::object(py, mv)).transpose();
        self.actions.moves().iter().map(object).collect::<PyResult<_>>().map(New)
    }

    /// A move's action.
    fn action(&self, r#move: &Object<'_>) -> Result<usize> {
        let mv = moves::extract(r#move)?;
        let game = self.kind.name();
        let refuse =
            || Failure::setup(format!("'{mv}' has no action: no seat of {game} can play it"));
        self.actions.number(mv).ok_or_else(refuse)
    }

    /// A seat's observation and its mask, as an environment gives them.
    fn observe<'py>(&self, game: &Object<'py>, seat: &Object<'py>) -> Result<Bound<'py, PyDict>> {
        let (mut observation, mut mask) = SCRATCH.take();
        mask.clear();
        mask.resize(self.actions.moves().len(), 0);
        for_kind!(self.kind, P => {
            let shared = P::shared(game).ok_or_else(|| games::not_a_game(game))?;
            let seat = shared.seat(seat)?;
            let game = shared.lock();
            game.check_seat(seat)?;
            observation.resize(game.position().lengths().observation, 0.0);
            self.actions.observe(game.position(), seat, &mut observation, &mut mask);
        });
        let seen = observation_dict(game.py(), &observation, &mask);
        SCRATCH.set((observation, mask));
        seen
    }

    /// The same with the compact observation.
    fn observe_compact<'py>(
        &self,
        game: &Object<'py>,
        seat: &Object<'py>,
    ) -> Result<Bound<'py, PyDict>> {
        let mut mask = vec![0; self.actions.moves().len()];
        let observation = for_kind!(self.kind, P => {
            let shared = P::shared(game).ok_or_else(|| games::not_a_game(game))?;
            let seat = shared.seat(seat)?;
            let game = shared.lock();
            game.check_seat(seat)?;
            let mut observation = vec![0; game.position().lengths().compact];
            self.actions.observe_compact(game.position(), seat, &mut observation, &mut mask);
            observation
        });
        observation_dict(game.py(), &observation, &mask)
    }

    /// Seat 0's observation, and then the hidden cards.
    fn state<'py>(&self, game: &Object<'py>) -> Result<Bound<'py, PyArray1<f32>>> {
        let state = for_kind!(self.kind, P => {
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

fn observation_dict<'py, T: Element>(
    py: Python<'py>,
    observation: &[T],
    mask: &[i8],
) -> Result<Bound<'py, PyDict>> {
    let seen = cpython::dict(py)?;
    seen.set_item(intern!(py, "observation"), PyArray1::from_slice(py, observation))?;
    seen.set_item(intern!(py, "action_mask"), PyArray1::from_slice(py, mask))?;
    Ok(seen)
}
