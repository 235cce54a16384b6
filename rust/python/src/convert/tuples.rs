//! Tuples of seats and moves. The commonest are kept, so that a loop of moves seldom makes one.

use cardrules::Move;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};

use super::moves;
use crate::cpython;
use crate::sync::Cached;

type Tuple<'py> = Bound<'py, PyTuple>;
type Slot = Cached<Py<PyTuple>>;

const MOST_SEATS: usize = 255;

#[inline(always)]
fn tuple_in<'py>(
    py: Python<'py>,
    slot: &Slot,
    make: impl FnOnce() -> PyResult<Tuple<'py>>,
) -> PyResult<Tuple<'py>> {
    Ok(slot.get_or_make(|| Ok(cpython::immortal(make()?).unbind()))?.bind(py).clone())
}

pub fn of_seats(
    py: Python<'_>,
    seats: impl ExactSizeIterator<Item = usize>,
) -> PyResult<Tuple<'_>> {
    cpython::tuple(py, seats.map(|seat| PyInt::new(py, seat).into_any()))
}

pub fn of_scores<'py>(py: Python<'py>, scores: &[i64]) -> PyResult<Tuple<'py>> {
    cpython::tuple(py, scores.iter().map(|&score| PyInt::new(py, score).into_any()))
}

#[inline(always)]
pub fn seat_alone(py: Python<'_>, seat: usize) -> PyResult<Tuple<'_>> {
    static SLOTS: [Slot; MOST_SEATS] = [const { Slot::new() }; MOST_SEATS];
    tuple_in(py, &SLOTS[seat], || of_seats(py, [seat].into_iter()))
}

#[inline(always)]
pub fn seats_below(py: Python<'_>, count: usize) -> PyResult<Tuple<'_>> {
    static SLOTS: [Slot; MOST_SEATS + 1] = [const { Slot::new() }; MOST_SEATS + 1];
    tuple_in(py, &SLOTS[count], || of_seats(py, 0..count))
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
