//! Long work without the GIL, which still stops at Ctrl-C and reports its progress.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use cardrules::{Error, Progress};
use pyo3::prelude::*;

use crate::arguments::{Object, natural_in};
use crate::errors::Result;

const POLL_INTERVAL: Duration = Duration::from_millis(50);
const MOST_THREADS: usize = 1024;

/// The number of threads asked for, or else one for each core.
pub fn threads(value: Option<&Object<'_>>) -> Result<usize> {
    let cores = || Ok(thread::available_parallelism().map_or(1, usize::from));
    value.map_or_else(cores, |value| natural_in("threads", value, 1..=MOST_THREADS))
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
