"""Tries cargo-mutants' mutants against the Rust and the Python tests, with one build for all."""
