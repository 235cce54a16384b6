//! JSON as saves and messages need it: written in ASCII, and read within limits.
//!
//! serde_json checks the syntax and writes. Values are read here, since serde_json would give no
//! path for a fault, allow repeated keys, refuse `4.0` for 4, and build a part of any size.

// Each module uses only those above it.
mod value;

mod reader;

mod writer;

mod free_form;

pub(crate) use value::Json;
pub(crate) use writer::{ObjectWriter, to_ascii};
