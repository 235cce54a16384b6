//! Sharing between threads, in ways that a signal handler, a finalizer or a fork cannot hang.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use pyo3::marker::Ungil;
use pyo3::prelude::*;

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

    #[inline(always)]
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

    #[inline(always)]
    pub fn get_or_make(&self, make: impl FnOnce() -> PyResult<T>) -> PyResult<&T> {
        self.0.get().map_or_else(|| self.make(make), Ok)
    }

    #[cold]
    fn make(&self, make: impl FnOnce() -> PyResult<T>) -> PyResult<&T> {
        let made = make()?;
        Ok(self.0.get_or_init(|| made))
    }
}

/// Does work in the core with the GIL released.
pub fn detached<T: Ungil>(py: Python<'_>, work: impl Ungil + FnOnce() -> T) -> T {
    cardrules::build_tables();
    py.detach(work)
}
