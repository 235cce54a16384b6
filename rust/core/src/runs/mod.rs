//! Long runs of numbered games: simulation, and the engine's own fuzzer.

mod fuzz;
mod parallel;
mod simulate;
mod stepper;
mod tally;

pub use fuzz::{Fault, FuzzReport, FuzzTarget, fuzz};
pub use simulate::{Player, simulate};
pub use stepper::{Step, Stepper};
pub use tally::{Summary, Tally};
