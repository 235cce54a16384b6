//! `cardrules.Move`.

use arrayvec::ArrayVec;
use cardrules::internal::{MoveSink, common_moves, move_index, notation_fault};
use cardrules::{Move, MoveKind, NotationCode};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::arguments::{items, narrator, natural};
use super::errors::{Result, show, wrong_type};
use super::{card, registry};
use crate::cpython::{self, New, Object, Reduced};
use crate::sync::Cached;

/// A move of any game: `Move("column 8s 2")`, or from its parts, `Move("column", ["8s"], 2)`.
///
/// Moves are immutable and hashable, and `str(move)` is the notation.
#[pyclass(name = "Move", module = "cardrules", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyMove(pub Move);

/// The one Python object for each of the common moves.
#[inline]
fn objects(py: Python<'_>) -> PyResult<&'static [Py<PyMove>]> {
    static OBJECTS: Cached<Vec<Py<PyMove>>> = Cached::new();
    let make = || common_moves().iter().map(|&mv| new_object(py, mv)).collect();
    OBJECTS.get_or_make(make).map(Vec::as_slice)
}

fn new_object(py: Python<'_>, mv: Move) -> PyResult<Py<PyMove>> {
    Ok(New(PyMove(mv)).into_pyobject(py)?.unbind())
}

pub fn object(py: Python<'_>, mv: Move) -> PyResult<Py<PyMove>> {
    let objects = objects(py)?;
    match move_index(mv).and_then(|index| objects.get(index)) {
        Some(object) => Ok(object.clone_ref(py)),
        None => new_object(py, mv),
    }
}

/// A `Move`, or a move's text.
#[inline]
pub fn extract(value: &Object<'_>) -> Result<Move> {
    match value.cast_exact::<PyMove>() {
        Ok(mv) => Ok(mv.get().0),
        Err(_) => parse(value),
    }
}

#[inline(never)]
fn parse(value: &Object<'_>) -> Result<Move> {
    let text =
        value.cast::<PyString>().map_err(|_| wrong_type("a move", "a Move or a str", value))?;
    Ok(text.to_string_lossy().parse::<Move>()?)
}

/// Holds each legal move's [`Move::index`], until the game's lock is free. The longest list is
/// of 1,000 stakes.
#[derive(Default)]
pub struct MoveList(pub ArrayVec<u16, 1024>);

impl MoveSink for MoveList {
    #[inline]
    fn one(&mut self, mv: Move) {
        self.0.push(move_index(mv).expect("a legal move has an index") as u16);
    }
}

/// A new tuple of the moves with these indexes, all of which are common.
#[inline(never)]
pub fn tuple<'py>(py: Python<'py>, indexes: &[u16]) -> PyResult<Bound<'py, PyTuple>> {
    let objects = objects(py)?;
    cpython::tuple(
        py,
        indexes.iter().map(|&index| objects[usize::from(index)].bind(py).clone().into_any()),
    )
}

fn from_parts(
    kind: &Object<'_>,
    cards: Option<&Object<'_>>,
    number: Option<&Object<'_>>,
) -> Result<Move> {
    let kind =
        kind.cast::<PyString>().map_err(|_| wrong_type("kind", "a MoveKind or a str", kind))?;
    let cards = match cards {
        Some(cards) => items("cards", "a list of cards", cards, 52)?,
        None => Vec::new(),
    };
    let cards = cards.iter().map(card::extract).collect::<Result<Vec<_>>>()?;
    let small = |value| -> Result<u16> {
        let refusal = || {
            let text = format!("{} {}", kind.to_string_lossy(), show(value));
            notation_fault(NotationCode::BadNumber, &text)
        };
        Ok(natural("number", value)?
            .and_then(|number| number.try_into().ok())
            .ok_or_else(refusal)?)
    };
    let verb = kind.to_string_lossy().parse::<MoveKind>()?;
    Ok(Move::from_parts(verb, &cards, number.map(small).transpose()?)?)
}

#[pymethods]
impl PyMove {
    #[new]
    #[pyo3(signature = (kind, cards = None, number = None))]
    fn new(
        kind: &Object<'_>,
        cards: Option<&Object<'_>>,
        number: Option<&Object<'_>>,
    ) -> Result<Py<Self>> {
        let mv = match (cards, number) {
            (None, None) => extract(kind)?,
            _ => from_parts(kind, cards, number)?,
        };
        Ok(object(kind.py(), mv)?)
    }

    #[classattr]
    fn __match_args__() -> (&'static str, &'static str, &'static str) {
        ("kind", "cards", "number")
    }

    /// The verb.
    #[getter]
    fn kind<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        registry::member(py, "MoveKind", self.0.kind().into())
    }

    /// The cards that the move names, in suit order.
    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let cards = self
            .0
            .cards()
            .iter()
            .map(|&card| Ok(card::object(py, card)?.into_bound(py).into_any()));
        cpython::tuple(py, cards.collect::<PyResult<Vec<_>>>()?.into_iter())
    }

    /// The centre pile, the column or the chips that the move names, or `None`.
    #[getter]
    fn number(&self) -> Option<u16> {
        self.0.number()
    }

    /// A label for the move, in English ("en") or Russian ("ru"). It reads back the same.
    #[pyo3(signature = (language = "en"))]
    fn describe(&self, language: &str) -> Result<String> {
        Ok(narrator(language, None)?.describe(&self.0)?)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        New((py.get_type::<Self>().into_any(), (self.__str__(),)))
    }
}
