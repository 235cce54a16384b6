//! What only the Python package needs beyond the `cardrules` crate: simulation, the engine's
//! fuzzer, the search for test games, checking another program, and batches for learning agents.

// Each module uses only those above it.
mod error;

mod parallel;

mod simulate;

mod explore;

mod fuzz;

mod check;

mod actions;

mod batch;

pub use actions::Actions;
pub use batch::{Array, Batch, BatchSettings, Rejected, Reset};
pub use check::{
    CheckReport, Checker, Ignored, Instruction, ReportedFault, SearchSettings, vectors,
};
pub use error::{Error, Result};
pub use explore::{
    Breadth, Goal, Sampler, TestGame, TestGames, moment_names, near_misses, play_on, shrinker,
    with_probes,
};
pub use fuzz::{Fault, FuzzReport, FuzzTarget, fuzz};
pub use simulate::{Chooser, ResumableSimulation, SimulationStatus, Summary, Tally, simulate};
