//! The rules, through the crate's public API. These tests need no Python and share one quick
//! binary, so that cargo-mutants can run them against each mutant.

mod conformance;
mod errors;
mod impossible;
mod invariants;
mod picking;
mod pinned;
mod rare;
mod samples;
mod setups;
mod tables;
#[cfg(feature = "schema")]
mod words;
