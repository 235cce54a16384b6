//! The search for test games: short games that reach rare situations, and shorter games that show
//! the same fault. `check`, the fuzzer and the Hypothesis strategies all use it.
//!
//! The engine is thousands of times quicker than a program under test, so it plays many games for
//! each one that it sends. The terms used here are:
//!
//! - A *moment* is something notable that a move causes, such as a refill or a stall.
//! - A *fact* is a number that describes a move's situation, such as the size of a pile.
//! - A *feature* is a moment or a refusal, paired with one other moment or fact of the same move.
//!   Features are what coverage counts. A *headline* is a moment paired with nothing.
//! - A *probe* is an illegal move, sent to check that it is refused.
//! - A *script* is a deal with its *steps*: the moves and probes to send.
//!
//! An [`Explorer`] keeps the shortest script that it knows for each feature, and finds more by
//! mutating those. A [`TestGameSearch`] sends the scripts whose features the program has seen least.

mod explorer;
mod features;
mod given;
mod goal;
mod mutate;
mod option_coverage;
mod probes;
mod sampler;
mod script;
mod search;
mod shrinker;
mod similar_game;
mod test_game;

use explorer::Explorer;
pub(crate) use features::{
    MoveFeatures, SharedFeatures, bits, named_moments, race_moment, stall_moments,
};
pub use given::{near_misses, play_on, shrinker, with_probes};
pub use goal::{Goal, moment_names};
pub(crate) use probes::plausible_move;
pub use sampler::Sampler;
pub(crate) use script::{Script, Step};
pub use search::Breadth;
pub(crate) use search::TestGameSearch;
pub(crate) use shrinker::Shrinker;
pub use test_game::{TestGame, TestGames};
