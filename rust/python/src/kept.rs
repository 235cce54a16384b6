//! Python objects that are made once and kept, so that a loop of moves seldom makes or reads one.

use cardrules::Move;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyTuple};

use crate::arguments::Object;
use crate::moves;

type Tuple<'py> = Bound<'py, PyTuple>;
type Slot = PyOnceLock<Py<PyTuple>>;

const MOST_SEATS: usize = 255;

#[inline(always)]
fn tuple_in<'py>(
    py: Python<'py>,
    slot: &Slot,
    make: impl FnOnce() -> PyResult<Tuple<'py>>,
) -> PyResult<Tuple<'py>> {
    Ok(slot.get_or_try_init(py, || make().map(Bound::unbind))?.bind(py).clone())
}

#[inline(always)]
pub fn seat_alone(py: Python<'_>, seat: usize) -> PyResult<Tuple<'_>> {
    static SLOTS: [Slot; MOST_SEATS] = [const { Slot::new() }; MOST_SEATS];
    tuple_in(py, &SLOTS[seat], || PyTuple::new(py, [seat]))
}

#[inline(always)]
pub fn seats_below(py: Python<'_>, count: usize) -> PyResult<Tuple<'_>> {
    static SLOTS: [Slot; MOST_SEATS + 1] = [const { Slot::new() }; MOST_SEATS + 1];
    tuple_in(py, &SLOTS[count], || PyTuple::new(py, 0..count))
}

/// The moves with these indexes. Most lists are one move, or one move and `turn`.
#[inline(always)]
pub fn move_tuple<'py>(py: Python<'py>, indexes: &[u16]) -> PyResult<Tuple<'py>> {
    static SLOTS: [[Slot; Move::COMMON_COUNT]; 2] =
        [const { [const { Slot::new() }; Move::COMMON_COUNT] }; 2];
    let make = || moves::tuple(py, indexes);
    let (Some(&first), Some(&last)) = (indexes.first(), indexes.last()) else { return make() };
    // One test serves both kinds, since which comes next cannot be predicted.
    let (others, turns) = (indexes.len() - 1, Some(last.into()) == Move::Turn.index());
    if others > turns.into() {
        make()
    } else {
        tuple_in(py, &SLOTS[others][usize::from(first)], make)
    }
}

/// The value of one of the small ints that CPython itself keeps, found without calling it.
///
/// They lie in an array, so the address gives a guess, which is then checked by identity.
#[inline(always)]
pub fn small_int(value: &Object<'_>) -> Option<usize> {
    const SPACING: usize = 32;
    static INTS: PyOnceLock<[Py<PyInt>; MOST_SEATS]> = PyOnceLock::new();
    let py = value.py();
    let ints = INTS.get_or_init(py, || std::array::from_fn(|int| PyInt::new(py, int).unbind()));
    let guess = value.as_ptr().addr().wrapping_sub(ints[0].as_ptr().addr()) / SPACING;
    ints.get(guess)?.is(value).then_some(guess)
}
