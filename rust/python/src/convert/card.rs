//! `cardrules.Card`.

use cardrules::internal::notation_fault;
use cardrules::{Card, NotationCode};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::arguments::{narrator, natural};
use super::errors::{Result, show, wrong_type};
use super::registry;
use crate::cpython::{New, Object, Reduced};
use crate::sync::Cached;

/// One of the 52 cards: `Card("Th")`, or from its parts, `Card(10, "h")`.
///
/// Cards are immutable and hashable, and sort by rank, ace first, and then by suit.
#[pyclass(name = "Card", module = "cardrules", frozen, eq, ord, hash)]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct PyCard(pub Card);

/// The one Python object for a card.
pub fn object(py: Python<'_>, card: Card) -> PyResult<Py<PyCard>> {
    static CARDS: [Cached<Py<PyCard>>; 52] = [const { Cached::new() }; 52];
    let make = || Ok(New(PyCard(card)).into_pyobject(py)?.unbind());
    Ok(CARDS[card.index()].get_or_make(make)?.clone_ref(py))
}

/// The card's notation, as a `str` that is shared.
pub fn text(py: Python<'_>, card: Card) -> PyResult<Object<'_>> {
    static TEXTS: [Cached<Py<PyString>>; 52] = [const { Cached::new() }; 52];
    let make = || Ok(PyString::new(py, &card.to_string()).unbind());
    Ok(TEXTS[card.index()].get_or_make(make)?.bind(py).clone().into_any())
}

/// A `Card`, or a card's text.
pub fn extract(value: &Object<'_>) -> Result<Card> {
    if let Ok(card) = value.cast_exact::<PyCard>() {
        return Ok(card.get().0);
    }
    let text =
        value.cast::<PyString>().map_err(|_| wrong_type("a card", "a Card or a str", value))?;
    Ok(text.to_string_lossy().parse::<Card>()?)
}

fn from_parts(rank: &Object<'_>, suit: &Object<'_>) -> Result<Card> {
    let suit = suit.cast::<PyString>().map_err(|_| wrong_type("suit", "a Suit or a str", suit))?;
    let suit = suit.to_string_lossy();
    if let Ok(rank) = rank.cast::<PyString>() {
        return Ok(format!("{} {suit}", rank.to_string_lossy()).parse::<Card>()?);
    }
    let suit = format!("2 {suit}")
        .parse::<Card>()
        .map_err(|_| notation_fault(NotationCode::BadSuit, &suit))?;
    let card =
        natural("rank", rank)?.and_then(|rank| Card::new(rank.try_into().ok()?, suit.suit()));
    let refusal = || notation_fault(NotationCode::BadRank, &show(rank));
    Ok(card.ok_or_else(refusal)?)
}

#[pymethods]
impl PyCard {
    #[new]
    #[pyo3(signature = (rank, suit = None))]
    fn new(rank: &Object<'_>, suit: Option<&Object<'_>>) -> Result<Py<Self>> {
        let card = match suit {
            Some(suit) => from_parts(rank, suit)?,
            None => extract(rank)?,
        };
        Ok(object(rank.py(), card)?)
    }

    #[classattr]
    fn __match_args__() -> (&'static str, &'static str) {
        ("rank", "suit")
    }

    /// From 1 (ace) to 13 (king).
    #[getter]
    fn rank(&self) -> u8 {
        self.0.rank()
    }

    /// The suit.
    #[getter]
    fn suit<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        registry::member(py, "Suit", self.0.suit().into())
    }

    /// Whether it is a diamond or a heart.
    #[getter]
    fn is_red(&self) -> bool {
        self.0.suit().is_red()
    }

    /// The card as a reader of English ("en") or Russian ("ru") writes it. It reads back the same.
    #[pyo3(signature = (language = "en"))]
    fn describe(&self, language: &str) -> Result<String> {
        Ok(narrator(language, None)?.card(self.0))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Card('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        New((py.get_type::<Self>().into_any(), (self.__str__(),)))
    }
}
