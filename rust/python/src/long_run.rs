//! Long work without the GIL, which still stops at Ctrl-C and reports its progress.

use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use cardrules::{Error, Progress, Seed};
use pyo3::prelude::*;

use crate::arguments::{self, Object, natural_in};
use crate::errors::Result;

const POLL_INTERVAL: Duration = Duration::from_millis(50);
const MOST_THREADS: usize = 1024;

/// Which games to play, and how: the fields of `cardrules._runs.Run`.
#[derive(FromPyObject)]
pub struct Run<'py> {
    first: u64,
    games: u64,
    seed: Object<'py>,
    threads: Option<Object<'py>>,
    progress: Option<Object<'py>>,
}

impl Run<'_> {
    /// Runs `work` with the games' numbers, the seed and the number of threads.
    pub fn start<T: Send>(
        &self,
        work: impl FnOnce(Range<u64>, Seed, usize, &Progress) -> cardrules::Result<T> + Send,
    ) -> Result<T> {
        let cores = || Ok(thread::available_parallelism().map_or(1, usize::from));
        let threads = self
            .threads
            .as_ref()
            .map_or_else(cores, |count| natural_in("threads", count, 1..=MOST_THREADS))?;
        let (games, seed) =
            (self.first..self.first.saturating_add(self.games), arguments::seed(Some(&self.seed))?);
        run(self.seed.py(), self.progress.as_ref(), |progress| work(games, seed, threads, progress))
    }
}

/// Runs `work` on a thread of its own, since only this one can see signals. `report` is called
/// here with the games done; an exception from it, or from a signal handler, cancels the work.
pub fn run<T: Send>(
    py: Python<'_>,
    report: Option<&Object<'_>>,
    work: impl FnOnce(&Progress) -> cardrules::Result<T> + Send,
) -> Result<T> {
    let progress = &Progress::default();
    let report = report.map(Bound::as_unbound);
    let poll = || {
        Python::attach(|py| {
            py.check_signals()?;
            report.map_or(Ok(()), |report| report.call1(py, (progress.done(),)).map(drop))
        })
    };
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            let worker = thread::Builder::new()
                .spawn_scoped(scope, move || sender.send(work(progress)).is_ok());
            worker.map_err(|error| Error::Setup(format!("cannot start a thread: {error}")))?;
            loop {
                let outcome = receiver.recv_timeout(POLL_INTERVAL);
                poll().inspect_err(|_| progress.cancel())?;
                match outcome {
                    Ok(result) => return Ok(result?),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(Error::Invariant(vec!["the worker thread died".into()]).into());
                    }
                }
            }
        })
    })
}
