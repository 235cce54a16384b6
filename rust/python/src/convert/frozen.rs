//! Views, events and options as the frozen classes of `cardrules.views` and `cardrules.events`.

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::vec::Drain;

use arrayvec::ArrayVec;
use cardrules::internal::MAX_DEPTH;
use cardrules::{Card, Move};
use pyo3::exceptions::PyRecursionError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple, PyType};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::builder::{Builder, Style, TextCache, shared_text};
use super::card::{self, PyCard};
use super::errors::Failure;
use super::moves::{self, PyMove};
use super::registry::{self, RecordClass, not_generated};
use super::tuples::MAX_SEATS;
use crate::cpython::{self, Object};
use crate::sync::{Cached, Grid, TextMap};

/// The core's data as frozen objects.
pub fn frozen<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    Builder::new(py, Frozen).build(value)
}

/// Cards, moves, enums, tuples and records.
struct Frozen;

impl<'py> Style<'py> for Frozen {
    const HAS_KEYS: bool = false;

    #[inline]
    fn text(&self, py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
        static CARDS_AND_TAGS: TextCache<512> = TextCache::new();
        CARDS_AND_TAGS.get(py, text, || match text.parse::<Card>() {
            Ok(card) => Ok(card::object(py, card)?.into_bound(py).into_any()),
            Err(_) => shared_text(py, text),
        })
    }

    fn notation(&self, py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
        static MOVES: TextCache<8192> = TextCache::new();
        MOVES.get(py, text, || {
            let mv: Move = text.parse().map_err(Failure::from)?;
            Ok(moves::object(py, mv)?.into_bound(py).into_any())
        })
    }

    fn word(&self, py: Python<'py>, of: &str, word: &str) -> PyResult<Object<'py>> {
        match registry::find_enum(of) {
            Some(words) => words.member(py, word),
            // An option's value is a plain `str`.
            None => shared_text(py, word),
        }
    }

    fn sequence(&self, py: Python<'py>, items: Drain<'_, Object<'py>>) -> PyResult<Object<'py>> {
        Ok(cpython::tuple(py, items)?.into_any())
    }

    #[inline]
    fn record(
        &self,
        py: Python<'py>,
        name: Option<&'static str>,
        parts: &[Object<'py>],
    ) -> PyResult<Object<'py>> {
        let slot = match (name, parts) {
            (Some("OwnedCard"), [card, owner]) => owned_card_slot(card, owner),
            (Some("Place"), [area, seat, index]) => place_slot(area, seat, index),
            _ => None,
        };
        let Some(slot) = slot else { return new_record(py, name, parts) };
        Ok(slot.get_or_make(|| Ok(new_record(py, name, parts)?.unbind()))?.bind(py).clone())
    }
}

fn new_record<'py>(
    py: Python<'py>,
    name: Option<&str>,
    parts: &[Object<'py>],
) -> PyResult<Object<'py>> {
    let name = match name {
        Some(name) => name,
        // A view starts with its game, and an event with its type.
        None => parts[0].cast::<PyString>()?.to_str()?,
    };
    let RecordClass { class, fields } = registry::record_class(name)?;
    // An event's type belongs to its class, so it is no field.
    let first = parts.len().checked_sub(fields.len()).ok_or_else(|| not_generated(name))?;
    class.instance(py, fields, &parts[first..])
}

// Views and events are mostly owned cards and places, so each of those is made once, and kept in a
// table of fixed size. One that lies outside its table is made anew each time.
type Slot = &'static Cached<Py<PyAny>>;

fn owned_card_slot(card: &Object<'_>, owner: &Object<'_>) -> Option<Slot> {
    static OWNED_CARDS: Grid<Py<PyAny>, MAX_SEATS, 52> = Grid::new();
    OWNED_CARDS.slot(natural(owner)?, card.cast_exact::<PyCard>().ok()?.get().0.index())
}

fn place_slot(area: &Object<'_>, seat: &Object<'_>, index: &Object<'_>) -> Option<Slot> {
    /// Enough for every column and prize, and for the centre piles of up to seven seats.
    const INDEXES: usize = 32;
    type Places = Grid<Py<PyAny>, { MAX_SEATS + 1 }, INDEXES>;
    static BY_AREA: TextMap<Places, 64> = TextMap::new();

    let area = area.cast::<PyString>().ok()?.to_str().ok()?;
    let places = BY_AREA.get(area).or_else(|| BY_AREA.insert(area, Grid::new()))?;
    let none_first = |part: &Object<'_>| {
        if part.is_none() { Some(0) } else { natural(part)?.checked_add(1) }
    };
    places.slot(none_first(seat)?, none_first(index)?)
}

fn natural(int: &Object<'_>) -> Option<usize> {
    int.extract::<i64>().ok()?.try_into().ok()
}

/// As [`Frozen`], for a long run of events: equal tuples and records within it are one object.
#[derive(Default)]
pub struct Interned<'py> {
    made: RefCell<FxHashMap<Recipe, Object<'py>>>,
}

/// A record's name, or none for a tuple, and the `id()` of each part. The object that is made from
/// it keeps those parts alive.
type Recipe = (Option<&'static str>, ArrayVec<usize, 8>);

fn recipe(name: Option<&'static str>, parts: &[Object<'_>]) -> Option<Recipe> {
    let mut ids = ArrayVec::new();
    for part in parts {
        ids.try_push(part.as_ptr().addr()).ok()?;
    }
    Some((name, ids))
}

impl<'py> Interned<'py> {
    fn get_or_make(
        &self,
        recipe: Option<Recipe>,
        make: impl FnOnce() -> PyResult<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let Some(recipe) = recipe else { return make() };
        Ok(match self.made.borrow_mut().entry(recipe) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(empty) => empty.insert(make()?).clone(),
        })
    }
}

impl<'py> Style<'py> for Interned<'py> {
    const HAS_KEYS: bool = false;

    fn text(&self, py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
        Frozen.text(py, text)
    }

    fn notation(&self, py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
        Frozen.notation(py, text)
    }

    fn word(&self, py: Python<'py>, of: &str, word: &str) -> PyResult<Object<'py>> {
        Frozen.word(py, of, word)
    }

    fn sequence(&self, py: Python<'py>, items: Drain<'_, Object<'py>>) -> PyResult<Object<'py>> {
        self.get_or_make(recipe(None, items.as_slice()), || Frozen.sequence(py, items))
    }

    fn record(
        &self,
        py: Python<'py>,
        name: Option<&'static str>,
        parts: &[Object<'py>],
    ) -> PyResult<Object<'py>> {
        let make = || Frozen.record(py, name, parts);
        match name {
            // A whole event has its move's number, so it does not repeat. `Frozen` shares the other
            // two, and what it gives for them need not hold these very parts.
            None | Some("OwnedCard" | "Place") => make(),
            Some(_) => self.get_or_make(recipe(name, parts), make),
        }
    }
}

/// A record's fields as dicts, lists, strings and numbers, after its type if it is an event.
#[pyfunction]
pub fn to_dict<'py>(record: &Object<'py>) -> PyResult<Object<'py>> {
    let py = record.py();
    let base = registry::class(py, "FrozenRecord")?;
    let keys = shared_text(py, "_keys")?;
    Thaw { base, keys }.plain(record, 0)
}

/// Turns frozen objects into plain data.
struct Thaw<'py> {
    /// The class `FrozenRecord`.
    base: &'py Bound<'py, PyType>,
    /// The name of its attribute that lists a record's keys.
    keys: Object<'py>,
}

impl<'py> Thaw<'py> {
    /// Callers can build and change records, so a field may hold anything.
    fn plain(&self, value: &Object<'py>, depth: usize) -> PyResult<Object<'py>> {
        let py = value.py();
        if value.is_exact_instance_of::<PyInt>() || value.is_none() {
            Ok(value.clone())
        } else if let Ok(card) = value.cast_exact::<PyCard>() {
            card::text(py, card.get().0)
        } else if let Ok(mv) = value.cast_exact::<PyMove>() {
            shared_text(py, &mv.get().0.to_string())
        } else if depth > MAX_DEPTH {
            Err(PyRecursionError::new_err("the value is nested too deeply"))
        } else if let Ok(items) = value.cast::<PyTuple>() {
            let items = items.iter_borrowed().map(|item| self.plain(&item, depth + 1));
            Ok(cpython::list(py, items.collect::<PyResult<Vec<_>>>()?.into_iter())?.into_any())
        } else if let Ok(text) = value.cast::<PyString>() {
            // An enum's member becomes a plain `str`.
            match text.to_str() {
                Ok(word) if !value.is_exact_instance_of::<PyString>() => shared_text(py, word),
                _ => Ok(value.clone()),
            }
        } else if value.get_type().is_subclass(self.base)? {
            let dict = cpython::dict(py)?;
            let keys = cpython::attribute(value, &self.keys)?;
            for key in keys.cast::<PyTuple>()?.iter_borrowed() {
                dict.set_item(key, self.plain(&cpython::attribute(value, &key)?, depth + 1)?)?;
            }
            Ok(dict.into_any())
        } else {
            Ok(value.clone())
        }
    }
}
