//! Running numbered pieces of work on several threads.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::{Error, Result};
use cardrules::internal::Progress;
use rayon::prelude::*;

/// The most games that a thread claims at once. Claiming many avoids contention on the shared
/// counters.
const MAX_GAMES_CLAIMED: u64 = 256;

/// Gives each thread a worker, and hands the workers the numbers of `games`, lowest first.
///
/// A worker stops when none is left, when `progress` is cancelled, or when `play` breaks.
pub(crate) fn run_on_threads<W: Send>(
    games: Range<u64>,
    threads: usize,
    progress: &Progress,
    new_worker: impl Fn() -> W + Sync,
    play: impl Fn(&mut W, u64) -> ControlFlow<()> + Sync,
) -> Result<Vec<W>> {
    let count = games.end.saturating_sub(games.start);
    let threads = threads.min(count.try_into().unwrap_or(usize::MAX)).max(1);
    let chunk = (count / 1024).clamp(1, MAX_GAMES_CLAIMED);
    let chunks_claimed = AtomicU64::new(0);
    let run = |_| {
        let mut worker = new_worker();
        loop {
            let skipped = chunks_claimed.fetch_add(1, Relaxed).saturating_mul(chunk).min(count);
            let numbers = games.start + skipped..games.start + count.min(skipped + chunk);
            let mut done = 0;
            for number in numbers {
                if progress.is_cancelled() || play(&mut worker, number).is_break() {
                    break;
                }
                done += 1;
            }
            progress.add(done);
            if done < chunk {
                break;
            }
        }
        worker
    };
    if threads == 1 {
        return Ok(vec![run(0)]);
    }
    // The global pool would hang in a forked child, so each run has its own.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| Error::NoThreads { threads, cause: error.to_string() })?;
    Ok(pool.install(|| (0..threads).into_par_iter().with_max_len(1).map(run).collect()))
}
