//! The bodies of the cargo-fuzz targets. They share a crate so that the engine is compiled once.

mod checks;
pub mod client;
mod edits;
mod host;
pub mod notation;
pub mod play;
pub mod setup;
pub mod storage;
pub mod table;
