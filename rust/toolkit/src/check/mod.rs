//! Playing another program beside the engine, by lines of JSON.

mod answer;
mod checker;
mod difference;
mod finding;
mod playback;
mod report;

pub use checker::{Checker, Instruction};
pub use playback::vectors;
pub use report::CheckReport;
