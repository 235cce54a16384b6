//! The native half of `cardrules.env`.

use std::cell::RefCell;

use cardrules::{Features, Learnable, Move};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::arguments::Object;
use crate::errors::{Result, wrong_type};
use crate::games::{Exposed, find_game, with_class};
use crate::moves::{self, MoveList, PyMove};

/// The action that makes no move. Every game's moves are numbered after it.
const WAIT: usize = 0;

/// Numbers one game's moves, and turns its views into arrays' bytes.
#[pyclass(module = "cardrules._native", frozen)]
pub struct Encoder {
    moves: Vec<Move>,
    /// By [`Move::index`].
    actions: Vec<u16>,
}

type Buffer<'py> = Bound<'py, PyByteArray>;

#[pymethods]
impl Encoder {
    #[new]
    fn new(game: &Object<'_>) -> Result<Self> {
        let moves = with_class!(game, P => Ok(P::actions()))?;
        let mut actions = vec![WAIT as u16; Move::COMMON_COUNT];
        for (action, index) in (WAIT as u16 + 1..).zip(moves.iter().filter_map(|mv| mv.index())) {
            actions[index] = action;
        }
        Ok(Self { moves, actions })
    }

    /// Each action's move; `None` for waiting.
    fn moves(&self, py: Python<'_>) -> PyResult<Vec<Option<Py<PyMove>>>> {
        let listed = self.moves.iter().map(|&mv| moves::object(py, mv).map(Some));
        [Ok(None)].into_iter().chain(listed).collect()
    }

    /// A seat's observation as float32, and its mask as int8, which allows waiting only if asked.
    fn observe<'py>(
        &self,
        game: &Object<'py>,
        seat: usize,
        may_wait: bool,
    ) -> Result<(Buffer<'py>, Buffer<'py>)> {
        thread_local!(static SPARE: RefCell<Features> = RefCell::default());
        let (py, mut features, mut legal) = (game.py(), SPARE.take(), MoveList::default());
        find_game!(P if let Some(shared) = P::shared(game) => {
            let game = shared.lock();
            game.check_seat(seat)?;
            game.position().observe(seat, &mut features);
            cardrules::Position::generate(game.position(), seat, &mut legal);
        }, else return Err(wrong_type("game", "a RacingDemon or a CardLottery", game)));
        let observation = PyByteArray::new(py, bytemuck::cast_slice(&features.0));
        SPARE.set(features);
        let mask = PyByteArray::new_with(py, self.moves.len() + 1, |mask| {
            mask[WAIT] = u8::from(may_wait || legal.0.is_empty());
            for &index in &legal.0 {
                mask[usize::from(self.actions[usize::from(index)])] = 1;
            }
            Ok(())
        })?;
        Ok((observation, mask))
    }
}
