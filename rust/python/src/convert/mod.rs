//! Python's values as the core's, and the core's as Python's. Each file uses only those above it.

pub mod registry;

pub mod builder;

pub mod errors;

pub mod arguments;

pub mod text;

pub mod background;

pub mod card;

pub mod moves;

pub mod tuples;

pub mod json;

pub mod metadata;

pub mod setup;

pub mod frozen;

pub mod mail;
