//! Test games for another program: short games that reach rare situations, and shorter games that
//! show the same fault.
//!
//! The engine is thousands of times quicker than a program under test, so it plays many games for
//! each one that it sends. The terms used here are:
//!
//! - A *moment* is something notable that a move causes, such as a refill or a stall.
//! - A *fact* is a number that describes a move's situation, such as the size of a pile.
//! - A [`Scene`](scene::Scene) holds the moments and facts of one move.
//! - A *feature* is a moment or a refusal, paired with one other detail of its scene. Features are
//!   what coverage counts. A *headline* is a feature with no such detail.
//! - A *probe* is an illegal move, sent to check that it is refused.
//! - A *script* is a deal with the moves and probes to send.
//! - A *table* is a number of players and a set of options.
//!
//! An [`Explorer`] keeps the shortest script that it knows for each feature, and finds more by
//! changing those. A [`Search`] sends the scripts whose features the program has seen least.

mod explorer;
mod given;
mod likeness;
mod probes;
mod sampler;
mod scene;
mod script;
mod search;
mod shrinker;
mod steering;
mod trial;

use explorer::Explorer;
pub use given::{shrinker, with_probes};
pub use sampler::Sampler;
pub(super) use scene::{Scene, moment_names};
pub use search::{Breadth, Search};
pub use trial::{Trial, Trials};
