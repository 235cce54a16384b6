//! Sharing between threads, in ways that a signal handler, a finalizer or a fork cannot hang.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicUsize, Ordering};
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

/// A map that only grows. Reading it takes no lock, so threads do not slow each other down.
///
/// It is a tree, in which a key's hash picks a root and then each branch.
pub struct CachedMap<K, V> {
    roots: [Branch<K, V>; ROOTS],
    len: AtomicUsize,
}

const ROOTS: usize = 1024;
const BRANCHES: usize = 4;

type Branch<K, V> = OnceLock<Box<Node<K, V>>>;

struct Node<K, V> {
    key: K,
    value: V,
    branches: [Branch<K, V>; BRANCHES],
}

impl<K: Hash + Eq, V> CachedMap<K, V> {
    pub const fn new() -> Self {
        Self { roots: [const { Branch::new() }; ROOTS], len: AtomicUsize::new(0) }
    }

    pub fn len(&self) -> usize {
        self.len.load(Ordering::Relaxed)
    }

    #[inline]
    pub fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.find(key).ok()
    }

    /// Gives the key's value, which is the first that any thread has brought.
    #[cold]
    pub fn insert(&self, key: K, value: V) -> &V {
        let mut node = Box::new(Node { key, value, branches: Default::default() });
        loop {
            let branch = match self.find(&node.key) {
                Ok(first) => return first,
                Err(empty) => empty,
            };
            // Another thread may take the branch first, with this key or another.
            if let Err(refused) = branch.set(node) {
                node = refused;
                continue;
            }
            self.len.fetch_add(1, Ordering::Relaxed);
            return &branch.wait().value;
        }
    }

    /// The key's value, or else the empty branch where it belongs.
    #[inline]
    fn find<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Result<&V, &Branch<K, V>>
    where
        K: Borrow<Q>,
    {
        let hash = FxBuildHasher.hash_one(key) as usize;
        let (mut branch, mut path) = (&self.roots[hash % ROOTS], hash / ROOTS);
        while let Some(node) = branch.get() {
            if node.key.borrow() == key {
                return Ok(&node.value);
            }
            (branch, path) = (&node.branches[path % BRANCHES], path / BRANCHES);
        }
        Err(branch)
    }
}

/// Does work in the core with the GIL released.
pub fn detached<T: Ungil>(py: Python<'_>, work: impl Ungil + FnOnce() -> T) -> T {
    cardrules::internal::build_tables();
    py.detach(work)
}
