//! Playing another program beside the engine, by lines of JSON.
//!
//! A `Playback` turns a test game into messages, and its `Referee` plays them on the engine. `judge`
//! compares each `Answer` with the referee's. A difference is a `Finding`, which an `Investigation`
//! shrinks. Its `Cause` is then a convention, an option or a fault, and can be set aside.

mod answer;
mod cause;
mod checker;
mod compare;
mod evidence;
mod finding;
mod ignore;
mod investigation;
mod judge;
mod known_faults;
mod playback;
mod record;
mod referee;
mod report;
mod source;

pub use checker::{Checker, Instruction};
pub use ignore::Ignored;
pub use playback::vectors;
pub use report::{CheckReport, ReportedFault};
pub use source::SearchSettings;
