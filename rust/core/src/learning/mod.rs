//! Games as numbers, for learning agents.

mod actions;

pub use actions::Actions;
