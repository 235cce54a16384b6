//! The native half of `cardrules.env`.

use std::cell::RefCell;

use cardrules::{Actions, Features, GameKind, Learnable, for_kind};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use super::games::{self, Exposed};
use crate::convert::errors::Result;
use crate::convert::moves::{self, PyMove};
use crate::cpython::Object;

/// Numbers one game's moves, and turns its views into arrays' bytes.
#[pyclass(module = "cardrules._native", frozen)]
pub struct Encoder(GameKind, Actions);

type Buffer<'py> = Bound<'py, PyByteArray>;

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

    /// A seat's observation as float32, and its mask as int8.
    fn observe<'py>(&self, game: &Object<'py>, seat: usize) -> Result<(Buffer<'py>, Buffer<'py>)> {
        thread_local!(static SPARE: RefCell<Features> = RefCell::default());
        let (py, Self(kind, actions), mut features) = (game.py(), self, SPARE.take());
        let mut mask = vec![0; actions.moves().len()];
        for_kind!(*kind, P => {
            let game = P::shared(game).ok_or_else(|| games::not_a_game(game))?.lock();
            game.check_seat(seat)?;
            game.position().observe(seat, &mut features);
            actions.mark_legal(game.position(), seat, &mut mask);
        });
        let observation = PyByteArray::new(py, bytemuck::cast_slice(&features.0));
        SPARE.set(features);
        Ok((observation, PyByteArray::new(py, &mask)))
    }
}
