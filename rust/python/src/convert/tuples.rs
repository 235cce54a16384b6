//! Tuples of seats and moves. The commonest are kept, so that a loop of moves seldom makes one.

use cardrules::Move;
use cardrules::internal::{COMMON_MOVE_COUNT, move_index};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};

use super::moves;
use crate::cpython;
use crate::sync::Cached;

type Tuple<'py> = Bound<'py, PyTuple>;
type Slot = Cached<Py<PyTuple>>;

pub const MAX_SEATS: usize = 255;

#[inline]
fn tuple_in<'py>(
    py: Python<'py>,
    slot: &Slot,
    make: impl FnOnce() -> PyResult<Tuple<'py>>,
) -> PyResult<Tuple<'py>> {
    Ok(slot.get_or_make(|| Ok(make()?.unbind()))?.bind(py).clone())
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

#[inline]
pub fn seat_alone(py: Python<'_>, seat: usize) -> PyResult<Tuple<'_>> {
    static SLOTS: [Slot; MAX_SEATS] = [const { Slot::new() }; MAX_SEATS];
    tuple_in(py, &SLOTS[seat], || of_seats(py, [seat].into_iter()))
}

#[inline]
pub fn seats_below(py: Python<'_>, count: usize) -> PyResult<Tuple<'_>> {
    static SLOTS: [Slot; MAX_SEATS + 1] = [const { Slot::new() }; MAX_SEATS + 1];
    tuple_in(py, &SLOTS[count], || of_seats(py, 0..count))
}

/// The moves with these indexes. Most lists are one move, or one move and `turn`.
#[inline]
pub fn move_tuple<'py>(py: Python<'py>, indexes: &[u16]) -> PyResult<Tuple<'py>> {
    static SLOTS: [[Slot; COMMON_MOVE_COUNT]; 2] =
        [const { [const { Slot::new() }; COMMON_MOVE_COUNT] }; 2];
    let make = || moves::tuple(py, indexes);
    let (Some(&first), Some(&last)) = (indexes.first(), indexes.last()) else { return make() };
    // A branch for each of the two kinds would often be mispredicted, so one test serves both.
    let ends_with_turn = Some(last.into()) == move_index(Move::Turn);
    let longest_kept = if ends_with_turn { 2 } else { 1 };
    if indexes.len() <= longest_kept {
        tuple_in(py, &SLOTS[indexes.len() - 1][usize::from(first)], make)
    } else {
        make()
    }
}
