//! Running numbered pieces of work on several threads.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use crate::{Error, Result};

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

/// The most games that a thread claims at once, which keeps the shared counters out of the way.
const LARGEST_BATCH: u64 = 256;

/// Gives each thread a worker, and hands the workers batches of `games` until none is left.
///
/// `work` returns once its batch is done or `progress` is cancelled.
pub(crate) fn share_out<W: Send>(
    games: Range<u64>,
    threads: usize,
    progress: &Progress,
    new_worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, Range<u64>) + Sync,
) -> Result<Vec<W>> {
    let count = games.end.saturating_sub(games.start);
    let threads = threads.min(count.try_into().unwrap_or(usize::MAX)).max(1);
    let batch = (count / 1024).clamp(1, LARGEST_BATCH);
    let batches_claimed = AtomicU64::new(0);
    let run = |_| {
        let mut worker = new_worker();
        while !progress.is_cancelled() {
            let skipped = batches_claimed.fetch_add(1, Relaxed).saturating_mul(batch);
            if skipped >= count {
                break;
            }
            let (first, size) = (games.start + skipped, batch.min(count - skipped));
            work(&mut worker, first..first + size);
            progress.done.fetch_add(size, Relaxed);
        }
        worker
    };
    if threads == 1 {
        return Ok(vec![run(0)]);
    }
    // The global pool would hang in a forked child, so each run has its own.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool =
        pool.map_err(|error| Error::Setup(format!("cannot start {threads} threads: {error}")))?;
    Ok(pool.install(|| (0..threads).into_par_iter().with_max_len(1).map(run).collect()))
}
