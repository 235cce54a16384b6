//! Running numbered pieces of work on several threads.

use std::ops::{ControlFlow, Range};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use crate::error::{Error, Result};
use cardrules::internal::Progress;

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
    let run = || {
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
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, run);
        let others: Vec<_> =
            (1..threads).map(start).collect::<Result<_, _>>().map_err(|error| {
                // The scope waits for those that did start.
                progress.cancel();
                Error::NoThreads { threads, cause: error.to_string() }
            })?;
        let mut workers = vec![run()];
        for other in others {
            workers.push(other.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        Ok(workers)
    })
}
