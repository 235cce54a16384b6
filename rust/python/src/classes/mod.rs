//! The classes and functions that Python sees. Each file uses only those above it.

mod shared_game;

mod game_class;

pub mod games;

pub mod words;

pub mod bots;

pub mod matches;

pub mod files;

pub mod table;

pub mod client;

pub mod encoder;

pub mod batch;

pub mod totals;

pub mod runs;

pub mod checks;

pub mod review;
