//! Watching long work from another thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Lets another thread watch a long run, and cut it short.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// The games finished so far.
    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// Counts more games as finished.
    pub fn add(&self, games: u64) {
        self.done.fetch_add(games, Relaxed);
    }

    /// Asks the run to return soon, with whatever it has finished.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}
