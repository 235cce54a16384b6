//! Sharing between threads, in ways that a signal handler, a finalizer or a fork cannot hang.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use pyo3::marker::Ungil;
use pyo3::prelude::*;
use rustc_hash::FxBuildHasher;

/// A mutex whose holder never calls Python, makes a Python container or waits for the GIL.
///
/// Any of those could run code that wants the lock again. Without them the holder always finishes,
/// so a thread can simply block, with the GIL or without.
#[derive(Default)]
pub struct Lock<T>(Mutex<T>);

impl<T> Lock<T> {
    pub const fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A value made on first use. Nobody waits while it is made: each maker makes one, and the first
/// to finish is kept.
pub struct Cached<T>(OnceLock<T>);

impl<T> Cached<T> {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    #[inline]
    pub fn get_or_make(&self, make: impl FnOnce() -> PyResult<T>) -> PyResult<&T> {
        match self.0.get() {
            Some(value) => Ok(value),
            None => self.make(make),
        }
    }

    #[cold]
    fn make(&self, make: impl FnOnce() -> PyResult<T>) -> PyResult<&T> {
        let made = make()?;
        Ok(self.0.get_or_init(|| made))
    }
}

/// A table of [`Cached`] values. A row takes memory only once it is used.
pub struct Grid<T, const ROWS: usize, const COLUMNS: usize>(
    [OnceLock<Box<[Cached<T>; COLUMNS]>>; ROWS],
);

impl<T, const ROWS: usize, const COLUMNS: usize> Grid<T, ROWS, COLUMNS> {
    pub const fn new() -> Self {
        Self([const { OnceLock::new() }; ROWS])
    }

    /// `None` outside the table.
    #[inline]
    pub fn slot(&self, row: usize, column: usize) -> Option<&Cached<T>> {
        self.0.get(row)?.get_or_init(|| Box::new([const { Cached::new() }; COLUMNS])).get(column)
    }
}

/// A hash map of fixed size, whose entries never change. Reading it takes no lock.
pub struct TextMap<V, const SLOTS: usize>([OnceLock<Box<Entry<V>>>; SLOTS]);

struct Entry<V> {
    key: Box<str>,
    value: V,
}

impl<V, const SLOTS: usize> TextMap<V, SLOTS> {
    /// How many neighbouring slots a key may be in.
    const MAX_PROBES: usize = 16;

    pub const fn new() -> Self {
        Self([const { OnceLock::new() }; SLOTS])
    }

    #[inline]
    fn slots_for(&self, key: &str) -> impl Iterator<Item = &OnceLock<Box<Entry<V>>>> {
        let hash = FxBuildHasher.hash_one(key) as usize;
        (0..Self::MAX_PROBES).map(move |probe| &self.0[hash.wrapping_add(probe) % SLOTS])
    }

    #[inline]
    pub fn get(&self, key: &str) -> Option<&V> {
        let mut entries = self.slots_for(key).map_while(OnceLock::get);
        entries.find(|entry| *entry.key == *key).map(|entry| &entry.value)
    }

    /// The first value that any thread has brought for the key; `None` if there is no room for it.
    #[cold]
    pub fn insert(&self, key: &str, value: V) -> Option<&V> {
        let mut value = Some(value);
        for slot in self.slots_for(key) {
            let entry = slot.get_or_init(|| {
                let value = value.take().expect("the loop ends once it is stored");
                Box::new(Entry { key: key.into(), value })
            });
            if *entry.key == *key {
                return Some(&entry.value);
            }
        }
        None
    }
}

/// Does work in the core with the GIL released.
pub fn detached<T: Ungil>(py: Python<'_>, work: impl Ungil + FnOnce() -> T) -> T {
    cardrules::internal::build_tables();
    py.detach(work)
}
