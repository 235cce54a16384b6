//! Threads that share short rounds of work, with the caller's as one of them.
//!
//! A round takes some tens of microseconds, which is about what it costs to wake a thread. Rayon
//! would put the caller to sleep for each round, and allocate. Here the caller works, the workers
//! stay awake for a moment between rounds, and nobody waits for a worker that has not begun.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Barrier, Mutex, MutexGuard, RwLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::memory;
use crate::error::{Error, Result};

/// How long a thread polls for its next work before it sleeps.
const SPIN_TIME: Duration = Duration::from_micros(200);
/// The round that ends the workers.
const SHUT_DOWN: u64 = u64::MAX;
const NOT_POISONED: &str = "no thread has panicked";

/// A part of the work, which one thread does at a time.
pub(super) trait Workload: Send + 'static {
    type Task: Send + Sync;

    /// Returns whether the task succeeded.
    fn work(&mut self, task: &Self::Task) -> bool;
}

/// Aligned so that two threads' workloads have no cache line in common.
#[repr(align(128))]
struct WorkloadSlot<S> {
    /// The latest round in which a thread has taken it on.
    claimed: AtomicU64,
    workload: Mutex<S>,
}

struct Shared<S: Workload> {
    slots: Box<[WorkloadSlot<S>]>,
    threads: usize,
    task: RwLock<Option<S::Task>>,
    round: AtomicU64,
    unfinished: AtomicUsize,
    has_failed: AtomicBool,
}

/// The workloads that a thread has taken on in a round. They are reported even after a panic, so
/// that the caller does not wait for ever.
struct Claims<'a, S: Workload> {
    shared: &'a Shared<S>,
    count: usize,
    succeeded: usize,
}

impl<S: Workload> Drop for Claims<'_, S> {
    fn drop(&mut self) {
        if self.succeeded < self.count {
            self.shared.has_failed.store(true, Relaxed);
        }
        self.shared.unfinished.fetch_sub(self.count, Release);
    }
}

impl<S: Workload> Shared<S> {
    /// A thread starts with the same workloads in every round, since they are in its cache. Then it
    /// takes what the others have left, from the far end.
    fn work(&self, thread: usize, round: u64) {
        let [start, end] = [thread, thread + 1].map(|at| at * self.slots.len() / self.threads);
        let others = self.slots[end..].iter().chain(&self.slots[..start]);
        // A thread that comes late claims nothing, and so takes no lock between rounds.
        let mut claims = Claims { shared: self, count: 0, succeeded: 0 };
        let mut task = None;
        for WorkloadSlot { claimed, workload } in self.slots[start..end].iter().chain(others.rev())
        {
            if claimed.load(Relaxed) < round && claimed.fetch_max(round, AcqRel) < round {
                claims.count += 1;
                let task = task.get_or_insert_with(|| self.task.read().expect(NOT_POISONED));
                let task = task.as_ref().expect("a round has a task");
                if workload.lock().expect(NOT_POISONED).work(task) {
                    claims.succeeded += 1;
                }
            }
        }
    }

    fn run_worker(&self, thread: usize) {
        let mut done = 0;
        loop {
            wait_until(|| self.round.load(Acquire) != done, thread::yield_now, thread::park);
            done = self.round.load(Acquire);
            if done == SHUT_DOWN {
                return;
            }
            self.work(thread, done);
        }
    }
}

fn wait_until(is_time: impl Fn() -> bool, pause: impl Fn(), sleep: impl Fn()) {
    let mut start = Instant::now();
    while !is_time() {
        if start.elapsed() < SPIN_TIME {
            pause();
        } else {
            sleep();
            start = Instant::now();
        }
    }
}

pub(super) struct ThreadPool<S: Workload> {
    shared: Arc<Shared<S>>,
    workers: Vec<JoinHandle<()>>,
    /// The process that the workers run in.
    process: u32,
}

impl<S: Workload> ThreadPool<S> {
    pub fn new(workloads: impl Iterator<Item = S>, threads: usize) -> Result<Self> {
        let slot = |workload| WorkloadSlot { claimed: 0.into(), workload: Mutex::new(workload) };
        let slots = workloads.map(slot).collect();
        let shared = Shared {
            slots,
            threads,
            task: RwLock::new(None),
            round: AtomicU64::new(0),
            unfinished: AtomicUsize::new(0),
            has_failed: AtomicBool::new(false),
        };
        let mut pool = Self { shared: shared.into(), workers: vec![], process: std::process::id() };
        pool.start_workers()?;
        Ok(pool)
    }

    /// A thread that finds no memory as it starts aborts the process. So they start one at a time,
    /// each with room to spare.
    fn start_workers(&mut self) -> Result<()> {
        let threads = self.shared.threads;
        for thread in 1..threads {
            memory::check_room_for_thread()?;
            let shared = Arc::clone(&self.shared);
            let started = Arc::new(Barrier::new(2));
            let started_in_worker = Arc::clone(&started);
            let worker = thread::Builder::new().spawn(move || {
                started_in_worker.wait();
                shared.run_worker(thread);
            });
            let refuse =
                |error: std::io::Error| Error::NoThreads { threads, cause: error.to_string() };
            self.workers.push(worker.map_err(refuse)?);
            started.wait();
        }
        Ok(())
    }

    /// A forked child has the workers' handles but not their threads. Returns whether this is one.
    fn forget_if_forked(&mut self) -> bool {
        let is_forked = !self.workers.is_empty() && self.process != std::process::id();
        if is_forked {
            for worker in self.workers.drain(..) {
                std::mem::forget(worker);
            }
            self.process = std::process::id();
        }
        is_forked
    }

    fn start_round(&self, round: u64) {
        self.shared.round.store(round, Release);
        for worker in &self.workers {
            worker.thread().unpark();
        }
    }

    /// Does a task on every workload, and returns whether it succeeded on all.
    pub fn run(&mut self, task: S::Task) -> bool {
        if self.forget_if_forked() {
            // If no thread can be started, the caller's does all the work.
            self.start_workers().ok();
        }
        let shared = &self.shared;
        let round = shared.round.load(Relaxed) + 1;
        *shared.task.write().expect(NOT_POISONED) = Some(task);
        shared.unfinished.store(shared.slots.len(), Relaxed);
        self.start_round(round);
        shared.work(0, round);
        let is_finished = || shared.unfinished.load(Acquire) == 0;
        wait_until(is_finished, std::hint::spin_loop, || thread::sleep(SPIN_TIME));
        let has_failed = shared.has_failed.swap(false, Relaxed);
        let has_panicked =
            has_failed && shared.slots.iter().any(|slot| slot.workload.is_poisoned());
        assert!(!has_panicked, "a worker panicked");
        !has_failed
    }

    /// The workloads, in order.
    pub fn workloads(&mut self) -> impl Iterator<Item = MutexGuard<'_, S>> {
        self.shared.slots.iter().map(|slot| slot.workload.lock().expect(NOT_POISONED))
    }
}

impl<S: Workload> Drop for ThreadPool<S> {
    fn drop(&mut self) {
        self.forget_if_forked();
        self.start_round(SHUT_DOWN);
        for worker in self.workers.drain(..) {
            // A panic has already been reported by `run`.
            worker.join().ok();
        }
    }
}
