//! Long work on a thread of its own, so that the caller's can see Ctrl-C.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use cardrules::ErrorKind;
use cardrules::internal::Progress;
use pyo3::prelude::*;

use super::errors::{Failure, Result};
use super::text;
use crate::cpython::{Object, check_signals};
use crate::sync::detached;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Dropping it before the work is done cancels the work.
pub struct Background<T> {
    outcome: Receiver<cardrules_toolkit::Result<T>>,
    running: Option<Arc<Progress>>,
}

impl<T: Send + 'static> Background<T> {
    pub fn start(
        progress: Arc<Progress>,
        work: impl FnOnce(&Progress) -> cardrules_toolkit::Result<T> + Send + 'static,
    ) -> Result<Self> {
        cardrules::internal::build_tables();
        let (sender, outcome) = mpsc::channel();
        let running = Some(Arc::clone(&progress));
        let worker = thread::Builder::new().spawn(move || sender.send(work(&progress)).is_ok());
        worker.map_err(no_thread)?;
        Ok(Self { outcome, running })
    }
}

impl<T: Send> Background<T> {
    /// The result, if it comes within a moment.
    pub fn poll(&mut self, py: Python<'_>) -> Result<Option<T>> {
        let outcome = &mut self.outcome;
        match detached(py, move || outcome.recv_timeout(POLL_INTERVAL)) {
            Ok(result) => {
                self.running = None;
                Ok(Some(result?))
            }
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                Err(Failure::Own((ErrorKind::Invariant, "the worker thread died".into()).into()))
            }
        }
    }

    /// The result, unless a signal's handler raises first.
    pub fn wait(mut self, py: Python<'_>) -> Result<T> {
        loop {
            if let Some(result) = self.poll(py)? {
                return Ok(result);
            }
            check_signals(py)?;
        }
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        if let Some(progress) = &self.running {
            progress.cancel();
        }
    }
}

/// Does work that is quick for small input, and may take seconds for large.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    is_long: bool,
    work: impl FnOnce(&Progress) -> cardrules::Result<T> + Send + 'static,
) -> Result<T> {
    if is_long {
        Background::start(Arc::default(), |progress| Ok(work(progress)?))?.wait(py)
    } else {
        Ok(detached(py, || work(&Progress::default()))?)
    }
}

/// Does work that borrows from the caller, and that returns soon once `progress` is cancelled.
pub fn run_borrowing<T: Send>(
    py: Python<'_>,
    progress: &Progress,
    work: impl FnOnce() -> T + Send,
) -> Result<T> {
    cardrules::internal::build_tables();
    thread::scope(|scope| {
        let (sender, outcome) = mpsc::channel();
        let worker =
            thread::Builder::new().spawn_scoped(scope, move || sender.send(Ok(work())).is_ok());
        worker.map_err(no_thread)?;
        let result = Background { outcome, running: None }.wait(py);
        if result.is_err() {
            progress.cancel();
        }
        result
    })
}

fn no_thread(error: std::io::Error) -> Failure {
    Failure::setup(format!("cannot start a thread: {error}"))
}

/// Reads a save or a record.
pub fn load<T: Send + 'static>(
    file: &Object<'_>,
    read: impl FnOnce(&str) -> cardrules::Result<T> + Send + 'static,
) -> Result<T> {
    const LONG_FILE: usize = 1 << 18;
    let text = text::of_file(file)?;
    run(file.py(), text.len() > LONG_FILE, move |_| read(&text))
}
