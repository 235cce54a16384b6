//! Views, events and options as the frozen classes of `cardrules.views` and `cardrules.events`.

use std::collections::hash_map::Entry;
use std::vec::Drain;

use arrayvec::ArrayVec;
use cardrules::internal::MAX_DEPTH;
use cardrules::{Card, Move};
use pyo3::exceptions::PyRecursionError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::builder::{Builder, Style, TextCache, shared_text};
use super::card::{self, PyCard};
use super::errors::Failure;
use super::moves::{self, PyMove};
use super::registry::{self, Class, not_generated};
use crate::cpython::{self, Object};
use crate::sync::{Cached, CachedMap};

/// The addresses of an object's class and parts. The object keeps them alive, so while it is
/// remembered nothing else can have them.
type Identity = ArrayVec<usize, 8>;

/// Views and events are mostly made of these, and a table has only so many.
const ALWAYS_SHARED: [&str; 2] = ["OwnedCard", "Place"];
static SHARED: CachedMap<Identity, Py<PyAny>> = CachedMap::new();

#[derive(Default)]
pub struct Frozen {
    /// Where there is one, all equal parts are shared.
    made: Option<FxHashMap<Identity, Py<PyAny>>>,
}

impl Frozen {
    /// For a long run of events, whose parts repeat.
    pub fn sharing_all() -> Self {
        Self { made: Some(FxHashMap::default()) }
    }

    #[inline]
    fn reuse<'py>(
        &mut self,
        py: Python<'py>,
        identity: Option<Identity>,
        make: impl FnOnce() -> PyResult<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let (Some(made), Some(identity)) = (&mut self.made, identity) else { return make() };
        let object = match made.entry(identity) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(empty) => empty.insert(make()?.unbind()),
        };
        Ok(object.bind(py).clone())
    }
}

/// The core's data as frozen objects.
pub fn frozen<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    Builder::new(py, Frozen::default()).build(value)
}

#[inline]
fn identity(class: usize, parts: &[Object<'_>]) -> Option<Identity> {
    let addresses = parts.iter().map(|part| part.as_ptr().addr());
    (parts.len() < 8).then(|| [class].into_iter().chain(addresses).collect())
}

#[inline]
fn share<'py>(
    py: Python<'py>,
    identity: Option<Identity>,
    make: impl FnOnce() -> PyResult<Object<'py>>,
) -> PyResult<Object<'py>> {
    let Some(identity) = identity else { return make() };
    let object = match SHARED.get(&identity) {
        Some(known) => known,
        None => SHARED.insert(identity, cpython::immortal(make()?).unbind()),
    };
    Ok(object.bind(py).clone())
}

impl<'py> Style<'py> for Frozen {
    const HAS_KEYS: bool = false;

    /// Every number in a place is one object, so that equal places have one identity.
    #[inline]
    fn int(&mut self, py: Python<'py>, number: i64) -> PyResult<Object<'py>> {
        static INTS: Cached<Vec<Py<PyInt>>> = Cached::new();
        let ints =
            INTS.get_or_make(|| Ok((0..1024).map(|int| PyInt::new(py, int).unbind()).collect()))?;
        let known = usize::try_from(number).ok().and_then(|number| ints.get(number));
        Ok(known.map_or_else(|| PyInt::new(py, number), |int| int.bind(py).clone()).into_any())
    }

    #[inline]
    fn text(&mut self, py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
        static CARDS_AND_TAGS: TextCache = TextCache::new();
        CARDS_AND_TAGS.get(py, text, || match Card::read(text) {
            Ok(card) => Ok(card::object(py, card)?.into_bound(py).into_any()),
            Err(_) => shared_text(py, text),
        })
    }

    fn notation(&mut self, py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
        static MOVES: TextCache = TextCache::new();
        MOVES.get(py, text, || {
            let mv: Move = text.parse().map_err(Failure::from)?;
            Ok(moves::object(py, mv)?.into_bound(py).into_any())
        })
    }

    /// An option's word has no enum.
    fn word(&mut self, py: Python<'py>, of: &str, word: &str) -> PyResult<Object<'py>> {
        registry::find(of).map_or_else(|| shared_text(py, word), |class| class.member(py, word))
    }

    fn sequence(
        &mut self,
        py: Python<'py>,
        items: Drain<'_, Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let identity = self.made.as_ref().and_then(|_| identity(0, items.as_slice()));
        self.reuse(py, identity, || Ok(cpython::tuple(py, items)?.into_any()))
    }

    #[inline]
    fn record(
        &mut self,
        py: Python<'py>,
        name: Option<&str>,
        parts: &[Object<'py>],
    ) -> PyResult<Object<'py>> {
        let (name, is_reused) = match name {
            Some(name) => (name, self.made.is_some()),
            None => (parts[0].cast::<PyString>()?.to_str()?, false),
        };
        let Class { class, fields, .. } = registry::class(name)?;
        // An event's tag is no field.
        let first = parts.len().checked_sub(fields.len()).ok_or_else(|| not_generated(name))?;
        let identity = || identity(class.as_ptr().addr(), parts);
        let make = || cpython::instance(class.bind(py), fields, &parts[first..]);
        if ALWAYS_SHARED.contains(&name) {
            return share(py, identity(), make);
        }
        self.reuse(py, is_reused.then(identity).flatten(), make)
    }
}

/// A shape's fields as dicts, lists, strings and numbers, after its tag if it is an event.
#[pyfunction]
pub fn to_dict<'py>(shape: &Object<'py>) -> PyResult<Object<'py>> {
    to_plain(shape, 0)
}

/// Callers can build and change shapes, so a field may hold anything.
fn to_plain<'py>(value: &Object<'py>, depth: usize) -> PyResult<Object<'py>> {
    let py = value.py();
    if value.is_exact_instance_of::<PyInt>() || value.is_none() {
        return Ok(value.clone());
    } else if let Ok(card) = value.cast_exact::<PyCard>() {
        return card::text(py, card.get().0);
    } else if let Ok(mv) = value.cast_exact::<PyMove>() {
        return shared_text(py, &mv.get().0.to_string());
    } else if depth > MAX_DEPTH {
        return Err(PyRecursionError::new_err("the value is nested too deeply"));
    } else if let Ok(items) = value.cast::<PyTuple>() {
        let items = items.iter().map(|item| to_plain(&item, depth + 1));
        return Ok(cpython::list(py, items.collect::<PyResult<Vec<_>>>()?.into_iter())?.into_any());
    }
    let inherited =
        || value.get_type().mro().iter().find_map(|base| registry::entry_of(base.as_ptr()));
    let Some(class) = registry::entry_of(value.get_type_ptr().cast()).or_else(inherited) else {
        return Ok(value.clone());
    };
    if let Ok(member) = value.cast::<PyString>() {
        return shared_text(py, member.to_str()?);
    }
    let dict = cpython::dict(py)?;
    if let Some(tag) = &class.event_type {
        dict.set_item(shared_text(py, "type")?, tag)?;
    }
    for name in &class.fields {
        dict.set_item(name, to_plain(&cpython::attribute(value, name.bind(py))?, depth + 1)?)?;
    }
    Ok(dict.into_any())
}
